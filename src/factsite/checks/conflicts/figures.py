"""How many or how much a named thing is said to have."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from typing import Self

from factsite.checks.conflicts.mentions import OfThing, compatible
from factsite.checks.conflicts.names import (
    MONTH,
    NAME,
    NOUN,
    PLACE,
    is_coined,
    keys_of,
    name_terms,
    owner_of,
)
from factsite.model.quantities import units
from factsite.model.quantities.comparing import compare, ratio_of
from factsite.model.quantities.figure import Amount, Date, Relation
from factsite.model.quantities.finding import find_quantities
from factsite.model.words import STOP_WORDS, stem, terms

NEARBY = 7  # terms on each side of a figure that say what it measures
SIMILAR_RATIO = 3  # counts further apart than this need more to show that they count one thing
UNRELATED_RATIO = 12  # a slipped zero is within it
MAX_AMOUNTS = 8  # of one measure in a sentence

_SUPPOSES = re.compile(r"\b(?:should|if|would|might)\b", re.IGNORECASE)
# A name, or a dated event such as "the 2003 heat wave". "Arrange the" is an order, not a name.
_SUBJECT = re.compile(
    r"(?!^[A-Z][a-z]+ (?:the |an? |\d))"
    rf"(?P<name>{NAME}|(?<=he )(?:{MONTH} )?\d{{4}}(?: {NOUN}){{1,2}}){PLACE}"
)
_SYMBOL = re.compile(r" ([a-z]+[A-Z]\w*|[A-Z]{3,}\d*)\b")
_CLAUSE_END = re.compile(r"[;:] | — |, (?:and|but|while|whereas) ")
_COUNTED = re.compile(
    r"((?:[ -][a-z]+){0,2}?)[ -]([a-z]+s|people|children|staff"
    r"|(?<=-)(?:store?y|home|unit|room|bed|seat))\b"
)
_NUMERALS = re.compile(r"^\D*[\d.,–-]+ ?")
_SAME_COUNT = {
    **dict.fromkeys(("houses", "dwellings", "unit", "units", "apartments", "flats"), stem("homes")),
    **dict.fromkeys(("storey", "storeys", "story", "stories", "floors"), "floors"),
    **dict.fromkeys(("residents", "inhabitants"), "residents"),
}
_LAND_AREAS = {"acre", "hectare"}
_PART = re.compile(r"\b(?:Phase|Stage|Block|Line|Zone|Type) (\w{1,3})\b")
_TEMPERATURES = {"degC", "degF"}


class Measured(OfThing, frozen=True, kw_only=True):
    amount: Amount
    amounts: tuple[Amount, ...]  # all that its sentence gives in this measure: none may agree
    sort: frozenset[str]  # the words that narrow it: "rare" books, metres "tall"
    years: frozenset[str]
    particular: bool  # it names one thing, not a whole city or country

    def clashes(self, other: Self) -> bool:
        if not compatible(self.years, other.years) or not self.may_be(other):
            return False
        return self._same_measure(other) and disagree(self.amounts, other.amounts)

    def _same_measure(self, other: Self) -> bool:
        mine, theirs = self.amount, other.amount
        ratio = ratio_of(mine.value, theirs.value)
        if ratio > UNRELATED_RATIO or len({mine.per, theirs.per} - {""}) > 1:
            return False
        if not (self.particular and other.particular):
            # A city has many figures in each unit, and a temperature for every day.
            least = 5 if mine.unit in _TEMPERATURES else 3 if mine.unit else 2
            alike = self.topic == other.topic or self.shares_topic(other, least, 0.25)
            return alike and self.years == other.years and ratio <= SIMILAR_RATIO
        if mine.unit == units.PERCENT or not compatible(self.sort, other.sort):
            return self.shares_topic(other, least=3, share=0.5)
        alike = (self.sort, mine.per) == (other.sort, theirs.per) and ratio <= SIMILAR_RATIO
        one_each = not mine.unit or mine.unit in _LAND_AREAS  # a thing has many lengths
        plainly = alike and bool(self.sort or one_each) and self.years == other.years
        return plainly or self.shares_topic(other, least=1 if alike else 2, share=0.2)


def disagree(these: Iterable[Amount], those: Iterable[Amount]) -> bool:
    """Whether none bears out another, read either way: "over 600" and 619 do not disagree."""
    return all(
        compare(claimed, found) in (Relation.NEAR, Relation.FAR)
        for pair in product(these, those)
        for claimed, found in (pair, pair[::-1])
    )


def is_measure(amount: Amount) -> bool:
    """Not part of a name, nor a rough word such as "one" or "third"."""
    return not (
        amount.in_name or amount.unit == units.RANK or amount.text.lower().startswith("one")
    )


def read_figures(text: str) -> Iterator[Measured]:
    if not _SUBJECT.search(text):
        return
    figures = find_quantities(text)
    years = frozenset(str(f.year) for f in figures if isinstance(f, Date) and f.year)
    by_measure: dict[str, list[Amount]] = defaultdict(list)
    for figure in figures:
        if isinstance(figure, Amount) and (measure := _measure(figure, text)):
            by_measure[measure].append(figure)
    for measure, amounts in by_measure.items():
        if len(amounts) <= MAX_AMOUNTS:
            yield from (_measured(text, a, measure, tuple(amounts), years) for a in amounts)


def _measured(
    text: str,
    amount: Amount,
    measure: str,
    amounts: tuple[Amount, ...],
    years: frozenset[str],
) -> Measured:
    span = amount.span
    subject = _subject(text, amount)
    name = re.sub(r"['’]s$", "", subject["name"])
    near = terms(text[: span.start])[-NEARBY:] + terms(text[span.end :])[:NEARBY]
    counted = None if amount.unit else _COUNTED.match(text, span.end)
    what = counted[0].strip(" -") if counted else _NUMERALS.sub("", amount.text) or measure
    sort = terms(counted[1] if counted else amount.noun.replace("high", "tall"))
    return Measured(
        subject=f"{name} ({what})",
        value=amount.text,
        keys=tuple(f"{key}: {measure}" for key in keys_of(name) if name != measure),
        amount=amount,
        amounts=amounts,
        sort=frozenset(sort) - name_terms(name),
        owner=owner_of(name),
        where=name_terms(" ".join(_PART.findall(text)) or subject["place"] or ""),
        years=years,
        particular=len(name_terms(name)) > 1 or is_coined(name),
        topic=frozenset(filter(str.isalpha, near)).difference(terms(f"{name} {measure}")),
    )


def _measure(amount: Amount, text: str) -> str:
    """Its unit, or the noun that it counts. Empty if it measures nothing."""
    supposed = _SUPPOSES.search(text, _clause_start(text, amount), amount.span.start)
    if supposed or not is_measure(amount) or amount.unit == units.TIMES:
        return ""
    if amount.unit:
        return amount.unit
    if symbol := _SYMBOL.match(text, amount.span.end):
        return symbol[1]
    counted = _COUNTED.match(text, amount.span.end)
    if not counted or not STOP_WORDS.isdisjoint(counted[0].split()):
        return ""
    return _SAME_COUNT.get(counted[2]) or stem(counted[2])


def _subject(text: str, amount: Amount) -> re.Match[str]:
    """The first name in the amount's clause, else in its sentence."""
    in_clause = _SUBJECT.search(text, _clause_start(text, amount), amount.span.start)
    return in_clause or next(_SUBJECT.finditer(text))


def _clause_start(text: str, amount: Amount) -> int:
    return max((mark.end() for mark in _CLAUSE_END.finditer(text, 0, amount.span.start)), default=0)
