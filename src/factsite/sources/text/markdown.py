"""Markdown and plain text, kept as written so that a quote can be found in the file."""

import re
from collections.abc import Iterator

from factsite.documents.hidden import STRUCK_OUT
from factsite.documents.inline import table_cells
from factsite.sources.text import marks
from factsite.sources.text.blocks import (
    UNMARKED,
    Block,
    SourceText,
    check_length,
    heads_non_evidence,
    joined,
)
from factsite.sources.text.decoding import check_lines
from factsite.sources.text.tables import MAX_COLUMNS, row_sentences

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_STRUCK_OUT = re.compile(STRUCK_OUT)
_HEADING = re.compile(r"(#{1,6})[ \t]+\S|(={2,6}) .* \2$")
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[ \t|:-]+")
_FOOTNOTE = re.compile(r"\[\^[^\]\s]{1,40}\]:")
_SUPERSCRIPT = re.compile(
    r"<sup\b[^<>]{0,200}>(<a\b[^<>]{0,300}>)?([^<]{0,200})(?:</a>)?</sup>", re.I
)


def read_markdown(text: str, *, whole: bool = False) -> SourceText:
    text = _UNSTORABLE.sub("", text.replace("\r\n", "\n").replace("\r", "\n").replace("\f", "\n\n"))
    check_length(len(text))
    check_lines(text.count("\n"))
    text = _SUPERSCRIPT.sub(_raised, _STRUCK_OUT.sub("", _without_comments(text)))
    title = re.match(r"\s*# +(.{1,300})", text)
    return SourceText(
        text=joined(_blocks(text, whole), whole=whole),
        title=title[1].strip("# ") if title else "",
    )


def _without_comments(text: str) -> str:
    kept, position = [], 0
    while (start := text.find("<!--", position)) >= 0 and (end := text.find("-->", start)) >= 0:
        kept.append(text[position:start])
        position = end + len("-->")
    return "".join([*kept, text[position:]])


def _raised(found: re.Match[str]) -> str:
    start, end = found.span()
    before, after = found.string[max(0, start - 12) : start], found.string[end : end + 4]
    return marks.dropped(after) if found[1] else marks.raised(before, found[2], after)


def _blocks(text: str, whole: bool) -> Iterator[Block]:
    lines: list[str] = []
    fenced = False
    for found in re.finditer(r"^.*$", text + "\n\n", re.M):
        line = found[0]
        fenced ^= line.startswith(("```", "~~~"))
        level = 0 if fenced else _level(line, first=not lines)
        if len(lines) == 1 and re.fullmatch(r"={3,}\s*|-{3,}\s*", line):
            yield Block(lines.pop().strip(), 1 if "=" in line else 2)
        elif line.strip() and not level:
            lines.append(line)
        else:
            if lines and (whole or not _FOOTNOTE.match(lines[0])):
                yield from _paragraph(lines)
            lines = []
            if level:
                yield Block(line.strip(), level)


def _level(line: str, *, first: bool) -> int:
    if heading := _HEADING.match(line):
        return len(heading[1] or heading[2])
    # Plain text marks no headings, but "References" alone on a line is one.
    return UNMARKED if first and len(line) < 40 and heads_non_evidence(line) else 0


def _paragraph(lines: list[str]) -> Iterator[Block]:
    for index, line in enumerate(lines[1:-1]):
        if _TABLE_RULE.fullmatch(line) and "|" in lines[index]:
            yield Block("\n".join(lines[:index]).strip())
            header, _, *rows = (table_cells(line, MAX_COLUMNS) for line in lines[index:])
            yield from map(Block, row_sentences([header], rows))
            return
    yield Block("\n".join(lines).strip())
