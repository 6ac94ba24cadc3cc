"""Which claims need checking in this run."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from factsite.checks.own_text import OwnText
from factsite.checks.run import Run
from factsite.checks.verification.gathering import LIBRARY
from factsite.checks.verification.library import corrections, has_news
from factsite.engines.queries import queries
from factsite.model.check import Check, Strength, Verdict
from factsite.model.document import Document
from factsite.model.evidence import Outcome
from factsite.model.results import ClaimResult
from factsite.model.standing import is_corrected
from factsite.settings import SEARCH_SOURCES
from factsite.store.published import Edition

_OPEN = (Verdict.UNVERIFIED, Verdict.PARTIALLY)
_RETRACTION_INDEXES = ("crossref", "openalex")


class Task(NamedTuple):
    result: ClaimResult
    document: Document


def due_claims(run: Run, editions: Sequence[Edition], own_text: OwnText) -> list[Task]:
    """A claim that several documents make comes once, at its highest importance."""
    tasks: dict[str, Task] = {}
    for edition in editions:
        for result in run.store.results.of(edition).results:
            other = tasks.get(key := result.claim.key)
            if (not other or result.high > other.result.high) and _is_due(run, result, own_text):
                tasks[key] = Task(result, edition.document)
    return list(tasks.values())


def _is_due(run: Run, result: ClaimResult, own_text: OwnText) -> bool:
    settings, claim = run.settings, result.claim
    last = _last_sufficient(result, settings.strength)
    if last is None or last.checked_at < run.runtime.not_before:
        return True
    uses_library = LIBRARY in settings.active_sources
    if uses_library and (marks := corrections(run, result.check)) and marks != last.corrected:
        return True
    if last.strength.engine is not settings.engine_name:
        return False
    is_open = last.verdict in _OPEN and not (last.challenge and last.challenge.result)
    has_more_to_try = last.had_outage or not set(claim.links) <= set(last.basis.links)
    if settings.online and is_open and has_more_to_try:
        return True
    if last.verdict is Verdict.VERIFIED and _may_be_retracted(run, last):
        return True
    if is_open and last.verdict is Verdict.UNVERIFIED and _has_queries_left(run, result, last):
        return True
    return uses_library and has_news(run, claim, last, own_text)


def _may_be_retracted(run: Run, last: Check) -> bool:
    """Whether an index that records retractions was down, and is on in this run."""
    down = {search.source for search in last.searches if search.outcome is Outcome.FAILED}
    return bool(down.intersection(_RETRACTION_INDEXES, run.settings.active_sources))


def _has_queries_left(run: Run, result: ClaimResult, last: Check) -> bool:
    """Whether a greater depth or importance calls for more searching than `last` did."""
    online = set(run.settings.active_sources).intersection(SEARCH_SOURCES) - {LIBRARY}
    asked = {search.query for search in last.searches if search.source in online}
    wanted = run.settings.depth.queries(important=result.high)
    return 0 < len(asked) < wanted and len(asked) < len(queries(result.claim))


def _last_sufficient(result: ClaimResult, wanted: Strength) -> Check | None:
    """The newest verdict that this run could not improve on. Depth only adds later passes."""
    key = result.claim.key
    verdicts = [check for check in reversed(result.history) if check.key == key and check.verdict]
    # A check whose passages were edited away is no reason to skip another, even if they return.
    verdicts = [
        check
        for index, check in enumerate(verdicts)
        if not any(is_corrected(check, newer.corrected) for newer in verdicts[:index])
    ]
    as_strong = (check for check in verdicts if check.strength.covers(wanted))
    shallower = (c for c in verdicts if replace(c.strength, depth=wanted.depth).covers(wanted))
    return next(as_strong, None) or next(shallower, None)
