"""Find Case Law's XML (Akoma Ntoso) as text in which only numbered paragraphs start a line."""

import re
from collections.abc import Iterator

from lxml import etree
from msgspec import Struct

from factsite.errors import Unreadable
from factsite.sources.safe_xml import local_name, parse_xml

_NAMESPACE = "{http://docs.oasis-open.org/legaldocml/ns/akn/3.0}"
_INLINE = frozenset({"p", "heading", "num", "block", "td", "th"})
_INDENT = "  "


class JudgmentText(Struct, frozen=True):
    title: str
    date: str
    text: str
    has_body: bool  # false for a document that is published only as a PDF


def read_judgment(data: bytes) -> JudgmentText:
    root = parse_xml(data)
    if root.tag != f"{_NAMESPACE}akomaNtoso" or len(root) == 0:
        raise Unreadable("it is not a judgment in Find Case Law's XML")
    title = _attribute(root, "FRBRname", "value")
    citation = root.findtext(".//{*}proprietary/{*}cite") or ""
    blocks = [" ".join(f"{title} {citation}".split())]
    has_body = False
    for part in root[0]:
        if local_name(part) != "meta":
            found = _blocks(part)
            has_body |= local_name(part) == "judgmentBody" and bool(found)
            blocks += found
    date = _attribute(root, "FRBRdate", "date")
    return JudgmentText(title, date, "\n\n".join(blocks).strip() + "\n", has_body)


def _attribute(root: etree._Element, element: str, name: str) -> str:
    found = root.find(f".//{_NAMESPACE}{element}")
    return "" if found is None else found.get(name, "")


def _blocks(part: etree._Element) -> list[str]:
    blocks, lead = [], _INDENT
    for name, text in _lines(part):
        if name == "paragraph":
            lead = f"[{text}] "
        elif name == "num":
            lead += f"{text} "
        else:
            blocks.append(lead + text)
            lead = _INDENT
    return blocks


def _lines(element: etree._Element) -> Iterator[tuple[str, str]]:
    """Each line under an element, with the kind of element that it came from."""
    name = local_name(element)
    if name in _INLINE and element.find(f".//{_NAMESPACE}embeddedStructure") is None:
        notes: list[etree._Element] = []
        for line in _inline(element, notes).split("\0"):
            if tidy := re.sub(r"(?<=[(‘“]) | (?=[,;:)”]|\.(?: |$))", "", " ".join(line.split())):
                yield name, tidy
        for note in notes:
            yield from _lines(note)
        return
    # Headings and quoted paragraphs have numbers too, but no such id.
    numbered = name == "paragraph" and re.fullmatch(r"para_(\d+)", element.get("eId", ""))
    if numbered:
        yield name, numbered[1]
    if loose := " ".join((element.text or "").split()):
        yield "p", loose
    for child in element:
        if not (numbered and local_name(child) == "num"):
            yield from _lines(child)
        if loose := " ".join((child.tail or "").split()):
            yield "p", loose


def _inline(element: etree._Element, notes: list[etree._Element]) -> str:
    """An element's text, with NUL for a line break. Footnotes are set aside to follow it."""
    parts = [element.text or ""]
    for child in element:
        name = local_name(child)
        if name == "authorialNote":
            notes.append(child)
        else:
            parts += {"br": "\0", "p": "\0", "marker": " "}.get(name, ""), _inline(child, notes)
        parts.append(child.tail or "")
    return "".join(parts)
