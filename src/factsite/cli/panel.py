from pathlib import Path

import click

from factsite.checks.panel.articles import convene
from factsite.checks.run import start_run
from factsite.cli import BAD_USAGE, INCOMPLETE
from factsite.cli.options import PATH, with_output, with_settings
from factsite.cli.printing import TerminalProgress, emit, report_problems
from factsite.documents.reading import read_documents
from factsite.errors import FactsiteError
from factsite.model.check import EngineName
from factsite.model.document import canonical_id
from factsite.report.panel import render
from factsite.settings import Settings


@click.command("panel")
@click.argument("paths", nargs=-1, type=PATH, metavar="[PATH]...")
@click.option("--id", "wanted", metavar="ID", help="Only the document with this id.")
@with_settings
@with_output("markdown")
def command(
    paths: tuple[Path, ...],
    wanted: str | None,
    settings: Settings,
    output: str,
    output_file: Path | None,
) -> int:
    """Research an article's claims from several perspectives, and say where research stands.

    Needs the Claude engine. The next build publishes the report under panels/.
    """
    if not settings.key("anthropic"):
        raise FactsiteError(
            "the expert panel needs the Claude engine: "
            "set ANTHROPIC_API_KEY, in the environment or in .env"
        )
    if settings.engine_name is not EngineName.CLAUDE:
        raise FactsiteError("the expert panel needs the Claude engine: use --engine claude")
    corpus = read_documents(paths or settings.documents, library=settings.library)
    report_problems(corpus.problems)
    documents = [d for d in corpus.documents if wanted is None or d.id == canonical_id(wanted)]
    if not documents:
        raise FactsiteError("found no document" + (f" with id {wanted}" if wanted else ""))
    with start_run(settings, "panel", TerminalProgress()) as run:
        reports = convene(run, documents, corpus.documents)
        if run.stopped:
            run.progress.say(f"Stopped early: {run.stopped}.")
    emit(render(reports, output), output_file)
    if corpus.problems:
        return BAD_USAGE
    return INCOMPLETE if any(report.incomplete for report in reports) else 0
