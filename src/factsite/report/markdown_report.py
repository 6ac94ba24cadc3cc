"""Verification results as Markdown, with the eight-column table of claims."""

from collections.abc import Iterable

from factsite.model.results import PatternResult
from factsite.model.rigor import COLUMNS, review_state, verification_rows
from factsite.model.scoring import pattern_verdict, star_impact
from factsite.report.plain import markdown_text
from factsite.report.wording import title, verdict_reason


def pattern_markdown(pattern: PatternResult, *, strict: bool) -> list[str]:
    reason = markdown_text(verdict_reason(pattern, strict=strict))
    lines = [
        f"# {markdown_text(title(pattern.document))}",
        "",
        f"**Verdict: {pattern_verdict(pattern, strict=strict)}** ({reason}).",
        star_impact(pattern),
    ]
    review = review_state(pattern)
    if review.claimed and review.honoured:
        lines += ["", "**Status:** `[REVIEWED]`"]
    elif review.claimed:
        lines += ["", "The document is marked as reviewed, but this is not honoured:", ""]
        lines += [f"- {markdown_text(message)}" for _, message in review.blockers]
    if review.unresolved:
        lines += ["", f"Unresolved crux claims: {', '.join(review.unresolved)}."]
    lines += ["", "## Key Factual Claims Verified", "", _row(COLUMNS), "|---" * len(COLUMNS) + "|"]
    lines += [_row(row.cells) for row in verification_rows(pattern)]
    challenges = [
        f"- {result.claim.id}: {challenge.result or 'not completed'}, citation {challenge.anchor}, "
        f"confidence {challenge.confidence_before:.2f} to {challenge.confidence_after:.2f}"
        for result in pattern.results
        if result.check and (challenge := result.check.challenge)
    ]
    return [*lines, *(["", "## Devil's advocate", "", *challenges] if challenges else [])]


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(map(markdown_text, cells))} |"
