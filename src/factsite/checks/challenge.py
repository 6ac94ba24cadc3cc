"""The devil's advocate: tries to overturn claims that were found to hold."""

from collections.abc import Sequence
from datetime import date

from msgspec.structs import replace

from factsite import clock
from factsite.checks.anchors import Sighting, in_library, on_live_page
from factsite.checks.assess import assess
from factsite.checks.own_text import OwnText
from factsite.checks.passages import select_passages
from factsite.checks.run import Run
from factsite.checks.verification.gathering import FETCH, LIBRARY, Gatherer, usable_sources
from factsite.engines.queries import counter_queries
from factsite.errors import Outage
from factsite.model import challenge as rules
from factsite.model.check import (
    FAILING,
    Anchor,
    Challenge,
    ChallengeResult,
    Check,
    Strength,
    Verdict,
)
from factsite.model.claim import Claim
from factsite.model.evidence import Evidence, Outcome, SnapshotKind, Stance
from factsite.model.weighing import weigh
from factsite.store.published import Edition

_BEST_FIRST = (Anchor.VERIFIED, Anchor.APPROXIMATE, Anchor.UNVERIFIABLE, Anchor.MISMATCH)


def challenge_all(run: Run, editions: Sequence[Edition], own_text: OwnText) -> None:
    def one_pass() -> list[tuple[Check, Check]]:
        due = {
            result.check.key: (result.claim, result.check)
            for edition in editions
            for result in rules.targets(run.store.results.of(edition).results, run.settings.depth)
            if result.check and _is_due(run, result.check)
        }
        attempts = run.each("Challenging", due.values(), lambda t: _attempt(run, *t, own_text))
        return [attempt for attempt in attempts if attempt]

    # Failures are stored last, because a call that waits in a message batch is one too.
    for before, after in run.until_settled(one_pass):
        if _failure(before) != _failure(after):
            _store(run, after)


def _is_due(run: Run, check: Check) -> bool:
    done = check.challenge is not None and check.challenge.result is not None
    return not done and check.strength.engine is run.settings.engine_name


def _failure(check: Check) -> str | None:
    return check.challenge.unchecked if check.challenge else None


def _attempt(run: Run, claim: Claim, check: Check, own_text: OwnText) -> tuple[Check, Check] | None:
    """Store a completed challenge; return one that failed, with the check that it attacked."""
    challenged = _challenge(run, claim, check, own_text)
    if _failure(challenged):
        return check, challenged
    _store(run, challenged)
    return None


def _store(run: Run, check: Check) -> None:
    old, settings = check.strength, run.settings
    depth = max(old.depth, settings.depth, key=lambda depth: depth.rank)
    sources = tuple(dict.fromkeys((*old.sources, *settings.active_sources)))
    strength = Strength(old.engine, depth, sources)
    run.did_work()
    run.store.checks.add(
        replace(check, run=run.record.id, checked_at=clock.now(), strength=strength)
    )


def _challenge(run: Run, claim: Claim, check: Check, own_text: OwnText) -> Check:
    support = [item for item in check.evidence if item.stance is not Stance.CONTRADICTS]
    sightings = [_sight(run, item) for item in support]
    anchor = min((s.anchor for s in sightings), key=_BEST_FIRST.index, default=Anchor.MISMATCH)
    # A search service's extract that is not on its page may never have been there.
    grounded = any(
        item.kind is not SnapshotKind.EXTRACT or seen.anchor is not Anchor.MISMATCH or seen.gone
        for item, seen in zip(support, sightings, strict=True)
    )
    gatherer = Gatherer(run, own_text)
    sources, only_source = _counter_sources(run, support)
    counter, failure = _counter_search(run, claim, check, sources, gatherer)
    weighed = weigh(claim, [*check.evidence, *counter]) if counter else None
    overreach = rules.overreach_note(claim.statement, support)
    if not overreach and check.verdict is Verdict.PARTIALLY:
        overreach = "The evidence bears out only part of the claim."
    refuted = weighed is not None and weighed.verdict in FAILING
    result = rules.classify(
        grounded=grounded,
        anchor=anchor,
        refuted=refuted,
        countered=bool(counter),
        overreaches=overreach is not None,
        searched=failure is None,
    )
    notes = (
        rules.currency_note(claim.statement, support, date.fromisoformat(clock.now()[:10])),
        overreach,
        *(f"{i.address}: {s.note}." for i, s in zip(support, sightings, strict=True) if s.note),
        only_source,
        None if grounded else "LLM confabulation: no source is known to say this.",
    )
    challenge = Challenge(
        result=result,
        unchecked=None if result else failure,
        anchor=anchor,
        confidence_before=check.confidence,
        confidence_after=rules.adjusted(check.confidence, result, anchor, support),
        counter_evidence=tuple(counter),
        searches=tuple(gatherer.searches),
        notes=tuple(dict.fromkeys(note for note in notes if note)),
    )
    challenged = replace(check, challenge=challenge, confidence=challenge.confidence_after)
    if result in (ChallengeResult.DISPROVEN, ChallengeResult.HALLUCINATED) and not refuted:
        return replace(
            challenged,
            verdict=Verdict.UNVERIFIED,
            summary="The passage that supported this claim is not in its source now.",
            detail="Nothing contradicts the claim. The stored copy of the passage is kept.",
        )
    if weighed and weighed.verdict is not check.verdict:
        return replace(
            challenged,
            verdict=Verdict.DISPUTED if refuted else weighed.verdict,
            summary=weighed.summary,
            detail=weighed.detail,
            evidence=weighed.evidence,
        )
    return challenged


def _sight(run: Run, item: Evidence) -> Sighting:
    if item.kind is SnapshotKind.LIBRARY:
        if LIBRARY in run.settings.active_sources:
            return in_library(run, item)
    elif run.settings.online:
        return on_live_page(run, item)
    return Sighting(Anchor.UNVERIFIABLE, "its source is not on in this run")


def _counter_sources(run: Run, support: Sequence[Evidence]) -> tuple[list[str], str | None]:
    """The sources that did not find the evidence; failing those, the same ones, with a note."""
    usable = usable_sources(run)
    if others := [name for name in usable if all(item.source != name for item in support)]:
        return others, None
    note = f"No other source is on, so the counter-search asked {', '.join(usable)} again."
    return usable, note if usable else None


def _counter_search(
    run: Run, claim: Claim, check: Check, sources: Sequence[str], gatherer: Gatherer
) -> tuple[list[Evidence], str | None]:
    """Evidence against the claim from sources not yet heard, and why the search fell short."""
    if not sources:
        return [], "no search source is on"
    heard = {item.address for item in check.evidence}
    try:
        candidates = {
            (passage.snapshot.address, passage.span): passage
            for source in sources
            for query in counter_queries(claim)
            for passage in gatherer.search(source, query)
            if passage.snapshot.address not in heard
        }
        passages = select_passages(claim, list(candidates.values()))
        evidence = assess(run.engine, claim, passages).evidence if passages else ()
    except Outage as outage:
        return [], f"the counter-search did not complete: {outage}"
    against = [e for e in evidence if e.stance is Stance.CONTRADICTS or e.differences]
    failed = [s for s in gatherer.searches if s.outcome is not Outcome.OK and s.source != FETCH]
    failure = (
        f"the counter-search on {failed[0].source} fell short: {failed[0].note}" if failed else None
    )
    return against, failure
