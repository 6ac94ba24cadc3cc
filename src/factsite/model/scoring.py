"""A pattern's verdict and suggested stars."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct

from factsite.model.check import SUPPORTED, Verdict
from factsite.model.results import ClaimResult, PatternResult

UNCHECKED = "UNCHECKED"


class PatternVerdict(StrEnum):
    CLEAN = "CLEAN"
    CAUTION = "CAUTION"
    INCOMPLETE = "INCOMPLETE"
    FAIL = "FAIL"


class Suggestion(Struct, frozen=True):
    stars: int | None
    reason: str


def star_label(stars: int | None) -> str:
    return "unrated" if stars is None else "★" * stars or "☆"


def tally(results: Iterable[ClaimResult]) -> Counter[str]:
    """Claims by verdict, with those that have none under UNCHECKED."""
    return Counter(str(result.verdict or UNCHECKED) for result in results)


def is_incomplete(pattern: PatternResult) -> bool:
    return pattern.extraction_error is not None or any(r.check is None for r in pattern.results)


def pattern_verdict(pattern: PatternResult, *, strict: bool = False) -> PatternVerdict:
    gaps = [r for r in pattern.results if r.verdict is Verdict.UNVERIFIED and not r.dismissed]
    if any(result.failing for result in pattern.results) or (strict and gaps):
        return PatternVerdict.FAIL
    if is_incomplete(pattern):
        return PatternVerdict.INCOMPLETE
    if any(result.high for result in gaps):
        return PatternVerdict.CAUTION
    return PatternVerdict.CLEAN


def verified_rate(results: Iterable[ClaimResult]) -> float:
    """The share of claims that hold, a partial one counting half."""
    counts = tally(results)
    held = counts[Verdict.VERIFIED] + counts[Verdict.PARTIALLY] / 2
    return held / counts.total() if counts else 0.0


def suggest_stars(pattern: PatternResult) -> Suggestion:
    # A dismissed finding is neither evidence for the pattern nor against it.
    results = [r for r in pattern.results if not r.dismissed or r.verdict in SUPPORTED]
    counts = tally(results)
    if counts[Verdict.FABRICATED]:
        return Suggestion(0, "fabricated evidence")
    if is_incomplete(pattern):
        return Suggestion(None, "the check is incomplete")
    if not results:
        return Suggestion(0, "no checkable claims")
    high = [result for result in results if result.high]
    if not high:
        return Suggestion(0, "no high-importance claim to rest on")
    held = sum(result.verdict in SUPPORTED for result in high)
    rate = verified_rate(results)
    reason = f"{held} of {len(high)} high-importance claims hold, and {rate:.0%} of all claims"
    strong = held == len(high) and rate >= 0.7
    fair = held >= len(high) / 2 and rate >= 0.5
    stars = 2 if strong else 1 if fair else 0
    if disputed := counts[Verdict.DISPUTED]:
        return Suggestion(min(stars, 1), f"{disputed} disputed; {reason}")
    return Suggestion(stars, reason)


def star_impact(pattern: PatternResult) -> str:
    """One sentence on how the findings bear on the pattern's rating."""
    current, suggestion = pattern.document.stars, suggest_stars(pattern)
    if suggestion.stars is None:
        return f"No rating is suggested: {suggestion.reason}."
    now, suggested = star_label(current), star_label(suggestion.stars)
    if current is None:
        return f"The evidence supports {suggested}: {suggestion.reason}."
    if suggestion.stars > current:
        return f"Consider upgrading from {now} to {suggested}: {suggestion.reason}."
    if suggestion.stars < current:
        return f"Recommend downgrading from {now} to {suggested}: {suggestion.reason}."
    return f"The current {now} is supported: {suggestion.reason}."
