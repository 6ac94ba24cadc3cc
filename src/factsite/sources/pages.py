"""Pages on the web, as text."""

import threading
from contextlib import nullcontext
from urllib.parse import urlsplit

from msgspec import Struct
from msgspec.structs import replace

from factsite.errors import Unreadable
from factsite.model.hashing import digest
from factsite.services.runtime import Runtime
from factsite.sources.download import IN_MEMORY_BYTES, Downloader
from factsite.sources.hosts import publisher_of
from factsite.sources.text import SourceText, read_page
from factsite.sources.wikipedia import Wikipedia


class _Refusal(Struct):
    reason: str
    gone: bool


class Pages:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._downloader = Downloader(runtime.settings.fetch)
        self._wikipedia = Wikipedia(runtime)
        self._large = threading.Lock()

    def read(self, url: str, source: str) -> SourceText:
        """Raises Outage or Unreadable. A page that cannot be read is asked for once a run."""
        steps, key = self._runtime.store.steps, digest("refusal", url)
        if refusal := steps.get(key, _Refusal, not_before=self._runtime.started_at):
            raise Unreadable(refusal.reason, gone=refusal.gone)
        try:
            if source == self._wikipedia.name and self._wikipedia.holds(url):
                return self._wikipedia.article(url)
            return self._download(url)
        except Unreadable as error:
            steps.put(key, "refusal", _Refusal(str(error), error.gone))
            raise

    def _download(self, url: str) -> SourceText:
        with self._downloader.open(url) as download:
            if _is_sent_home(url, download.url):
                raise Unreadable("it now leads to the site's front page", gone=True)
            # Large files wait on disk for their turn, so memory does not grow with the threads.
            with self._large if download.size > IN_MEMORY_BYTES else nullcontext():
                page = read_page(download.body.read(), download.content_type)
        return replace(page, url=download.url)


def _is_sent_home(asked: str, reached: str) -> bool:
    """Many sites answer for a missing page by redirecting to their front page."""

    def is_front_page(url: str) -> bool:
        parts = urlsplit(url)
        return not parts.query and parts.path.strip("/").partition(".")[0] in ("", "index", "home")

    same_site = publisher_of(asked) == publisher_of(reached)
    return same_site and is_front_page(reached) and not is_front_page(asked)
