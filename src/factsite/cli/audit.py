from pathlib import Path

import click

from factsite import clock
from factsite.checks.audit.briefs import audit_files
from factsite.checks.run import start_run
from factsite.cli import BAD_USAGE, INCOMPLETE
from factsite.cli.options import FOLDER, PATH, with_output, with_settings
from factsite.cli.printing import TerminalProgress, emit, report_problems
from factsite.errors import FactsiteError
from factsite.report.audit.files import valid_json, write_reports
from factsite.report.audit.markdown_form import audit_markdown
from factsite.report.audit.terminal import audit_text
from factsite.report.site.build import build_site
from factsite.report.site.output import check_site_dir
from factsite.settings import Settings


@click.command("audit")
@click.argument("paths", nargs=-1, type=PATH, metavar="[PATH]...")
@click.option("--report-dir", type=FOLDER, help="Where reports go; by default beside the database.")
@click.option("--no-site", is_flag=True, help="Keep these briefs off the site.")
@click.option("--refresh", is_flag=True, help="Fetch every judgment and judge everything again.")
@with_settings
@with_output("markdown")
def command(
    paths: tuple[Path, ...],
    report_dir: Path | None,
    no_site: bool,
    refresh: bool,
    settings: Settings,
    output: str,
    output_file: Path | None,
) -> int:
    """Check a brief's citations of UK judgments: names, pinpoints, quotations and propositions.

    A brief is Markdown, text, HTML, PDF or DOCX. Without PATH, the `audits` setting names them.
    """
    folder = (report_dir or settings.db.parent / "reports").absolute()
    if not no_site:
        check_site_dir(settings.site_dir)
    progress = TerminalProgress()
    with start_run(settings, "audit", progress, not_before=clock.now() if refresh else "") as run:
        audits, problems = audit_files(run, paths or settings.audits, publish=not no_site)
        if not audits and not problems:
            raise FactsiteError("found no brief to audit; name a file or a folder")
        for audit in audits:
            write_reports(audit, folder, run.store.snapshots.text)
            progress.say(f"Reports: {folder / audit.id}.md and .json")
        if audits and output == "json":
            emit(valid_json(audits, folder), output_file)
        elif audits:
            reports = (
                audit_markdown(a, folder) if output == "markdown" else audit_text(a) for a in audits
            )
            emit("\n\n".join(reports), output_file)
        run.finish()
        if audits and not no_site:
            build_site(settings, run.store)
    report_problems(problems)
    if problems:
        return BAD_USAGE
    if any(audit.failed for audit in audits):
        return 1
    return INCOMPLETE if any(audit.incomplete for audit in audits) else 0
