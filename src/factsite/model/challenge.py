"""The devil's advocate's rules: whom it attacks, what it concludes, and what that costs a claim."""

import re
from collections.abc import Sequence
from datetime import date

from factsite.model.check import SUPPORTED, Anchor, ChallengeResult, Check, Depth
from factsite.model.evidence import Evidence
from factsite.model.independence import capped
from factsite.model.results import ClaimResult

CONFIDENT = 0.5
FEWEST_FINDINGS = 3
MOST_TARGETS = 10
_ADJUSTMENT = {ChallengeResult.SURVIVES: 0.05, ChallengeResult.WEAKENED: -0.10}
_APPROXIMATE_PENALTY = 0.05

_EVOLVING = re.compile(
    r"\b(?:now|today|currently|still|so far|to date|latest|recent(?:ly)?|since|"
    r"(?:is|are|remains?) the \w+est|(?:is|are|remains?) the (?:most|only)|ha(?:s|ve) \w+ed)\b",
    re.IGNORECASE,
)
# A strong word in the claim, and the weaker ones that a source may have used in its place.
_OVERREACH = tuple(
    (re.compile(rf"\b(?:{strong})\b", re.I), re.compile(rf"\b(?:{weak})\b", re.I))
    for strong, weak in (
        ("all|every|always|never|none", "some|many|most|often|usually|several|rarely|few"),
        (
            r"caus(?:es?|ed)|prov(?:es?|ed|en)|guarantee[sd]?|leads? to|led to",
            r"associat\w+|correlat\w+|linked|suggest\w*|might|could",
        ),
        ("requires?|required|must|mandat(?:es?|ed|ory)", r"recommend\w*|encourag\w+|voluntary"),
    )
)


def targets(results: Sequence[ClaimResult], depth: Depth) -> list[ClaimResult]:
    """One document's claims to attack, most confident first, those already attacked included."""
    # A claim that was overturned keeps its place, or each run would move further down the list.
    scored = [
        (_confidence_before(result.check), result)
        for result in results
        if result.check and (result.verdict in SUPPORTED or result.check.challenge)
    ]
    scored.sort(key=lambda pair: -pair[0])
    if depth.rank >= Depth.DEEP.rank:
        return [result for _, result in scored]
    confident = [result for confidence, result in scored if confidence >= CONFIDENT]
    if depth is Depth.QUICK or len(confident) < FEWEST_FINDINGS:
        return []
    return confident[:MOST_TARGETS]


def _confidence_before(check: Check) -> float:
    return check.challenge.confidence_before if check.challenge else check.confidence


def classify(
    *,
    grounded: bool,
    anchor: Anchor,
    refuted: bool,
    countered: bool,
    overreaches: bool,
    searched: bool,
) -> ChallengeResult | None:
    """None when the counter-search did not complete: a claim survives only a real attack."""
    if not grounded:
        return ChallengeResult.HALLUCINATED
    if refuted or anchor is Anchor.MISMATCH:
        return ChallengeResult.DISPROVEN
    if countered:
        return ChallengeResult.WEAKENED
    if not searched:
        return None
    if overreaches or anchor is Anchor.APPROXIMATE:
        return ChallengeResult.WEAKENED
    return ChallengeResult.SURVIVES


def adjusted(
    confidence: float, result: ChallengeResult | None, anchor: Anchor, support: Sequence[Evidence]
) -> float:
    if result is None:
        return confidence
    if result not in _ADJUSTMENT:
        return 0.0
    penalty = _APPROXIMATE_PENALTY if anchor is Anchor.APPROXIMATE else 0.0
    return capped(confidence + _ADJUSTMENT[result] - penalty, support)


def currency_note(statement: str, support: Sequence[Evidence], today: date) -> str | None:
    """A warning when even the newest source is old: a year on a moving topic, else three."""
    dates = [item.published for item in support if item.published]
    if not dates:
        return None
    years = 1 if _EVOLVING.search(statement) else 3
    limit = f"{today.year - years:04}{today.isoformat()[4:]}"
    # A partial date gets the benefit of the doubt.
    if any(published >= limit[: len(published)] for published in dates):
        return None
    age = "a year old, on a topic that changes" if years == 1 else "three years old"
    return f"The newest source ({max(dates)}) is over {age}."


def overreach_note(statement: str, support: Sequence[Evidence]) -> str | None:
    """A warning when the claim is put more strongly than any of its sources put it."""
    quotes = " ".join(item.quote for item in support)
    for strong, weak in _OVERREACH:
        claimed, found = strong.search(statement), weak.search(quotes)
        if claimed and found and not strong.search(quotes) and not weak.search(statement):
            return f"The claim says “{claimed[0]}” where its source says “{found[0]}”."
    return None
