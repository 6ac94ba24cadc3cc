"""The terminal's report: errors in full, then what to check by hand."""

from collections.abc import Iterator

import click

from factsite.model.audit.courts import ATTRIBUTION
from factsite.model.audit.report import Audit, Gate
from factsite.report.audit.wording import headline, identified
from factsite.report.plain import printable


def audit_text(audit: Audit) -> str:
    return "\n".join(_lines(audit))


def _lines(audit: Audit) -> Iterator[str]:
    yield click.style(printable(f"{audit.title} ({audit.file})"), bold=True)
    if audit.failed:
        yield click.style("\nErrors", fg="red", bold=True)
    for citation in audit.citations:
        if citation.gate is Gate.ERROR:
            yield f"  ✗ {printable(identified(citation))}"
            category = click.style(f"{citation.category} ({citation.confidence})", fg="red")
            yield f"    {category}: {printable(citation.notes)}"
            for excerpt in citation.excerpts:
                if excerpt.paragraph is not None:
                    yield f"    [{excerpt.paragraph}] “{printable(excerpt.evidence.quote)}”"
    if audit.by_hand:
        yield click.style("\nCheck by hand", fg="yellow", bold=True)
    for _, citation in audit.by_hand:
        yield f"  ? {printable(identified(citation))}\n    {printable(citation.notes)}"
    yield f"\n{headline(audit.citations)}."
    if audit.incomplete:
        yield "Some could not be checked in this run; the next run tries them again."
    if audit.licensed:
        yield ATTRIBUTION
