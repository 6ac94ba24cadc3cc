"""Where a paragraph stands: its part of the essay, and what its pronouns can refer to."""

import re
from bisect import bisect_left
from enum import Enum, auto
from functools import lru_cache

from factsite.documents.segments import paragraphs, sentences
from factsite.engines.local.extraction.grammar import NAME
from factsite.engines.local.extraction.wording import visible, without_filler
from factsite.model.document import Document, Span

LOOK_BACK = 5  # sentences
MAX_CHARS = 1500  # the rules do not try to parse a longer sentence

_HEADING = re.compile(r"^#{1,6}[ \t]+(.+)", re.MULTILINE)

_PART_HEADING = re.compile(r"(?:the )?(problem|solution|therefore)\W*", re.IGNORECASE)


class Section(Enum):
    ESSAY = auto()  # any part of a document that is not a design pattern
    PROBLEM = auto()
    BODY = auto()
    SOLUTION = auto()


def section_of(document: Document, paragraph: Span) -> Section:
    if document.sections:
        names = (name for name, span in document.sections.items() if span.overlap(paragraph))
        return Section[next(names, "body").upper()]
    if not _has_pattern_headings(document.text):
        return Section.ESSAY
    headings = _outline(document.text)[1]
    above = bisect_left(headings, (paragraph.start,))
    return _section_named(headings[above - 1][1]) if above else Section.BODY


@lru_cache(maxsize=16)
def _has_pattern_headings(text: str) -> bool:
    found = {_section_named(title) for _, title in _outline(text)[1]}
    return found >= {Section.PROBLEM, Section.SOLUTION}


def _section_named(title: str) -> Section:
    if not (match := _PART_HEADING.fullmatch(title)):
        return Section.BODY
    return Section.PROBLEM if match[1].lower() == "problem" else Section.SOLUTION


def sentences_before(document: Document, paragraph: Span) -> list[str]:
    """Nearest first, back to the last heading, which counts as a sentence if it is a name."""
    spans, headings = _outline(document.text)
    above = bisect_left(headings, (paragraph.start,))
    start, title = headings[above - 1] if above else (0, document.name)
    end = bisect_left(spans, Span(paragraph.start, 0))
    near = [span for span in spans[max(0, end - LOOK_BACK) : end] if span.start >= start]
    earlier = [without_filler(visible(span.of(document.text)[:MAX_CHARS])) for span in near]
    # A pattern's name is a design idea, which no pronoun in it stands for.
    in_essay = len(earlier) < LOOK_BACK and section_of(document, paragraph) is Section.ESSAY
    if in_essay and re.fullmatch(NAME, title := visible(title)):
        earlier.insert(0, f"{title} is the subject.")
    return earlier[::-1]


@lru_cache(maxsize=16)
def _outline(text: str) -> tuple[list[Span], list[tuple[int, str]]]:
    spans = [span for paragraph in paragraphs(text) for span in sentences(text, paragraph)]
    return spans, [(heading.start(), heading[1]) for heading in _HEADING.finditer(text)]
