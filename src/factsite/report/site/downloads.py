"""The corpus as JSON and CSV, and its new findings as an Atom feed."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import msgspec

from factsite.model.results import Conflict
from factsite.report.json_report import conflicts_json, summary_json
from factsite.report.site.overall import Overall
from factsite.report.site.pages import Pages
from factsite.report.site.wording import CLAIM_LOOKS

FEED_ENTRIES = 100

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
    yield b'\n],\n"conflicts":' + msgspec.json.encode(conflicts_json(conflicts)) + b"}\n"


def claims_csv(overall: Overall) -> bytes:
    header = "pattern_id pattern claim_id text claim type importance verdict confidence unchecked"
    header += " decision checked_at sources link"
    rows = (
        (
            _inert(pattern.overview.id),
            _inert(pattern.overview.name),
            claim.id,
            _inert(claim.text),
            _inert(claim.statement),
            claim.type,
            claim.importance,
            claim.verdict,
            claim.confidence,
            _inert(claim.unchecked),
            claim.decision,
            _inert(claim.checked_at),
            _inert(" | ".join(dict.fromkeys(use.url or use.title for use in claim.sources))),
            f"{pattern.url}#c-{claim.id}",
        )
        for pattern, claim in overall.entries()
    )
    return _csv(header.split(), rows)


def patterns_csv(overall: Overall) -> bytes:
    header = ["pattern_id", "pattern", "category", "scale", "verdict", "stars", "suggested_stars"]
    header += ["claims", *(verdict.lower() for verdict in CLAIM_LOOKS), "link"]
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
    return _csv(header, rows)


def _inert(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def _csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(header)
    writer.writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read UTF-8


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
