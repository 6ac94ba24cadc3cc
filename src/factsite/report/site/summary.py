"""As much of each pattern as the dashboard and the indexes need. It is kept between builds."""

from collections import Counter
from collections.abc import Iterable
from enum import IntEnum

from msgspec import Struct

from factsite.model.check import FAILING, SUPPORTED, ChallengeResult, Verdict
from factsite.model.claim import Importance
from factsite.model.evidence import Evidence, SnapshotKind, Stance
from factsite.model.results import ClaimResult, LinkCheck, LinkState, PatternResult
from factsite.model.scoring import UNCHECKED, PatternVerdict, Suggestion, suggest_stars
from factsite.report.json_report import Overview, overview
from factsite.report.site.addresses import source_key
from factsite.report.site.wording import (
    CLAIM_LOOKS,
    NO_CLAIMS,
    humanise,
    sentence,
    shorten,
    source_name,
)

REASON_CHARS = 220

_REFUTING = (ChallengeResult.DISPROVEN, ChallengeResult.HALLUCINATED)
_BROKEN = (LinkState.CHANGED, LinkState.DEAD)


class Urgency(IntEnum):
    """The order of the fix queue."""

    NONE = 0
    FABRICATED = 1
    DISPUTED = 2
    DISPUTED_EARLIER = 3
    REFUTED = 4
    DOUBTED = 5
    PARTIALLY = 6
    UNVERIFIED = 7


class SourceUse(Struct, frozen=True, array_like=True, gc=False):
    key: str
    url: str
    title: str
    publisher: str
    published: str
    tier: int
    kind: SnapshotKind
    stance: Stance


class ClaimRow(Struct, frozen=True, array_like=True, kw_only=True, gc=False):
    id: str
    number: int
    statement: str
    type: str
    importance: str
    verdict: str  # or UNCHECKED
    label: str
    look: str  # the verdict whose colour and sign it takes
    urgency: Urgency
    reason: str
    challenge: ChallengeResult | None
    unchecked: str
    sources: tuple[SourceUse, ...]
    broken_links: tuple[LinkCheck, ...]  # receipts whose live page has changed or is gone

    @property
    def refuted(self) -> bool:
        return self.challenge in _REFUTING

    @property
    def rank(self) -> int:
        """Its place in the fix queue, from 1. 0 keeps it out."""
        return self.urgency and 2 * self.urgency + (self.importance != Importance.HIGH)


class PatternSummary(Struct, frozen=True, array_like=True, kw_only=True, gc=False):
    overview: Overview
    url: str
    state: str  # its verdict, or NO_CLAIMS
    category: str
    scale: str
    stars: int | None
    suggestion: Suggestion
    extraction_error: str | None
    retired_at: str | None
    claims: tuple[ClaimRow, ...]


class PatternPart(Struct, frozen=True, array_like=True, gc=False):
    """A summary, with the pattern's share of the largest files ready to be joined."""

    summary: PatternSummary
    claims_csv: bytes
    search_entry: bytes


def summarise(pattern: PatternResult, url: str) -> PatternSummary:
    document, brief = pattern.document, overview(pattern)
    empty = brief.verdict is PatternVerdict.CLEAN and not pattern.results
    return PatternSummary(
        overview=brief,
        url=url,
        state=NO_CLAIMS if empty else brief.verdict,
        category=document.category_label or humanise(document.category),
        scale=humanise(document.scale),
        stars=document.stars,
        suggestion=suggest_stars(pattern),
        extraction_error=pattern.extraction_error,
        retired_at=pattern.retired_at,
        claims=tuple(_row(result, number) for number, result in enumerate(pattern.results, 1)),
    )


def _row(result: ClaimResult, number: int) -> ClaimRow:
    claim, urgency = result.claim, _urgency(result)
    verdict = str(result.verdict or UNCHECKED)
    label, look = CLAIM_LOOKS[verdict].word, verdict
    if result.dismissed:
        label, look = f"{label}, dismissed", UNCHECKED
    elif result.decision:
        label = f"{label}, confirmed"
    elif urgency is Urgency.DISPUTED_EARLIER:
        label = f"{label}, disputed earlier"
    elif urgency is Urgency.DOUBTED:
        label = f"{label}, in doubt"
    return ClaimRow(
        id=claim.id,
        number=number,
        statement=claim.statement,
        type=claim.type,
        importance=claim.importance,
        verdict=verdict,
        label=label,
        look=look,
        urgency=urgency,
        reason=shorten(_reason(result, urgency), REASON_CHARS),
        challenge=_challenge(result),
        unchecked=result.unchecked or "",
        sources=tuple(_use(item) for item in receipts(result)),
        broken_links=tuple(link for link in result.links if link.state in _BROKEN),
    )


def challenge_counts(claims: Iterable[ClaimRow]) -> Counter[str]:
    return Counter(claim.challenge for claim in claims if claim.challenge)


def receipts(result: ClaimResult) -> list[Evidence]:
    """The passages behind the standing verdict, those that its challenge found included."""
    if (check := result.check) is None:
        return []
    counter = check.challenge.counter_evidence if check.challenge else ()
    return [*check.evidence, *(item for item in counter if item not in check.evidence)]


def _use(item: Evidence) -> SourceUse:
    key, title = source_key(item.address), source_name(item)
    return SourceUse(
        key, item.url, title, item.publisher, item.published, item.tier, item.kind, item.stance
    )


def _challenge(result: ClaimResult) -> ChallengeResult | None:
    return result.check.challenge.result if result.check and result.check.challenge else None


def _urgency(result: ClaimResult) -> Urgency:
    if result.dismissed:
        return Urgency.NONE
    if result.verdict in FAILING:
        return Urgency[str(result.verdict)]
    if result.verdict not in SUPPORTED and _earlier_dispute(result) is not None:
        return Urgency.DISPUTED_EARLIER
    if _challenge(result) in _REFUTING:
        return Urgency.REFUTED
    if result.outranked:
        return Urgency.DOUBTED
    if result.verdict is Verdict.PARTIALLY:
        return Urgency.PARTIALLY
    if result.verdict is Verdict.UNVERIFIED and result.high:
        return Urgency.UNVERIFIED
    return Urgency.NONE


def _earlier_dispute(result: ClaimResult) -> str | None:
    disputes = (note for note in result.imported if note.said in FAILING and not note.outage)
    return next((note.summary for note in disputes), None)


def _reason(result: ClaimResult, urgency: Urgency) -> str:
    """One line on why a claim is in the queue, or unchecked."""
    if urgency is Urgency.DISPUTED_EARLIER:
        return f"The earlier tool, without a receipt: {_earlier_dispute(result)}"
    if result.check is None:
        return sentence(result.unchecked or "")
    if urgency is Urgency.NONE:
        return ""
    if result.outranked and urgency is Urgency.DOUBTED:
        return f"A later, weaker check: {result.outranked.summary}"
    for stance in (Stance.CONTRADICTS, Stance.PARTIAL):
        for item in result.check.evidence:
            if item.stance is stance:
                pairs = [f"{d.found}, not {d.claimed}" for d in item.differences if d.found]
                said = "; ".join(pairs) or f"“{' '.join(item.quote.split())}”"
                source = f" ({item.title})" if item.title and not item.publisher else ""
                return f"{item.publisher or 'The source'} says {said}{source}"
    return sentence(result.check.summary)
