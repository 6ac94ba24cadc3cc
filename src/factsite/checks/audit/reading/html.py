"""HTML, keeping what a citation check needs and evidence does not: italics and footnotes."""

import re

from lxml import etree

from factsite.checks.audit.reading.assembly import SUPERSCRIPT, RawBlock, italic, note_mark
from factsite.checks.audit.reading.typed_notes import with_typed_notes
from factsite.model.audit.brief import BlockKind
from factsite.model.audit.names import word_set
from factsite.sources.text.html import parse_html

Element = etree._Element
_BLOCKS = word_set(
    """p div li blockquote h1 h2 h3 h4 h5 h6 tr dd dt pre aside section article ol ul table body hr
    header footer main figure figcaption"""
)
_UNSEEN = word_set("""head script style template noscript del s strike nav svg""")
_HIDDEN = re.compile(r"display:\s*none|mso-element:\s*comment|msocomanchor|msodel", re.IGNORECASE)
_NOTE_ID = re.compile(r"fn|ftn|foot|note|edn", re.IGNORECASE)
_MARKER = re.compile(r"\[?(\d{1,4}|[ivx]{1,6}|[*†‡]+)\]?")


def read_html(html: str) -> list[RawBlock]:
    root = parse_html(html)
    return with_typed_notes(_Reader(root).blocks)


class _Reader:
    def __init__(self, root: Element) -> None:
        self.blocks: list[RawBlock] = []
        self._pointers: dict[Element, str] = {}
        self._notes: dict[Element, str] = {}
        self._backlinks: set[Element] = set()
        self._numbers: dict[Element, int] = {}
        self._find_notes(root)
        self._open = RawBlock(BlockKind.PARAGRAPH, "")
        # A stack of our own, as pages may nest deeper than Python can recurse.
        states = [(BlockKind.PARAGRAPH, False)]
        walk = etree.iterwalk(root, events=("start", "end"))
        for event, element in walk:
            if event == "start":
                states.append(self._state(element, *states[-1]))
                if not self._enter(element, *states[-1]):
                    walk.skip_subtree()
            else:
                states.pop()
                if element.tag in _BLOCKS and states[-1][0] is not BlockKind.NOTE:
                    self._start_block(states[-1][0])
                self._write(element.tail, states[-1][1])
        self._start_block(BlockKind.PARAGRAPH)

    def _find_notes(self, root: Element) -> None:
        """A short link forward points to a note; the link that leads back is not text."""
        order = {element: index for index, element in enumerate(root.iter())}
        targets = {e.get(key): e for e in order for key in ("name", "id") if e.get(key)}
        for link in root.iter("a"):
            name = link.get("href", "").partition("#")[2]
            target, words = targets.get(name), _text(link)
            raised = link.xpath("ancestor::sup | .//sup")
            if target is None or not (_NOTE_ID.search(name) or raised):
                continue
            if order[target] < order[link]:
                self._backlinks.add(link)
            elif marker := _MARKER.fullmatch(words):
                note = next(
                    e for e in (target, *target.iterancestors()) if e.tag in _BLOCKS or e is root
                )
                parent = note.getparent()
                if parent is not None and re.search(r"(?:ftn|edn|note)\d+$", parent.get("id", "")):
                    note = parent
                if note not in link.iterancestors():
                    label = marker[1] if marker[1] not in self._notes.values() else name
                    self._pointers[link] = self._notes.setdefault(note, label)

    def _state(self, element: Element, kind: BlockKind, slanted: bool) -> tuple[BlockKind, bool]:
        tag, style = str(element.tag), f"{element.get('class', '')} {element.get('style', '')}"
        if element in self._notes or kind is BlockKind.NOTE:
            kind = BlockKind.NOTE
        elif re.fullmatch(r"h[1-6]", tag):
            kind = BlockKind.HEADING
        elif tag == "blockquote" or (tag in _BLOCKS and re.search(r"(?i)quot(?:e|ation)", style)):
            kind = BlockKind.QUOTE
        return kind, slanted or tag in ("i", "em", "cite") or "italic" in style

    def _enter(self, element: Element, kind: BlockKind, slanted: bool) -> bool:
        """Write what an element opens with. False if its content is not to be read."""
        tag = element.tag
        hidden = _HIDDEN.search(f"{element.get('style')} {element.get('class')}")
        if (
            tag in _UNSEEN
            or hidden
            or element.get("hidden") is not None
            or element in self._backlinks
        ):
            return False
        if element in self._pointers:
            self._open.text += note_mark(self._pointers[element])
            return False
        if tag == "sup" and element.find(".//a") is None:
            self._open.text += _text(element).strip("[]").translate(SUPERSCRIPT)
            return False
        if element in self._notes:
            self._start_block(kind, self._notes[element])
        elif tag in _BLOCKS and kind is not BlockKind.NOTE:
            self._start_block(kind, self._number(element))
        elif tag in _BLOCKS or tag in ("br", "td", "th"):
            self._open.text += " "
        self._write(f"“{element.text or ''}" if tag == "q" else element.text, slanted)
        if tag == "q":
            element.tail = f"”{element.tail or ''}"
        return True

    def _number(self, item: Element) -> str:
        parent = item.getparent()
        if item.tag != "li" or parent is None:
            return ""
        if parent.tag != "ol":
            return "•"
        given = item.get("value") or ("" if parent in self._numbers else parent.get("start", ""))
        following = self._numbers.get(parent, 0) + 1
        self._numbers[parent] = int(given) if re.fullmatch(r"[0-9]{1,6}", given) else following
        return f"{self._numbers[parent]}."

    def _start_block(self, kind: BlockKind, label: str = "") -> None:
        if self._open.text.strip():
            self.blocks.append(self._open)
        elif self._open.kind is not BlockKind.NOTE:
            label = label or self._open.label  # the text of an item is often in a <p> within it
        self._open = RawBlock(kind, "", label)

    def _write(self, text: str | None, slanted: bool) -> None:
        self._open.text += italic(text or "") if slanted else text or ""


def _text(element: Element) -> str:
    return "".join(map(str, element.itertext())).strip()
