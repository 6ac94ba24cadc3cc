"""What `build`, `verify` and `gate` share: choosing documents, and how much to check again."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import click

from factsite import clock
from factsite.checks.run import Run
from factsite.cli.options import PATH, Command, finite
from factsite.cli.overwriting import protect
from factsite.cli.printing import emit, report_problems
from factsite.documents.reading import Corpus, read_documents
from factsite.errors import FactsiteError
from factsite.model.document import Document
from factsite.report.plain import counted
from factsite.settings import Settings


def with_checking(command: Command) -> Command:
    """Add PATH..., --force, --stale and --dry-run."""
    options = (
        click.argument("paths", nargs=-1, type=PATH, metavar="[PATH...]"),
        click.option("--force", is_flag=True, help="Check every claim again, with new searches."),
        click.option(
            "--stale",
            type=click.FloatRange(0, 36500),
            callback=finite,
            metavar="DAYS",
            help="Check again the claims last checked more than this long ago.",
        ),
        click.option(
            "--dry-run", is_flag=True, help="Say what would be checked and what it would cost."
        ),
    )
    for option in reversed(options):
        command = option(command)
    return command


def not_before(force: bool, stale: float | None) -> str:
    """Results from before this time do not count."""
    if force:
        return clock.now()
    return "" if stale is None else clock.days_ago(stale)


def read_corpus(
    settings: Settings, paths: Sequence[Path], output_file: Path | None = None
) -> Corpus:
    """The named documents, else the configured ones. Problems are printed as they are found."""
    if not paths and not any(path.exists() for path in settings.documents):
        places = ", ".join(map(str, settings.documents)) or "the settings"
        raise FactsiteError(
            f"there are no documents in {places}: name a file or folder, set `documents` in "
            "factsite.toml, or run `factsite init` for a sample"
        )
    corpus = read_documents(paths or settings.documents, library=settings.library)
    files = {document.path for document in corpus.documents}
    protect(chain(map(Path, files), corpus.in_doubt), output_file)
    report_problems(corpus.problems)
    if corpus.skipped:
        skipped = counted(
            corpus.skipped, "file that is not a document", "files that are not documents"
        )
        click.echo(f"Skipped {skipped}.", err=True)
    return corpus


def show_estimate(
    run: Run,
    documents: Sequence[Document],
    output: str,
    output_file: Path | None,
    *,
    extract_only: bool = False,
) -> None:
    from factsite.checks.team import read_shared
    from factsite.checks.verification import Verification
    from factsite.report.estimate import estimate_report

    report_problems(read_shared(run))
    expected = Verification(run, documents).estimate(extract_only=extract_only)
    emit(estimate_report(expected, run.settings, len(documents), output), output_file)
