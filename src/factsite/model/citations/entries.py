"""An entry in a reference list or footnote, in APA, Harvard, Chicago, MLA, IEEE or Vancouver."""

import re
from collections.abc import Iterator

from factsite.model.citations.doi import find_dois
from factsite.model.citations.patterns import (
    INITIAL,
    ITALIC,
    LINK,
    NAME,
    NOT_AN_ARTICLE,
    PERIODICAL_WORD,
    QUOTED,
    UPPER,
    WORD,
    YEAR,
    person,
)
from factsite.model.citations.reference import Reference

_FAMILY = rf"(?P<family>{WORD}(?: {WORD})?)"
_INITIALS_LAST = rf"{_FAMILY}, (?P<given>{INITIAL}(?: ?{INITIAL}){{0,3}})"  # Ward, A. F.
_VANCOUVER = rf"{_FAMILY} (?P<given>{UPPER}{{1,3}})(?=[,.]| \(| et al)"  # Ward AF
_INVERTED = rf"(?P<family>{WORD}), (?P<given>{WORD}(?: {INITIAL}){{0,2}})(?=[,.]| [\"“(\d*]| and)"
_DIRECT = rf"(?P<given>)(?P<family>{NAME})"
_STYLES = [
    (re.compile(first), re.compile(rf"(?:[,;]? (?:and|&) |[,;] (?:(?:…|\.\.\.) )?)(?:{others})"))
    for first, others in (
        (_INITIALS_LAST, _INITIALS_LAST),
        (_VANCOUVER, _VANCOUVER),
        (_INVERTED, rf"(?={UPPER}\S* {UPPER}){_DIRECT}"),
        (_DIRECT, _DIRECT),
    )
]
_LEAD_IN = re.compile(r"(?i)(?:[-*]|\[\d+\]|\d+\.|see(?: also)?|cf\.|source:) +")
_ET_AL = re.compile(r",? \*?et\.? al\b\.?\*?")
_DATE = re.compile(rf"[.,]? ?(\()?{YEAR}(?(1)(?:, [A-Z][a-z]+(?: \d+)?)?\))(?=[.,:]| [\"“'‘*_A-Z])")
_ADDRESS = re.compile(r"(?i)(?:<?https?://|\bdoi\b:? ?|\b10\.\d{4,9}/)\S*")
_PROSE = re.compile(
    r"(?:[,)*\"”]|^) (?!(?:vol|no|pp?|pages?|eds?|edited|in|and|art|supp)\b)[a-z]+ [a-z\d]"
    r"|\b(?:that|which|is|are|was|were|found|shows?|showed)\b|%"
)
_PLAIN_TITLE = re.compile(r"(?P<text>[A-Z\d].{8,400}?(?:(?<!\bvs)(?<!\b[A-Z])(?=\.)|\?))\.?(?: |$)")
_VENUE = re.compile(
    rf"[.,]? ?(?:[Ii]n:? )?[*_]?(?P<text>(?:{UPPER}|arXiv|[bm]\w+Rxiv)[^\d(*_;\[]{{1,200}})"
)
_AFTER_VENUE = re.compile(r"(?i),? (?:vol|no|pp?)\b.*|[.,]? (?:retrieved|available|advance) .*")


def read_entry(text: str, *, annotated: bool = False) -> Reference | None:
    """The reference, if the text is laid out as one. With `annotated`, prose may follow it."""
    dois = find_dois(text)
    text = " ".join(LINK.sub(r"\1", text).split())
    text, *remarks = _ADDRESS.split(text[lead.end() :] if (lead := _LEAD_IN.match(text)) else text)
    if text.startswith("The ") or (not annotated and re.search("[a-z]+ [a-z]+", "".join(remarks))):
        return None
    # "Ward A. Brain drain" has two readings; the longer list of authors is tried first.
    for authors, end in sorted(_author_lists(text), key=lambda reading: -reading[1]):
        entry = _entry(text, authors, end, dois[0][1] if dois else "")
        if entry and (annotated or not _PROSE.search(text.partition(entry.title)[2])):
            return entry
    return None


def _entry(text: str, authors: list[str], end: int, doi: str) -> Reference | None:
    if et_al := _ET_AL.match(text, end):
        end = et_al.end()
    if date := _DATE.match(text, end):
        end = date.end()
    # Prose goes straight on from a name; an entry pauses, and gives initials or a date.
    pauses = date or re.match(r"\.|.[.,:]", text[end - 1 :])
    listed = date or et_al or any("." in name for name in authors) or len(authors) > 1
    rest = text[end:].lstrip(".,: ")
    quoted, italic = QUOTED.match(rest), ITALIC.match(rest)
    title = quoted or italic or (_PLAIN_TITLE.match(rest) if listed else None)
    if not title or not pauses or (italic and PERIODICAL_WORD.search(italic["text"])):
        return None
    name = (quoted["double"] or quoted["single"]) if quoted else title["text"]
    rest = rest[title.end() :]
    date = date or re.search(rf"\({YEAR}\)", rest) or re.search(YEAR, rest)
    venue = _VENUE.match(rest)
    if not date or not (quoted or italic or venue or doi):
        return None
    book = bool(italic) or _names_publisher(rest, bool(quoted or doi))
    return Reference(
        authors=tuple(authors),
        et_al=bool(et_al) or "…" in text or "..." in text,
        year=int(date["year"]),
        title=name.strip("*_,. "),
        venue=_AFTER_VENUE.sub("", venue["text"]).strip(",.: ") if venue and not book else "",
        doi=doi,
        book=book,
    )


def _names_publisher(rest: str, looks_like_article: bool) -> bool:
    """Whether what follows the title is a publisher's name rather than a journal's."""
    if NOT_AN_ARTICLE.search(rest):
        return True
    located = re.search(r"\d", re.sub(YEAR, "", rest))  # by volume or page
    periodical = re.search(r"[*_]|Journal|Review|Proceedings|Conference|Rxiv|arXiv", rest)
    return not (looks_like_article or located or periodical)


def _author_lists(text: str) -> Iterator[tuple[list[str], int]]:
    """The names that open the text in each style, and where they end."""
    for first, following in _STYLES:
        names, end = [], 0
        match = first.match(text)
        while match and (name := person(_given_first(match))):
            names.append(name)
            end = match.end()
            match = following.match(text, end)
        if names:
            yield names, end


def _given_first(match: re.Match[str]) -> str:
    given = match["given"]
    if given.isalpha() and given.isupper():
        given = " ".join(f"{initial}." for initial in given)
    return f"{given} {match['family']}".strip()
