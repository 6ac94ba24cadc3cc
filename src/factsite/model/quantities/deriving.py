"""Figures that a source does not state, but that follow from it by one step of arithmetic."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from factsite.model.quantities import units
from factsite.model.quantities.comparing import NEAR_RATIO, compare, in_like_units, ratio_of
from factsite.model.quantities.figure import Amount, Bound, Date, Relation

MAX_OPERANDS = 8  # among more figures than this, some pair makes any number by chance
OPERAND_GAP = 100  # characters
_ITEM = r"[^,.;:]{1,60}"
_LIST = re.compile(rf"((?:{_ITEM}, ){{0,20}}){_ITEM}?,? and ")
_CHANGE = re.compile(
    r"\b(?:by \0|more|fewer|less|[a-z]+er than|[id][ne]crease|rise|fall|drop|gain|loss|gap"
    r"|added|lost|differ|reduc|cut|gr[eo]w|margin)"
)


def derivation(claimed: Amount, statement: str, figures: Sequence[Amount | Date], text: str) -> str:
    """A sentence that derives the claimed amount from the figures of `text`, or none."""
    amounts = [f for f in figures if isinstance(f, Amount) and f.high is None and not f.in_name]
    years = [f.year for f in figures if isinstance(f, Date) and f.year and f.years == 1]
    if claimed.numerator is not None and claimed.text[0].isdigit():
        return ""  # "9/14" gives its own operands
    if claimed.bound is not Bound.EXACT and any(_is_close(claimed, a) for a in amounts):
        return ""  # some sum meets almost any bound, so a stated figure comes first
    wording = statement.replace(claimed.text, "\0")
    of_change = bool(_CHANGE.search(wording)) or claimed.unit in (units.POINTS, units.TIMES)
    for working, result in _results(
        claimed, amounts[:MAX_OPERANDS], years[:MAX_OPERANDS], of_change
    ):
        if _is_close(claimed, result) and compare(claimed, result) is Relation.AGREES:
            return working.format(claimed.text)
    listed = (match[1].count(",") + 2 for match in _LIST.finditer(text))
    countable = not (claimed.unit or amounts) and claimed.bound is Bound.EXACT
    return f"That makes {claimed.text}." if countable and claimed.value in listed else ""


def _is_close(claimed: Amount, other: Amount) -> bool:
    pairs = in_like_units(claimed, other) if bool(claimed.unit) == bool(other.unit) else []
    return any(ratio_of(a.value, b.value) <= NEAR_RATIO for a, b in pairs)


def _results(
    claimed: Amount, amounts: list[Amount], years: list[int], of_change: bool
) -> Iterator[tuple[str, Amount]]:
    def result(value: float, unit: str) -> Amount:
        return Amount(span=claimed.span, text="", value=value, unit=unit, noun=claimed.noun)

    for size in range(2, min(len(amounts), 4) + 1):
        for parts in combinations(amounts, size):
            if _are_together(parts) and _add_up(claimed, parts, amounts):
                yield "That is {} in total.", result(sum(p.value for p in parts), parts[0].unit)
    for a, b in combinations(amounts, 2):
        if a.unit != b.unit or a.unit == units.RANK or min(a.value, b.value) <= 0:
            continue
        if not _are_together((a, b)):
            continue
        low, high = sorted((a.value, b.value))
        if of_change:
            unit = units.POINTS if a.unit == units.PERCENT else a.unit
            if b.is_change is False:  # "from 8% to 5%"
                way = "rose" if b.value > a.value else "fell"
                yield f"It {way} by {{}}.", result(high - low, unit)
            yield "That is a difference of {}.", result(high - low, unit)
            yield "That is a change of {}.", result(100 * (high - low) / a.value, units.PERCENT)
            yield "That is {} as much.", result(high / low, units.TIMES)
        if a.unit != units.PERCENT:
            yield "That is {} of them.", result(100 * low / high, units.PERCENT)
    for amount in amounts:
        if amount.unit == units.PERCENT and amount.value < 100:
            yield "The rest are {}.", result(100 - amount.value, units.PERCENT)
        if amount.unit == units.PERCENT:
            yield "That is {} as much.", result(1 + amount.value / 100, units.TIMES)
    for first, last in combinations(years, 2):
        yield "That is {}.", result(abs(last - first), "year")


def _are_together(operands: Sequence[Amount]) -> bool:
    return all(b.span.start - a.span.end <= OPERAND_GAP for a, b in pairwise(operands))


def _add_up(claimed: Amount, parts: Sequence[Amount], amounts: list[Amount]) -> bool:
    """Deaths add to deaths, and men to women, but injuries do not add to the deaths claimed."""
    nouns = {part.noun for part in parts} - {""}
    alike = len({part.unit for part in parts}) == 1 and parts[0].unit != units.RANK
    return alike and (nouns <= {claimed.noun} or all(a.noun != claimed.noun for a in amounts))
