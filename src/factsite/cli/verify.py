import click

from factsite.cli import BAD_USAGE, INCOMPLETE
from factsite.cli.drafts import Request, dry_run, select, verify, with_request
from factsite.cli.printing import emit


@click.command()
@with_request
def command(request: Request) -> int:
    """Check documents and report, without changing what is published."""
    selection = select(request)
    if request.dry_run:
        dry_run(request, selection)
        return BAD_USAGE if selection.corpus.problems else 0
    report = verify(request, selection, "verify")
    emit(report.render(request.output), request.output_file)
    if selection.corpus.problems:
        return BAD_USAGE
    return 1 if report.failed else INCOMPLETE if report.incomplete else 0
