"""Inserting or upgrading an analysis's verification table, and touching nothing else."""

import os
import re
import stat
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from factsite.checks.lint.analysis import SECTION_TITLE, Analysis, parse_analysis
from factsite.checks.lint.cells import CLAIM, STATUS, find_columns
from factsite.checks.lint.tables import Table
from factsite.errors import InputError
from factsite.files import decode, read_bytes, write_atomic
from factsite.model.rigor import COLUMNS, Status

_ENCODINGS = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be", "cp1252")
_LINE_END = re.compile(r"(\r\n|\r|\n)")
_STAGE = re.compile(r"(#{1,5}) +\W*stage ([23])\b", re.IGNORECASE)


def fix_file(path: Path) -> bool:
    """Whether the file changed. Its encoding, line ends and permissions stay as they were."""
    data = read_bytes(path)
    raw, encoding = _undecoded(data, path)
    fixed = fix_text(raw)
    if fixed == raw:
        return False
    if not os.access(path, os.W_OK):
        raise InputError(path, "is read-only, so it was not fixed")
    mode = stat.S_IMODE(path.stat().st_mode)
    write_atomic(path.resolve(), fixed.encode(encoding))
    path.chmod(mode)
    return True


def fix_text(raw: str) -> str:
    mark = "\ufeff" if raw.startswith("\ufeff") else ""
    pieces = _LINE_END.split(raw.removeprefix(mark))
    lines, ends = pieces[::2], [*pieces[1::2], ""]
    analysis = parse_analysis("\n".join(lines))
    for table in analysis.verification_tables:
        for number, line in _upgraded(table):
            lines[number - 1] = line
    if not analysis.verification_tables:
        index, added = _insertion(analysis, lines)
        newline = ends[0] or "\n"
        lines[index:index], ends[index:index] = added, [newline] * len(added)
        ends = [end or newline for end in ends[:-1]] + ends[-1:]
        if not parse_analysis("\n".join(lines)).verification_tables:
            return raw  # it would land in a code block that is never closed
    return mark + "".join(line + end for line, end in zip(lines, ends, strict=True))


def _undecoded(data: bytes, path: Path) -> tuple[str, str]:
    """The text with its own line ends and byte-order mark, and the encoding that restores it."""
    text = decode(data)
    for encoding in _ENCODINGS:
        with suppress(UnicodeDecodeError):
            raw = data.decode(encoding)
            if _LINE_END.sub("\n", raw.removeprefix("\ufeff")) == text:
                return raw, encoding
    raise InputError(path, "has an encoding that cannot be kept, so it was not fixed")


def _upgraded(table: Table) -> Iterator[tuple[int, str]]:
    """New lines by number. Columns of the author's own are kept, after the standard eight."""
    header, found = table.header, find_columns(table.names)
    if tuple(header.cells[: len(COLUMNS)]) == COLUMNS or CLAIM not in found:
        return
    if not table.has_delimiter or not all(map(table.fits, table.rows)):
        return  # it is not certain which column each cell is in
    places = [found.get(column) for column in COLUMNS]
    extra = [index for index in range(len(header.cells)) if index not in places]
    names = [*COLUMNS, *(header.cells[index] for index in extra)]
    yield from enumerate((table.prefix + line for line in _head(names)), header.number)
    for row in table.rows:
        cells = ["" if index is None else row.cells[index] for index in (*places, *extra)]
        if STATUS not in found:
            cells[COLUMNS.index(STATUS)] = Status.NOT_ATTEMPTED
        yield row.number, table.prefix + _line(cells)


def _insertion(analysis: Analysis, lines: list[str]) -> tuple[int, list[str]]:
    """An empty table, and the index of the line that it goes before."""
    stages = {
        stage[2]: (number, len(stage[1]))
        for number, line in enumerate(analysis.lines, 1)
        if (stage := _STAGE.match(line))
    }
    added = _head(COLUMNS)
    if analysis.sections:
        index = analysis.sections[0].start
    else:
        number, level = stages.get("2") or stages.get("3") or (len(lines), 1)
        index = (number if stages.keys() == {"3"} else analysis.next_heading(number, level)) - 1
        while index and lines[index - 1].strip() in ("", "---"):
            index -= 1
        added = [f"{'#' * (level + 1)} {SECTION_TITLE}", "", *added]
    followed = index < len(lines) and lines[index].strip()
    return index, ["", *added, *([""] if followed else [])]


def _head(names: Iterable[str]) -> list[str]:
    names = list(names)
    return [_line(names), "|" + "".join("-" * (len(name) + 2) + "|" for name in names)]


def _line(cells: Iterable[str]) -> str:
    return "| " + " | ".join(cells) + " |"
