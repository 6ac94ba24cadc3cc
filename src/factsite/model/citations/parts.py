"""The titles, venues, DOIs and years of publication in a sentence."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from factsite.model.citations.doi import find_dois
from factsite.model.citations.patterns import (
    ITALIC,
    PERIODICAL_WORD,
    QUOTED,
    SOME_WORDS,
    UPPER,
    WORK,
    YEAR,
)
from factsite.model.document import Span

_PUBLICATION_YEARS = [
    re.compile(form)
    for form in (
        rf"{YEAR}(?= {SOME_WORDS}(?:[*_\"“][^*_\"”]+[*_\"”] |{UPPER}\w+ )?{WORK})",
        rf" \({YEAR}(?=[),])",
        rf"[*_\"”] \({UPPER}[^()\d]{{2,60}}, {YEAR}\)",  # after a publisher
        rf"(?:published|appeared)\b[^;]{{0,200}}? in {YEAR}",
        rf"^In {YEAR}",
        rf"[*_\"”],? (?:in )?{YEAR}",
        rf"(?:{WORK}|et al\b)[^;]{{0,120}}?, {YEAR}\)",
        rf"\b(?:reported|wrote) in [^;]{{0,80}}? in {YEAR}",
    )
]
_CAPITALISED = rf"(?!The\b){UPPER}[\w’'-]*"
_PERIODICAL = rf"{_CAPITALISED}(?:(?: (?:of|the|for|and|on|in|&)){{0,2}} {_CAPITALISED}){{0,12}}"
_VENUE_IN_CITATION = re.compile(
    rf"\)?, [*_]?(?:[Tt]he )?(?P<text>{_PERIODICAL})[*_]?(?=[),;]|\.?$)"
)
_PLAIN_VENUE = re.compile(
    rf"(?:\bin|[\"”],?|\d{{4}},?|\bal\.,) (?:[Tt]he )?(?:journal )?(?P<text>{_PERIODICAL})"
)
_PUBLISHED_IN = re.compile(
    r"(?:(?:published|appeared|appearing|writing)(?: in \d{4})? in|journal"
    r"|\b(?:study|paper|article|review|analysis|trial)(?: by [^;]{0,120})? in) (?:[Tt]he )?$"
)
_PRINTED_IN = re.compile(
    r"(?:(?:published|appeared|appearing)(?: in \d{4})? in|journal) (?:[Tt]he )?$"
)
# Many journals' names say only their field, and so would "in South Africa" but for these words.
_FIELD = re.compile(
    r"\b(?:Research|Studies|Sciences?|Environment|Medicine|Health|Energy|Buildings|Planning|Policy"
    r"|Behaviou?r|Engineering|Management|Design|Frontiers|Applications|Society|Analysis|Systems"
    r"|Reports|Communications|Perspectives|\w+(?:ology|ics|istry|ition))\b"
)
_AFTER_THE_DATE = re.compile(
    rf"(?:\d{{4}}\),? (?:writing |reported )?in|[\"”],|{WORK}(?: by [^;]{{0,80}})? in)"
    r" (?:[Tt]he )?$"
)
_NO_PERIODICAL = re.compile(
    r"\b(?:University|Institute|College|Cent(?:er|re)|Laboratory|Park|Press|Routledge|Springer"
    r"|Wiley|Penguin|Table|Figure|Appendix)$|^(?:University|Department|School) of"
)
_TITLED = re.compile(rf"(?:{WORK}|titled|called|\d{{4}}\)?|al\.|['’]s|\b[Ii]n|published)[,.]? $")


class Part(NamedTuple):
    field: str  # doi, title, book, venue, year, or quotation for quoted words that are no title
    value: str
    span: Span


def find_parts(text: str) -> list[Part]:
    """All but years, with none inside another."""
    quoted = list(_quoted(text))
    candidates = (
        *(Part("doi", doi, span) for span, doi in find_dois(text)),
        *quoted,
        *_venues_after_years(text),
        *_italics(text, titled=any(part.field == "title" for part in quoted)),
        *_plain_venues(text),
    )
    parts: list[Part] = []
    for part in candidates:
        is_place = part.field == "venue" and _NO_PERIODICAL.search(part.value)
        if not is_place and not any(part.span.overlap(taken.span) for taken in parts):
            parts.append(part)
    return parts


def publication_year(text: str) -> Part | None:
    """A year that dates a work, and not what the work is about."""
    for form in _PUBLICATION_YEARS:
        if match := form.search(text):
            return Part("year", match["year"], Span(*match.span("year")))
    return None


def _before(text: str, position: int) -> str:
    return text[max(0, position - 200) : position]


def _quoted(text: str) -> Iterator[Part]:
    for match in QUOTED.finditer(text):
        words = (match["double"] or match["single"]).strip("*_,. ")
        marked = _TITLED.search(_before(text, match.start())) or re.match(
            rf",? (?:\({YEAR}|{WORK}|by {UPPER})", text[match.end() :]
        )
        is_title = marked and " " in words and not words[0].islower()
        yield Part("title" if is_title else "quotation", words, Span(*match.span()))


def _venues_after_years(text: str) -> Iterator[Part]:
    for year in re.finditer(YEAR, text):
        venue = _VENUE_IN_CITATION.match(text, year.end())
        if not venue:
            continue
        before = _before(text, year.start())
        cited = before.count("(") > before.count(")") or re.search(r"al\.,? $", before)
        if (cited and venue[0][0] != ")") or PERIODICAL_WORD.search(venue["text"]):
            yield Part("venue", venue["text"], Span(*venue.span("text")))


def _italics(text: str, *, titled: bool) -> Iterator[Part]:
    for match in ITALIC.finditer(text):
        name, before = match["text"].strip(",. "), _before(text, match.start())
        is_venue = (
            titled
            or PERIODICAL_WORD.search(name)
            or _PUBLISHED_IN.search(before)
            or re.search(r"\d{4}\),? (?:\w+ )?in (?:the )?$|\([^()]* et al\., $", before)
            or (re.search(r"\d{4} $", before) and re.match(rf" {WORK}", text[match.end() :]))
        )
        yield Part("venue" if is_venue else "book", name, Span(*match.span()))


def _plain_venues(text: str) -> Iterator[Part]:
    for match in _PLAIN_VENUE.finditer(text):
        name, start = match["text"], match.start("text")
        before = _before(text, start)
        names_field = " " in name and _FIELD.search(name) and _AFTER_THE_DATE.search(before)
        if PERIODICAL_WORD.search(name) or _PRINTED_IN.search(before) or names_field:
            yield Part("venue", name, Span(*match.span("text")))
