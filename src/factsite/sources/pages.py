"""Pages on the web, as text."""

import threading
from contextlib import nullcontext
from urllib.parse import urlsplit

from msgspec.structs import replace

from factsite.errors import Unreadable
from factsite.settings.online import FetchSettings
from factsite.sources.download import IN_MEMORY_BYTES, Downloader
from factsite.sources.hosts import publisher_of
from factsite.sources.text import SourceText, read_page


class Pages:
    def __init__(self, settings: FetchSettings) -> None:
        self._downloader = Downloader(settings)
        self._large = threading.Lock()

    def read(self, url: str) -> SourceText:
        """Its `url` is where the redirects ended. Raises Outage or Unreadable."""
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
