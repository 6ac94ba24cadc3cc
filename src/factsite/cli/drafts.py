"""What `verify` and `gate` share: their options, and the run that checks the chosen documents."""

import functools
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import click

from factsite.checks.drafts import verify_drafts
from factsite.checks.run import start_run
from factsite.cli.checking import not_before, read_corpus, show_estimate, with_checking
from factsite.cli.options import PATH, Command, with_output, with_settings
from factsite.cli.printing import TerminalProgress, report_problems
from factsite.documents.reading import Corpus
from factsite.errors import FactsiteError
from factsite.model.document import Document, canonical_id
from factsite.report.verification import VerificationReport
from factsite.settings import Settings

_OPTIONS = (
    click.option("--json", "catalogue", is_flag=True, help="Read the JSON catalogue."),
    click.option(
        "--id", "id_", multiple=True, metavar="ID", help="Only the document with this id."
    ),
    click.option("--ids", metavar="1,2,3", default="", help="Only the documents with these ids."),
    click.option("--batch", type=PATH, metavar="FILE", help="Check every document in this file."),
    click.option("--summary", is_flag=True, help="Print only the summary."),
    click.option("--extract-only", is_flag=True, help="List the claims, and check none."),
    click.option("--strict", is_flag=True, help="Fail on UNVERIFIED claims too."),
    click.option(
        "--recheck-links",
        is_flag=True,
        help="Test each stored receipt against its live page, and check nothing new.",
    ),
)


@dataclass(frozen=True)
class Request:
    settings: Settings
    paths: tuple[Path, ...]
    catalogue: bool
    id_: tuple[str, ...]
    ids: str
    batch: Path | None
    summary: bool
    extract_only: bool
    strict: bool
    recheck_links: bool
    force: bool
    stale: float | None
    dry_run: bool
    output: str
    output_file: Path | None


@dataclass(frozen=True)
class Selection:
    corpus: Corpus
    documents: list[Document]


def with_request(command: Command) -> Command:
    """Add every option of `verify`; pass the command one `request`."""

    @functools.wraps(command)
    def wrapper(**arguments: Any) -> Any:
        return command(Request(**{field.name: arguments[field.name] for field in fields(Request)}))

    decorated: Command = wrapper
    for option in reversed((with_checking, *_OPTIONS, with_output("markdown", "github"))):
        decorated = option(decorated)
    return with_settings(decorated)


def select(request: Request) -> Selection:
    if request.recheck_links and (
        request.force or request.stale is not None or request.extract_only
    ):
        raise FactsiteError(
            "--recheck-links asks no model, so it cannot be joined with a new check"
        )
    if request.extract_only and request.output not in ("terminal", "json"):
        raise FactsiteError(f"--output {request.output} shows verdicts; --extract-only gives none")
    corpus = read_corpus(request.settings, _paths(request), request.output_file)
    names = (name for given in (*request.id_, *request.ids.split(",")) if (name := given.strip()))
    wanted = {canonical_id(name) for name in names}
    if missing := wanted - {document.id for document in corpus.documents}:
        raise FactsiteError(f"no document has the id {', '.join(sorted(missing))}")
    if not corpus.documents:
        raise FactsiteError("no document could be read")
    return Selection(corpus, [d for d in corpus.documents if not wanted or d.id in wanted])


def dry_run(request: Request, selection: Selection) -> None:
    since = not_before(request.force, request.stale)
    with start_run(request.settings, "verify", TerminalProgress(), not_before=since) as run:
        show_estimate(
            run,
            selection.documents,
            request.output,
            request.output_file,
            extract_only=request.extract_only,
        )


def verify(request: Request, selection: Selection, command: str) -> VerificationReport:
    """Problems with shared files join those of the corpus."""
    settings, progress = request.settings, TerminalProgress()
    since = not_before(request.force, request.stale)
    with start_run(settings, command, progress, not_before=since) as run:
        batch = verify_drafts(
            run,
            selection.documents,
            selection.corpus.documents,
            extract_only=request.extract_only,
            links_only=request.recheck_links,
        )
    report_problems(batch.problems)
    selection.corpus.problems += batch.problems
    report = VerificationReport(
        patterns=batch.patterns,
        conflicts=batch.conflicts,
        run=run.record,
        batch=request.batch is not None or len(batch.patterns) > 1,
        strict=request.strict,
        summary_only=request.summary,
        extract_only=request.extract_only,
        links_rechecked=request.recheck_links,
    )
    if report.batch and not request.extract_only:
        progress.say(report.save(settings.db.parent / "reports"))
    if run.stopped and (request.output != "terminal" or request.output_file):
        progress.say(f"The run stopped early: {run.stopped}")
    return report


def _paths(request: Request) -> list[Path]:
    paths = [*request.paths, *filter(None, [request.batch])]
    if paths or not request.catalogue:
        return paths
    settings = request.settings
    configured = [path for path in settings.documents if path.suffix.lower() == ".json"]
    # A project with no catalogue keeps its patterns in the configured folders.
    return configured or ([settings.catalogue] if settings.catalogue.exists() else [])
