"""Whether a passage's figures are for the same place, time and group as a claim's."""

import re

from factsite.model.evidence import Difference
from factsite.model.names import find_names
from factsite.model.quantities.figure import Amount, Date
from factsite.model.quantities.finding import find_quantities
from factsite.model.quantities.matching import Match
from factsite.model.quantities.numerals import PLURAL
from factsite.model.words import terms

# Words that make a place larger or smaller, or another one altogether.
_BEFORE = (
    r"(?:(?i:(?:north|south)(?:[ -]?(?:east|west))?(?:ern)?|(?:east|west)(?:ern)?|central|downtown"
    r"|rural|urban|suburban|metro(?:politan)?)|Greater|Inner|Outer|Upper|Lower|New)"
)
_AFTER = r"(?:(?i:metro(?:politan)?(?: area)?|urban area|city cent(?:re|er))|County|Province)"
_QUALIFIERS = re.compile(rf"^(?:{_BEFORE} )+| {_AFTER}$")
_MEASURED = re.compile(r" (?:has|had|covers|is home to)\b|['’]s (?:population|area)\b")
_SOME_TIME = re.compile(
    r"\b(?:(?:that|(?:the|that) same|the (?:following|next|previous)) (?:day|week|month|year|season"
    r"|decade|period|time)|this period|those years|at the time|(?:by|back|until|since) then)\b"
    r"(?! of\b)",
    re.IGNORECASE,
)
_EITHER = re.compile(r"\b([a-z]+) or ([a-z]+)\b")
_AGED = re.compile(
    rf"\b{PLURAL} (?:aged (?:over |under )?|(?:over|under) (?:the age of )?)\d\d?"
    r"(?=[.,;](?!\d)|$| (?:and|or|are|were|is|have|had|live)\b)"
)
_PART = re.compile(
    r"\b(phase|stage|section|stretch|segment|wing|(?<![Ff]irst )edition|translation|reprint)"
    r" of (?:the |this )?(\w+)"
)
_ON_TOP = ("a further ", "an additional ", "an extra ", "another ")
_CLAUSE = re.compile(r"[,;:.]\s|[()]|\b(?:and|but|while|which)\b")


def other_extent(statement: str, passage: str) -> Difference | None:
    """A place that the two never bound alike, as with "Manchester" and "Greater Manchester".

    Only a place that is itself measured counts: a tower in central London is in London.
    """
    names = find_names(statement)
    if not names or not statement.removeprefix("The ").startswith(names[0].text):
        return None
    rest = statement.partition(names[0].text)[2]
    place = _QUALIFIERS.sub("", names[0].text)
    only_locates = re.search(rf"\b(?:in|of|at|near) (?:{_BEFORE} )*{re.escape(place)}", passage)
    if only_locates and not _MEASURED.match(rest):
        return None
    claimed, found = _extents(statement, place), _extents(passage, place)
    if claimed and found and claimed.keys().isdisjoint(found):
        return Difference(next(iter(claimed.values())), next(iter(found.values())))
    return None


def _extents(text: str, place: str) -> dict[str, str]:
    """Each way that the text names the place, by a key that ignores spelling."""
    named = re.compile(rf"\b((?:{_BEFORE} )*){re.escape(place)}\b( {_AFTER}\b)?")
    return {
        re.sub(r"ern\b|politan|area|\W", "", f"{match[1]}{match[2] or ''}".lower()): match[0]
        for match in named.finditer(text)
    }


def other_group(statement: str, passage: str, figure: str) -> str:
    """The words by which the passage's figure takes in more, or less, than the claim's."""
    place = re.search(rf"(?<![\d.,]){re.escape(figure)}(?![.,]?\d)", passage)
    if not place:
        return ""
    before = _CLAUSE.split(passage[: place.start()])[-1]
    after = _CLAUSE.split(passage[place.end() :])[0]
    claimed = set(terms(statement))
    nearby = " ".join([*before.split()[-3:], "#", *after.split()[:6]])
    for either in () if " or " in statement else _EITHER.finditer(nearby):
        sides = set(terms(either[0]))
        if len(sides) == 2 and len(sides & claimed) == 1:
            return either[0]
    aged = _AGED.search(after)
    if aged and not _AGED.search(statement) and claimed.intersection(terms(aged[0])[:1]):
        return "" if claimed.intersection(terms(aged[0])[-1:]) else aged[0]
    part = _PART.search(before)
    if part and claimed.isdisjoint(terms(part[1])) and claimed.intersection(terms(part[2])):
        return part[0]
    return ""


def is_instalment(statement: str, passage: str, match: Match) -> bool:
    """Whether the figure may be part of the total claimed: "£20m, and a further £120m"."""
    claimed, figure = match.claimed, match.found
    if not (isinstance(claimed, Amount) and isinstance(figure, Amount)):
        return False
    if claimed.value < figure.value or any(cue in statement.lower() for cue in (*_ON_TOP, " new ")):
        return False
    return any(
        other.text == figure.text or other.unit == figure.unit != ""
        for other in find_quantities(passage)
        if isinstance(other, Amount) and passage[: other.span.start].lower().endswith(_ON_TOP)
    )


def is_undated(statement: str, figure: str = "") -> bool:
    """Whether the claim, or this figure of it, is for "that year" and does not say which."""
    if any(isinstance(other, Date) for other in find_quantities(statement)):
        return False
    opening, *others = _CLAUSE.split(statement)
    return any(_SOME_TIME.search(c) for c in (opening, *(c for c in others if figure in c)))
