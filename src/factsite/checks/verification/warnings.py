"""What a run has to say that its verdicts do not show."""

from collections import Counter
from collections.abc import Iterable, Iterator

from factsite.checks.naming import first_few
from factsite.checks.run import Run
from factsite.model.results import ClaimResult
from factsite.settings import Settings


def library_warnings(run: Run) -> Iterator[str]:
    folder, library = run.settings.library, run.sources.library
    # Nobody asked for the default folder, so it may be missing.
    if folder != run.settings.root / Settings().library and not folder.is_dir():
        yield f"the library {folder} is not a folder."
    for problem in library.problems:
        yield f"left out of the library: {problem}"
    if library.skipped:
        names = first_few(sorted(library.skipped))
        yield f"the library reads only Markdown, text, HTML and PDF; left out {names}."


def recheck_warnings(results: Iterable[ClaimResult]) -> Iterator[str]:
    """For claims that were due to be checked again, and that keep their earlier verdicts."""
    causes: Counter[str] = Counter()
    for result in results:
        if result.failed_recheck:
            causes[result.failed_recheck] += 1
        elif result.check and (weaker := result.outranked):
            engine, depth = result.check.strength.engine, result.check.strength.depth
            sources = ",".join(result.check.strength.sources)
            yield (
                f"this run found claim {result.claim.id} {weaker.verdict}, but a stronger check's "
                f"{result.verdict} stands. To settle it, verify its document with --force "
                f"--engine {engine} --depth {depth} --sources {sources}"
            )
    for cause, count in causes.items():
        yield f"not checked again, so the earlier verdict stands ({count:,}): {cause}"
