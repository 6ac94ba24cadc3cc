"""The tables of patterns, claims and sources."""

from collections.abc import Iterable
from itertools import islice

from msgspec import Struct

from factsite.model.claim import ClaimType
from factsite.report.site.overall import Entry, Overall
from factsite.report.site.pages import Pages
from factsite.report.site.parts import Write
from factsite.report.site.search import search_index
from factsite.report.site.summary import SourceUse
from factsite.report.site.wording import humanise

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
    write("search/search_index.js", search_index(overall))


def _sources(entries: Iterable[Entry]) -> list[Source]:
    """The most used first."""
    sources: dict[str, Source] = {}
    for entry in entries:
        for use in entry[1].sources:
            if use.key not in sources:
                sources[use.key] = Source(use, {})
            sources[use.key].uses.setdefault(entry[1].id, (entry, use.stance))
    return sorted(sources.values(), key=lambda source: -len(source.uses))
