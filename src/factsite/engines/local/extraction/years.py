"""Putting a year in place of "that year" or "the following year"."""

import re

from factsite.model.quantities.dates import find_dates
from factsite.model.quantities.figure import Bound

_THAT_YEAR = re.compile(
    r"\b(?P<link>(?:in|during|by|of|for|since|until|from) )?"
    r"(?:that(?: same)?|the same|the (?P<next>following|next)|the (?P<last>previous)) year"
    r"(?![\w'’-]| (?:as|that|after|on year|of)\b)",
    re.IGNORECASE,
)


def with_year(statement: str, before: str) -> str:
    """`before` is what the paragraph last said. With no year in it, or two, nothing changes."""
    match = _THAT_YEAR.search(statement)
    if not match or any(date.year for date in find_dates(statement)):
        return statement
    dates = [date for date in find_dates(before) if date.year]
    years = {date.year for date in dates if date.year}
    vague = any(date.years > 1 or date.bound not in (Bound.EXACT, Bound.AT_MOST) for date in dates)
    if len(years) != 1 or vague or min(years) < 1000:
        return statement
    year = years.pop() + bool(match["next"]) - bool(match["last"])
    link = match["link"] or ("in " if match.start() else "In ")
    return f"{statement[: match.start()]}{link}{year}{statement[match.end() :]}"
