"""Whether a source's amount bears out the one claimed."""

import math
import re

from msgspec.structs import replace

from factsite.model.quantities import units
from factsite.model.quantities.dates import compare_dates
from factsite.model.quantities.figure import CEILINGS, FLOORS, Amount, Bound, Date, Relation

NEAR_RATIO = 1.25  # beyond it, a figure is wrong and not merely off
APPROXIMATELY = 0.1  # the reach of "about" and "nearly", and the most that rounding may hide
ROUND_NUMBER = 0.05  # the most that the zeros of "600" may hide
OPEN_RATIO = 2  # a source's "over 100" leaves room for 200, but not for 1,000
_SHARES = {units.PERCENT, units.POINTS}


def compare(claimed: Amount | Date, found: Amount | Date) -> Relation | None:
    """None when the two are not of a kind."""
    if isinstance(claimed, Date) or isinstance(found, Date):
        both = isinstance(claimed, Date) and isinstance(found, Date)
        return compare_dates(claimed, found) if both else None  # type: ignore[arg-type]
    if {claimed.unit, found.unit} == _SHARES:
        # The same numeral is the familiar slip. Any other may be a true restatement.
        return Relation.NEAR if _relation(claimed, found) is Relation.AGREES else None
    relations = [_relation(*pair) for pair in in_like_units(claimed, found)]
    relation = min(relations, key=lambda relation: relation.value, default=None)
    if claimed.crosses(found):  # likewise
        return Relation.NEAR if relation is Relation.AGREES else None
    return relation


def in_like_units(claimed: Amount, found: Amount) -> list[tuple[Amount, Amount]]:
    """The ways to put both in one unit: none if they measure different things."""
    if bool(claimed.unit) != bool(found.unit):
        count, other = (found, claimed) if claimed.unit else (claimed, found)
        if other.numerator is not None:
            return [(_as_count(claimed), _as_count(found))]
        # A number that counts nothing may have its unit elsewhere: "aged 54", a table's cell.
        return [] if count.noun else [(claimed, found)]
    stretch: float | None = 1.0
    rates = claimed.per, found.per
    # "Per household" may well be "a year" too, but it is not "per person".
    if all(rates) and (units.HOUSEHOLD not in rates or any(map(str.isdigit, rates))):
        stretch = units.convert(1, claimed.per, found.per)
    if stretch is None:
        return []
    pairs = []
    for change in (False, True):
        zero, one = (units.convert(x, found.unit, claimed.unit, change=change) for x in (0, 1))
        if zero is not None and one is not None:
            slope = (one - zero) * stretch
            high = None if found.high is None else found.high * slope + zero
            converted = replace(found, value=found.value * slope + zero, high=high)
            # Two roundings lie between a figure and the same one in other units.
            step = claimed.step if slope == 1 else max(claimed.step, _slack(claimed, found, slope))
            pairs.append((replace(claimed, step=step), replace(converted, step=found.step * slope)))
    return pairs


def _slack(claimed: Amount, found: Amount, slope: float) -> float:
    return min(found.step * slope, ROUND_NUMBER * abs(claimed.value))


def _as_count(amount: Amount) -> Amount:
    if amount.numerator is None:
        return amount
    return replace(
        amount, value=amount.numerator, step=amount.step * amount.numerator / amount.value
    )


def _relation(claimed: Amount, found: Amount) -> Relation:
    is_top = found.unit == units.RANK and found.bound is Bound.AT_MOST
    if units.RANK in (claimed.unit, found.unit) and claimed.bound is Bound.EXACT:
        if is_top and claimed.value <= found.value:
            return Relation.VAGUER
        gap = abs(claimed.value - found.value)
        return Relation.FAR if gap > 1 else Relation.NEAR if gap else Relation.AGREES
    if claimed.high is not None or found.high is not None:
        return _range_relation(claimed, found)
    if _holds(claimed, found):
        return Relation.AGREES
    ratio = ratio_of(claimed.value, found.value)
    left_open = found.bound in (FLOORS if claimed.value >= found.value else CEILINGS)
    if left_open and ratio <= OPEN_RATIO and claimed.bound not in _opposite(found.bound):
        return Relation.VAGUER
    return Relation.NEAR if ratio <= NEAR_RATIO else Relation.FAR


