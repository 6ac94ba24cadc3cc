"""The corpus as JSON and CSV, and its new findings as an Atom feed."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import msgspec

from factsite.model.results import Conflict, PatternResult
from factsite.report.json_report import conflicts_json, summary_json
from factsite.report.site.overall import Overall
from factsite.report.site.pages import Pages
from factsite.report.site.summary import PatternSummary, receipts
from factsite.report.site.visible import without_comments
from factsite.report.site.wording import CLAIM_LOOKS

FEED_ENTRIES = 100
CLAIM_COLUMNS = (
    *("pattern_id", "pattern", "claim_id", "text", "claim", "type", "importance", "verdict"),
    *("confidence", "unchecked", "decision", "checked_at", "sources", "link"),
)
PATTERN_COLUMNS = (
    *("pattern_id", "pattern", "category", "scale", "verdict", "stars", "suggested_stars"),
    *("claims", *map(str.lower, CLAIM_LOOKS), "link"),
)

_FORMULA = re.compile(r"[\s\ufeff]*[=+\-@＝＋－＠]|[\t\r\n]")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def report_json(
    overall: Overall, results: Iterable[bytes], conflicts: Sequence[Conflict]
) -> Iterator[bytes]:
    """The batch report, a pattern at a time, so that it is never whole in memory."""
    summary = summary_json([pattern.overview for pattern in overall.patterns])
    yield b'{"summary":' + msgspec.json.encode(summary) + b',\n"results":[\n'
    for index, result in enumerate(results):
        yield from (b",\n" if index else b"", result)
    listed = conflicts_json(conflicts)
    for side in (side for conflict in listed for side in conflict["claims"]):
        side["text"] = without_comments(side["text"])
    yield b'\n],\n"conflicts":' + msgspec.json.encode(listed) + b"}\n"


def claims_csv(overall: Overall) -> list[bytes]:
    return [_header(CLAIM_COLUMNS), *(part.claims_csv for part in overall.parts)]


def claim_lines(pattern: PatternResult, summary: PatternSummary) -> bytes:
    return _csv(
        (
            _inert(pattern.document.id),
            _inert(pattern.document.name),
            row.id,
            _inert(result.claim.text),
            _inert(row.statement),
            row.type,
            row.importance,
            row.verdict,
            result.check and result.check.confidence,
            _inert(row.unchecked),
            result.decision and result.decision.action,
            result.check and _inert(result.check.checked_at),
            _inert(" | ".join(dict.fromkeys(item.address for item in receipts(result)))),
            f"{summary.url}#c-{row.id}",
        )
        for result, row in zip(pattern.results, summary.claims, strict=True)
    )


def patterns_csv(overall: Overall) -> bytes:
    rows = (
        (
            *map(_inert, (item.overview.id, item.overview.name, item.category, item.scale)),
            item.overview.verdict,
            item.stars,
            item.suggestion.stars,
            len(item.claims),
            *(item.overview.counts.get(verdict, 0) for verdict in CLAIM_LOOKS),
            item.url,
        )
        for item in overall.patterns
    )
    return _header(PATTERN_COLUMNS) + _csv(rows)


def _inert(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def _header(columns: Sequence[str]) -> bytes:
    return codecs.BOM_UTF8 + _csv([columns])  # without the mark, Excel misreads UTF-8


def _csv(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue().encode()


def feed(pages: Pages, overall: Overall) -> str:
    findings = (
        (build, change, overall.by_id[change.pattern_id])
        for build in reversed(overall.builds)
        for change in build.changes
        if change.kind != "fixed" and change.after and change.pattern_id in overall.by_id
    )
    entries = list(islice(findings, FEED_ENTRIES))
    updated = entries[0][0].started_at if entries else "1970-01-01T00:00:00Z"
    return _NOT_XML.sub("", pages.render("feed.xml", entries=entries, updated=updated))
