"""Turns a tree of tags into paragraphs, headings and table rows."""

import re
from collections.abc import Iterator

from lxml import etree

from factsite.sources.text import marks
from factsite.sources.text.blocks import UNMARKED, Block, heads_non_evidence, squeezed
from factsite.sources.text.html.grid import holds_data, table_sentences
from factsite.sources.text.html.tree import Element, number_in, short_text, text_of

_LEVELS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = frozenset(_LEVELS) | frozenset(
    """
    address article aside blockquote body caption center dd details div dl dt fieldset figcaption
    figure footer form header hr legend li main nav ol p pre section summary table td th tr ul
    """.split()
)
_MATHS = ("mn", "mi", "mrow")
_MATHS_JOINTS = {"msup": "^", "msub": "_", "msubsup": "_", "mfrac": "/"}
_NOTE_MARK = re.compile(r"[\[(]?(?:\d{1,3}|[*†‡])[\])]?")
_NOTE_TARGET = re.compile(r"#.*(?:fn|ftn|edn|note|cite|ref|bib)", re.I)
_RAISED_STYLE = re.compile(
    r"vertical-align\s*:\s*(?:super|text-top)|(?<![-\w])top\s*:\s*-|\bsup(?:er|erscript)?\b", re.I
)
_NOTE_CLASS = re.compile(r"(?:foot|end|side).?note|note.?(?:ref|num)|\b(?:fn|fnref|cite)\b", re.I)
MENU_ITEM_CHARS = 150
MARK_CHARS = 200
TERM_CHARS = 60


def blocks(root: Element, *, keep_links: bool = False) -> Iterator[Block]:
    """In reading order. A block that is little but links is a menu, unless `keep_links`."""
    line = _Line(keep_links)
    counts: dict[Element, int] = {}
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        tag = str(element.tag)
        if event == "end":
            if tag in _BLOCKS:
                block = line.end(_LEVELS.get(tag, 0))
                if _is_term(element, block.text):
                    line.label = f"{block.text.rstrip(':')}: "
                else:
                    yield block
            line.open_links -= tag == "a" and "href" in element.attrib
            if element is not root:
                line.add(element.tail, apart=_stands_apart(element))
            continue
        line.open_links += tag == "a" and "href" in element.attrib
        if tag in _BLOCKS:
            yield line.end()
        if tag in _MATHS and element.getprevious() is not None:
            line.add(_MATHS_JOINTS.get(next(element.iterancestors()).tag))
        if tag == "li":
            line.label = _number(element, counts)
        if tag == "table" and holds_data(element):
            yield from map(Block, table_sentences(element, _cell_text))
            walk.skip_subtree()
        elif tag == "br":
            if line.is_broken:
                yield line.end()
            line.add(" ")
            line.is_broken = True
        elif (mark := _mark(element, line)) is not None:
            line.add(mark)
            walk.skip_subtree()
        elif element.text:
            line.add(element.text, apart=_stands_apart(element))
    yield line.end()


class _Line:
    """The text of the block that is being read."""

    def __init__(self, keep_links: bool) -> None:
        self.open_links = 0
        self.is_broken = False  # just after a <br>, so that another starts a new paragraph
        self.label = ""  # the number of the list item that has begun, or the term being defined
        self._keep_links = keep_links
        self._parts: list[str] = []
        self._linked = 0

    def add(self, text: str | None, *, apart: bool = False) -> None:
        if text:
            if apart and text[0].isdigit() and self.last()[-1:].isdigit():
                self._parts.append(" ")
            self._parts.append(text)
            self.is_broken &= text.isspace()
            self._linked += len(text.strip()) if self.open_links else 0

    def last(self) -> str:
        return "".join(part[-12:] for part in self._parts[-4:])

    def end(self, level: int = 0) -> Block:
        text, linked = squeezed("".join(self._parts)), self._linked
        self._parts, self._linked = [], 0
        if not text:
            return Block("")
        label, self.label = self.label, ""
        is_sentence = text.endswith(".") or len(text) > MENU_ITEM_CHARS
        if not (level or self._keep_links or is_sentence) and linked > 0.8 * len(text):
            return Block("")
        # "References" in bold on a line of its own is a heading too.
        is_unmarked = len(text) < 30 and heads_non_evidence(text)
        return Block(label + text, level or (UNMARKED if is_unmarked else 0))


def _stands_apart(element: Element) -> bool:
    """A style sheet may set it apart from the figure beside it, so the two are kept as two."""
    if element.tag in ("a", "small", "label", "time"):
        return True
    return "class" in element.attrib or "display" in element.get("style", "")


def _is_term(element: Element, text: str) -> bool:
    if element.tag != "dt" or not 0 < len(text) <= TERM_CHARS:
        return False
    following = element.getnext()
    return following is not None and following.tag == "dd" and bool((following.text or "").strip())


def _number(item: Element, counts: dict[Element, int]) -> str:
    """The number shown before a list item. Judgments are cited by them."""
    items = item.getparent()
    if items is None or items.tag != "ol" or items.get("type", "1") != "1":
        return ""
    following = counts[items] + 1 if items in counts else number_in(items, "start", 1)
    counts[items] = number_in(item, "value", following)
    return f"{counts[items]}. "


def _mark(element: Element, line: _Line) -> str | None:
    """The plain form of a superscript, subscript or footnote mark; None for anything else."""
    tag, after = element.tag, element.tail or ""
    if tag == "sub":
        return marks.lowered(line.last(), text_of(element))
    if tag not in ("a", "span", "font", "small", "sup"):
        return None
    if _is_note_mark(element, line):
        return marks.dropped(after)
    styles = f"{element.get('style', '')} {element.get('class', '')}"
    is_raised = tag == "sup" or _RAISED_STYLE.search(styles)
    if is_raised and (text := short_text(element, MARK_CHARS)) is not None:
        if line.open_links or (element.find(".//a") is not None and len(text) < 40):
            return marks.dropped(after)
        return marks.raised(line.last(), text, after)
    return None


def _is_note_mark(element: Element, line: _Line) -> bool:
    if element.get("role") == "doc-noteref":
        return True
    href = element.get("href")
    is_named = _NOTE_CLASS.search(element.get("class", "")) or _NOTE_TARGET.search(href or "")
    before = line.last()[-1:] if href is not None else ""
    is_attached = before.isdigit() or (before.strip() and "#" in (href or ""))
    return bool((is_named or is_attached) and _NOTE_MARK.fullmatch(short_text(element, 5) or ""))


def _cell_text(cell: Element) -> str:
    return ", ".join(block.text for block in blocks(cell, keep_links=True) if block.text)
