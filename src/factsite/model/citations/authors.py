"""The people whom a sentence cites."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from factsite.model.citations.parts import Part
from factsite.model.citations.patterns import NAME, SOME_WORDS, UPPER, WORK, YEAR, person
from factsite.model.citations.words import FINDING_WORDS, STUDYING_WORDS
from factsite.model.document import Span

_VERB = "(?:{})\\b".format("|".join(sorted(FINDING_WORDS | STUDYING_WORDS)))
_AUTHORS = re.compile(
    rf"(?<![\w'’-])(?P<names>{NAME}(?:(?:, {NAME}){{0,12}},? (?:and|&) {NAME}"
    rf"|(?:, {NAME}){{1,12}}(?=,? \*?et\.? al\b|, \d{{4}}[;)]))?)"
    r"(?:,? (?:(?P<et_al>\*?et\.? al\b\.?\*?)"
    r"|(?P<others>and (?:(?:his|her|their) )?(?:colleagues|co-?authors|co-?workers))))?"
    r"(?P<owns>['’]s)?"
)
_YEAR_IN_BRACKETS = re.compile(rf" ?[(\[]{YEAR}(?=[)\],:;])")
_YEAR_NEXT = re.compile(rf",? {YEAR}(?=[)\],;:]|\.?$)")
_OWN_WORK = re.compile(
    rf"(?P<verb>,? in (?:an?|his|her|their)| (?:published|wrote) (?:an?|the|their|his|her))?"
    rf" {SOME_WORDS}(?:{YEAR} )?{SOME_WORDS}{WORK}"
)
_WORK_BY = re.compile(
    rf"(?i:{WORK})(?:[^;]{{0,160}}?)? by (?:(?:the )?(?:[\w-]+ ){{0,2}}[a-z]+(?:ist|er|ian)s? )?$"
)
_REPORTS = re.compile(rf"[^)]{{0,40}}\),? {SOME_WORDS}{_VERB}")
_WRITES = re.compile(r",? (?:\w+ed\b|wrote|found|in\b|#)")
_IN_BRACKETS = re.compile(r"(?:[(\[;]|\(see|e\.g\.,?|cf\.) ?$")
_AFTER_A_NAME = re.compile(rf"{UPPER}[\w'’-]* (?:\(|(?:of|for) (?:the )?)$")
_WORKPLACE = re.compile(r"\b(?:at|from) (?:the )?$")
_EMPLOYS = re.compile(rf" (?:researchers|scientists|economists|staff|team)\b|['’]s {NAME}(?= \w)")
_TELLS = re.compile(rf" {SOME_WORDS}{_VERB}")
_IN_A_PLACE = re.compile(r"(?i)\b(?:in|at|across) \w[^,]*$")


class Authors(NamedTuple):
    names: tuple[str, ...]
    et_al: bool
    span: Span
    year: Part | None
    certain: bool  # else they are cited only if a title, venue or DOI goes with them


def find_authors(text: str) -> Iterator[Authors]:
    """`text` has its titles, venues and DOIs overwritten with #."""
    for match in _AUTHORS.finditer(text):
        if names := _names(match):
            span = Span(text.index(names[0], match.start()), match.end())
            if authors := _cited(match, names, span):
                yield authors


def _names(match: re.Match[str]) -> tuple[str, ...]:
    written = re.split(r",? (?:and|&) |, ", match["names"])
    opening = match.string[max(0, match.start() - 8) : match.start()] + written[0]
    # "However, Hale and Guan" and "In Sweden, Hale and Guan" name two people.
    is_lead_in = not person(written[0]) or _IN_A_PLACE.search(opening)
    if is_lead_in and match["names"].startswith(f"{written[0]}, "):
        del written[0]
    names = tuple(map(person, written))
    return names if all(names) else ()


def _cited(match: re.Match[str], names: tuple[str, ...], span: Span) -> Authors | None:
    text = match.string
    before = text[max(0, span.start - 240) : span.start]
    several, team = len(names) > 1, bool(match["et_al"] or match["others"])
    certain = team or bool(_WORK_BY.search(before))
    if not (several or certain) and _AFTER_A_NAME.search(before) and not match["owns"]:
        return None  # "the Seagram Building (Mies van der Rohe, 1958)"
    dated = _YEAR_IN_BRACKETS.match(text, span.end)
    is_employer = _WORKPLACE.search(before) or _EMPLOYS.match(text, match.end("names"))
    if is_employer and not (team or dated):
        return None  # "researchers at Leiden", "Leiden's Ada Okafor"
    if date := dated:
        certain |= several and all(" " not in name for name in names)
        certain |= bool(_REPORTS.match(text, date.end()))
        certain |= before.lower().endswith(("according to ", "see "))
    elif date := _YEAR_NEXT.match(text, span.end):
        certain |= bool(_IN_BRACKETS.search(before))
    own_work = _OWN_WORK.match(text, date.end() + 1 if date else span.end)
    if own_work and (match["owns"] or own_work["verb"]):
        date = date or (own_work if own_work["year"] else None)
        certain = True
    introduced = match["owns"] or _WRITES.match(text, span.end) or before.endswith(" by ")
    follows_work = before.endswith("#, ") and _TELLS.match(text, span.end)
    if not (certain or date or introduced or follows_work):
        return None
    year = Part("year", date["year"], Span(*date.span("year"))) if date else None
    return Authors(names, bool(match["et_al"]) or (team and several), span, year, certain)
