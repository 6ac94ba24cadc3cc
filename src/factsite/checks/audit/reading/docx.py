"""Word documents, as they read with every tracked change accepted."""

import io
import posixpath
import zipfile
import zlib
from collections.abc import Iterator

from lxml import etree

from factsite.checks.audit.reading.assembly import (
    SUPERSCRIPT,
    RawBlock,
    italic,
    may_be_quoted,
    note_mark,
    visible,
)
from factsite.checks.audit.reading.typed_notes import with_typed_notes
from factsite.errors import Unreadable
from factsite.model.audit.brief import BlockKind
from factsite.sources.safe_xml import MAX_XML_BYTES, local_name, parse_xml

MAX_MEMBERS = 10_000
Element = etree._Element
# Removed text, and the second copy of a text box that Word keeps for older versions.
_SKIPPED = frozenset({"del", "moveFrom", "Fallback", "pPr", "rPr"})
_CHARACTERS = {"tab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
_QUOTE_INDENT = 500  # twentieths of a point


def read_docx(data: bytes) -> list[RawBlock]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if len(archive.infolist()) > MAX_MEMBERS:
                raise Unreadable(f"it holds more than the limit of {MAX_MEMBERS:,} files")
            main = _related(archive, "").get("officeDocument", "word/document.xml")
            names = {kind: f"word/{kind}.xml" for kind in ("styles", "footnotes", "endnotes")}
            related = _related(archive, main)
            parts = {kind: _part(archive, related.get(kind, name)) for kind, name in names.items()}
            document = _part(archive, main)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError) as error:
        raise Unreadable(f"it is a damaged Word file ({error})") from error
    if document is None or local_name(document) != "document":
        raise Unreadable("it is an archive but not a Word document; save it as .docx")
    reader = _Reader(parts["styles"])
    blocks = reader.blocks(document)
    for kind in ("footnote", "endnote"):
        part = parts[f"{kind}s"]
        for note in () if part is None else part:
            if label := reader.labels.get((kind, _value(note, "id"))):
                text = " ".join(block.text for block in reader.blocks(note))
                blocks.append(RawBlock(BlockKind.NOTE, text, label))
    return with_typed_notes(blocks)


def _part(archive: zipfile.ZipFile, name: str) -> Element | None:
    for member in archive.infolist():
        if member.filename.replace("\\", "/").lower() == name.lower():
            with archive.open(member) as stream:
                # The size that an archive declares may be false.
                return parse_xml(stream.read(MAX_XML_BYTES + 1))
    return None


def _related(archive: zipfile.ZipFile, name: str) -> dict[str, str]:
    """The parts that a part points to, by the last word of their relationship's type."""
    folder, file = posixpath.split(name)
    relationships = _part(archive, posixpath.join(folder, "_rels", f"{file}.rels"))
    return {
        posixpath.basename(item.get("Type", "")): posixpath.normpath(
            posixpath.join(folder, item.get("Target", ""))
        ).lstrip("/")
        for item in (() if relationships is None else relationships)
    }


def _value(element: Element | None, name: str = "val") -> str:
    """An attribute, in the namespace of either Word's strict or its usual format."""
    attributes = [] if element is None else element.items()
    return next((str(v) for k, v in attributes if str(k).rpartition("}")[2] == name), "")


def _is_on(setting: Element | None) -> bool:
    return setting is not None and _value(setting) not in ("0", "false", "off")


class _Reader:
    def __init__(self, styles: Element | None) -> None:
        self.labels: dict[tuple[str, str], str] = {}  # each note's number, by its kind and id
        self._styles = {_value(s, "styleId"): s for s in (() if styles is None else styles)}

    def blocks(self, root: Element) -> list[RawBlock]:
        blocks: list[RawBlock] = []
        carried, margin = "", 0
        for paragraph in _descendants(root, "p"):
            text = carried + "".join(self._run(run) for run in _descendants(paragraph, "r"))
            # A deleted paragraph mark joins this paragraph to the next.
            joined = paragraph.find("{*}pPr/{*}rPr/{*}del") is not None
            carried = text if joined else ""
            if joined or not visible(text):
                continue
            kind, indent = self._kind(paragraph), self._indent(paragraph)
            numbered = self._setting(paragraph, "p", "numPr") is not None
            if (
                may_be_quoted(text, after=blocks)
                and indent >= margin + _QUOTE_INDENT
                and not numbered
                and text.lstrip()[0] != "("
            ):
                kind = BlockKind.QUOTE
            elif kind is not BlockKind.QUOTE:
                margin = indent
            blocks.append(
                RawBlock(kind, text, "•" if numbered and kind is BlockKind.PARAGRAPH else "")
            )
        return [*blocks, RawBlock(BlockKind.PARAGRAPH, carried)]

    def _kind(self, paragraph: Element) -> BlockKind:
        style = _value(paragraph.find("{*}pPr/{*}pStyle"))
        known = self._styles.get(style)
        name = f"{style} {'' if known is None else _value(known.find('{*}name'))}".lower()
        if "quot" in name or "block" in name:
            return BlockKind.QUOTE
        return BlockKind.HEADING if "heading" in name or "title" in name else BlockKind.PARAGRAPH

    def _indent(self, paragraph: Element) -> int:
        indent = self._setting(paragraph, "p", "ind")
        left = _value(indent, "left") or _value(indent, "start")
        return int(left) if left.isdecimal() and len(left) < 9 else 0

    def _setting(self, element: Element, level: str, name: str) -> Element | None:
        """A paragraph's or run's own setting, else its style's, else that of the style's base."""
        path = f"{{*}}{level}Pr/{{*}}"
        holder: Element | None = element
        style = _value(element.find(f"{path}{level}Style"))
        for _ in range(20):
            if holder is None or (setting := holder.find(path + name)) is not None:
                return None if holder is None else setting
            holder = self._styles.get(style) if style else None
            style = "" if holder is None else _value(holder.find("{*}basedOn"))
        return None

    def _run(self, run: Element) -> str:
        if _is_on(self._setting(run, "r", "vanish")):
            return ""
        text = ""
        for child in run:
            name = local_name(child)
            if name in ("footnoteReference", "endnoteReference"):
                key = name.removesuffix("Reference"), _value(child, "id")
                return text + note_mark(self.labels.setdefault(key, str(len(self.labels) + 1)))
            text += (child.text or "") if name == "t" else _CHARACTERS.get(name, "")
        if _value(self._setting(run, "r", "vertAlign")) == "superscript":
            text = text.translate(SUPERSCRIPT)
        return italic(text) if _is_on(self._setting(run, "r", "i")) else text


def _descendants(element: Element, wanted: str) -> Iterator[Element]:
    """Paragraphs, or one paragraph's own runs, wherever Word has wrapped them."""
    for child in element:
        name = local_name(child)
        if name in _SKIPPED or (name == "tr" and child.find("{*}trPr/{*}del") is not None):
            continue
        if name == wanted:
            yield child
        if name != wanted or wanted == "p":
            yield from _descendants(child, wanted)
