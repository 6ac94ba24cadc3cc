"""A text's sentences, as the readers of dates, figures and numbers take them."""

import re

from factsite.checks.conflicts.mentions import Sentence
from factsite.documents.segments import paragraphs, plain, sentences

MAX_CHARS = 1500  # a longer sentence is passed over
LOOK_BACK = 3

_REFERS_BACK = re.compile(r"(?:(?:In|By) \d{4}, )?(?:[Ii]ts?|[Tt]he [a-z]+(?:['’]s)?) .*\d")


def read_sentences(text: str) -> list[Sentence]:
    read = []
    for paragraph in paragraphs(text):
        earlier: list[str] = []
        for span in sentences(text, paragraph):
            if span.end - span.start <= MAX_CHARS:
                words = plain(span.of(text))
                read.append(Sentence(span, _with_subject(words, earlier), paragraph))
                earlier = [words, *earlier[: LOOK_BACK - 1]]
    return read


def _with_subject(words: str, earlier: list[str]) -> str:
    if not earlier or not _REFERS_BACK.match(words):
        return words
    from factsite.engines.local.extraction.referents import resolve

    return resolve(words, earlier)
