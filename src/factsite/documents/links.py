"""The pages and footnotes that a document points to."""

import html
import re
from functools import lru_cache

from factsite.documents.hidden import blank_hidden
from factsite.documents.inline import INLINE_NOTE, NOTE_MARK, NUMBER_MARK
from factsite.documents.segments import paragraphs, sentences
from factsite.model.document import Span

MAX_RANGE = 20  # notes that one mark such as [3-7] may stand for

_URL = re.compile(r"https?://(?:[^\s<>()\[\]\"`|]|\([^\s<>()]*\))+", re.IGNORECASE)
_DEFINITION = re.compile(
    r"^ {0,3}\[(?P<label>[^\[\]\n]+)\]:?[ \t]+"
    r"(?P<note>.+(?:\n(?![\[#]|\s*$).+|\n\n(?: {4}|\t).+)*)",
    re.MULTILINE,
)
_NUMBERED_SOURCES = re.compile(
    r"^[#* \t]*(?:references|sources|notes|footnotes|bibliography|works cited)[:* \t]*$",
    re.IGNORECASE | re.MULTILINE,
)
_NUMBERED = re.compile(r"^(\d{1,3})[.)][ \t]+(.+(?:\n[ \t]+\S.*)*)", re.MULTILINE)
_LABEL = re.compile(r"\[([^\[\]\n]+)\](?![(:])")
_MARK = re.compile(rf"{NOTE_MARK}(?!:)|{INLINE_NOTE}|{NUMBER_MARK}")
_TRAILING_MARKS = re.compile(rf"(?:[*_ ]*(?:{_MARK.pattern}))*")


def links(text: str, span: Span) -> tuple[str, ...]:
    """The document's http(s) links: its sentence's first, then its paragraph's, then the rest."""
    mentions = _mentions(text)
    if not mentions:
        return ()
    paragraph, sentence = _surroundings(text, span)

    def distance(mention: tuple[Span, str]) -> tuple[bool, bool, int]:
        place = mention[0]
        gap = max(place.start - span.end, span.start - place.end, 0)
        return not place.overlap(sentence), not place.overlap(paragraph), gap

    return tuple(dict.fromkeys(url for _, url in sorted(mentions, key=distance)))


def footnotes(text: str, span: Span) -> tuple[str, ...]:
    """The text of the notes that the span's sentence points to."""
    if "[" not in text:
        return ()
    _, sentence = _surroundings(text, span)
    notes: list[str] = []
    for mark in _MARK.findall(blank_hidden(sentence.of(text))):
        notes += [mark[2:-1]] if mark[0] == "^" else _notes_for(mark[1:-1], text)
    return tuple(dict.fromkeys(" ".join(note.split()) for note in notes))


@lru_cache(maxsize=16)
def _paragraphs(text: str) -> list[Span]:
    return paragraphs(text)


def _surroundings(text: str, span: Span) -> tuple[Span, Span]:
    """The span's paragraph, and its sentence with the marks that follow the full stop."""
    paragraph = next((block for block in _paragraphs(text) if block.overlap(span)), span)
    touched = [s for s in sentences(text, paragraph) if s.overlap(span)] or [span]
    marks = _TRAILING_MARKS.match(text, touched[-1].end)
    return paragraph, Span(touched[0].start, marks.end() if marks else touched[-1].end)


@lru_cache(maxsize=16)
def _mentions(text: str) -> list[tuple[Span, str]]:
    """Each address where it is written, and wherever a label or footnote mark stands for it."""
    if "://" not in text:
        return []
    prose = blank_hidden(text)
    found = [(Span(*match.span()), _address(match[0])) for match in _URL.finditer(prose)]
    for label in _LABEL.finditer(prose):
        for note in _notes_for(label[1], text):
            found += [(Span(*label.span()), _address(url)) for url in _URL.findall(note)]
    return found


def _address(url: str) -> str:
    url = re.sub(r"&amp;|&#\d{1,7};", lambda entity: html.unescape(entity[0]), url)
    return url.replace("\\", "").rstrip(".,;:!?*'’”")


def _notes_for(label: str, text: str) -> list[str]:
    labels = [label.casefold()]
    if re.fullmatch(NUMBER_MARK, f"[{label}]"):
        ranges = re.findall(r"(\d+)(?:[–-] ?(\d+))?", label)
        cited = (range(int(low), int(high or low) + 1)[:MAX_RANGE] for low, high in ranges)
        labels = [str(number) for numbers in cited for number in numbers]
    definitions = _definitions(text)
    return [definitions[name] for name in labels if name in definitions]


@lru_cache(maxsize=16)
def _definitions(text: str) -> dict[str, str]:
    """Footnotes, link references and a numbered list of sources, by label."""
    heading = _NUMBERED_SOURCES.search(text)
    found = dict(_NUMBERED.findall(text, heading.end())) if heading else {}
    found.update((match["label"].casefold(), match["note"]) for match in _DEFINITION.finditer(text))
    return found
