from pathlib import Path

import click

from factsite.checks.lint import lint
from factsite.cli import BAD_USAGE
from factsite.cli.options import PATH, with_output, with_settings
from factsite.cli.printing import TerminalProgress, emit, report_problems
from factsite.errors import FactsiteError
from factsite.report.json_report import dumps
from factsite.report.lint import lint_json, lint_summary, lint_text
from factsite.settings import Settings


@click.command("lint")
@click.argument("paths", nargs=-1, type=PATH, metavar="[PATH]...")
@click.option("--rigor", is_flag=True, help="Make whatever stops a review an error.")
@click.option("--fix", is_flag=True, help="Insert or upgrade each analysis's verification table.")
@with_settings
@with_output()
def command(
    paths: tuple[Path, ...],
    rigor: bool,
    fix: bool,
    settings: Settings,
    output: str,
    output_file: Path | None,
) -> int:
    """Check that nothing is called reviewed, or held with confidence, unless it was verified.

    A Markdown analysis is judged by its own tables, and any other document by its stored results.
    """
    result = lint(paths or settings.documents, settings, TerminalProgress(), rigor=rigor, fix=fix)
    if not (result.analyses or result.documents or result.problems):
        raise FactsiteError("found no analysis or document to lint")
    if output == "json":
        emit(dumps(lint_json(result, paths)), output_file)
    elif result.findings or output_file:
        emit(lint_text(result, paths), output_file)
    report_problems(result.problems)
    click.echo(lint_summary(result), err=True)
    if result.problems:
        return BAD_USAGE
    return int(any(finding.is_error for finding in result.findings))
