"""The fourth step: where research stands on one claim. The count bounds what a model may say."""

from collections.abc import Sequence

from msgspec.structs import replace

from factsite.checks.panel import prompts
from factsite.checks.panel.grounding import Grounds
from factsite.checks.panel.literature import Literature
from factsite.checks.panel.review import Review, resting_on
from factsite.checks.run import Run
from factsite.engines.claude.markup import inert, tagged
from factsite.errors import Outage
from factsite.model.evidence import Outcome
from factsite.model.panel import consensus as rules
from factsite.model.panel.framing import framing
from factsite.model.panel.report import (
    Assessment,
    Consensus,
    Direction,
    Exclusion,
    Level,
    PanelClaim,
    Position,
)
from factsite.model.weighing import NOT_CREDIBLE

TOO_LITTLE = "Too little good research was found to judge this claim."
_TAKES = {Direction.SUPPORTS: Assessment.SUPPORTED, Direction.REFUTES: Assessment.REFUTED}
_PLAIN_CASE = {
    Direction.SUPPORTS: "Some research supports the claim.",
    Direction.REFUTES: "Some research contradicts the claim.",
}


def synthesise(
    run: Run,
    claim: PanelClaim,
    literature: Literature,
    reviews: Sequence[Review],
    subjects: Sequence[str],
) -> Consensus:
    """Raises Outage, also when a search failed and what the others found is too little."""
    counted = _counted(claim, literature, reviews, subjects)
    levels = rules.allowed_levels(counted.top_evidence)
    result = counted if levels == [Level.INSUFFICIENT] else _worded(run, counted, levels)
    failed = {s.source: s.note for s in literature.searches if s.outcome is Outcome.FAILED}
    level = result.consensus_level or Level.INSUFFICIENT
    if failed and level is Level.INSUFFICIENT:
        raise Outage(next(iter(failed.values())))
    caveats = list(result.caveats)
    if failed:
        caveats.append(f"No answer came from {', '.join(failed)}, so research may be missing.")
    if any(review.discarded for review in reviews):
        caveats.append("The model cited something that is not in the sources, and it was dropped.")
    if any(source.tier > rules.QUALITY_TIER for source in result.top_evidence):
        caveats.append("Tier 4 sources are shown, but do not count towards the consensus.")
    return replace(
        result,
        consensus_level=level,
        framing=framing(level, result.direction),
        confidence=rules.confidence_in(level, result.top_evidence),
        summary=result.summary or (TOO_LITTLE if level is Level.INSUFFICIENT else ""),
        caveats=tuple(caveats),
    )


def _counted(
    claim: PanelClaim, literature: Literature, reviews: Sequence[Review], subjects: Sequence[str]
) -> Consensus:
    cited = rules.counted_once(source for review in reviews for source in review.sources)
    sources = tuple(source for source in cited if source.tier < NOT_CREDIBLE)
    weak = [
        Exclusion(title=source.title, url=source.url, reason=f"tier {source.tier} ({source.type})")
        for source in cited
        if source not in sources
    ]
    titles = {source.title for source in sources}
    discarded = [e for review in reviews for e in review.discarded if e.title not in titles]
    return Consensus(
        claim_id=claim.id,
        claim=claim.claim,
        consensus_level=None,
        tally=rules.tally(sources),
        expert_verdicts=tuple(
            resting_on(review.verdict, [s for s in review.sources if s.title in titles])
            for review in reviews
        ),
        top_evidence=sources,
        excluded_subjects=tuple(subjects),
        excluded=tuple(dict.fromkeys((*literature.excluded, *weak, *discarded))),
        searches=literature.searches,
    )


def _worded(run: Run, counted: Consensus, levels: list[Level]) -> Consensus:
    answer = run.runtime.claude.ask(
        "panel synthesis",
        model=run.settings.claude.judge_model,
        system=prompts.SYNTHESIS,
        prompt=_prompt(counted, levels),
        result=prompts.SynthesisAnswer,
        max_tokens=2000,
    )
    sources = counted.top_evidence
    quotes = (source.relevant_quote for source in sources)
    grounds = Grounds(counted.claim, sources, counted.excluded_subjects, quotes)
    level, summary = answer.level, grounds.kept(answer.summary)
    caveats = grounds.all_kept(answer.caveats)
    if level not in levels:
        level, summary = levels[0], ""
        caveats += ("The model proposed a level that the works counted do not bear out.",)
    cases = {
        side: grounds.kept(case) or _PLAIN_CASE[side]
        for side, case in zip(rules.SIDES, (answer.case_for, answer.case_against), strict=True)
    }
    positions = [_position(counted, side, case) for side, case in cases.items()]
    side = rules.leading_side(sources) if level in (Level.STRONG, Level.MODERATE) else None
    against = [p.position for p in positions if side and p.direction is not side and p.evidence]
    return replace(
        counted,
        consensus_level=level,
        direction=side,
        summary=summary,
        positions=tuple(positions) if level is Level.DEBATE else (),
        dissent=against[0] if against else None,
        reasons=grounds.all_kept(answer.reasons) if against or not side else (),
        caveats=caveats,
    )


def _position(counted: Consensus, side: Direction, case: str) -> Position:
    return Position(
        direction=side,
        position=case,
        experts=tuple(v.expert_type for v in counted.expert_verdicts if v.verdict is _TAKES[side]),
        evidence=tuple(source for source in counted.top_evidence if source.direction is side),
    )


def _prompt(counted: Consensus, levels: list[Level]) -> str:
    reviews = "\n".join(
        f"{v.expert_type}: {v.verdict}. {v.reasoning} {' '.join(v.methodological_concerns)}"
        for v in counted.expert_verdicts
    )
    works = (
        tagged(
            "passage",
            inert(source.relevant_quote),
            title=source.title,
            year=source.year,
            tier=source.tier,
            direction=source.direction,
        )
        for source in counted.top_evidence
    )
    return "\n".join(
        [
            f"Levels offered: {', '.join(levels)}",
            counted.tally,
            inert(f"Excluded subjects: {'; '.join(counted.excluded_subjects) or 'none'}"),
            tagged("claim", inert(counted.claim)),
            tagged("document", inert(reviews)),
            *works,
        ]
    )
