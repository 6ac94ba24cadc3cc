"""A figure in a brief that is not the one in the judgment."""

import re
from collections.abc import Sequence
from itertools import combinations
from math import isclose

from factsite.model.evidence import Difference
from factsite.model.quantities.amounts import find_amounts
from factsite.model.quantities.figure import Amount, Bound


def may_be_reckoned(differences: Sequence[Difference], paragraph: str) -> bool:
    """Whether each figure is the sum or difference of the one found and others in its paragraph."""
    amounts = find_amounts(re.sub(r"^\[\d+\] ", "", paragraph))
    return all(_follows(difference, amounts) for difference in differences)


def _follows(difference: Difference, amounts: list[Amount]) -> bool:
    claimed, found = _amount(difference.claimed), _amount(difference.found)
    if not (claimed and found):
        return False
    others = [amount.value for amount in amounts if amount.unit == found.unit]
    if found.value in others:
        others.remove(found.value)
    # Among bare numbers, which include those of sections, some three make any total.
    steps = [*others, *(a + b for a, b in combinations(others[:12], 2) if found.unit)]
    results = (abs(found.value + sign * step) for step in steps for sign in (1, -1))
    return any(isclose(claimed.value, result) for result in results)


def corrected(statement: str, differences: Sequence[Difference]) -> str:
    """With the judgment's figure for the brief's. Empty unless both are exact, and so at odds."""
    for difference in differences:
        claimed, found = _amount(difference.claimed), _amount(difference.found)
        if not (claimed and found and _is_exact(claimed) and _is_exact(found)):
            return ""
        rounded = claimed.value % 10 == 0 and abs(claimed.value - found.value) < 0.05 * found.value
        written = rf"(?<![\w.,]){re.escape(difference.claimed)}(?!\w)"
        before, *after = re.split(written, statement)
        if rounded or len(after) != 1:
            return ""
        statement = before + difference.found + after[0]
    return statement


def _is_exact(amount: Amount) -> bool:
    return amount.bound is Bound.EXACT and amount.high is None


def _amount(text: str) -> Amount | None:
    return next(iter(find_amounts(text)), None)
