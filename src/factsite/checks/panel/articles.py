"""A whole text before the panel, and the report on it."""

from collections.abc import Sequence

from factsite.checks.own_text import OwnText
from factsite.checks.panel.cost import announce_cost
from factsite.checks.panel.reading import read_article
from factsite.checks.panel.sitting import research_basis, sit
from factsite.checks.run import Run
from factsite.documents.segments import paragraphs
from factsite.model.document import Document
from factsite.model.panel.overview import agreement, bottom_line, researchers, top_sources
from factsite.model.panel.report import Level, PanelReport
from factsite.store.notes import NoteKind


def convene(
    run: Run, documents: Sequence[Document], siblings: Sequence[Document] = ()
) -> list[PanelReport]:
    """Report on each document, and store the reports for the site."""
    earlier = run.store.notes.many(NoteKind.PANEL, (d.id for d in documents), PanelReport)
    _announce(run, documents, earlier)
    corpus = [*documents, *siblings, *run.store.published.documents()]
    own_text = OwnText(corpus, run.settings.library)
    reports = run.until_settled(
        lambda: [_report(run, d, own_text, earlier.get(d.id)) for d in documents]
    )
    for made in reports:
        # A text that could not be read leaves the last good report in place.
        if not made.error or made.id not in earlier or earlier[made.id].error:
            run.store.notes.put(NoteKind.PANEL, made.id, made)
    return reports


def _announce(run: Run, documents: Sequence[Document], earlier: dict[str, PanelReport]) -> None:
    basis = research_basis(run)
    texts = unread = due = 0
    for document in documents:
        last = earlier.get(document.id)
        read = last.text if last and not last.error else ""
        texts += document.text != read
        unread += sum(block.of(document.text) not in read for block in paragraphs(document.text))
        results = last.claim_results if last else ()
        due += sum(r.basis != basis and r.consensus_level is not Level.VALUES for r in results)
    if texts or due:
        announce_cost(run, texts=texts, paragraphs=unread, claims=due)


def _report(
    run: Run, document: Document, own_text: OwnText, earlier: PanelReport | None
) -> PanelReport:
    reading = read_article(run, document)
    claims = tuple(claim for claim in reading.claims if claim.span)
    subjects = [subject.name for subject in reading.subjects]
    roles, results = sit(run, document, claims, subjects, own_text, "report")
    current = {claim.id for claim in claims}
    before = (*earlier.retired, *earlier.claims) if earlier else ()
    return PanelReport(
        id=document.id,
        title=document.name,
        model=run.settings.claude.judge_model,
        error=reading.error,
        bottom_line=bottom_line(results, unread=bool(reading.error)),
        article_subjects=reading.subjects,
        claims=claims,
        unlocated=tuple(claim for claim in reading.claims if not claim.span),
        retired=tuple(claim for claim in before if claim.id not in current),
        experts=roles,
        claim_results=tuple(results),
        top_sources=top_sources(results),
        researchers=researchers(results),
        expert_agreement=agreement(results),
        text=document.text,
    )
