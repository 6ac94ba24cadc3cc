"""Tests each receipt against its live page. No verdict changes, and no snapshot is lost."""

from collections.abc import Sequence
from contextlib import suppress

from factsite import clock
from factsite.checks.anchors import in_library, on_live_page
from factsite.checks.run import Run
from factsite.errors import Outage
from factsite.model.check import Anchor
from factsite.model.evidence import Evidence, SnapshotKind
from factsite.model.results import LinkCheck, LinkState
from factsite.store.notes import NoteKind
from factsite.store.published import Edition


def recheck_links(run: Run, editions: Sequence[Edition]) -> None:
    receipts = {
        result.claim.key: [e for e in result.check.evidence if e.kind is not SnapshotKind.RECORD]
        for edition in editions
        for result in run.store.results.of(edition).results
        if result.check and result.check.evidence
    }

    def recheck(key: str) -> None:
        run.store.notes.put(NoteKind.LINKS, key, [_test(run, item) for item in receipts[key]])

    run.each("Rechecking links", receipts, recheck)


def _test(run: Run, item: Evidence) -> LinkCheck:
    seen = on_live_page(run, item) if item.url else in_library(run, item)
    state = {Anchor.VERIFIED: LinkState.INTACT, Anchor.UNVERIFIABLE: LinkState.UNREACHABLE}.get(
        seen.anchor, LinkState.DEAD if seen.gone else LinkState.CHANGED
    )
    wayback = ""
    if item.url and state in (LinkState.DEAD, LinkState.CHANGED):
        with suppress(Outage):
            wayback = run.sources.wayback(item.url, item.retrieved_at)
    return LinkCheck(
        address=item.address,
        quote=item.quote,
        state=state,
        checked_at=clock.now(),
        note=seen.note,
        wayback=wayback,
    )
