"""Writing an audit's reports, each whole or not at all."""

from collections.abc import Sequence
from pathlib import Path

from factsite.errors import FactsiteError
from factsite.files import write_atomic
from factsite.model.audit.report import Audit
from factsite.model.receipt import StoredText
from factsite.report.audit.json_form import audit_json, cached_path
from factsite.report.audit.markdown_form import audit_markdown
from factsite.report.audit.validation import failed_checks
from factsite.report.json_report import dumps


def valid_json(audits: Sequence[Audit], folder: Path) -> str:
    encoded = dumps(audit_json(audits, folder))
    if failed := failed_checks(encoded):
        raise FactsiteError(
            f"the report was not written, as it fails these checks: {', '.join(failed)}"
        )
    return encoded


def write_reports(audit: Audit, folder: Path, stored_text: StoredText) -> None:
    """`<id>.json` and `<id>.md`, and a copy of each judgment that they cite."""
    for source in {citation.source for citation in audit.citations if citation.source}:
        if text := stored_text(source.sha256):
            write_atomic(cached_path(folder, source), text)
    write_atomic(folder / f"{audit.id}.json", valid_json([audit], folder) + "\n")
    write_atomic(folder / f"{audit.id}.md", audit_markdown(audit, folder))
