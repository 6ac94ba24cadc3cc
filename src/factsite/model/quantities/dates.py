"""Finding and comparing dates."""

import re
from collections.abc import Iterator

from factsite.model.document import Span
from factsite.model.quantities.figure import CEILINGS, Bound, Date, Relation
from factsite.model.quantities.numerals import ORDINAL, PLURAL, SCALE, read_number
from factsite.model.quantities.units import DURATIONS, unit_at

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"(?P<month>January|February|March|April|May|June|July|August|September|October|November"
    r"|December|(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\b\.?"
    rf"|(?:{'|'.join(_MONTHS).upper()})(?:[A-Z]*(?:ARY|BER)|CH|IL|E|Y|UST)?\b)(?![a-z])"
)
_DAY = r"(?P<day>3[01]|[12]\d|0?[1-9])(?:(?:st|nd|rd|th)?\b|(?=T\d\d:))(?![.,]\d{1,3}\b)"
_YEAR = r"(?P<year>1\d{3}|20\d\d|2100)(?!\d|[.,]\d)"
_THEN_YEAR = rf"(?:(?: ?,| of)? ?{_YEAR})?"
_BC = r"(?P<bc> ?B\.?C\.?E?\b)"
_START = r"(?<![\w$€£¥₹#])(?<![$€£¥₹] )(?<!\d[.,])"
_FORMS = [
    re.compile(_START + form)
    for form in (
        rf"{_YEAR}-(?P<month>0[1-9]|1[0-2])-{_DAY}",
        rf"(?P<day>1[3-9]|2\d|3[01])[/.](?P<month>0?[1-9]|1[0-2])[/.]{_YEAR}",
        rf"(?P<month>0?[1-9]|1[0-2])/(?P<day>1[3-9]|2\d|3[01])/{_YEAR}",
        rf"\d\d?[/.]\d\d?[/.]{_YEAR}",  # which is the month cannot be told
        rf"{_DAY}(?: of)? {_MONTH}{_THEN_YEAR}",
        rf"{_MONTH} {_DAY}{_THEN_YEAR}",
        rf"{_MONTH}(?: ?,| of)? {_YEAR}",
        rf"(?:(?<=\b[Ii]n )|(?<=\bof )|(?<=\b[Bb]y )|(?<=ince |ntil |fter |fore )){_MONTH}",
        rf"(?P<century>(?i:{ORDINAL}))[ -][Cc]entury{_BC}?",
        r"(?P<decade>1\d\d0|20\d0)['’]?s\b",
        rf"(?P<year>\d{{1,2}},?\d{{3}}|\d{{1,3}})(?:{_BC}| ?(?:AD|CE)\b)",
        r"AD (?P<year>\d{1,4})\b",
        rf"{_YEAR}[–/-](?P<next>(?:\d\d)?\d\d)\b(?![-/.,]\d)",  # a season
        r"(?<=(?:1\d|20)\d\d[–/-])(?P<short>\d\d)\b(?![-/.,]\d)",
        rf"(?P<alone>{_YEAR})(?![^\W\d])",
    )
]
_BOUNDS = {
    Bound.UNDER: "before|prior to|earlier than",
    Bound.OVER: "after|later than",
    Bound.AT_MOST: "by(?: the end of)?",
    Bound.ABOUT: r"around|about|circa|ca?\.",
}
_BOUND = re.compile(
    r"\b(?:{})(?: the)? $".format("|".join(f"({b})" for b in _BOUNDS.values())), re.I
)
_BEFORE_YEAR = re.compile(
    r"\b(?:in|the|its|their|a|as of|during|since|by|from|until|before|after) $", re.I
)
_BEFORE_COUNT = re.compile(r"\b(?:were|are|been|ha[sd]|have|\w+ed|total of) $")
_BEFORE_AMOUNT = re.compile(
    r"\b(?:(?:more|less|fewer) than|over|under|nearly|almost|least) $", re.I
)
_COUNTED = re.compile(rf" (?:{SCALE}\b|{PLURAL})")
_COUNTED_LATER = re.compile(rf"(?: (?!(?:and|as|by|in|to|with)\b)[a-z-]+){{1,2}} {PLURAL}")
_APPROXIMATE_YEARS = 5


def find_dates(text: str) -> list[Date]:
    found: list[Date] = []
    taken: set[int] = set()
    for match in _candidates(text):
        if taken.isdisjoint(range(*match.span())):
            taken.update(range(*match.span()))
            found.append(_date(text, match))
    return sorted(found, key=lambda date: date.span)


