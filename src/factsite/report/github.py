"""Findings as GitHub Actions annotations, which a pull request shows at their file and line."""

from collections.abc import Iterator
from pathlib import Path

from factsite.documents.reading import line_of
from factsite.files import relative
from factsite.model.check import Verdict
from factsite.model.document import Document
from factsite.model.results import ClaimResult, PatternResult
from factsite.model.scoring import UNCHECKED
from factsite.report.plain import printable


def annotation(level: str, document: Document, offset: int, title: str, message: str) -> str:
    file = _property(relative(document.path, Path.cwd()))
    where = f"file={file},line={line_of(document, offset)},title={_property(title)}"
    return f"::{level} {where}::{_data(message)}"


def pattern_annotations(pattern: PatternResult, *, strict: bool) -> Iterator[str]:
    document = pattern.document
    if pattern.extraction_error:
        yield annotation("warning", document, 0, "INCOMPLETE", pattern.extraction_error)
    for result in pattern.results:
        claim = result.claim
        if claim.span and (level := _level(result, strict)):
            reason = result.check.summary if result.check else result.unchecked
            title = f"{result.verdict or UNCHECKED} claim {claim.id}"
            yield annotation(level, document, claim.span.start, title, f"“{claim.text}” {reason}")


def _level(result: ClaimResult, strict: bool) -> str | None:
    if result.dismissed or result.verdict is Verdict.VERIFIED:
        return None
    if result.failing or (strict and result.verdict is Verdict.UNVERIFIED):
        return "error"
    return "notice" if result.verdict is Verdict.UNVERIFIED and not result.high else "warning"


def _data(text: str) -> str:
    return printable(text).replace("%", "%25")


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")
