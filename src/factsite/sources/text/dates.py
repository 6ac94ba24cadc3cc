"""A declared date, as precisely as it can be read without guessing."""

import re
from datetime import date

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_YEAR = r"(1[0-9]{3}|20[0-9]{2})"


def read_date(value: str) -> str:
    """YYYY-MM-DD, YYYY-MM or YYYY; empty when there is no date. 01/02/2024 is only 2024."""
    value = value.strip().lower()[:80]
    if found := re.match(rf"{_YEAR}(?:[-/.](\d\d?)(?:[-/.](\d\d?))?|(\d\d)(\d\d))(?!\d)", value):
        return _valid(*(int(part) for part in found.groups() if part))
    if found := re.match(rf"(\d\d?)[-/.](\d\d?)[-/.]{_YEAR}", value):
        first, second, year = map(int, found.groups())
        certain = first == second or max(first, second) > 12
        return _valid(year, *sorted((first, second))) if certain else _valid(year)
    if not (found := re.search(rf"(?<!\d){_YEAR}(?!\d)", value)):
        return ""
    month = re.search(rf"\b({'|'.join(_MONTHS)})", value)
    if not month:
        return found[1]
    day = re.search(r"(?<![\d:+])(\d\d?)(?![\d:])", value)
    return _valid(int(found[1]), _MONTHS.index(month[1]) + 1, *([int(day[1])] if day else []))


def _valid(year: int, *rest: int) -> str:
    month, day = (*rest, 1, 1)[:2]
    try:
        return date(year, month, day).isoformat()[: 4 + 3 * len(rest)]
    except ValueError:
        return _valid(year, *rest[:-1])
