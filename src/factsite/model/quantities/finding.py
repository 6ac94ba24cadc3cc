"""Every amount and date in a text."""

import re
from collections.abc import Sequence
from functools import lru_cache

from factsite.model.quantities.amounts import find_amounts
from factsite.model.quantities.dates import find_dates
from factsite.model.quantities.figure import Amount, Date

_NOT_PROSE = re.compile(r"https?://\S+|\b10\.\d{4,9}/\S+|\[\^?\s?\d{1,3}\s?\]")


def find_quantities(text: str) -> list[Amount | Date]:
    """In reading order. Addresses, DOIs and footnote marks hold none."""
    return list(_find(text))


@lru_cache(maxsize=512)  # a claim and its passages are each read several times
def _find(text: str) -> Sequence[Amount | Date]:
    prose = _NOT_PROSE.sub(lambda match: "\0" * len(match[0]), re.sub(r"[^\S ]", _space, text))
    dates = find_dates(prose)
    letters = list(prose)
    for date in dates:
        letters[date.span.start : date.span.end] = "\0" * len(date.text)
    return sorted([*dates, *find_amounts("".join(letters))], key=lambda figure: figure.span)


def _space(match: re.Match[str]) -> str:
    """A narrow space may part the thousands of one number. Any other is a plain space."""
    between_digits = re.fullmatch(r"\d.\d", match.string[match.start() - 1 : match.end() + 1])
    return match[0] if between_digits and match[0] in "\u00a0\u202f\u2009" else " "
