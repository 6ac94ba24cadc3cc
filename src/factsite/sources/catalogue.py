"""One run's way to every source. Nothing is loaded or opened until it is needed."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from factsite import clock
from factsite.errors import Outage, Unreadable
from factsite.model.evidence import Passage, Snapshot, SnapshotKind, SourceInfo
from factsite.model.hashing import sha256
from factsite.services.runtime import Runtime
from factsite.sources.base import Hit
from factsite.sources.hosts import forbids_copies, publisher_of
from factsite.sources.library import Library
from factsite.sources.searches import open_searches
from factsite.sources.tiers import override_for, tier_of
from factsite.sources.wayback import archived_copy

if TYPE_CHECKING:
    from factsite.sources.pages import Pages


class Sources:
    def __init__(self, runtime: Runtime) -> None:
        self.searches = open_searches(runtime)
        self._runtime = runtime
        self._store = runtime.store
        self._library: Library | None = None
        self._pages: Pages | None = None
        self._earlier_indexed = False

    @property
    def library(self) -> Library:
        with self._runtime.exclusively("library"):
            if self._library is None:
                self._library = Library(self._runtime)
            return self._library

    def earlier(self, query: str, limit: int) -> list[Passage]:
        """Chunks of the pages that completed runs stored, best first."""
        from factsite.sources.chunks import chunks, terms

        with self._runtime.exclusively("page index"):
            if not self._earlier_indexed:
                stored = self._store.snapshots.from_the_web(self._store.runs.completed_until())
                self._store.page_index.hold_only(stored, chunks)
                self._earlier_indexed = True
        return [
            Passage(self._rated(passage.snapshot), passage.span)
            for passage in self._store.page_index.search(terms(query), limit)
            if passage.snapshot.retrieved_at >= self._runtime.not_before
        ]

    def fetch(self, url: str, source: str = "link", fresh: bool = False) -> Snapshot:
        """The stored copy of a page, fetched if there is none; with `fresh`, none from this run.

        Raises Outage for a failure that may pass, and Unreadable for one that will not.
        """
        url = url.strip().partition("#")[0]
        not_before = self._runtime.started_at if fresh else self._runtime.not_before
        with self._runtime.exclusively(f"page {url}"):
            stored = self._store.snapshots.latest(url, SnapshotKind.PAGE, not_before=not_before)
            if stored:
                return replace(self._rated(stored), source=source)
            page = self._web().read(url, source)
            # It is filed under the address asked for, but rated by the one that answered.
            origin = page.url or url
            return self._add(
                page.text,
                kind=SnapshotKind.PAGE,
                source=source,
                url=url,
                title=page.title,
                publisher=publisher_of(origin),
                published=page.published,
                tier=tier_of(origin, self._runtime.settings.tiers, page.title),
            )

    def live(self, info: SourceInfo) -> Snapshot:
        """What a receipt's address holds now, read the way that the receipt was."""
        return self.fetch(info.url, info.source, fresh=True)

    def read(
        self, hit: Hit, source: str, on_outage: Callable[[Outage], None] = lambda _: None
    ) -> Snapshot:
        """The page that a search found; failing that, the search service's extract of it.

        `on_outage` is told when an extract stands in for a page that may answer later.
        """
        from factsite.sources.text import read_extract

        if not hit.complete:
            try:
                return self.fetch(hit.url, source)
            except (Outage, Unreadable) as failure:
                if not hit.extract.strip() or forbids_copies(hit.url):
                    raise
                if isinstance(failure, Outage):
                    on_outage(failure)
        return self.keep(
            read_extract(hit.extract, hit.title),
            kind=SnapshotKind.EXTRACT,
            source=source,
            url=hit.url.partition("#")[0],
            title=hit.title,
            published=hit.published,
        )

    def keep(
        self,
        text: str,
        *,
        kind: SnapshotKind,
        source: str,
        url: str,
        title: str = "",
        publisher: str = "",
        published: str = "",
        tier: int | None = None,
    ) -> Snapshot:
        """Store text that a service gave, unless it is stored already."""
        if forbids_copies(url):
            raise Unreadable("BAILII's terms do not allow its pages to be stored")
        tiers = self._runtime.settings.tiers
        with self._runtime.exclusively(f"page {url}"):
            stored = self._store.snapshots.latest(url, kind, not_before=self._runtime.not_before)
            if stored and stored.text == text:
                return replace(self._rated(stored), source=source)
            return self._add(
                text,
                kind=kind,
                source=source,
                url=url,
                title=" ".join(title.split()),
                publisher=publisher or publisher_of(url),
                published=published,
                tier=override_for(url, tiers) or tier or tier_of(url, tiers, title),
            )

    def wayback(self, url: str, when: str) -> str:
        """The address of an archived copy from about then, or "". Raises Outage."""
        return archived_copy(self._runtime, url, when)

    def _add(self, text: str, **info: Any) -> Snapshot:
        snapshot = Snapshot(text=text, sha256=sha256(text), retrieved_at=clock.now(), **info)
        self._store.snapshots.add(snapshot, self._runtime.run_id)
        return snapshot

    def _rated(self, snapshot: Snapshot) -> Snapshot:
        """An override applies to pages that were stored before it was set."""
        tier = override_for(snapshot.url, self._runtime.settings.tiers)
        return replace(snapshot, tier=tier) if tier else snapshot

    def _web(self) -> "Pages":
        with self._runtime.exclusively("pages"):
            if self._pages is None:
                from factsite.sources.pages import Pages

                self._pages = Pages(self._runtime)
            return self._pages
