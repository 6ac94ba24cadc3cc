"""Finding pages and passages for one claim, and logging every search."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from factsite.checks.naming import first_few
from factsite.checks.own_text import OwnText
from factsite.checks.run import Run
from factsite.errors import Deferred, Outage, RunStopped, Unreadable
from factsite.model.document import Span
from factsite.model.evidence import Outcome, Passage, Search, Snapshot

LIBRARY = "library"
LINK = "link"
EARLIER = "snapshots"
FETCH = "fetch"
CHUNKS_PER_QUERY = 20
PAGES_PER_SEARCH = 5


def usable_sources(run: Run) -> list[str]:
    """The sources that can be searched, the library first."""
    has_library = LIBRARY in run.settings.active_sources and len(run.sources.library) > 0
    return [*([LIBRARY] if has_library else []), *run.sources.searches]


class Gatherer:
    """Returns only passages that are not the corpus's own, and each page only once."""

    def __init__(self, run: Run, own_text: OwnText) -> None:
        self.searches: list[Search] = []
        self._run = run
        self._own_text = own_text
        self._seen: set[str] = set()

    def search(self, source: str, query: str) -> list[Passage]:
        if source == LIBRARY:
            return self._stored(LIBRARY, query, self._run.sources.library.search)
        return self._online(source, query)

    def earlier(self, query: str) -> list[Passage]:
        return self._stored(EARLIER, query, self._run.sources.earlier)

    def linked(self, urls: Iterable[str]) -> list[Passage]:
        pages = []
        for url in urls:
            try:
                pages.append(self._run.sources.fetch(url))
                self._log(LINK, url, Outcome.OK, 1)
            except Unreadable as refusal:
                self._log(LINK, url, Outcome.BLOCKED, note=str(refusal))
            except Outage as outage:
                self._failed(LINK, url, outage)
        return self._whole(pages)

    def _stored(
        self, source: str, query: str, search: Callable[[str, int], list[Passage]]
    ) -> list[Passage]:
        # Twice as many are asked for, in case copies of the corpus crowd the top.
        found = search(query, 2 * CHUNKS_PER_QUERY)
        chunks = [c for c in found if not self._own_text.is_copy(c.snapshot)][:CHUNKS_PER_QUERY]
        if chunks or source == LIBRARY:
            hits = len({chunk.snapshot.address for chunk in chunks})
            unread = self._run.sources.library.unreadable if source == LIBRARY else []
            notes = self._copies(c.snapshot for c in found), _naming("could not be read", unread)
            self._log(source, query, Outcome.OK, hits, "; ".join(filter(None, notes)))
        return chunks

    def _copies(self, pages: Iterable[Snapshot]) -> str:
        """A note for the log, or a source that plainly agrees would seem to have been missed."""
        copies = dict.fromkeys(page.address for page in pages if self._own_text.is_copy(page))
        return _naming("left out as the corpus's own text", list(copies))

    def _online(self, source: str, query: str) -> list[Passage]:
        try:
            hits = self._run.sources.searches[source].search(query)
        except Outage as outage:
            self._failed(source, query, outage)
            return []
        pages: list[Snapshot] = []
        refused: list[str] = []
        failed: list[tuple[str, Outage]] = []

        def fail(url: str, outage: Outage) -> None:
            failed.append((url, outage))

        for hit in hits:
            # Pages that cannot be read do not use up the allowance.
            if len(pages) == PAGES_PER_SEARCH:
                break
            try:
                pages.append(self._run.sources.read(hit, source, partial(fail, hit.url)))
            except Unreadable as refusal:
                refused.append(f"{hit.url}: {refusal}")
            except Outage as outage:
                fail(hit.url, outage)
        if failed and not pages:
            self._failed(source, query, failed[0][1], len(hits), "no page could be fetched: ")
            return []
        outcome = Outcome.BLOCKED if refused and not pages else Outcome.OK
        note = "; ".join(filter(None, [*refused, self._copies(pages)]))
        self._log(source, query, outcome, len(hits), note)
        for url, failure in failed:
            self._failed(FETCH, url, failure)
        return self._whole(pages)

    def _whole(self, pages: Sequence[Snapshot]) -> list[Passage]:
        passages = []
        for page in pages:
            if page.address not in self._seen and not self._own_text.is_copy(page):
                passages.append(Passage(page, Span(0, len(page.text))))
            self._seen.add(page.address)
        return passages

    def _failed(
        self, source: str, query: str, outage: Outage, hits: int = 0, why: str = ""
    ) -> None:
        if isinstance(outage, Deferred | RunStopped):
            raise outage
        self._log(source, query, Outcome.FAILED, hits, f"{why}{outage}")

    def _log(
        self, source: str, query: str, outcome: Outcome, hits: int = 0, note: str = ""
    ) -> None:
        search = Search(source=source, query=query, outcome=outcome, hits=hits, note=note)
        if search not in self.searches:
            self.searches.append(search)


def _naming(what: str, names: Sequence[str]) -> str:
    return f"{what}: {first_few(names)}" if names else ""
