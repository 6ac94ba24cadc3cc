from pathlib import Path

import click

from factsite.checks.legacy import import_cache
from factsite.checks.legacy.cache import read_cache
from factsite.checks.run import start_run
from factsite.checks.team import shared_results
from factsite.cli import BAD_USAGE
from factsite.cli.options import PATH, with_output, with_settings
from factsite.cli.printing import TerminalProgress, emit, report_problems
from factsite.documents.reading import read_documents
from factsite.errors import FactsiteError
from factsite.report.json_report import dumps
from factsite.report.legacy import import_json, import_text
from factsite.settings import Settings


@click.command("import")
@click.argument("cache_dir", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("paths", nargs=-1, type=PATH, metavar="[PATH]...")
@with_settings
@with_output()
def command(
    cache_dir: Path,
    paths: tuple[Path, ...],
    settings: Settings,
    output: str,
    output_file: Path | None,
) -> int:
    """Load the earlier tool's cache for these documents.

    Its claims come in unchecked, with what it said of each as history.
    """
    cache, corpus = (
        read_cache(cache_dir),
        read_documents(paths or settings.documents, library=settings.library),
    )
    report_problems([*cache.problems, *corpus.problems])
    if not corpus.documents:
        raise FactsiteError("found no document to import results for")
    with start_run(settings, "import", TerminalProgress()) as run, shared_results(run) as problems:
        results = import_cache(run.store, cache, corpus.documents)
    report_problems(problems)
    if output == "json":
        emit(dumps(import_json(results)), output_file)
    else:
        emit(import_text(results), output_file)
    return BAD_USAGE if cache.problems or corpus.problems or problems else 0
