"""Printed lines joined into paragraphs, with the words that they split made whole."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from factsite.sources.text.blocks import UNMARKED, Block, heads_non_evidence, squeezed
from factsite.sources.text.pdf.columns import lines_and_rows
from factsite.sources.text.pdf.lines import Line

_SENTENCE_END = re.compile(r"[.!?:][\"'”’)\]]*$")
_ITEM = re.compile(r"(?:\d{1,3}[.)]|\[\d{1,3}\]|\([a-z]\)) ")
_BULLET = re.compile(r"[•▪◦●■‣] ?")
_AFTER_REFERENCES = re.compile(r"(?i:appendix|appendices|annex|chapter|supplementary)\b.{0,60}")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_KEEPS_HYPHEN = re.compile(
    r"(?:self|well|non|long|short|high|low|mid|full|half|cross|single|multi|mixed|large|small"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|one|two|three|five)"
)
_SUFFIX = re.compile(
    r"e(?:r|st|d|n|ned)|ing|ly|ness|ish|dle|night|way|ple|pl[iy]\w*|light\w*|age|ages"
)


def paragraphs(pages: Sequence[Sequence[Line]]) -> Iterator[Block]:
    layout = _Layout(pages)
    held: list[Line] = []
    small_print: list[Line] = []  # footnotes that came in the middle of a sentence
    for item in (item for page in pages for item in lines_and_rows(page)):
        if isinstance(item, Line) and held:
            if layout.interrupts(held[-1], item):
                small_print.append(item)
                continue
            if layout.continues(held[-1], item):
                held.append(item)
                continue
        yield from layout.blocks(held, small_print)
        held, small_print = ([item] if isinstance(item, Line) else []), []
        if isinstance(item, str):
            yield Block(squeezed(item))
    yield from layout.blocks(held, small_print)


class _Layout:
    """What is usual in this document: its type size, line spacing, line length and words."""

    def __init__(self, pages: Sequence[Sequence[Line]]) -> None:
        lines = [line for page in pages for line in page]
        sizes: Counter[float] = Counter()
        for line in lines:
            sizes[line.size] += len(line.text)
        self._size = sizes.most_common(1)[0][0]
        body = [line for line in lines if line.size == self._size]
        steps = sorted(a.y - b.y for a, b in pairwise(body) if a.y > b.y)
        self._leading = steps[len(steps) // 4] if steps else 1.2 * self._size
        self._length = median(len(line.text) for line in body)
        # The first and last words of a line may be halves.
        inner = (" ".join(line.text.lower().split()[1:-1]) for line in lines)
        self._words = {word for text in inner for word in _WORD.findall(text)}

    def interrupts(self, last: Line, line: Line) -> bool:
        unfinished = not _SENTENCE_END.search(last.text) and len(last.text) > 0.7 * self._length
        return unfinished and line.size < 0.92 * last.size and last.size <= 1.05 * self._size

    def continues(self, last: Line, line: Line) -> bool:
        if abs(line.size - last.size) > 0.08 * last.size or _BULLET.match(line.text):
            return False
        if UNMARKED in (self._level([last]), self._level([line])):
            return False
        if last.text.endswith(("-", "\xad")):
            return True
        if last.y - line.y > 1.3 * self._leading * max(1, last.size / self._size):
            return line.text[0].islower() and not _SENTENCE_END.search(last.text)
        if _SENTENCE_END.search(last.text):
            return len(last.text) > 0.85 * self._length and not _ITEM.match(line.text)
        return len(last.text) > 0.5 * self._length or not line.text[0].isupper()

    def blocks(self, held: list[Line], small_print: list[Line]) -> Iterator[Block]:
        for lines in filter(None, (held, small_print)):
            parts = [lines[0].text]
            for line in lines[1:]:
                parts[-1:] = self._ending(parts[-1], line.text), line.text
            yield Block(squeezed("".join(parts)), self._level(lines))

    def _level(self, lines: list[Line]) -> int:
        text, size = lines[0].text, lines[0].size
        if len(lines) <= 2 and size > 1.1 * self._size and len(text) < 100:
            return 1 if size > 1.5 * self._size else 2
        named = heads_non_evidence(text) or _AFTER_REFERENCES.fullmatch(text)
        is_heading = named and len(text) < 0.8 * self._length and not text[0].islower()
        return UNMARKED if len(lines) == 1 and is_heading and not text.endswith(".") else 0

    def _ending(self, text: str, following: str) -> str:
        """A line as it should end when the next one is joined to it."""
        if text.endswith("\xad") or re.search(r"\S[–—]$", text[-2:]):
            return text
        if not re.search(r"\w[-‐]$", text[-2:]) or re.match(r"(?:and|or|to) ", following):
            return f"{text} "
        head, tail = re.search(r"[^\W\d_]*$", text[-40:-1]), re.match(r"[^\W\d_]*", following)
        return text[:-1] if head and tail and self._is_one_word(head[0], tail[0]) else text

    def _is_one_word(self, head: str, tail: str) -> bool:
        if not head or not (tail.islower() or (head.isupper() and tail.isupper())):
            return False
        if head.isupper() and tail.islower():  # "US-based"
            return False
        head, tail = head.lower(), tail.lower()
        if head + tail in self._words:
            return True
        both_are_words = min(len(head), len(tail)) > 3 and {head, tail} <= self._words
        is_compound = f"{head}-{tail}" in self._words or both_are_words
        return not is_compound and not (
            _KEEPS_HYPHEN.fullmatch(head) and not _SUFFIX.fullmatch(tail)
        )
