"""The third step: one role's reading of the literature on one claim."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from factsite.checks.panel import prompts
from factsite.checks.panel.grounding import Grounds
from factsite.checks.panel.literature import Candidate
from factsite.checks.panel.prompts import Cited, StudyType
from factsite.checks.run import Run
from factsite.documents.quotes import locate
from factsite.engines.claude.markup import inert, tagged
from factsite.model.check import Finding
from factsite.model.evidence import Evidence, Stance, quote_from
from factsite.model.panel.consensus import bears_out
from factsite.model.panel.report import (
    Assessment,
    Author,
    Confidence,
    Exclusion,
    PanelClaim,
    Role,
    RoleVerdict,
    Source,
)
from factsite.model.receipt import admit
from factsite.model.weighing import NOT_CREDIBLE

QUOTE_WORDS = 4  # fewer can be found in almost any text
# A model's reading may lower a work's tier, and never raises it.
_BEST_TIER = {
    StudyType.WORKING_PAPER: 3,
    **dict.fromkeys((StudyType.OBSERVATIONAL, StudyType.THINK_TANK, StudyType.EXPERT_OPINION), 4),
    **dict.fromkeys(
        (
            StudyType.POLITICIAN,
            StudyType.ADVOCACY,
            StudyType.OP_ED,
            StudyType.ANECDOTE,
            StudyType.SUBJECT,
        ),
        NOT_CREDIBLE,
    ),
}
_NOTHING_FOUND = (
    "No research on this claim was found from this perspective. "
    "The question may be too new, too narrow or little studied."
)


class Review(Struct, frozen=True):
    verdict: RoleVerdict
    sources: tuple[Source, ...] = ()
    discarded: tuple[Exclusion, ...] = ()  # citations that failed the receipt check


def review(
    run: Run, claim: PanelClaim, role: Role, works: Sequence[Candidate], subjects: Sequence[str]
) -> Review:
    """Raises Outage."""
    if not works:
        return Review(without_evidence(role.type))
    answer = run.runtime.claude.ask(
        "panel review",
        model=run.settings.claude.judge_model,
        system=prompts.REVIEW,
        prompt=_prompt(claim, role, works, subjects),
        result=prompts.ReviewAnswer,
        max_tokens=3000,
    )
    cited: dict[int, Source] = {}
    discarded = []
    for citation in answer.sources:
        if not 1 <= citation.passage <= len(works):
            title = f"A source cited by the {role.type} perspective"
            discarded.append(Exclusion(title=title, reason="not among the works retrieved"))
            continue
        candidate = works[citation.passage - 1]
        if evidence := _receipt(run, candidate, citation.quote):
            cited.setdefault(citation.passage, _source(candidate, citation, evidence, role))
        else:
            work, reason = candidate.work, "the quotation given for it is not in it"
            discarded.append(Exclusion(title=work.title, url=work.url, reason=reason))

    shown = (passage.text for number in cited for passage in works[number - 1].passages)
    grounds = Grounds(claim.claim, list(cited.values()), subjects, shown)
    sources = tuple(replace(s, key_finding=grounds.kept(s.key_finding)) for s in cited.values())
    verdict = RoleVerdict(
        expert_type=role.type,
        verdict=answer.verdict,
        confidence=answer.confidence,
        reasoning=grounds.kept(answer.explanation),
        methodological_concerns=grounds.all_kept(answer.methodological_concerns),
        limitations=grounds.all_kept(answer.limitations),
    )
    return Review(verdict, sources, tuple(discarded))


def resting_on(verdict: RoleVerdict, sources: Sequence[Source]) -> RoleVerdict:
    """The role's verdict, as far as those of its sources that count can carry it."""
    titles = tuple(source.title for source in sources)
    if not sources:
        return without_evidence(verdict.expert_type)
    if bears_out(verdict.verdict, sources):
        return replace(verdict, key_evidence=titles)
    reasoning = "The works that it cited do not bear out the verdict that it gave."
    return replace(without_evidence(verdict.expert_type), reasoning=reasoning, key_evidence=titles)


def without_evidence(role: str) -> RoleVerdict:
    return RoleVerdict(
        expert_type=role,
        verdict=Assessment.INSUFFICIENT,
        confidence=Confidence.LOW,
        reasoning=_NOTHING_FOUND,
    )


def _prompt(
    claim: PanelClaim, role: Role, works: Sequence[Candidate], subjects: Sequence[str]
) -> str:
    passages = (
        tagged(
            "passage",
            inert("\n[…]\n".join(passage.text for passage in candidate.passages)),
            number=number,
            title=candidate.work.title,
            authors=", ".join(candidate.work.authors[:4]),
            year=candidate.work.year,
            published_in=candidate.work.venue or candidate.work.publisher,
            tier=candidate.rating.tier,
        )
        for number, candidate in enumerate(works, 1)
    )
    brief = f"Perspective: {role.type}\nLook for: {role.look_for}"
    excluded = f"Excluded subjects: {'; '.join(subjects) or 'none'}"
    claimed = tagged("claim", inert(claim.claim))
    return "\n".join([inert(brief), inert(excluded), claimed, *passages])


def _receipt(run: Run, candidate: Candidate, quote: str) -> Evidence | None:
    snapshot = candidate.passages[0].snapshot
    spans = (locate(quote, snapshot.text, passage.span) for passage in candidate.passages)
    span = next(filter(None, spans), None)
    if span is None or len(quote.split()) < QUOTE_WORDS:
        return None
    proposed = Finding(verdict=None, evidence=(quote_from(snapshot, span, Stance.PARTIAL),))
    return next(iter(admit(proposed, run.store.snapshots.text).evidence), None)


def _source(candidate: Candidate, citation: Cited, evidence: Evidence, role: Role) -> Source:
    work, rating = candidate.work, candidate.rating
    best_tier = _BEST_TIER.get(citation.study_type, 1)
    return Source(
        title=work.title,
        authors=tuple(Author(name, work.affiliations.get(name, "")) for name in work.authors),
        publication=work.venue or work.publisher,
        year=work.year,
        type=citation.study_type if best_tier > rating.tier else rating.kind,
        tier=max(rating.tier, best_tier),
        doi=work.doi,
        url=work.url,
        path=evidence.path,
        index=work.index,
        citation_count=work.cited_by,
        direction=citation.direction,
        key_finding=citation.key_finding,
        relevant_quote=evidence.quote,
        sha256=evidence.sha256,
        retrieved_at=evidence.retrieved_at,
        funders=candidate.funders,
        disclosures=candidate.disclosures,
        lean=rating.lean,
        cited_by=(role.type,),
    )
