"""Lint findings as lines that an editor can jump to, and as JSON."""

import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from factsite.checks.lint import LintFinding, LintResult
from factsite.report.plain import counted, printable


def lint_json(result: LintResult, given: Sequence[Path]) -> dict[str, Any]:
    return {
        "findings": [
            {
                "file": _as_given(finding.path, given),
                "line": finding.line,
                "rule": finding.breach.rule,
                "severity": "error" if finding.is_error else "warning",
                "claimId": finding.breach.claim_id,
                "message": finding.breach.message,
            }
            for finding in result.findings
        ],
        "fixed": [_as_given(path, given) for path in result.fixed],
    }


def lint_text(result: LintResult, given: Sequence[Path]) -> str:
    return "\n".join(_line(finding, given) for finding in result.findings)


def lint_summary(result: LintResult) -> str:
    errors = sum(finding.is_error for finding in result.findings)
    rules = Counter(finding.breach.rule for finding in result.findings)
    lines = [f"Fixed the table in {printable(str(path))}" for path in result.fixed]
    lines += [f"{count:6,}  {rule}" for rule, count in rules.most_common()]
    lines.append(
        f"{counted(errors, 'error')} and {counted(len(result.findings) - errors, 'warning')} in "
        f"{counted(result.analyses, 'analysis', 'analyses')} and "
        f"{counted(result.documents, 'document')}."
    )
    return "\n".join(lines)


def _line(finding: LintFinding, given: Sequence[Path]) -> str:
    rule = click.style(finding.breach.rule, fg="red" if finding.is_error else "yellow")
    message = printable(finding.breach.message) + (" [error]" if finding.is_error else "")
    return f"{printable(_as_given(finding.path, given))}:{finding.line}: {rule} {message}"


def _as_given(path: Path, given: Sequence[Path]) -> str:
    """The path as the user typed it, else from the working folder if it lies there."""
    for typed in (*given, Path()):
        if path.is_relative_to(base := os.path.abspath(typed)):
            return str(typed / path.relative_to(base))
    return str(path)
