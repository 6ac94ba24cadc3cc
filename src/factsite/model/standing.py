"""Which of a claim's checks stands as its verdict."""

from collections.abc import Sequence

from factsite.model.check import FAILING, WORST_FIRST, Check, EngineName, Verdict
from factsite.model.claim import Claim
from factsite.model.evidence import Evidence, Stance
from factsite.model.hashing import digest
from factsite.model.results import Decision


def standing(history: Sequence[Check]) -> tuple[Check | None, Check | None]:
    """From checks oldest first: the one that stands, and any kinder one to show beside it."""
    current = kinder = None
    for check in history:
        if check.verdict is None:
            continue
        if current is None or _replaces(check, current):
            current, kinder = check, None
        elif current.verdict in FAILING and check.verdict not in FAILING:
            kinder = check
    return current, kinder


def _replaces(new: Check, old: Check) -> bool:
    if old.verdict in FAILING:
        if is_corrected(old, new.corrected):
            return True
        if new.verdict not in FAILING:
            engines = old.strength.engine, new.strength.engine
            return engines == (EngineName.LOCAL, EngineName.CLAUDE)
    elif new.strength.engine is old.strength.engine and is_corrected(old, new.corrected):
        return True  # the old check's depth went into a passage that is gone
    as_strong = new.strength.covers(old.strength)
    if not as_strong and old.strength.covers(new.strength):
        return False
    if new.verdict is Verdict.UNVERIFIED and old.verdict is not Verdict.UNVERIFIED:
        # Finding nothing outweighs a receipt only if it looked everywhere the old check did.
        return as_strong and (new.challenge is not None or not new.had_outage)
    return True


def passage_mark(item: Evidence) -> str:
    """How `Check.corrected` names a library passage."""
    return digest(item.path, item.quote, length=12)


def grounds(check: Check) -> list[Evidence]:
    """The passages that its verdict rests on."""
    against = check.verdict in FAILING
    return [item for item in check.evidence if (item.stance is Stance.CONTRADICTS) is against]


def is_corrected(check: Check, corrected: Sequence[str]) -> bool:
    marks = [passage_mark(item) for item in grounds(check)] if corrected else []
    return bool(marks) and all(mark in corrected for mark in marks)


def outranked(history: Sequence[Check], current: Check | None) -> Check | None:
    """The newest verdict, if it tells against the one that stands but was too weak to end it."""
    newest = next((check for check in reversed(history) if check.verdict), None)
    if not (newest and current) or newest is current or current.verdict in FAILING:
        return None
    undermines = newest.verdict is not current.verdict and is_corrected(current, newest.corrected)
    return newest if newest.verdict in FAILING or undermines else None


def still_applies(decision: Decision, claim: Claim, verdict: Verdict | None) -> bool:
    """A decision reaches neither another meaning nor a worse verdict than the person saw."""
    if decision.statement not in ("", claim.statement) and not claim.replaces:
        return False
    if decision.unchecked:
        return verdict is None
    if decision.verdict is None or verdict not in FAILING:
        return True
    return WORST_FIRST.index(verdict) >= WORST_FIRST.index(decision.verdict)
