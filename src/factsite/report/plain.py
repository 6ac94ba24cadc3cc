"""Keeps text from documents, sources and models inert in a terminal and in Markdown."""

import re

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|~&#]")


def printable(text: str) -> str:
    """One line, with nothing that a terminal would obey."""
    return " ".join(_CONTROL.sub(" ", text).split())


def markdown_text(text: str) -> str:
    """One line that Markdown shows as written, also inside a table cell."""
    return _MARKDOWN.sub(r"\\\g<0>", printable(text))


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
