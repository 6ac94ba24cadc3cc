"""The first step: who a text is about, and what it claims."""

from collections import Counter

from msgspec import Struct

from factsite.checks.panel import prompts
from factsite.checks.panel.grounding import Grounds
from factsite.checks.run import Run
from factsite.documents.quotes import locate
from factsite.documents.segments import paragraphs
from factsite.engines.claude.markup import inert, tagged
from factsite.errors import Outage
from factsite.model.citations.recognise import find_references
from factsite.model.claim import claim_id
from factsite.model.document import Document, Span
from factsite.model.panel.report import Kind, PanelClaim, Speaker, SpeakerRole, Subject
from factsite.model.panel.subjects import names
from factsite.model.words import words

CONTEXT_CHARS = 1200
SUBJECT_CHARS = 60_000  # a text has shown its subjects by then


class Reading(Struct, frozen=True):
    subjects: tuple[Subject, ...]
    claims: tuple[PanelClaim, ...]
    error: str | None = None


def find_subjects(run: Run, document: Document) -> tuple[Subject, ...]:
    """Raises Outage. A name that the text does not hold is dropped."""
    answer = run.runtime.claude.ask(
        "panel subjects",
        model=run.settings.claude.extract_model,
        system=prompts.SUBJECTS,
        prompt=tagged("document", inert(document.text[:SUBJECT_CHARS]), title=document.name),
        result=prompts.SubjectsAnswer,
        max_tokens=1000,
    )
    found = {subject.name.strip(): subject.role for subject in answer.subjects}
    text = f"{document.name}\n{document.text}"
    return tuple(Subject(name, found[name]) for name in sorted(found) if names(text, name))


def read_article(run: Run, document: Document) -> Reading:
    blocks = paragraphs(document.text)
    answers = run.each("Finding claims", blocks, lambda block: _claims_in(run, document, block))
    failures = [answer for answer in answers if isinstance(answer, Outage)]
    try:
        subjects = find_subjects(run, document)
    except Outage as outage:
        return Reading((), (), str(outage))  # without them, no research is safe
    found = [
        (claim, block)
        for block, answer in zip(blocks, answers, strict=True)
        if not isinstance(answer, Outage)
        for claim in answer
    ]
    for claim, _ in found:
        speaks_as_subject = claim.speaker_role is SpeakerRole.ARTICLE_SUBJECT
        is_new = not _is_subject(claim.speaker, subjects) and names(document.text, claim.speaker)
        if speaks_as_subject and is_new:
            subjects += (Subject(claim.speaker, "makes a claim that is examined"),)
    claims = _located(document, found, subjects)
    return Reading(subjects, claims, str(failures[0]) if failures else None)


def _claims_in(run: Run, document: Document, block: Span) -> list[prompts.FoundClaim] | Outage:
    paragraph, model = block.of(document.text), run.settings.claude.extract_model
    before = document.text[max(0, block.start - CONTEXT_CHARS) : block.start]

    def ask() -> list[prompts.FoundClaim]:
        context = tagged("document", inert(before), title=document.name)
        return run.runtime.claude.ask(
            "panel claims",
            model=model,
            system=prompts.CLAIMS,
            prompt=f"{context}\n{tagged('paragraph', inert(paragraph))}",
            result=prompts.ClaimsAnswer,
            max_tokens=2000 + len(paragraph),
        ).panel_claims

    # The context is left out of the key, so that an edit re-reads only its own paragraph.
    inputs = model, prompts.CLAIMS, document.id, paragraph
    try:
        return run.runtime.once("panel paragraph", inputs, list[prompts.FoundClaim], ask)
    except Outage as outage:
        return outage


def _located(
    document: Document, found: list[tuple[prompts.FoundClaim, Span]], subjects: tuple[Subject, ...]
) -> tuple[PanelClaim, ...]:
    claims = []
    ordinals: Counter[str] = Counter()
    distinct = {(claim.statement.strip(), block): claim for claim, block in found}
    for (statement, block), claim in distinct.items():
        if not statement:
            continue
        span = locate(claim.quote, document.text, block)
        text = span.of(document.text) if span else claim.quote
        kind = Kind.VALUES if _prescribes(claim) else claim.kind
        excluded = _is_subject(claim.speaker, subjects)
        role = SpeakerRole.ARTICLE_SUBJECT if excluded else claim.speaker_role
        grounds = Grounds(statement, (), (), [document.text])
        claims.append(
            PanelClaim(
                id=claim_id(f"panel {document.id}", text, ordinals[text]),
                text=text,
                claim=statement,
                type=kind,
                is_verifiable=kind.verifiable,
                source=Speaker(claim.speaker, role, excluded),
                span=span,
                cites_studies=claim.cites_studies or bool(find_references(text)),
                search_terms=claim.search_terms,
                values_involved=grounds.all_kept(claim.values_involved),
                what_research_can_inform=grounds.all_kept(claim.research_can_inform),
            )
        )
        ordinals[text] += 1
    return tuple(sorted(claims, key=lambda claim: claim.span or Span(0, 0)))


def _prescribes(claim: prompts.FoundClaim) -> bool:
    """A forecast may say "should" too, and so may the report of a rule or a finding."""
    said = words(claim.statement)
    is_report = claim.kind in (Kind.PREDICTIVE, Kind.HISTORICAL, Kind.STATISTICAL)
    return not is_report and "that" not in said and bool({"should", "ought"} & {*said})


def _is_subject(speaker: str, subjects: tuple[Subject, ...]) -> bool:
    return any(names(speaker, subject.name) for subject in subjects)
