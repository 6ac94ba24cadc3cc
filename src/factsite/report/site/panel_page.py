"""A panel's page: the text with a badge on each claim, and where research stands on it."""

from factsite.model.panel.report import PanelReport
from factsite.report.panel import ROLES_NOTE, panel_json
from factsite.report.site.essay import Mark, markdown_html
from factsite.report.site.pages import ReportPage
from factsite.store.database import Store
from factsite.store.notes import NoteKind


def page(store: Store, report_id: str) -> ReportPage:
    report = store.notes.many(NoteKind.PANEL, [report_id], PanelReport)[report_id]
    framings = [result.framing for result in report.claim_results]
    marks = [
        Mark(id=claim.id, span=claim.span, verdict=look.tone, number=number, label=look.header)
        for number, (claim, look) in enumerate(zip(report.claims, framings, strict=True), 1)
        if claim.span
    ]
    return ReportPage(
        title=report.title,
        summary=report.bottom_line,
        template="panel.html",
        context={
            "report": panel_json(report),
            "text": markdown_html(report.text, marks),
            "roles_note": ROLES_NOTE,
        },
    )
