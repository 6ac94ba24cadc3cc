"""One statement made twice in nearly the same words, with another figure or year."""

import re
from collections.abc import Iterator, Sequence
from typing import Self

from factsite.checks.conflicts.dates import EVENTS_OF
from factsite.checks.conflicts.figures import UNRELATED_RATIO, disagree, is_measure
from factsite.checks.conflicts.mentions import Mention, compatible
from factsite.model.quantities.comparing import ratio_of
from factsite.model.quantities.figure import Amount, Bound, Date
from factsite.model.quantities.finding import find_quantities
from factsite.model.words import terms, words

MAX_TERMS = 12
MAX_ADDED = 2
KEY_TERMS = 3

_BREAK = re.compile(r"[;:] | — |, (?=(?:and|but|while|whereas|which|with|so|[a-z]+ing) )")
_IN_BRACKETS = re.compile(r"\b[\w-]+ [\w-]+ \([^()]{1,30}\)")
_CAPITALISED = re.compile(r"\b[A-Z]\w+")
_COUNT_OPENING = re.compile(r"(?:^|, |\b(?!pattern|number)[a-z]+ )$")
_ADVISES = re.compile(
    r"^[a-z…]|^(?!In |On |By |At )[A-Z][a-z]+ (?:the|an?|each|every|all|at|to|for) "
    r"|\b(?:must|should|[Ii]f|would|might|[Tt]est)\b"
)
# Words that a writer adds or swaps without changing what is measured.
_NEUTRAL = frozenset(
    terms(
        """average typical typically total overall now today currently roughly approximately nearly
        around some holds contains houses home runs long city district meets gets spends costs"""
    )
)


class Restated(Mention, frozen=True, kw_only=True):
    terms: frozenset[str]
    names: frozenset[str] = frozenset()  # those of its terms that have a capital
    amount: Amount | None = None  # None when the value is a year
    years: frozenset[int] = frozenset()  # when the amount held
    events: frozenset[str] = frozenset()  # what happened in the year

    def clashes(self, other: Self) -> bool:
        fewer, more = sorted((self.terms, other.terms), key=len)
        # Where each has a word that the other lacks, that word may be the difference.
        if not fewer <= more:
            return False
        # So may a common word on one side: "the hall cost" is not "the hall's roof cost".
        added = more - fewer
        if len(added) > MAX_ADDED or len(added - self.names - other.names) > len(fewer) // 5:
            return False
        if not self.amount or not other.amount:
            return compatible(self.events, other.events)
        related = ratio_of(self.amount.value, other.amount.value) <= UNRELATED_RATIO
        return related and self.years == other.years and disagree([self.amount], [other.amount])


def read_restatements(text: str) -> Iterator[Restated]:
    asides = [aside.span() for aside in _IN_BRACKETS.finditer(text)]
    for start, end in [*asides, *([] if _ADVISES.search(text) else _clauses(text))]:
        if restated := _restated(text, start, end):
            yield restated


def _clauses(text: str) -> list[tuple[int, int]]:
    marks = [edge for mark in _BREAK.finditer(text) for edge in mark.span()]
    edges = [0, *marks, len(text)]
    return list(zip(edges[::2], edges[1::2], strict=True))


def _restated(text: str, start: int, end: int) -> Restated | None:
    """The clause's one amount, or else its one year. With several, none is clearly its point."""
    figures = find_quantities(text)
    inside = [figure for figure in figures if start <= figure.span.start < end]
    amounts = [f for f in inside if isinstance(f, Amount) and _measures(f, text)]
    years = [f for f in inside if isinstance(f, Date) and _is_a_year(f)]
    candidates: Sequence[Amount | Date] = amounts or years
    if len(candidates) != 1:
        return None
    figure = candidates[0]
    before, after = text[start : figure.span.start], text[figure.span.end : end]
    rest = words(f"{before} {after}")
    verbs = [] if amounts else [word for word in rest if word in EVENTS_OF]
    telling = frozenset(terms(" ".join(word for word in rest if word not in verbs))) - _NEUTRAL
    names = telling.intersection(terms(" ".join(_CAPITALISED.findall(text, start, end))))
    happens_once = verbs and not re.search(rf"\b{verbs[0]} an?\b", f"{before} {after}")
    if not (amounts or happens_once) or not (2 if names else 3) <= len(telling) <= MAX_TERMS:
        return None
    # Two clauses that are nearly the same share one of their longest words.
    longest = sorted(telling, key=lambda term: (-len(term), term))[:KEY_TERMS]
    measure = figure.unit if isinstance(figure, Amount) else "date"
    return Restated(
        subject=f"{before}…{after}".strip(" .,"),
        value=figure.text if isinstance(figure, Amount) else str(figure.year),
        keys=tuple(f"{term}: {measure}" for term in longest),
        terms=telling,
        names=names,
        amount=amounts[0] if amounts else None,
        years=frozenset(f.year for f in figures if amounts and isinstance(f, Date) and f.year),
        events=frozenset(event for verb in verbs for event in EVENTS_OF[verb]),
    )


def _measures(amount: Amount, text: str) -> bool:
    """Not a label, such as "Thick Walls (197)", "pattern 12" or "Model 3"."""
    counts = _COUNT_OPENING.search(text, 0, amount.span.start) or amount.bound is not Bound.EXACT
    return is_measure(amount) and bool(amount.unit or counts)


def _is_a_year(date: Date) -> bool:
    return bool(date.year) and date.years == 1 and date.bound is not Bound.AT_MOST
