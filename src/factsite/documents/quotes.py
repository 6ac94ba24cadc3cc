"""Finding a quote that was copied carelessly, without ever accepting other words or figures."""

import html
import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache

from factsite.documents.hidden import blank_hidden
from factsite.documents.inline import DESTINATION, INLINE_NOTE, NOTE_MARK, NUMBER_MARK, TAG
from factsite.model.document import Span

MAX_ELIDED = 800  # characters that one "..." may stand for

_TOKEN = re.compile(
    rf"(?P<markup>\]{DESTINATION}|{NOTE_MARK}|{INLINE_NOTE}|{NUMBER_MARK}|\[\[[^\[\]|\n]*\||{TAG}"
    r"|(?<![^\n])[ \t]*>[ \t>]*)"
    r"|(?P<entity>&#?\w{1,31};)"
    r"|(?:(?<![\w%°)–−-])[-−–](?=[$€£]?\d))"  # a minus sign, but not a hyphen or a range
    r"|(?:(?<![\w.])\.)?\d+(?:[.,]\d+)*"
    r"|[\u3040-\u30ff\u3400-\u9fff]"  # scripts that are written without spaces
    r"|(?:[^\W\d_\u3040-\u30ff\u3400-\u9fff][\u0300-\u036f\u00ad]*)+(?:['’]t\b)?"
    r"|[%‰$€£¥₹°±+×÷<>≤≥&]"
)
_SAME = str.maketrans({"−": "-", "–": "-", "’": "'", "\u00ad": None})
_ELISION = re.compile(r"\[?(?:\.\s?\.\s?\.+|…)\]?")
_PAIRS = ("()", "“”", "[]", '""', "**")


class _Words:
    """A text's words and figures in one canonical string, with the way back to the text."""

    def __init__(self, text: str) -> None:
        self.spans: list[Span] = []
        self._offsets: list[int] = []
        words, length = [], 0
        for match in _TOKEN.finditer(text):
            word = html.unescape(match[0]) if match["entity"] else match[0]
            if match["markup"] or (match["entity"] and not _TOKEN.fullmatch(word)):
                continue
            words.append(_canonical(word))
            self.spans.append(Span(*match.span()))
            self._offsets.append(length)
            length += len(words[-1]) + 1
        self.joined = f" {' '.join(words)} "

    def find(self, wanted: "_Words") -> Iterator[Span]:
        position = self.joined.find(wanted.joined)
        while position >= 0:
            first = bisect_left(self._offsets, position)
            yield Span(self.spans[first].start, self.spans[first + len(wanted.spans) - 1].end)
            position = self.joined.find(wanted.joined, position + 1)


def _canonical(word: str) -> str:
    return unicodedata.normalize("NFC", word.translate(_SAME).casefold())


@lru_cache(maxsize=16)
def _words_of(text: str) -> _Words:
    return _Words(blank_hidden(text))


def locate(quote: str, text: str, within: Span | None = None) -> Span | None:
    """Where the quote is, allowing for case, spacing, punctuation, markup and "..." elisions."""
    region = within.of(text) if within else text
    span = _locate(quote.strip(), region)
    if span is None or within is None:
        return span
    return Span(within.start + span.start, within.start + span.end)


def _locate(quote: str, text: str) -> Span | None:
    wanted, words = _Words(blank_hidden(quote)), _words_of(text)
    if not wanted.spans:
        return None
    matches = list(words.find(wanted))
    for match in matches:
        start = match.start - wanted.spans[0].start
        if start >= 0 and text.startswith(quote, start):
            return Span(start, start + len(quote))
    span = matches[0] if matches else _with_elisions(quote, text, words)
    return _with_punctuation(span, quote, text) if span else None


def _with_elisions(quote: str, text: str, words: _Words) -> Span | None:
    """The shortest stretch of one paragraph that has the quote's pieces in order."""
    pieces = [piece for part in _ELISION.split(quote) if (piece := _Words(part)).spans]
    if not pieces:
        return None
    stretches = list(words.find(pieces[0]))
    for piece in pieces[1:]:
        places = list(words.find(piece))
        longer = []
        for stretch in stretches:
            index = bisect_left(places, Span(stretch.end, 0))
            near = index < len(places) and places[index].start - stretch.end <= MAX_ELIDED
            if near and "\n\n" not in text[stretch.end : places[index].start]:
                longer.append(Span(stretch.start, places[index].end))
        stretches = longer
    return min(stretches, key=lambda span: span.end - span.start, default=None)


def _with_punctuation(span: Span, quote: str, text: str) -> Span:
    """Take in the marks that pair with one inside the span, and the quote's own full stop."""
    start, end = span.start, span.end
    while True:
        inside = text[start:end]
        after = end + text.startswith((",", "."), end)  # American style: "a title," he said
        if any(text.startswith(pair[1], after) and _open(inside, pair) > 0 for pair in _PAIRS):
            end = after + 1
        elif start and any(
            text[start - 1] == pair[0] and _open(inside, pair[::-1]) > 0 for pair in _PAIRS
        ):
            start -= 1
        else:
            stop = quote[-1] in ".!?" and not quote.endswith("..")
            return Span(start, end + (stop and text.startswith(quote[-1], end)))


def _open(text: str, pair: str) -> int:
    """How many of the pair's first mark lack their second."""
    first, second = pair[0], pair[1]
    return text.count(first) % 2 if first == second else text.count(first) - text.count(second)
