"""Fragments gathered into lines, less what is printed in the margins of every page."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from factsite.sources.text import marks
from factsite.sources.text.pdf.fragments import Fragment

_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬆ": "st"})
_PAGE_NUMBER = re.compile(
    r"\bpage \d+(?: of \d+)?| \d{1,4}$"
    r"|^\W{0,2}(?:\d{1,4}(?: ?(?:/|of) ?\d+)?|[ivx]{1,5})\b\W{0,2}(?: |$)",
    re.I,
)
MARGIN_LINES = 2


class Line(NamedTuple):
    text: str
    y: float
    size: float
    fragments: Sequence[Fragment]  # with superscripts in their plain form


def lines_of(fragments: Sequence[Fragment]) -> list[Line]:
    groups: list[list[Fragment]] = []
    body = None  # the largest fragment so far on this line
    for fragment in fragments:
        if not fragment.text.strip():
            if groups:
                groups[-1][-1] = groups[-1][-1]._replace(text=groups[-1][-1].text.rstrip(" ") + " ")
        elif body and abs(fragment.y - body.y) <= 0.6 * max(fragment.size, body.size):
            groups[-1].append(fragment)
            body = fragment if fragment.size > body.size else body
        else:
            groups.append([fragment])
            body = fragment
    return [line for group in groups if (line := _line(group)).text]


def _line(group: list[Fragment]) -> Line:
    body = max(group, key=lambda fragment: len(fragment.text.strip()) * fragment.size**3)
    plain: list[Fragment] = []
    before = ""
    for fragment, following in zip(group, [*group[1:], None], strict=True):
        text = fragment.text.replace("\n", " ").translate(_LIGATURES)
        lift = (fragment.y - body.y) / body.size
        is_mark = len(text) <= 20 and fragment.size <= body.size
        space = " " if text.endswith(" ") else ""
        if is_mark and lift > 0.15:
            text = (
                marks.raised(before, text, space or (following.text if following else "")) + space
            )
        elif is_mark and lift < -0.1 and fragment.size < 0.9 * body.size:
            text = marks.lowered(before, text.strip()) + space
        if plain and is_mark and abs(lift) > 0.1 and fragment.size < 0.9 * body.size:
            plain[-1] = plain[-1]._replace(text=plain[-1].text + text)
        else:
            plain.append(fragment._replace(text=text))
        before = (before + text)[-20:]
    text = " ".join("".join(fragment.text for fragment in plain).split())
    text = re.sub(r"\xad ?[-‐]$", "\xad", text)
    return Line(text, body.y, body.size, plain)


def without_margins(pages: list[list[Line]]) -> list[list[Line]]:
    """Page numbers and running heads would otherwise land in the middle of a sentence."""
    margins = [_margins(page) for page in pages]
    counts = Counter(key for margin in margins for key in set(margin.values()))
    # A chapter's title heads only a few of a book's pages.
    repeated = {key for key, count in counts.items() if count >= min(3, max(2, len(pages)))}
    seen = set()
    kept: list[list[Line]] = []
    for page, margin in zip(pages, margins, strict=True):
        kept.append([])
        for index, line in enumerate(page):
            key = margin.get(index)
            is_first_heading = key not in seen and len(kept) == 1 and index == 0
            if key is None or (key[0] and (key not in repeated or is_first_heading)):
                kept[-1].append(line)
            seen.add(key)
    return kept


def _margins(page: list[Line]) -> dict[int, tuple[str, int]]:
    """The top and bottom lines, by index: their words less any page number, and their height."""
    by_height = sorted(range(len(page)), key=lambda index: page[index].y)
    found = {}
    for edge in (by_height, by_height[::-1]):
        for position, index in enumerate(edge[:MARGIN_LINES]):
            line = page[index]
            inner = page[edge[position + 1]] if position + 1 < len(edge) else None
            words = _PAGE_NUMBER.sub("", line.text).strip()
            # A figure alone on the last line of a paragraph is not a page number.
            stands_apart = inner is None or abs(line.y - inner.y) > 1.6 * line.size
            if len(line.text) < 200 and (words or stands_apart):
                found[index] = words, round(line.y / 4)
    return found
