"""What comes before a paragraph, for its pronouns to refer to."""

import re
from bisect import bisect_left
from functools import lru_cache

from factsite.documents.segments import paragraphs, sentences
from factsite.engines.local.extraction.grammar import NAME
from factsite.engines.local.extraction.wording import visible, without_filler
from factsite.model.document import Document, Span

LOOK_BACK = 5  # sentences
MAX_CHARS = 1500  # the rules do not try to parse a longer sentence

_HEADING = re.compile(r"^#{1,6}[ \t]+(.+)", re.MULTILINE)


def sentences_before(document: Document, paragraph: Span) -> list[str]:
    """Nearest first, back to the last heading, which counts as a sentence if it is a name."""
    spans, headings = _outline(document.text)
    above = bisect_left(headings, (paragraph.start,))
    # A pattern's name is a design idea, which no pronoun in it stands for.
    start, title = headings[above - 1] if above else (0, "" if document.sections else document.name)
    end = bisect_left(spans, Span(paragraph.start, 0))
    near = [span for span in spans[max(0, end - LOOK_BACK) : end] if span.start >= start]
    earlier = [without_filler(visible(span.of(document.text)[:MAX_CHARS])) for span in near]
    if len(earlier) < LOOK_BACK and re.fullmatch(NAME, title := visible(title)):
        earlier.insert(0, f"{title} is the subject.")
    return earlier[::-1]


@lru_cache(maxsize=16)
def _outline(text: str) -> tuple[list[Span], list[tuple[int, str]]]:
    spans = [span for paragraph in paragraphs(text) for span in sentences(text, paragraph)]
    return spans, [(heading.start(), heading[1]) for heading in _HEADING.finditer(text)]
