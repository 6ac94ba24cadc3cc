"""Markdown tables as people write them, with every cell's text kept as it was."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from factsite.documents.segments import plain

_DELIMITER = re.compile(r":?[-–—]+:?")
_PIPE = re.compile(r"\\.|(\|)")
_PIPE_OUTSIDE_CODE = re.compile(r"\\.|`[^`]*`|\[\[[^\[\]]*\]\]|(\|)")


class Line(Struct, frozen=True):
    number: int  # from 1
    cells: list[str]


class Table(Struct, frozen=True):
    header: Line
    rows: list[Line]
    has_delimiter: bool  # without that row Markdown shows no table
    prefix: str  # the indent or quotation marks before each line

    @property
    def names(self) -> list[str]:
        """The column names, in lower case and without markup or punctuation."""
        return [" ".join(re.findall(r"\w+", plain(cell).casefold())) for cell in self.header.cells]

    def fits(self, row: Line) -> bool:
        return len(row.cells) == len(self.header.cells)


def find_tables(lines: Sequence[str], visible: Sequence[str]) -> Iterator[Table]:
    """The tables in `lines`. In `visible`, the same lines have code and comments blanked."""
    table = None
    for index, line in enumerate(lines):
        if "|" not in visible[index]:
            is_comment = line.strip() and not visible[index].strip()
            if table and not is_comment:
                yield table
                table = None
        elif table:
            if index != table.header.number or not table.has_delimiter:
                table.rows.append(Line(index + 1, _row_cells(line, len(table.header.cells))))
        else:
            delimited = index + 1 < len(lines) and _is_delimiter(lines[index + 1])
            prefix = _prefix(line)
            if delimited or line.startswith("|", len(prefix)):
                table = Table(Line(index + 1, _cells(line, _PIPE)), [], delimited, prefix)
    if table:
        yield table


def _prefix(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t>"))]


def _is_delimiter(line: str) -> bool:
    return "|" in line and all(_DELIMITER.fullmatch(cell) for cell in _cells(line, _PIPE))


def _row_cells(line: str, width: int) -> list[str]:
    """A bar in code or in a wiki link divides cells only if the row needs it to."""
    cells = _cells(line, _PIPE)
    if len(cells) > width:
        cells = _cells(line, _PIPE_OUTSIDE_CODE)
    return cells if any(cells[width:]) else cells[:width]


def _cells(line: str, pipe: re.Pattern[str]) -> list[str]:
    line = line.lstrip(" \t>").rstrip()
    bars = [match.start() for match in pipe.finditer(line) if match[1]]
    edges = zip([-1, *bars], [*bars, len(line)], strict=True)
    cells = [line[start + 1 : end].strip() for start, end in edges]
    return cells[bars[:1] == [0] : len(cells) - (bars[-1:] == [len(line) - 1])]