def _candidates(text: str) -> Iterator[re.Match[str]]:
    for form in _FORMS:
        for match in form.finditer(text):
            if "next" in form.groupindex and not str(int(match["year"]) + 1).endswith(
                match["next"]
            ):
                continue
            if "alone" not in form.groupindex or _is_year(text, match):
                yield match


def _is_year(text: str, match: re.Match[str]) -> bool:
    """ "In 2000 people left" has a year. "Some 2000 people left" and "2000 km" have none."""
    before = text[max(0, match.start() - 16) : match.start()]
    if _BEFORE_YEAR.search(before):
        return unit_at(text, match.end())[0] in ("", *DURATIONS)
    if _BEFORE_AMOUNT.search(before):
        return False
    if _BEFORE_COUNT.search(before) and _COUNTED_LATER.match(text, match.end()):
        return False
    return not (unit_at(text, match.end())[0] or _COUNTED.match(text, match.end()))


def _date(text: str, match: re.Match[str]) -> Date:
    parts = {name: value for name, value in match.groupdict().items() if value}
    year, years = None, 1
    if "century" in parts:
        century = int(read_number(parts["century"])[0])
        year, years = 100 * (century if "bc" in parts else century - 1), 100
    elif "decade" in parts:
        year, years = int(parts["decade"]), 100 if re.match(r"1\d00", parts["decade"]) else 10
    elif "short" in parts:
        first = int(text[match.start() - 5 : match.start() - 1])
        year = first + (int(parts["short"]) - first) % 100
    elif "year" in parts:
        year, years = int(parts["year"].replace(",", "")), 1 + ("next" in parts)
    month = parts.get("month", "0")
    before = text[max(0, match.start() - 20) : match.start()]
    bound = _BOUND.search(before)
    span = Span(match.start() - len(bound[0] if bound else ""), match.end())
    return Date(
        span=span,
        text=span.of(text),
        bound=list(_BOUNDS)[(bound.lastindex or 0) - 1] if bound else Bound.EXACT,
        year=-year if year and "bc" in parts else year,
        month=(int(month) if month.isdigit() else _MONTHS.index(month[:3].lower()) + 1) or None,
        day=int(parts["day"]) if "day" in parts else None,
        years=years,
    )


def compare_dates(claimed: Date, found: Date) -> Relation | None:
    """None if they have no part in common. A year off by one is near."""
    if None in (claimed.year, found.year) and None in (claimed.month, found.month):
        return None
    (start, end), (found_start, found_end) = _days(claimed, found), _days(found, claimed)
    within = start <= found_start and found_end <= end
    years_apart = max(
        0,
        found_start // _YEAR_DAYS - end // _YEAR_DAYS,
        start // _YEAR_DAYS - found_end // _YEAR_DAYS,
    )
    if within and claimed.bound is found.bound:
        return Relation.AGREES
    if claimed.bound is Bound.OVER:
        holds = found_start > end and found.bound is not Bound.UNDER
    elif claimed.bound in CEILINGS:
        limit = end if claimed.bound is Bound.AT_MOST else start - 1
        holds = found_end <= limit and found.bound is not Bound.OVER
    elif claimed.bound is Bound.ABOUT:
        holds = years_apart <= _APPROXIMATE_YEARS
    else:
        holds = within and found.bound not in (Bound.OVER, Bound.UNDER)
    if holds:
        return Relation.AGREES
    allows = {Bound.OVER: start > found_end, Bound.UNDER: end < found_start}
    if allows.get(found.bound, found_start <= start and end <= found_end and not within):
        return Relation.VAGUER
    slack = _APPROXIMATE_YEARS if found.bound is Bound.ABOUT else 1
    return Relation.NEAR if years_apart <= slack else Relation.FAR


_MONTH_DAYS = 31
_YEAR_DAYS = 12 * _MONTH_DAYS


def _days(date: Date, other: Date) -> tuple[int, int]:
    """Its first and last day, on a calendar of equal months. With no year, it takes the other's."""
    start = (date.year or other.year or 0) * _YEAR_DAYS
    if date.month is None:
        return start, start + date.years * _YEAR_DAYS - 1
    start += (date.month - 1) * _MONTH_DAYS
    return (start + date.day - 1,) * 2 if date.day else (start, start + _MONTH_DAYS - 1)
