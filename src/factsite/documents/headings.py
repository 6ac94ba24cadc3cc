"""Markdown headings, and the number and stars that a pattern's heading carries."""

import re

from msgspec import Struct

from factsite.documents.fields import MAX_STARS, count_stars
from factsite.documents.hidden import blank_hidden
from factsite.documents.inline import plain
from factsite.model.document import Span, canonical_id

_HEADING = re.compile(
    r"^ {0,3}(?:(?P<marks>#{1,6})[ \t\xa0]+(?P<title>.{1,500})"
    r"|(?<![^\n]\n)(?P<underlined>[^\s#>|].{0,500})\n(?P<rule>={3,}|-{3,})[ \t]*)$",
    re.MULTILINE,
)
_STARS = re.compile(
    r"[\s—–-]*[\[(]?(?P<signs>[★☆⭐][★☆⭐\ufe0f ]*|(?<=[\s\[(])(?:\\?\*){1,2})[\])]?$"
)
_NUMBER = re.compile(
    r"(?P<word>(?i:pattern|no\.)\s*#?|#)?(?P<number>(?:(?:[A-Z]|[IVXL]+)-)?[0-9]{1,9})"
    r"(?:(?P<mark>[.:)]|\s+[—–|·-])\s+|\s*(?P<dash>—)\s*|\s+|$)"
)


class Heading(Struct, frozen=True, kw_only=True):
    span: Span
    level: int
    name: str
    number: str = ""  # as written
    stars: int | None = None
    says_pattern: bool = False  # "Pattern 12: ..."

    @property
    def id(self) -> str:
        return canonical_id(self.number)


def headings(text: str) -> list[Heading]:
    found = []
    for match in _HEADING.finditer(blank_hidden(text)):
        level = len(match["marks"] or "") or (1 if "=" in match["rule"] else 2)
        title = " ".join((match["title"] or match["underlined"]).split())
        if match["marks"] or not title.rstrip("*_").endswith((".", "…")):
            found.append(_parse(title, Span(*match.span()), level))
    return found


def _parse(title: str, span: Span, level: int) -> Heading:
    title = re.sub(r" (?:#+|\{#[^{}]*\})$", "", title)
    title = re.sub(r"^\*\*(.+?)\*\*", r"\1", title)
    stars = None
    if signs := _STARS.search(title):
        count = count_stars(signs["signs"])
        if count is not None and count <= MAX_STARS:
            stars, title = count, title[: signs.start()]
    title = plain(f"# {title}")
    lead = _NUMBER.match(title)
    if not lead or not _is_number(lead, starred=stars is not None):
        return Heading(span=span, level=level, name=title, stars=stars)
    return Heading(
        span=span,
        level=level,
        name=title[lead.end() :],
        number=lead["number"],
        stars=stars,
        says_pattern=(lead["word"] or "").lower().startswith("pattern"),
    )


def _is_number(lead: re.Match[str], *, starred: bool) -> bool:
    """Not so in "10 Reasons to Cycle" or "1984: A Review"."""
    if lead["word"] or starred or lead["number"].startswith("0"):
        return True
    is_year = re.fullmatch(r"1[5-9]\d\d|20\d\d", lead["number"]) and lead["mark"] != "."
    return bool(lead["mark"] or lead["dash"]) and not is_year
