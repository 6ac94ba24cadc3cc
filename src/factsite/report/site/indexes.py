"""The tables of patterns, claims and sources, and the data behind the filters and the search."""

from collections.abc import Iterable
from itertools import islice

import msgspec
from msgspec import Struct

from factsite.model.claim import ClaimType
from factsite.report.site.overall import Entry, Overall, queue_rank
from factsite.report.site.pages import Pages
from factsite.report.site.parts import Write
from factsite.report.site.summary import ClaimRow, SourceUse, Urgency
from factsite.report.site.wording import LOOKS, humanise

# Browsers are slow with huge pages. The script draws further claims from the search index.
STATIC_CLAIMS = 300
LISTED_SOURCES = 5000


class Source(Struct):
    about: SourceUse
    uses: dict[str, tuple[Entry, str]]  # by claim id: the claim, and the source's stance on it


def write_indexes(write: Write, pages: Pages, overall: Overall) -> None:
    def page(section: str, title: str, **context: object) -> None:
        path = f"{section}/index.html"
        write(path, pages.page(path, title, f"{section}.html", overall=overall, **context))

    sources = _sources(overall.entries())
    page("patterns", "Patterns")
    types = [(kind, humanise(kind)) for kind in ClaimType]
    page("claims", "Claims", entries=list(islice(overall.entries(), STATIC_CLAIMS)), types=types)
    page("sources", "Sources", sources=sources[:LISTED_SOURCES], total=len(sources))
    page("search", "Search")
    write("search/search_index.js", [b"window.factsiteIndex=", _search_index(overall), b";\n"])


def _sources(entries: Iterable[Entry]) -> list[Source]:
    """The most used first."""
    sources: dict[str, Source] = {}
    for entry in entries:
        for use in entry[1].sources:
            if use.key not in sources:
                sources[use.key] = Source(use, {})
            sources[use.key].uses.setdefault(entry[1].id, (entry, use.stance))
    return sorted(sources.values(), key=lambda source: -len(source.uses))


def _search_index(overall: Overall) -> bytes:
    """Read by templates/js/data.js. Titles and claims, not the essays."""
    return msgspec.json.encode(
        {
            "looks": LOOKS,
            "reports": overall.reports,
            "patterns": [
                (
                    pattern.overview.id,
                    pattern.overview.name,
                    pattern.url,
                    pattern.state,
                    pattern.category,
                    pattern.scale,
                    [_indexed(claim, overall.changed) for claim in pattern.claims],
                )
                for pattern in overall.patterns
            ],
        }
    )


def _indexed(claim: ClaimRow, changed: dict[str, str]) -> tuple[object, ...]:
    return (
        claim.id,
        claim.statement,
        "" if claim.text in claim.statement else claim.text,
        claim.verdict,
        claim.label,
        claim.look,
        claim.type,
        claim.importance,
        claim.urgency is not Urgency.NONE and queue_rank(claim),
        claim.reason,
        changed.get(claim.id, ""),
        [use.key for use in claim.sources],
    )
