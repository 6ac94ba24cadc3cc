"""Citations in running text: "Ward et al. (2017), in the Journal of ...", and their kin."""

import re

from msgspec import Struct

from factsite.model.citations.authors import Authors, find_authors
from factsite.model.citations.doi import find_dois
from factsite.model.citations.parts import Part, find_parts, publication_year
from factsite.model.citations.patterns import LINK, NOT_AN_ARTICLE, WORK
from factsite.model.citations.reference import Reference
from factsite.model.document import Span

_ELSEWHERE = re.compile(
    r"(?i)\b(?:an earlier|a previous|a later|a subsequent|another|unlike|contrary to|in contrast"
    r"|(?:was|were|been|is|are) (?:\w+ly |later )?"
    r"(?!(?:published|reported|presented|titled|called)\b)\w+ed"
    r" (?:in|by)|criticis|criticiz|rebut|respond|repl(?:y|ied)|citing|building on)"
)
_STILL_CITING = re.compile(rf"(?:\(|(?:{WORK}|published|journal)[^,;]{{0,30}}|\d{{4}}, |#, )[*_]?$")


class Citation(Struct, frozen=True):
    reference: Reference
    spans: tuple[Span, ...]  # the words that make it, authors first


def without_markup(text: str) -> str:
    """One line without bold type, note marks or links. A link to a DOI leaves the DOI."""

    def unlinked(link: re.Match[str]) -> str:
        dois = [doi for _, doi in find_dois(link[0].removeprefix(f"[{link[1]}]"))]
        return link[1] if not dois or find_dois(link[1]) else f"{link[1]} (doi:{dois[0]})"

    return " ".join(re.sub(r"\*\*|\[\^[^\]]{1,40}\]", "", LINK.sub(unlinked, text)).split())


def find_citations(text: str) -> list[Citation]:
    """Spans count in `text`, which should be `without_markup`."""
    parts = find_parts(text)
    masked = text
    for part in parts:
        masked = masked[: part.span.start] + "#" * len(part.span.of(text)) + masked[part.span.end :]
    parts = [part for part in parts if part.field != "quotation"]
    groups = _cited_authors(masked, parts)
    dois = [part for part in parts if part.field == "doi"]
    owned: list[tuple[Authors | None, list[Part]]]
    if groups:
        owned = [(g, [part for part in parts if _owner(masked, part, groups) is g]) for g in groups]
    else:
        owned = [(None, [doi]) for doi in dois] if len(dois) > 1 else [(None, parts)]
    shared_year = publication_year(text) if len(owned) == 1 else None
    found = (_citation(text, group, own, shared_year) for group, own in owned)
    return [citation for citation in found if citation]


def _cited_authors(masked: str, parts: list[Part]) -> list[Authors]:
    groups = list(find_authors(masked))
    if certain := [group for group in groups if group.certain]:
        return certain
    first = min((part.span.start for part in parts), default=0)
    credited = [group for group in groups if masked.endswith("# by ", 0, group.span.start)]
    earlier = [group for group in groups if group.span.start < first]
    titled = any(part.field == "title" for part in parts)
    later = [g for g in groups if titled and masked.endswith("#, ", 0, g.span.start)]
    return credited[:1] or earlier[-1:] or later[:1]


def _owner(masked: str, part: Part, groups: list[Authors]) -> Authors | None:
    """None for the title or venue of some other work, or for mere words of the finding."""
    earlier = [group for group in groups if group.span.start < part.span.start]
    owner = earlier[-1] if earlier else groups[0]
    between = masked[owner.span.end if earlier else 0 : part.span.start]
    in_finding = earlier and " that " in between and not _STILL_CITING.search(between)
    return None if part.field != "doi" and (in_finding or _ELSEWHERE.search(between)) else owner


def _citation(
    text: str, group: Authors | None, parts: list[Part], year: Part | None
) -> Citation | None:
    first = {part.field: part for part in reversed(parts)}
    if "title" in first or "venue" in first:
        first.pop("book", None)
    year = (group and group.year) or year
    title = first.get("title") or first.get("book")
    venue, doi = first.get("venue"), first.get("doi")
    cited: object
    if group:
        team = group.et_al or len(group.names) > 1
        cited = (year or title or venue or team) if group.certain else year and (title or venue)
    else:
        cited = title and (venue or (year and re.search(rf"\b(?:{WORK}|published|wrote)", text)))
    if not (cited or doi):
        return None
    spans = tuple(part.span for part in (group, year, *first.values()) if part)
    around = text[: max(span.end for span in spans) + 12]
    in_italics = "book" in first and not (doi and re.search(r"\b(?:paper|article)\b", around))
    reference = Reference(
        authors=group.names if group else (),
        et_al=bool(group and group.et_al),
        year=int(year.value) if year else None,
        title=title.value if title else "",
        venue=venue.value if venue else "",
        doi=doi.value if doi else "",
        book=not venue and (in_italics or bool(NOT_AN_ARTICLE.search(around))),
    )
    return Citation(reference, spans)
