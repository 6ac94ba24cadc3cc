"""Blocks of marked-up text, as every reader gives them, joined into a brief."""

import re

from msgspec import Struct

from factsite.model.audit.brief import Block, BlockKind, Brief, NoteMark
from factsite.model.document import Span

# Private-use characters carry italics and footnote marks until the blocks are joined.
_ITALIC_ON, _ITALIC_OFF = "\ue010", "\ue011"
_MARKUP = re.compile(f"({_ITALIC_ON}|{_ITALIC_OFF}|\ue012[^\ue013]*\ue013|[\ue000-\uf8ff])")
_UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
    "|(?<=[ -~])[\u200c\u200d]"  # other scripts, and emoji, need these joiners
)
_SPELT_OUT = str.maketrans(
    {
        "ﬀ": "ff",
        "ﬁ": "fi",
        "ﬂ": "fl",
        "ﬃ": "ffi",
        "ﬄ": "ffl",
        "‑": "-",
        "‐": "-",
        "［": "[",
        "］": "]",
    }
)
LABEL = re.compile(
    r"\s*(\d{1,3}(?:\.\d{1,2})*\.|\d{1,3}(?:\.\d{1,2})+|\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})\)|[•·▪*-])\s+"
)
SUPERSCRIPT = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class RawBlock(Struct):
    kind: BlockKind
    text: str
    label: str = ""


def italic(text: str) -> str:
    return f"{_ITALIC_ON}{text}{_ITALIC_OFF}" if text.strip() else text


def note_mark(label: str) -> str:
    return f"\ue012{label}\ue013"


def visible(text: str) -> str:
    return _MARKUP.sub("", text).strip()


def may_be_quoted(text: str, after: list[RawBlock]) -> bool:
    """Whether an indented block follows words that lead into a quotation."""
    if not after:
        return False
    before = visible(after[-1].text)
    runs_on = before[-1:].islower() and visible(text)[:1].islower()
    return runs_on or before.endswith(":") or after[-1].kind is BlockKind.QUOTE


def assemble(raw_blocks: list[RawBlock]) -> Brief:
    """Notes come last, whatever their place in the file."""
    lines: list[str] = []
    blocks, italics, marks = [], [], []
    start = 0
    for raw in sorted(raw_blocks, key=lambda raw: raw.kind is BlockKind.NOTE):
        kind, text, label = raw.kind, raw.text, raw.label
        if kind is BlockKind.PARAGRAPH and not label and (typed := LABEL.match(text)):
            label, text = typed[1], text[typed.end() :]
        line, slanted, pointers = _unmarked(text, start)
        if not line:
            continue
        if kind is BlockKind.PARAGRAPH and line[0] in "“\"‘'" and lines and lines[-1].endswith(":"):
            kind = BlockKind.QUOTE
        lines.append(line)
        blocks.append(Block(kind, Span(start, start + len(line)), label))
        italics += slanted
        marks += pointers
        start += len(line) + 1
    return Brief(
        text="\n".join(lines), blocks=tuple(blocks), italics=tuple(italics), marks=tuple(marks)
    )


def _unmarked(marked: str, offset: int) -> tuple[str, list[Span], list[NoteMark]]:
    line, depth = "", 0
    italics: list[Span] = []
    marks = []
    for index, part in enumerate(_MARKUP.split(_UNSEEN.sub("", marked).translate(_SPELT_OUT))):
        if index % 2:
            depth += (part == _ITALIC_ON) - (part == _ITALIC_OFF)
            if len(part) > 1:
                marks.append(NoteMark(offset + len(line.rstrip()), part[1:-1]))
            continue
        words = re.sub(r"\s+", " ", part)
        words = words.lstrip() if line[-1:] in ("", " ") else words
        if depth > 0 and (inner := words.strip(" ,;:")):
            first = offset + len(line) + words.index(inner)
            # Word splits one name into many runs, and some styles leave the "v" upright.
            if italics and re.fullmatch(
                r",? ?| v\.? ", (line + words)[italics[-1].end - offset : first - offset]
            ):
                italics[-1] = Span(italics[-1].start, first + len(inner))
            else:
                italics.append(Span(first, first + len(inner)))
        line += words
    return line.rstrip(), italics, marks