def _opposite(bound: Bound) -> tuple[Bound, ...]:
    return CEILINGS if bound in FLOORS else FLOORS


def _range_relation(claimed: Amount, found: Amount) -> Relation:
    claimed_ends, found_ends = _ends(claimed), _ends(found)
    if claimed.high is None:
        ends = [_relation(claimed, end) for end in found_ends]
        limit = claimed.bound is Bound.AT_MOST and _equal(claimed.value, found_ends[1].value)
        if limit or set(ends) == {Relation.AGREES}:
            return Relation.AGREES
        if found_ends[0].value <= claimed.value <= found_ends[1].value:
            return Relation.AGREES if claimed.bound is Bound.ABOUT else Relation.VAGUER
    elif found.high is None:
        if claimed.value <= found.value <= claimed.high:
            return Relation.AGREES if found.bound in (Bound.EXACT, Bound.ABOUT) else Relation.VAGUER
        ends = [_relation(end, found) for end in claimed_ends]
    else:
        ends = [_relation(*pair) for pair in zip(claimed_ends, found_ends, strict=True)]
        if set(ends) == {Relation.AGREES}:
            return Relation.AGREES
        if claimed.value < found.high and found.value < claimed.high:
            return Relation.NEAR
    return Relation.FAR if set(ends) == {Relation.FAR} else Relation.NEAR


def _ends(amount: Amount) -> list[Amount]:
    return [
        replace(amount, value=x, high=None) for x in (amount.value, amount.high or amount.value)
    ]


def _holds(claimed: Amount, found: Amount) -> bool:
    x, y = claimed.value, found.value
    if claimed.bound in (*FLOORS, *CEILINGS):
        side = FLOORS if claimed.bound in FLOORS else CEILINGS
        if _equal(x, y):
            during = claimed.bound is Bound.OVER and claimed.unit in units.DURATIONS
            inclusive = during or claimed.bound in (Bound.AT_LEAST, Bound.AT_MOST)
            below = found.bound is Bound.NEARLY and side is CEILINGS
            return found.bound in side or below or (inclusive and found.bound is Bound.EXACT)
        # "Up to 853" is a figure that is reached. "At least 85" sets no ceiling.
        return y > x if side is FLOORS else y < x and found.bound is not Bound.AT_LEAST
    if found.bound in CEILINGS:
        return claimed.bound is Bound.NEARLY and _equal(x, y)
    if claimed.bound is Bound.NEARLY:
        reach = APPROXIMATELY * abs(x)
        return -1e-9 <= x - y <= reach and not (found.bound in FLOORS and _equal(x, y))
    if claimed.bound is Bound.ABOUT:
        return abs(x - y) <= max(APPROXIMATELY * abs(x), min(claimed.step / 2, abs(x) / 5))
    return _equal(x, y) or _rounds_to(y, claimed)


def _rounds_to(value: float, claimed: Amount) -> bool:
    """ "2.7 million" is fair for 2,712,000 and "600" for 619, but "70" is not for 72."""
    gap, size = abs(claimed.value - value), abs(claimed.value)
    if claimed.numerator is not None and claimed.step > 5:  # "one in five" is as rough as "a fifth"
        return gap <= APPROXIMATELY * size
    if gap <= claimed.step / 2 + 1e-9 and gap <= APPROXIMATELY * size:
        return True
    written = str(round(size / claimed.step))
    zeros = len(written) - len(written.rstrip("0"))
    round_number = claimed.step >= 1 and len(written) > 2 and not re.search(r"\.\d", claimed.text)
    return round_number and gap <= min(claimed.step * 10**zeros / 2, ROUND_NUMBER * size)


def _equal(x: float, y: float) -> bool:
    return math.isclose(x, y, rel_tol=1e-9, abs_tol=1e-12)


def ratio_of(x: float, y: float) -> float:
    """The larger over the smaller, and infinite across zero."""
    if x * y <= 0:
        return 1 if x == y else math.inf
    return max(x / y, y / x)
