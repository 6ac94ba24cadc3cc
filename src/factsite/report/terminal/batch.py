"""The summary of many patterns."""

from collections import Counter
from collections.abc import Sequence

from factsite.model.check import Verdict
from factsite.model.results import Conflict, LinkState, PatternResult
from factsite.model.scoring import (
    UNCHECKED,
    PatternVerdict,
    pattern_verdict,
    star_label,
    suggest_stars,
    tally,
)
from factsite.report.plain import counted, printable
from factsite.report.terminal.layout import banner, bars, coloured, symbol, wrapped
from factsite.report.terminal.pattern import link_lines
from factsite.report.wording import verdict_reason

MOST_RELIABLE = 5
MOST_CAUSES = 5
_URGENCY = (PatternVerdict.FAIL, PatternVerdict.CAUTION, PatternVerdict.INCOMPLETE)


def batch_report(patterns: Sequence[PatternResult], *, strict: bool) -> list[str]:
    verdicts = Counter(pattern_verdict(pattern, strict=strict) for pattern in patterns)
    claims = tally(result for pattern in patterns for result in pattern.results)
    sections = {
        "PATTERN VERDICTS": bars({verdict: verdicts[verdict] for verdict in PatternVerdict}),
        "CLAIM VERDICTS": bars({verdict: claims[verdict] for verdict in (*Verdict, UNCHECKED)}),
        "PATTERNS REQUIRING ATTENTION": _attention(patterns, strict),
        "CONFIDENCE ADJUSTMENTS SUGGESTED": _adjustments(patterns),
        "MOST RELIABLE PATTERNS": _most_reliable(patterns),
    }
    size = f"{counted(len(patterns), 'pattern')}, {counted(claims.total(), 'claim')}"
    lines = banner(f"BATCH VERIFICATION — {size}")
    for name, body in sections.items():
        lines += ["", f"{name}:", *(body or ["  None"])]
    if causes := unchecked_causes(patterns):
        lines += ["", "WHY WORK IS UNCHECKED:", *(x for c in causes for x in wrapped(c, hanging=2))]
    return lines


def unchecked_causes(patterns: Sequence[PatternResult]) -> list[str]:
    documents = Counter(p.extraction_error for p in patterns if p.extraction_error)
    claims = Counter(r.unchecked for p in patterns for r in p.results if r.unchecked)
    return [
        f"{counted(count, noun)}: {cause}"
        for noun, causes in (("document", documents), ("claim", claims))
        for cause, count in causes.most_common(MOST_CAUSES)
    ]


def conflicts_report(conflicts: Sequence[Conflict]) -> list[str]:
    lines = ["", "CONFLICTS WITHIN THE CORPUS:"] if conflicts else []
    for conflict in conflicts:
        lines += wrapped(conflict.subject)
        for side in conflict.claims:
            lines += wrapped(f"#{side.pattern_id}: “{side.text}”", 4, 2)
    return lines


def links_report(patterns: Sequence[PatternResult]) -> list[str]:
    results = [(pattern, result) for pattern in patterns for result in pattern.results]
    states = Counter(link.state for _, result in results for link in result.links)
    counts = ", ".join(f"{states[state]:,} {state}" for state in LinkState)
    lines = ["", f"LINKS RECHECKED: {counts}"]
    for pattern, result in results:
        for line in link_lines(result):
            lines += wrapped(f"#{pattern.document.id}, claim {result.claim.id}: {line}", hanging=2)
    return lines


def _label(pattern: PatternResult) -> str:
    return printable(f"#{pattern.document.id} {pattern.document.name}").ljust(38)


def _attention(patterns: Sequence[PatternResult], strict: bool) -> list[str]:
    worst_first = sorted(patterns, key=lambda p: -sum(result.failing for result in p.results))
    return [
        f"  {coloured(symbol(verdict), verdict)} {_label(pattern)} — "
        + printable(verdict_reason(pattern, strict=strict))
        for verdict in _URGENCY
        for pattern in worst_first
        if pattern_verdict(pattern, strict=strict) is verdict
    ]


def _adjustments(patterns: Sequence[PatternResult]) -> list[str]:
    lines = []
    for pattern in patterns:
        current, suggestion = pattern.document.stars, suggest_stars(pattern)
        if None not in (current, suggestion.stars) and current != suggestion.stars:
            move = f"{star_label(current)} → {star_label(suggestion.stars)}"
            lines.append(f"  {_label(pattern)} {move:<8} ({suggestion.reason})")
    return lines


def _most_reliable(patterns: Sequence[PatternResult]) -> list[str]:
    rates = [
        (verified / len(pattern.results), verified, pattern)
        for pattern in patterns
        if pattern_verdict(pattern) in (PatternVerdict.CLEAN, PatternVerdict.CAUTION)
        and (verified := tally(pattern.results)[Verdict.VERIFIED])
    ]
    rates.sort(key=lambda item: (-item[0], -item[1]))
    return [
        f"  {_label(pattern)} — {rate:.0%} verified ({verified} of {len(pattern.results)})"
        for rate, verified, pattern in rates[:MOST_RELIABLE]
    ]
