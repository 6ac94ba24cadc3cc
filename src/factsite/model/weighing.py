"""From the evidence for and against a claim to its verdict."""

from collections.abc import Sequence

from factsite.model.check import Finding, Verdict
from factsite.model.claim import Claim
from factsite.model.evidence import Evidence, Stance
from factsite.model.independence import capped
from factsite.model.quantities.finding import find_quantities

SURE = 0.9  # the least score at which a judge is taken to be sure
NOT_CREDIBLE = 5  # the tier of forums, social media and the like


def weigh(claim: Claim, evidence: Sequence[Evidence], explanation: str = "") -> Finding:
    """`explanation` is the judge's own account, shown after what the code has to say."""
    if not evidence:
        return Finding(
            verdict=Verdict.UNVERIFIED,
            summary="No source that was found confirms or contradicts this claim.",
            detail=explanation,
        )
    unique: dict[tuple[str, str], Evidence] = {}
    for item in evidence:
        unique.setdefault((item.address, item.quote), item)
    ranked = sorted(unique.values(), key=_best_first)
    verdict, grounds, summary = _decide(ranked)
    notes = dict.fromkeys(f"{_name(item)}: {item.note}" for item in ranked if item.note)
    return Finding(
        verdict=verdict,
        confidence=capped(max(item.score for item in grounds), grounds),
        summary=summary,
        detail=" ".join([*notes, explanation]).strip()
        or f"{_name(grounds[0])}: “{grounds[0].quote}”",
        evidence=(*grounds, *(item for item in ranked if item not in grounds)),
    )


def _best_first(item: Evidence) -> tuple[int, float, bool]:
    """Of one source's passages, that with the differing words comes before its context."""
    return item.tier, -item.score, not any(d.found in item.quote for d in item.differences)


def _decide(ranked: list[Evidence]) -> tuple[Verdict, list[Evidence], str]:
    """The verdict, the evidence that it rests on, and one sentence to say why."""
    credible = [item for item in ranked if item.tier < NOT_CREDIBLE] or ranked
    supporting, partial, against = (
        [item for item in credible if item.stance is stance]
        for stance in (Stance.SUPPORTS, Stance.PARTIAL, Stance.CONTRADICTS)
    )
    # A source that is only silent on part of a claim is not at odds with one that contradicts it.
    holding = supporting or [item for item in partial if item.differences]
    if against and not holding:
        if denials := [item for item in against if item.denies_existence]:
            return Verdict.FABRICATED, denials, f"{_name(denials[0])} says that it does not exist."
        return Verdict.DISPUTED, against, f"Contradicted by {_account(against[0])}"
    if against:
        conflict = f"Sources conflict: borne out by {_name(holding[0])}, but contradicted by"
        for item in against:
            if all(_outranks(item, other) for other in holding):
                edge = "better" if item.tier < holding[0].tier else "newer"
                return Verdict.DISPUTED, against, f"{conflict} a {edge} source, {_account(item)}"
        return Verdict.PARTIALLY, holding, f"{conflict} {_account(against[0])}"
    if supporting and (rivals := [item for item in partial if _is_rival(item, supporting)]):
        conflict = f"Sources conflict: borne out by {_name(supporting[0])}, but not by"
        return Verdict.PARTIALLY, supporting, f"{conflict} {_account(rivals[0])}"
    if supporting:
        return Verdict.VERIFIED, supporting, f"Confirmed by {_account(supporting[0])}"
    return Verdict.PARTIALLY, partial, f"Not fully borne out by {_account(partial[0])}"


def _is_rival(item: Evidence, supporting: Sequence[Evidence]) -> bool:
    """Another source, no worse than they are, surely gives a slightly different figure."""
    return (
        item.score >= SURE
        and any(find_quantities(difference.claimed) for difference in item.differences)
        and all(item.sha256 != other.sha256 and item.tier <= other.tier for other in supporting)
    )


def _outranks(one: Evidence, other: Evidence) -> bool:
    """Of a better tier, or as good and newer. Dates compare only as far as both are declared."""
    if one.tier != other.tier:
        return one.tier < other.tier
    known = min(len(one.published), len(other.published))
    return one.published[:known] > other.published[:known]


def _name(item: Evidence) -> str:
    return item.title or item.publisher or item.path or item.url


def _account(item: Evidence) -> str:
    return f"{_name(item)}. {item.note}".strip()
