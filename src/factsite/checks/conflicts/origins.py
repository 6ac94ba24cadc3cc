"""When something without a proper name began: an idea, or the first of its kind."""

import re
from collections.abc import Iterator
from typing import Self

from factsite.checks.conflicts.mentions import Mention
from factsite.checks.conflicts.names import CAPITALS, NOUN
from factsite.model.quantities.comparing import compare
from factsite.model.quantities.figure import Date, Relation
from factsite.model.quantities.finding import find_quantities
from factsite.model.words import STOP_WORDS, terms

MAX_DISTANCE = 40  # characters between the words and their date

_FIRST = re.compile(
    rf"(?<!of )\bthe first(?P<kind>(?: {NOUN}){{0,3}}) in (?:the )?(?P<area>{CAPITALS})"
)
_AROSE = re.compile(
    r" (?:originat(?:ed|ing)|emerged|(?:was |were )(?:invented|coined)|(?<=, )developed) (?:in|by) "
)
_WORD = re.compile(r"[^\W\d_][\w-]+")


class Origin(Mention, frozen=True, kw_only=True):
    date: Date

    def clashes(self, other: Self) -> bool:
        apart = (Relation.NEAR, Relation.FAR)
        return compare(self.date, other.date) in apart and compare(other.date, self.date) in apart


def read_origins(text: str) -> Iterator[Origin]:
    if "the first" in text and (match := _FIRST.search(text)):
        # In "Tram lines ... (the first in Chile)", the sentence opens with the kind.
        kind = _telling(match["kind"])[-2:] or _telling(text)[:2]
        area = match["area"]
        # Initials make "U.S." and "United States" one area.
        initials = re.sub("[^A-Z]", "", area)
        subject = f"The first {' '.join(kind).lower()} in {area}"
        yield from _origin(text, match, kind, subject, initials if initials[1:] else area)
    elif match := _AROSE.search(text):
        kind = _telling(text[: match.start()])[-2:]
        yield from _origin(text, match, kind, f"The origin of the {' '.join(kind)}", "")


def _origin(
    sentence: str, match: re.Match[str], kind: list[str], subject: str, area: str
) -> Iterator[Origin]:
    def distance(date: Date) -> int:
        return max(date.span.start - match.end(), match.start() - date.span.end)

    dates = [f for f in find_quantities(sentence) if isinstance(f, Date) and f.year]
    date = min(dates, key=distance, default=None)
    if date and distance(date) <= MAX_DISTANCE and len(kind) == 2:
        key = " ".join([*terms(" ".join(kind)), area])
        yield Origin(subject=subject, value=date.text, keys=(key,), date=date)


def _telling(text: str) -> list[str]:
    return [word for word in _WORD.findall(text) if word.lower() not in STOP_WORDS]
