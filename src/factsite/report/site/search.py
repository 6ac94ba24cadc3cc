"""The index of titles and claims that templates/js/data.js searches and filters."""

import msgspec

from factsite.model.results import PatternResult
from factsite.report.site.overall import Overall
from factsite.report.site.summary import PatternSummary
from factsite.report.site.wording import LOOKS


def search_entry(pattern: PatternResult, summary: PatternSummary) -> bytes:
    claims = [
        (
            row.id,
            row.statement,
            "" if result.claim.text in row.statement else result.claim.text,
            row.verdict,
            row.label,
            row.look,
            row.type,
            row.importance,
            row.rank,
            row.reason,
            [use.key for use in row.sources],
        )
        for result, row in zip(pattern.results, summary.claims, strict=True)
    ]
    heading = pattern.document.id, pattern.document.name, summary.url, summary.state
    return msgspec.json.encode((*heading, summary.category, summary.scale, claims))


def search_index(overall: Overall) -> list[bytes]:
    """A script and not JSON, because a page opened from file:// cannot fetch."""
    index = {
        "looks": LOOKS,
        "reports": overall.reports,
        "changed": overall.changed,
        "patterns": [msgspec.Raw(part.search_entry) for part in overall.parts],
    }
    return [b"window.factsiteIndex=", msgspec.json.encode(index), b";\n"]
