"""What a build changed: each document's verdicts against those of the build before."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from factsite.model.check import FAILING, WORST_FIRST, Verdict
from factsite.model.results import Change, PatternResult
from factsite.model.scoring import tally
from factsite.store.database import Store
from factsite.store.notes import NoteKind

_FINDINGS = {Verdict.PARTIALLY, *FAILING}


class Standings(Struct, frozen=True):
    revision: str = ""
    totals: dict[str, int] = {}
    unfinished: dict[str, int] = {}  # by cause
    verdicts: dict[str, Verdict] = {}  # by claim id; an unchecked claim has its predecessor's


def update_standings(store: Store) -> tuple[dict[str, int], tuple[Change, ...]] | None:
    """The corpus's totals and what moved, or None if nothing that is published has changed."""
    revisions = store.results.revisions()
    known = store.notes.many(NoteKind.STANDINGS, revisions, Standings)
    moved = [id_ for id_, now in revisions.items() if known.get(id_, Standings()).revision != now]
    if not moved:
        return None
    changes: list[Change] = []
    with store.db.transaction():
        for id_ in moved:
            pattern = store.results.pattern(id_)
            before = known.get(id_, Standings()).verdicts
            changes += _changes(pattern, before)
            known[id_] = note_standings(store, pattern, revisions[id_], before)
    totals: Counter[str] = Counter()
    for standings in known.values():
        totals.update(standings.totals)
    return dict(sorted(totals.items())), tuple(changes)


def note_standings(
    store: Store, pattern: PatternResult, revision: str, before: dict[str, Verdict]
) -> Standings:
    inherited = _inherited(pattern, before)
    verdicts = {
        result.claim.id: verdict
        for result in pattern.results
        if not result.dismissed and (verdict := result.verdict or inherited.get(result.claim.id))
    }
    if pattern.extraction_error:
        # Their successors are still to be found.
        waiting = (item.retired.claim.id for item in pattern.retired if not item.retired.successor)
        verdicts |= {id_: before[id_] for id_ in waiting if id_ in before}
    causes = [pattern.extraction_error, *(result.unchecked for result in pattern.results)]
    unfinished = dict(Counter(filter(None, causes)))
    standings = Standings(revision, dict(tally(pattern.results)), unfinished, verdicts)
    store.notes.put(NoteKind.STANDINGS, pattern.document.id, standings)
    return standings


def _inherited(pattern: PatternResult, before: dict[str, Verdict]) -> dict[str, Verdict]:
    """Each claim's last verdict, or the worst of those of the claims that it took the place of."""
    inherited = dict(before)
    for item in pattern.retired:
        successor, verdict = item.retired.successor, before.get(item.retired.claim.id)
        if successor and verdict and successor not in before:
            inherited[successor] = min(verdict, inherited.get(successor, verdict), key=_goodness)
    return inherited


def _changes(pattern: PatternResult, before: dict[str, Verdict]) -> Iterator[Change]:
    inherited = _inherited(pattern, before)
    moves = [
        (result.claim, inherited.get(result.claim.id), None if result.dismissed else result.verdict)
        for result in pattern.results
        if result.verdict
    ]
    if not pattern.extraction_error:
        gone = (item.retired for item in pattern.retired if not item.retired.successor)
        moves += [(item.claim, before.get(item.claim.id), None) for item in gone]
    for claim, was, now in moves:
        if kind := _kind(was, now):
            yield Change(
                kind=kind,
                pattern_id=pattern.document.id,
                claim_id=claim.id,
                text=claim.text,
                before=was,
                after=now,
            )


def _kind(before: Verdict | None, after: Verdict | None) -> str | None:
    if before is None:
        return "new" if after in _FINDINGS else None
    if after is not None and _goodness(after) < _goodness(before):
        found = before is Verdict.UNVERIFIED and after is Verdict.PARTIALLY
        return "new" if found else "regressed"
    return "fixed" if before in _FINDINGS and after is not before else None


def _goodness(verdict: Verdict) -> int:
    return WORST_FIRST.index(verdict)
