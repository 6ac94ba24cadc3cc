"""Putting a year in place of "that year" or "the following year"."""

import re

from factsite.model.quantities.dates import find_dates

_THAT_YEAR = re.compile(
    r"\b(?P<link>(?:in|during|by|of|for|since|until|from) )?"
    r"(?:that(?: same)?|the same|the (?P<next>following|next)|the (?P<last>previous)) year"
    r"(?![\w'’-]| (?:as|that|after|on year|of)\b)",
    re.IGNORECASE,
)
# The year in which a sentence's main event falls, and not one in an aside or a clause within it.
_MAIN_YEAR = re.compile(
    r"(?:(?!\b(?:that|which|who|when|after|before|born|since|had)\b)[^,;(])*?"
    r"\b(?:[IiOo]n|By) (?:\d\d? )?(?:[A-Z][a-z]+ (?:\d\d?, )?)?(?:1\d|20)\d\d\b(?![–/-])"
)


def with_year(statement: str, before: str) -> str:
    """`before` is what the paragraph last said. With no year in it, or two, nothing changes."""
    match = _THAT_YEAR.search(statement)
    if not match or any(date.year for date in find_dates(statement)):
        return statement
    years = {date.year for date in find_dates(before) if date.year}
    if len(years) != 1 or not _MAIN_YEAR.match(before):
        return statement
    year = years.pop() + bool(match["next"]) - bool(match["last"])
    link = match["link"] or ("in " if match.start() else "In ")
    return f"{statement[: match.start()]}{link}{year}{statement[match.end() :]}"
