"""Sentences that several reports share."""

from factsite.model.check import Verdict
from factsite.model.document import Document, is_numeric_id
from factsite.model.results import PatternResult, RunRecord
from factsite.model.scoring import UNCHECKED, PatternVerdict, pattern_verdict, tally
from factsite.report.plain import counted


def title(document: Document) -> str:
    return f"{document.id}. {document.name}" if is_numeric_id(document.id) else document.name


def verdict_reason(pattern: PatternResult, *, strict: bool = False) -> str:
    open_results = [result for result in pattern.results if not result.dismissed]
    counts = tally(open_results)
    match pattern_verdict(pattern, strict=strict):
        case PatternVerdict.FAIL:
            failing = (Verdict.FABRICATED, Verdict.DISPUTED, *[Verdict.UNVERIFIED] * strict)
            return ", ".join(f"{counts[v]} {v.lower()}" for v in failing if counts[v])
        case PatternVerdict.INCOMPLETE:
            unchecked = tally(pattern.results)[UNCHECKED]
            return pattern.extraction_error or f"{counted(unchecked, 'claim')} unchecked"
        case PatternVerdict.CAUTION:
            gaps = sum(r.high and r.verdict is Verdict.UNVERIFIED for r in open_results)
            return f"{gaps} high-importance unverified"
    if not pattern.results:
        return "no checkable claims"
    return "no open dispute, and no high-importance claim is unverified"


def run_line(run: RunRecord) -> str:
    usage = run.usage
    line = f"Engine: {run.engine}. Depth: {run.depth}. Sources: {', '.join(run.sources) or 'none'}."
    if usage.dollars:
        line += (
            f" Spent ${usage.dollars:,.4f}: {usage.input_tokens:,} tokens in, "
            f"{usage.output_tokens:,} out, {counted(usage.searches, 'search', 'searches')}."
        )
    return line
