"""What each sentence of a text says that another text might contradict."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

import msgspec

from factsite.checks.conflicts.dates import Dated, read_dates
from factsite.checks.conflicts.figures import Measured, read_figures
from factsite.checks.conflicts.numbering import Numbered, read_numbered
from factsite.checks.conflicts.origins import Origin, read_origins
from factsite.checks.conflicts.restatements import Restated, read_restatements
from factsite.documents.segments import paragraphs, plain, sentences
from factsite.model.document import Span

MAX_CHARS = 1500  # a longer sentence is passed over
LOOK_BACK = 5

_MAY_HAVE_NUMBER = re.compile(
    r"\d|\b(?:t(?:wo|hree|en|welve|wenty|hirt)|f(?:our|ive|if|ort)|s(?:ix|even)|eight|nine|eleven)"
)
_REFERS_BACK = re.compile(r"(?:(?:In|By) \d{4},? )?(?:[Ii]ts?|[Tt]he [a-z]+(?:['’]s)?) ")

AnyMention = Dated | Measured | Numbered | Origin | Restated
# A sentence and one of its mentions, left as JSON so that a repeated mention is decoded once.
Placed = tuple[Span, msgspec.Raw]

# Sets are written in order, so that equal mentions are equal bytes.
_encode = msgspec.json.Encoder(order="deterministic").encode


def read_text(text: str) -> Iterator[Placed]:
    for paragraph in paragraphs(text):
        for span, mention in read_paragraph(paragraph.of(text)):
            yield Span(paragraph.start + span.start, paragraph.start + span.end), mention


@lru_cache(maxsize=8192)
def read_paragraph(text: str) -> Sequence[Placed]:
    if text.startswith("|") or not _MAY_HAVE_NUMBER.search(text):
        return []  # a table's rows are not sentences, and look alike whatever they are about
    placed: list[Placed] = []
    earlier: list[str] = []
    for span in sentences(text):
        if span.end - span.start <= MAX_CHARS:
            sentence = plain(span.of(text))
            if _MAY_HAVE_NUMBER.search(sentence):
                placed += [(span, msgspec.Raw(_encode(m))) for m in _mentions(sentence, earlier)]
            earlier = [sentence, *earlier[: LOOK_BACK - 1]]
    return placed


def _mentions(sentence: str, earlier: list[str]) -> Iterator[AnyMention]:
    yield from read_numbered(sentence, earlier)
    if earlier and _REFERS_BACK.match(sentence):
        from factsite.engines.local.extraction.referents import resolve

        sentence = resolve(sentence, earlier)
    yield from read_dates(sentence)
    yield from read_figures(sentence)
    yield from read_origins(sentence)
    yield from read_restatements(sentence)
