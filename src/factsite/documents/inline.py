"""Markdown within a line: links, footnote marks, emphasis and tags."""

import html
import re

from factsite.documents.hidden import hidden_spans

DESTINATION = r"\((?:[^()\n]|\([^()\n]*\))*\)"
NOTE_MARK = r"\[\^[^\[\]\s]+\]"
INLINE_NOTE = r"\^\[(?:[^\[\]\n]|\[[^\[\]\n]*\])+\]"
NUMBER_MARK = r"(?<!\bat )\[\d{1,3}(?:[,–-] ?\d{1,3})*\](?![(:])"
TAG = (
    r"</?(?:a|abbr|aside|b|blockquote|br|center|cite|code|dd|del|details|div|dl|dt|em|figcaption"
    r"|figure|font|h[1-6]|hr|i|iframe|img|ins|kbd|li|mark|ol|p|q|s|section|small|span|strong|sub"
    r"|summary|sup|table|tbody|td|th|thead|tr|u|ul)(?:\s[^<>]*)?/?>"
)
LINE_MARKS = (
    r"[ \t>]*(?:#{1,6}[ \t]+|(?:[-*+•]|\d{1,3}[.)])[ \t]+(?:\[[ xX]\] )?"
    r"|\d\d?\.(?=[A-Z][a-z])|\[\^[^\]\s]+\]:)?"
)

_ESCAPED = 0xF0000  # an escaped character waits in this private plane while marks are removed
_LITERAL = re.compile(r"\\([!-/:-@\[-`{-~])|(`+)([^`\n]+)\2|<(https?://[^\s<>]+)>")
_WAITING = re.compile("[\U000f0000-\U000f007f]")
_RULES = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in (
        (rf"^{LINE_MARKS}", ""),
        (r"\[\[(?:[^\[\]|\n]*\|)?([^\[\]\n]*)\]\]", r"\1"),
        (rf"{NOTE_MARK}|{INLINE_NOTE}", ""),
        (rf"\[([^\[\]]*)\]{DESTINATION}", r"\1"),
        (r"\[(?!\d+\])([^\[\]]+)\]\[[^\[\]\n]*\]", r"\1"),
        (rf" ?{NUMBER_MARK}", ""),
        (r"<br ?/?>|\\$", " "),
        (TAG, ""),
        (r"(?<![\w*])\*+(?=[^\s*])|(?<=[^\s*])\*+(?![\w*])|\*\*+|~~", ""),
        (r"(?<!\w)(?:_+|==)(?=[^\s_])|(?<=[^\s_])(?:_+|==)(?!\w)", ""),
    )
]
_MARKUP = re.compile(r"[\\`*_\[<&~=%{^$]|^[ \t]*[>#+•\d-]", re.MULTILINE)


def plain(markdown: str) -> str:
    """The words that a reader sees, on one line."""
    if _MARKUP.search(markdown):
        markdown = _LITERAL.sub(_protect, _without_hidden(markdown))
        for pattern, replacement in _RULES:
            markdown = pattern.sub(replacement, markdown)
        markdown = re.sub(r"&#?\w{1,31};", lambda entity: html.unescape(entity[0]), markdown)
        markdown = _WAITING.sub(lambda match: chr(ord(match[0]) - _ESCAPED), markdown)
    return " ".join(markdown.split())


def table_cells(row: str, limit: int = 0) -> list[str]:
    """Past `limit` cells, if one is given, the rest of the row is one more."""
    cells = re.split(r"(?<!\\)\|", row.strip().removeprefix("|").removesuffix("|"), maxsplit=limit)
    return [cell.strip().replace("\\|", "|") for cell in cells]


def _without_hidden(text: str) -> str:
    parts, position = [], 0
    for span in hidden_spans(text):
        before = text[position : span.start]
        parts.append(before if text[span.end : span.end + 1].isalnum() else before.rstrip(" "))
        position = span.end
    return "".join(parts) + text[position:]


def _protect(match: re.Match[str]) -> str:
    literal = match[1] or match[3] or match[4]
    return "".join(chr(_ESCAPED + ord(c)) if c.isascii() else c for c in literal)
