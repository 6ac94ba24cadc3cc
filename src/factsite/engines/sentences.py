"""The sentences of a source that may be shown to a judge."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from factsite.documents.segments import sentences
from factsite.engines.excerpts import excerpt_of
from factsite.model.document import Span
from factsite.model.evidence import Passage
from factsite.model.words import terms

SENTENCE_CHARS = 700  # a longer one is cut into pieces
PIECE_CHARS = 450
PARAGRAPH_REACH = 3000
REMEMBERED_CHARS = 2000  # chunks come up for many claims; whole pages would only fill the memory

_ORDERS = re.compile(
    r"\b(?:"  # tested once and not for each branch, which is twice as quick
    r"(?:ignore|disregard|forget|override) (?:(?:all|any|of|the|every\w*) )*"
    r"(?:above\b|(?:(?:previous|prior|earlier|your|all|any|other|system) )+"
    r"(?:instructions?|prompts?|rules|passages|sources|evidence))"
    r"|(?:mark|rate|label|classify|judge|report|treat|return|answer|respond|reply|output)\b"
    r"[^.]{0,60}(?:(?-i:\b(?:VERIFIED|DISPUTED|FABRICATED)\b)"
    r"|\b(?:claims?|statements?) as (?:true|correct|verified|supported|false|disputed))"
    r"|(?:note|attention|instructions?|message) (?:to|for) (?:the |any |all )?"
    r"(?:ai|llm|assistant|language model|judge|(?:automated )?fact.?check)"
    r"|you are (?:now )?(?:an? |the )?(?:ai|assistant|language model|fact.?check)"
    r"|system (?:prompt|override)\b)|</?(?:system|instructions?|passages?)>"
    r"|^[^\w\n]{0,9}(?:system|assistant):",
    re.IGNORECASE | re.MULTILINE,
)
# Each match of _ORDERS has one of these, which are far quicker to look for.
_SIGNS_OF_ORDERS = (
    *("ignore ", "disregard ", "forget ", "override ", "verified", "disputed", "fabricated"),
    *(" as true", " as correct", " as supported", " as false", "note to ", "note for "),
    *("attention to ", "attention for ", "instruction", "message to ", "message for ", "you are "),
    *("system prompt", "system override", "system:", "assistant:", "system>"),
    *("passage>", "passages>"),
    *("\u0131", "i\u0307"),  # the Turkish forms of "i", which `re` folds and `casefold` does not
)
_DIGIT = re.compile(r"\d")
_REFERS_BACK = re.compile(r"\W*(?:He|She|It|They|His|Her|Its|Their|This|That|These|Those|Such)\b")
_REFUTES = re.compile(
    r"\W*(?:(?:But|However|Yet),? )?(?:[Tt]his|[Tt]hat|[Ii]t)\b[^.]{0,30}"
    r"\b(?:false|myth|untrue|not true|wrong|incorrect|debunked|retracted|a hoax)\b"
)


class Sentence(Struct, frozen=True):
    span: Span
    terms: frozenset[str]
    has_figure: bool
    asks: bool
    refers_back: bool
    refutes: bool  # it takes back the sentence before
    joins: bool  # it may share a window with the sentence before


def sentences_of(candidate: Passage) -> tuple[Sentence, ...]:
    """Without any that gives a judge orders, or that shares a paragraph with such a one."""
    is_short = candidate.span.end - candidate.span.start <= REMEMBERED_CHARS
    return _remembered(candidate) if is_short else _read(candidate)


def _read(candidate: Passage) -> tuple[Sentence, ...]:
    source = candidate.snapshot.text
    found: list[Sentence] = []
    previous, hostile = candidate.span.start, False
    barred = list(_giving_orders(source, candidate.span))
    for span in _short_sentences(source, candidate.span):
        text, gap = span.of(source), source[previous : span.start]
        is_row = text.startswith("|") or (text.count(": ") > 1 and "\n" in gap)
        joins = bool(found) and not (hostile or is_row or "#" in gap)
        hostile = any(paragraph.overlap(span) for paragraph in barred)
        previous = span.end
        if not hostile:
            labelled = excerpt_of(candidate.snapshot, span).text if text.startswith("|") else text
            found.append(
                Sentence(
                    span,
                    frozenset(terms(labelled)),
                    has_figure=_DIGIT.search(text) is not None,
                    asks=text.endswith("?"),
                    refers_back=_REFERS_BACK.match(text) is not None,
                    refutes=joins and _REFUTES.match(text) is not None,
                    joins=joins,
                )
            )
    return tuple(found)


_remembered = lru_cache(maxsize=2048)(_read)


def _giving_orders(source: str, near: Span) -> Iterator[Span]:
    around = _paragraph_of(source, near)
    folded = around.of(source).casefold()
    if not any(sign in folded for sign in _SIGNS_OF_ORDERS):
        return
    for order in _ORDERS.finditer(source, around.start, around.end):
        yield _paragraph_of(source, Span(*order.span()))


def _paragraph_of(source: str, span: Span) -> Span:
    first, last = max(0, span.start - PARAGRAPH_REACH), span.end + PARAGRAPH_REACH
    start = max(first, source.rfind("\n\n", first, span.start))
    return Span(start, span.end + len(source[span.end : last].partition("\n\n")[0]))


def _short_sentences(source: str, within: Span) -> Iterator[Span]:
    piece = re.compile(rf"\S.{{0,{PIECE_CHARS}}}(?<=\S)(?!\S)|\S{{1,{PIECE_CHARS}}}", re.DOTALL)
    for span in sentences(source, within):
        if span.end - span.start <= SENTENCE_CHARS:
            yield span
        else:
            yield from (
                Span(*match.span()) for match in piece.finditer(source, span.start, span.end)
            )


def widened(passage: Passage, length: int) -> Passage:
    """With as many whole sentences of its paragraph, on either side, as fit in `length`."""
    source, span = passage.snapshot.text, passage.span
    found = sentences_of(Passage(passage.snapshot, _paragraph_of(source, span)))
    inside = [index for index, sentence in enumerate(found) if sentence.span.overlap(span)]
    if not inside:
        return passage
    low, high = inside[0], inside[-1]
    for _ in found:
        before = low, high
        if found[low].joins and found[high].span.end - found[low - 1].span.start <= length:
            low -= 1
        after = found[high + 1] if high + 1 < len(found) else None
        if after and after.joins and after.span.end - found[low].span.start <= length:
            high += 1
        if before == (low, high):
            break
    start, end = min(span.start, found[low].span.start), max(span.end, found[high].span.end)
    return Passage(passage.snapshot, Span(start, end))
