from pathlib import Path

import click

from factsite.checks.build import build
from factsite.checks.run import start_run
from factsite.cli import BAD_USAGE, INCOMPLETE
from factsite.cli.checking import not_before, read_corpus, show_estimate, with_checking
from factsite.cli.options import with_output, with_settings
from factsite.cli.printing import TerminalProgress, emit, report_problems
from factsite.errors import FactsiteError
from factsite.report.build import BuildReport
from factsite.report.site.build import build_site
from factsite.report.site.output import check_site_dir
from factsite.settings import Settings


@click.command()
@with_checking
@click.option("--no-verify", is_flag=True, help="Publish with the results already stored.")
@with_output()
@with_settings
def command(
    settings: Settings,
    paths: tuple[Path, ...],
    force: bool,
    stale: float | None,
    dry_run: bool,
    no_verify: bool,
    output: str,
    output_file: Path | None,
) -> int:
    """Check what changed, then write the site."""
    check_site_dir(settings.site_dir)
    corpus = read_corpus(settings, paths, output_file)
    since = not_before(force, stale)
    with start_run(settings, "build", TerminalProgress(), not_before=since) as run:
        if not corpus.documents and not run.store.published.listings() and not settings.ledger:
            raise FactsiteError("no document could be read, so there is nothing to publish")
        if dry_run:
            show_estimate(run, [] if no_verify else corpus.documents, output, output_file)
            return BAD_USAGE if corpus.problems else 0
        built = build(run, corpus, () if paths else settings.audits, verify=not no_verify)
        report_problems(built.problems)
        build_site(settings, run.store)
        report = BuildReport(run, corpus.documents, built.unfinished_audits)
        emit(report.render(output), output_file)
        if corpus.problems or built.problems:
            return BAD_USAGE
        return INCOMPLETE if not no_verify and (run.stopped or report.unfinished) else 0
