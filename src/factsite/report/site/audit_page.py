"""An audit's page: the brief with a badge on each citation, and the grounds beside it."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from markupsafe import Markup
from msgspec import Struct

from factsite.model.audit.brief import Block, BlockKind, Brief
from factsite.model.audit.courts import ATTRIBUTION
from factsite.model.audit.report import MIXED, Audit, AuditedClaim, CitationResult, tally
from factsite.model.check import Verdict
from factsite.model.scoring import UNCHECKED
from factsite.report.audit import wording
from factsite.report.site.marks import Mark, Run, mark_runs
from factsite.report.site.pages import ReportPage
from factsite.report.site.wording import CLAIM_LOOKS
from factsite.store.database import Store
from factsite.store.notes import NoteKind


class Card(Struct, frozen=True):
    claim: AuditedClaim
    number: int
    verdict: str
    label: str


def page(store: Store, report_id: str) -> ReportPage:
    audit = store.notes.many(NoteKind.AUDIT, [report_id], Audit)[report_id]
    cards = [_card(claim, number) for number, claim in enumerate(audit.claims, 1)]
    marks = [
        Mark(card.claim.id, citation.span, _verdict(citation), card.number, wording.label(citation))
        for card in cards
        for citation in card.claim.citations
    ]
    # A reader of the text should not have to go to the footnotes to learn that it is wrong.
    marks += [
        Mark(card.claim.id, card.claim.span, card.verdict, card.number, card.label)
        for card in cards
        if not any(citation.span.overlap(card.claim.span) for citation in card.claim.citations)
    ]
    blocks = list(blocks_of(audit.brief, marks))
    if blocks[0][0].kind is BlockKind.HEADING and blocks[0][1].striptags() == audit.title:
        del blocks[0]
    context = {
        "audit": audit,
        "cards": cards,
        "numbers": {card.claim.id: card.number for card in cards},
        "blocks": blocks,
        "verdicts": Counter(map(_verdict, audit.citations)),
        "counts": tally(audit.citations),
        "verdict_of": _verdict,
        "wording": wording,
        "attribution": ATTRIBUTION if audit.licensed else "",
    }
    summary = wording.headline(audit.citations)
    return ReportPage(title=audit.title, summary=summary, template="audit.html", context=context)


def _verdict(citation: CitationResult) -> str:
    return citation.verdict or UNCHECKED


def _card(claim: AuditedClaim, number: int) -> Card:
    if claim.outcome == MIXED:
        return Card(claim, number, Verdict.PARTIALLY, "Mixed")
    deciding = [citation for citation in claim.citations if citation.gate == claim.outcome]
    worst = min(deciding, key=lambda citation: list(CLAIM_LOOKS).index(_verdict(citation)))
    return Card(claim, number, _verdict(worst), wording.label(worst))


def blocks_of(brief: Brief, marks: list[Mark]) -> Iterator[tuple[Block, Markup]]:
    """Each block's HTML, with its italics, its footnote marks and its badges."""
    pointers = {mark.offset: mark.label for mark in brief.marks}
    opening = {span.start for span in brief.italics}
    closing = {span.end for span in brief.italics}
    edges = {edge for block in brief.blocks for edge in (block.span.start, block.span.end)}
    cuts = sorted({*edges, *opening, *closing, *pointers})
    runs = [Run(brief.text[start:end], start, end) for start, end in pairwise(cuts)]
    mark_runs(runs, marks)
    remaining = iter(runs)
    for block in brief.blocks:
        html = Markup()
        for run in remaining:
            if run.start >= block.span.start:
                html += Markup(
                    "<i>" * (run.start in opening) + run.html + "</i>" * (run.end in closing)
                )
            if run.end in pointers:
                html += Markup('<sup><a href="#note-{0}">{0}</a></sup>').format(pointers[run.end])
            if run.end == block.span.end:
                break
        yield block, html
