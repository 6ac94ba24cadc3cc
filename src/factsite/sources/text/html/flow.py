"""Turns a tree of tags into paragraphs, headings and table rows."""

import re
from collections.abc import Iterator

from lxml import etree

from factsite.sources.text import marks
from factsite.sources.text.blocks import Block, heads_non_evidence, squeezed
from factsite.sources.text.html.grid import holds_data, table_sentences
from factsite.sources.text.html.tree import Element, text_of

_LEVELS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = frozenset(_LEVELS) | frozenset(
    """
    address article aside blockquote body caption center dd details div dl dt fieldset figcaption
    figure footer form header hr legend li main nav ol p pre section summary table td th tr ul
    """.split()
)
_NOTE_MARK = re.compile(r"[\[(]?(?:\d{1,3}|[*†‡])[\])]?")
_NOTE_TARGET = re.compile(r"#.*(?:fn|ftn|edn|note|cite|ref|bib)", re.I)
_RAISED_STYLE = re.compile(r"vertical-align\s*:\s*super|\bsup(?:er|erscript)?\b", re.I)
MENU_ITEM_CHARS = 150


def blocks(root: Element, *, keep_links: bool = False) -> Iterator[Block]:
    """In reading order. A block that is little but links is a menu, unless `keep_links`."""
    line = _Line(keep_links)
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        tag = str(element.tag)
        if event == "end":
            if tag in _BLOCKS:
                yield line.end(_LEVELS.get(tag, 0))
            line.open_links -= tag == "a" and "href" in element.attrib
            if element is not root:
                line.add(element.tail)
            continue
        line.open_links += tag == "a" and "href" in element.attrib
        if tag in _BLOCKS:
            yield line.end()
        if tag == "table" and holds_data(element):
            yield from map(Block, table_sentences(element, _cell_text))
            walk.skip_subtree()
        elif tag == "br":
            if line.ends_with("\n"):
                yield line.end()
            line.add(" \n")
        elif (mark := _mark(element, line)) is not None:
            line.add(mark)
            walk.skip_subtree()
        elif element.text:
            line.add(element.text)
    yield line.end()


class _Line:
    """The text of the block that is being read."""

    def __init__(self, keep_links: bool) -> None:
        self.open_links = 0
        self._keep_links = keep_links
        self._parts: list[str] = []
        self._linked = 0

    def add(self, text: str | None) -> None:
        if text:
            self._parts.append(text)
            self._linked += len(text.strip()) if self.open_links else 0

    def last(self) -> str:
        return "".join(part[-12:] for part in self._parts[-4:])

    def ends_with(self, text: str) -> bool:
        return f" {text}" in self._parts[-2:] and not self._parts[-1].strip()

    def end(self, level: int = 0) -> Block:
        if not self._parts:
            return Block("")
        text, linked = squeezed("".join(self._parts)), self._linked
        self._parts, self._linked = [], 0
        is_sentence = text.endswith(".") or len(text) > MENU_ITEM_CHARS
        if not (level or self._keep_links or is_sentence) and linked > 0.8 * len(text):
            return Block("")
        # "References" in bold on a line of its own is a heading too.
        return Block(text, level or (6 if _is_unmarked_heading(text) else 0))


def _is_unmarked_heading(text: str) -> bool:
    # A count of comments stands under many a headline, with the article still to come.
    return len(text) < 30 and "comment" not in text.lower() and heads_non_evidence(text)


def _mark(element: Element, line: _Line) -> str | None:
    """The plain form of a superscript, subscript or footnote mark; None for anything else."""
    tag, after = element.tag, element.tail or ""
    if tag == "sub":
        return marks.lowered(line.last(), text_of(element))
    if tag == "a":
        is_note = element.get("role") == "doc-noteref" or (
            "#" in (href := element.get("href", ""))
            and _NOTE_MARK.fullmatch(text_of(element))
            and (_NOTE_TARGET.search(href) or line.last()[-1:].strip())
        )
        return marks.dropped(after) if is_note else None
    styles = f"{element.get('style', '')} {element.get('class', '')}" if tag == "span" else ""
    if tag == "sup" or (styles and _RAISED_STYLE.search(styles)):
        text = text_of(element)
        if line.open_links or (element.find(".//a") is not None and len(text) < 40):
            return marks.dropped(after)
        return marks.raised(line.last(), text, after)
    return None


def _cell_text(cell: Element) -> str:
    return ", ".join(block.text for block in blocks(cell, keep_links=True) if block.text)
