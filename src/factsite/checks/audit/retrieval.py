"""Getting a judgment: from the library, else from Find Case Law. Every attempt is recorded."""

from collections.abc import Callable
from functools import cached_property, lru_cache

from msgspec import Struct

from factsite import clock
from factsite.checks.run import Run
from factsite.errors import Outage, Unreadable
from factsite.model.audit.citations import Citation
from factsite.model.audit.judgment import Judgment, own_citations
from factsite.model.audit.names import search_words
from factsite.model.audit.reference import Authority
from factsite.model.audit.report import Attempt
from factsite.model.evidence import Outcome, Search, SnapshotKind
from factsite.sources.caselaw import CaseLaw

LIBRARY, CASELAW = "library", CaseLaw.name
_PUBLISHER = "Find Case Law, The National Archives"
_ADD = "Add the judgment to the library to have it checked."
_TURN_ON = "Find Case Law is off; turn it on with --sources library,caselaw."
_NO_SOURCE = (
    "There is no source to check it against: put the judgment in the library, or turn on "
    "Find Case Law with --sources library,caselaw."
)


class Retrieval(Struct, frozen=True, kw_only=True):
    attempts: tuple[Attempt, ...] = ()
    judgment: Judgment | None = None
    reason: str = ""  # why there is none
    unchecked: bool = False  # an outage, or no source
    nonexistent: bool = False


class Judgments:
    """One run's judgments. Each is fetched and parsed once, however often it is cited."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._sources = run.settings.active_sources
        self._service = CaseLaw(run.runtime)
        self._retrieved: dict[Authority, Retrieval] = {}
        self._outages: dict[str, Attempt] = {}
        self._parse = lru_cache(maxsize=64)(Judgment)

    def get(self, authority: Authority) -> Retrieval:
        with self._run.runtime.exclusively("judgments"):
            if authority not in self._retrieved:
                self._retrieved[authority] = self._retrieve(authority)
            return self._retrieved[authority]

    def _retrieve(self, authority: Authority) -> Retrieval:
        citation = authority.citation
        if citation.fault:
            return Retrieval(reason=citation.fault)
        attempts, own = self._from_library(authority)
        # A library text without numbered paragraphs may be only a note about the case.
        if own and (own.complete or CASELAW not in self._sources or not citation.path):
            return Retrieval(attempts=attempts, judgment=own)
        if CASELAW not in self._sources:
            if not attempts:
                return Retrieval(reason=_NO_SOURCE, unchecked=True)
            hint = _TURN_ON if citation.path else _ADD
            return Retrieval(attempts=attempts, reason=f"It is not in the library. {hint}")
        if not citation.path:
            kind = "judgments of this court" if citation.court else "law reports"
            reason = f"Find Case Law does not hold {kind}"
            attempt = _attempt(CASELAW, citation.text, "", Outcome.OK, note=f"{reason}; not asked")
            return Retrieval(attempts=(*attempts, attempt), reason=f"{reason}. {_ADD}")
        attempts += (self._fetch(citation),)
        url, found = self._service.url(citation.path), attempts[-1].search
        if found.hits and (snapshot := self._run.store.snapshots.latest(url, SnapshotKind.PAGE)):
            return Retrieval(attempts=attempts, judgment=self._parse(snapshot))
        if own:
            return Retrieval(attempts=attempts, judgment=own)
        return self._explain_miss(authority, attempts)

    def _explain_miss(self, authority: Authority, attempts: tuple[Attempt, ...]) -> Retrieval:
        citation, words = authority.citation, search_words(authority.name)
        if attempts[-1].search.outcome is Outcome.BLOCKED:
            return Retrieval(
                attempts=attempts, reason=f"Find Case Law lists it, but {attempts[-1].search.note}."
            )
        reason = f"Find Case Law has nothing at {citation.text}"
        if attempts[-1].search.outcome is Outcome.OK:
            if not citation.surely_held:
                reason += ", but it does not hold every judgment of this court and year."
                return Retrieval(attempts=attempts, reason=reason)
            if not words or not authority.name_is_sure:
                return Retrieval(
                    attempts=attempts, reason=f"{reason}, and there is no case name to search for."
                )
            attempts += (self._search(words),)
        last = attempts[-1].search
        if last.outcome is Outcome.FAILED:
            return Retrieval(
                attempts=attempts,
                reason=f"Find Case Law was unavailable: {last.note}",
                unchecked=True,
            )
        if last.hits:
            return Retrieval(
                attempts=attempts, reason=f"{reason}, but a search by name found {last.note}."
            )
        reason += ", though it holds every judgment of this court and year"
        reason += ", and a search by name found nothing."
        return Retrieval(attempts=attempts, reason=reason, nonexistent=True)

    @cached_property
    def _library_paths(self) -> dict[str, str]:
        """The file that holds each judgment, by its citation."""
        library = self._run.sources.library

        def index() -> dict[str, str]:
            shortest_first = sorted(
                (len(snapshot.text), citation, snapshot.path)
                for snapshot in library.snapshots()
                for citation in own_citations(snapshot)
            )
            return {citation: path for _, citation, path in shortest_first}

        return self._run.runtime.once(
            "library judgments", library.fingerprint, dict[str, str], index
        )

    def _from_library(self, authority: Authority) -> tuple[tuple[Attempt, ...], Judgment | None]:
        if LIBRARY not in self._sources or not len(self._run.sources.library):
            return (), None
        paths = (self._library_paths.get(citation.text) for citation in authority.citations)
        snapshot = self._run.sources.library.get(next(filter(None, paths), ""))
        address = snapshot.address if snapshot else ""
        attempt = _attempt(
            LIBRARY, authority.citation.text, address, Outcome.OK, int(bool(snapshot))
        )
        return (attempt,), self._parse(snapshot) if snapshot else None

    def _fetch(self, citation: Citation) -> Attempt:
        url = self._service.url(f"{citation.path}/data.xml")

        def fetch() -> Attempt:
            try:
                found = self._service.judgment(citation.path)
            except Unreadable as error:
                return _attempt(CASELAW, citation.text, url, Outcome.BLOCKED, note=str(error))
            if found is None:
                return _attempt(CASELAW, citation.text, url, Outcome.OK, note="HTTP 404")
            self._run.sources.keep(
                found.text,
                kind=SnapshotKind.PAGE,
                source=CASELAW,
                url=self._service.url(citation.path),
                title=found.title,
                publisher=_PUBLISHER,
                published=found.date,
                tier=1,
            )
            return _attempt(CASELAW, citation.text, url, Outcome.OK, 1)

        return self._once(url, citation.text, fetch)

    def _search(self, words: list[str]) -> Attempt:
        url, query = self._service.search_url(words), " ".join(words)

        def search() -> Attempt:
            names = self._service.search(words)
            return _attempt(CASELAW, query, url, Outcome.OK, len(names), "; ".join(names[:3]))

        return self._once(url, query, search)

    def _once(self, url: str, query: str, ask: Callable[[], Attempt]) -> Attempt:
        """An answer is kept for good; an outage only for this run."""
        if url not in self._outages:
            try:
                return self._run.runtime.once(CASELAW, url, Attempt, ask)
            except Outage as outage:
                self._outages[url] = _attempt(CASELAW, query, url, Outcome.FAILED, note=str(outage))
        return self._outages[url]


def _attempt(
    source: str, query: str, url: str, outcome: Outcome, hits: int = 0, note: str = ""
) -> Attempt:
    search = Search(source=source, query=query, outcome=outcome, hits=hits, note=note)
    return Attempt(search=search, url=url, at=clock.now())
