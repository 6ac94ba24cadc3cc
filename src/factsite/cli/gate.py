import click

from factsite.checks.editorial import review
from factsite.cli import BAD_USAGE
from factsite.cli.drafts import Request, dry_run, select, verify, with_request
from factsite.cli.printing import TerminalProgress, emit
from factsite.report.gate import NOT_CONFIGURED, GateReport


@click.command()
@with_request
def command(request: Request) -> int:
    """Run the editorial review, then verification, and give one report."""
    settings, selection, progress = request.settings, select(request), TerminalProgress()
    if request.dry_run:
        dry_run(request, selection)
        return BAD_USAGE if selection.corpus.problems else 0
    reviews = None
    if settings.gate.editorial_command:
        reviews = []
        with progress.bar("Editorial review", len(selection.documents)) as advance:
            for document in selection.documents:
                reviews.append((document, review(settings, document)))
                advance()
    elif request.output != "terminal":
        progress.say(NOT_CONFIGURED)
    report = GateReport(reviews, verify(request, selection, "gate"))
    emit(report.render(request.output), request.output_file)
    return BAD_USAGE if selection.corpus.problems else report.exit_code
