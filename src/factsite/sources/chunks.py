"""Cuts a source into the chunks that are indexed, and a query into the terms sought in them."""

import re
from collections.abc import Iterator

from factsite.documents.segments import sentences
from factsite.model.document import Span

CHUNK_CHARS = 800
MAX_TERMS = 40

_TERM = re.compile(r"\d+(?:[.,]\d+)+|[^\W_]+")
_STOP_WORDS = frozenset(
    """
    a about after also an and any are as at be been being but by can could did do does for from
    had has have he her his how i if in into is it its may more most no not of on or our s she so
    such t than that the their them then there these they this those to was we were what when
    where which while who will with would you your
    """.split()
)


def chunks(text: str) -> Iterator[Span]:
    """Whole sentences. Each chunk repeats the last sentence of the one before, if that is short."""
    held: list[Span] = []
    for sentence in _pieces(text):
        if held and sentence.end - held[0].start > CHUNK_CHARS:
            yield Span(held[0].start, held[-1].end)
            overlap = len(held) > 1 and sentence.end - held[-1].start <= CHUNK_CHARS
            held = held[-1:] if overlap else []
        held.append(sentence)
    if held:
        yield Span(held[0].start, held[-1].end)


def terms(query: str) -> list[str]:
    """The words and figures worth seeking. 1,200 and 1200 each find the other."""
    found = []
    for term in _TERM.findall(query.lower()):
        if term not in _STOP_WORDS:
            found += [term, term.replace(",", "")]
            if term.isascii() and term.isdigit() and 4 <= len(term) <= 12:
                found.append(f"{int(term):,}")
    return list(dict.fromkeys(found))[:MAX_TERMS]


def _pieces(text: str) -> Iterator[Span]:
    """Sentences, with any that runs on, as a transcript does, cut between words."""
    for sentence in sentences(text):
        start = sentence.start
        while sentence.end - start > 2 * CHUNK_CHARS:
            space = text.rfind(" ", start + 1, start + CHUNK_CHARS)
            end = space if space > 0 else start + CHUNK_CHARS
            yield Span(start, end)
            start = end + (space > 0)
        yield Span(start, sentence.end)
