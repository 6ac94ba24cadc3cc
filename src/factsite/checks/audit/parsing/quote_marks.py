"""The stretches of a paragraph that stand in quotation marks."""

import re

from factsite.model.document import Span

_DEEPEST = 5
_MARK = re.compile(r"[“”\"‘’'«»]")
_SINGLE_OPENS = re.compile(r"(?<![^\s(\[:—–])[‘'](?!\d\ds\b)(?=\S)")
_SINGLE_CLOSES = re.compile(r"(?<=\S)[’'](?![^\W\d])")


def quoted_spans(text: str, within: Span) -> list[Span]:
    """The outermost quotations, marks included. An unclosed one is left out."""
    spans = []
    position = within.start
    while mark := _MARK.search(text, position, within.end):
        start = mark.start()
        end = None
        if mark[0] in "“«" or (mark[0] == '"' and _opens(text, start, within)):
            end = _double_end(text, start, within)
        elif _SINGLE_OPENS.match(text, start):
            end = _single_end(text, start, within.end)
        if end:
            spans.append(Span(start, end))
        position = end or mark.end()
    return spans


def _opens(text: str, offset: int, within: Span) -> bool:
    before = text[offset - 1] if offset > within.start else " "
    return before in " ([:—–" and text[offset + 1 : offset + 2] not in " .,;)"


def _double_end(text: str, start: int, within: Span) -> int | None:
    depth = 1
    for mark in _MARK.finditer(text, start + 1, min(within.end, start + 10_000)):
        if mark[0] in "“«" or (mark[0] == '"' and _opens(text, mark.start(), within)):
            if (depth := depth + 1) > _DEEPEST:
                break
        elif mark[0] in '”»"' and not (depth := depth - 1):
            return mark.end()
    return None


def _single_end(text: str, start: int, limit: int) -> int | None:
    """The first closing mark that is not a plural's apostrophe, as in "the parties' intention"."""
    depth, doubtful = 1, None
    for mark in _MARK.finditer(text, start + 1, min(limit, start + 10_000)):
        if _SINGLE_OPENS.match(text, mark.start()):
            if doubtful or (depth := depth + 1) > _DEEPEST:
                break
        elif _SINGLE_CLOSES.match(text, mark.start()):
            if depth == 1 and re.match(r"s. [a-z]", text[mark.start() - 1 : mark.start() + 3]):
                doubtful = doubtful or mark.end()
            elif not (depth := depth - 1):
                return mark.end()
    return doubtful
