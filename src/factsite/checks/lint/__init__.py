"""The rigor rules over files: analyses by their tables, and documents by their stored results."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from factsite.checks.extraction import stored_edition
from factsite.checks.lint.analysis import is_analysis, parse_analysis
from factsite.checks.lint.fixing import fix_file
from factsite.checks.lint.rules import analysis_breaches
from factsite.checks.run import Progress, start_run
from factsite.checks.team import shared_results
from factsite.documents.reading import MAX_MARKDOWN_BYTES, line_of, markdown_files, read_documents
from factsite.errors import InputError
from factsite.files import read_text
from factsite.model.document import Document
from factsite.model.rigor import Breach, pattern_breaches
from factsite.settings import Settings
from factsite.store.database import Store


class LintFinding(Struct, frozen=True):
    path: Path
    line: int
    breach: Breach
    is_error: bool


class LintResult(Struct):
    findings: list[LintFinding] = []
    problems: list[InputError] = []
    fixed: list[Path] = []
    analyses: int = 0
    documents: int = 0


def lint(
    paths: Sequence[Path], settings: Settings, progress: Progress, *, rigor: bool, fix: bool
) -> LintResult:
    result = LintResult()

    def record(path: Path, breaches: list[tuple[int, Breach]]) -> None:
        result.findings += [LintFinding(path, n, b, rigor and b.blocks_review) for n, b in breaches]

    analyses = list(filter(_holds_analysis, markdown_files(paths)))
    for path in analyses:
        try:
            if fix and fix_file(path):
                result.fixed.append(path)
        except InputError as problem:
            result.problems.append(problem)
        record(path, analysis_breaches(parse_analysis(read_text(path))))

    corpus = read_documents(paths, except_for=set(analyses), library=settings.library)
    if corpus.documents:
        with start_run(settings, "lint", progress) as run, shared_results(run) as problems:
            result.problems += problems
            for document in corpus.documents:
                record(Path(document.path), _stored_breaches(run.store, document))
    result.problems += corpus.problems
    result.analyses, result.documents = len(analyses), len(corpus.documents)
    result.findings.sort(key=lambda finding: (finding.path, finding.line))
    return result


def _holds_analysis(path: Path) -> bool:
    try:
        return is_analysis(read_text(path, MAX_MARKDOWN_BYTES), path)
    except InputError:
        return False  # reading it as a document reports why


def _stored_breaches(store: Store, document: Document) -> list[tuple[int, Breach]]:
    pattern = store.results.of(stored_edition(store, document))
    starts = {r.claim.id: r.claim.span.start for r in pattern.results if r.claim.span}
    return [
        (line_of(document, starts.get(breach.claim_id or "", 0)), breach)
        for breach in pattern_breaches(pattern)
    ]
