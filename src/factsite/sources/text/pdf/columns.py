"""Finds tables among a page's lines, by where their words stand."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from factsite.sources.text.pdf.lines import Line
from factsite.sources.text.tables import is_figure, looks_like_header, row_sentences

MAX_LABEL_CHARS = 60
MAX_COLUMNS = 40
MAX_HEADER_LINES = 24


class _Cell(NamedTuple):
    text: str
    left: float
    right: float


class _Table(NamedTuple):
    columns: list[_Cell]
    header: list[list[str]]
    rows: list[list[str]]
    lines_above: int = 0  # how many of the lines before the rows went into the header


def lines_and_rows(page: Sequence[Line]) -> list[Line | str]:
    """The page's lines, with each table's turned into sentences."""
    found: list[Line | str] = []
    last = None
    for is_table, run in groupby(page, _may_be_row):
        lines = list(run)
        if not is_table:
            found += lines
            # One short line, such as a heading for the rows below, does not end a table.
            last = last if len(lines) == 1 and _is_group_heading(lines[0].text) else None
            continue
        last = (last and _resumed(last, lines)) or _table(lines, _possible_header(found, lines[0]))
        if last:
            del found[len(found) - last.lines_above :]
            found += row_sentences(last.header, last.rows, _caption(found[-1]) if found else "")
        else:
            found += lines
    return found


def _resumed(table: _Table, lines: list[Line]) -> _Table | None:
    """More rows of the table, if these lines are figures in its columns, with no header."""
    cells = [_cells(line) for line in lines]
    rows = [_placed(row, table.columns) for row in cells]
    fits = all(_is_aligned(row, table.columns) for row in cells)
    has_header = not any(map(is_figure, rows[0][1:])) or looks_like_header(rows[0], table.rows[-1])
    return table._replace(rows=rows, lines_above=0) if fits and not has_header else None


def _table(lines: list[Line], above: list[Line]) -> _Table | None:
    cells = [_cells(line) for line in lines]
    columns = max(cells, key=len)
    if len(cells) < 2 or len(columns) > MAX_COLUMNS:
        return None
    rows = [_placed(row, columns) for row in cells]
    if any(cell.endswith(",") for row in rows for cell in row):  # a list in a sentence
        return None
    figures = [any(map(is_figure, row[1:])) for row in rows]
    if not any(figures):
        # Wide spaces in justified prose do not recur in the same places.
        is_grid = len(rows) > 2 and all(_is_aligned(row, columns) for row in cells)
        return _Table(columns, rows[:1], rows[1:]) if is_grid else None
    heads = figures.index(True) or int(looks_like_header(rows[0], rows[1]))
    for row, given in zip(rows[heads:], cells[heads:], strict=True):
        if sum(map(bool, row)) != len(given):
            return None
    # A line under the header, in the first column only, heads the rows and not that column.
    nearest = [_placed(_cells(line), columns) for line in above[:1] if not heads]
    group = [row for row in nearest if not any(row[1:])]
    labels, used = _header(above[len(group) :], lines[:heads], columns)
    if labels:
        return _Table(columns, [labels], group + rows[heads:], used + len(group))
    return None if heads > 1 else _Table(columns, rows[:heads], rows[heads:])


def _possible_header(found: Sequence[Line | str], first_row: Line) -> list[Line]:
    """The short lines drawn just before a table and just above it, nearest first."""
    above = []
    for line in found[: -MAX_HEADER_LINES - 1 : -1]:
        if isinstance(line, str) or not -line.size < line.y - first_row.y < 6 * line.size:
            break
        if line.text.endswith((".", ":")) or line.text.startswith("Table "):
            break
        above.append(line)
    return above


def _header(above: list[Line], own: list[Line], columns: list[_Cell]) -> tuple[list[str], int]:
    """Each column's label, and how many lines above it takes. Labels wrap and stack."""
    labels: list[str] = []
    used = 0
    for count in range(len(above) + 1):
        taken = sorted([*own, *above[:count]], key=lambda line: -line.y)
        placed = [_placed(list(_pieces(line)), columns) for line in taken]
        stacked = [" ".join(filter(None, parts)) for parts in zip(*placed, strict=True)]
        if not stacked or not all(stacked[1:]):
            continue
        # Once every column has a label, a line that begins at the margin above them is prose.
        is_prose = labels and taken[0] is above[count - 1] and placed[0][0]
        if is_prose or max(map(len, stacked)) > MAX_LABEL_CHARS:
            break
        labels, used = stacked, count
    return labels, used


def _is_aligned(row: Sequence[_Cell], columns: Sequence[_Cell]) -> bool:
    return len(row) == len(columns) and all(
        cell.left <= column.right and column.left <= cell.right
        for cell, column in zip(row, columns, strict=True)
    )


def _caption(above: Line | str) -> str:
    text = above.text if isinstance(above, Line) else ""
    return text if _is_title(text) or text.startswith("Table ") else ""


def _is_group_heading(text: str) -> bool:
    return _is_title(text) and not text.startswith("Table ")


def _is_title(text: str) -> bool:
    return len(text) <= MAX_LABEL_CHARS and text[:1].isupper() and not text.endswith(".")


def _may_be_row(line: Line) -> bool:
    texts = [cell.text.strip() for cell in _cells(line)]
    is_words = len(texts) > 2 and max(map(len, texts)) <= MAX_LABEL_CHARS
    return is_words or any(map(is_figure, texts[1:]))


def _pieces(line: Line) -> Iterator[_Cell]:
    start, right = None, 0.0
    for fragment in line.fragments:
        # pypdf reports no widths, and no advance between two moves. A letter is about half an em.
        left = right if fragment.x == start else fragment.x
        start, right = fragment.x, left + 0.5 * fragment.size * len(fragment.text.strip())
        if fragment.text.strip():
            yield _Cell(fragment.text, left, right)
        right += 2 * fragment.size if "\t" in fragment.text else 0


def _cells(line: Line) -> list[_Cell]:
    cells: list[_Cell] = []
    for piece in _pieces(line):
        if cells and not _stands_apart(cells[-1], piece, line.size):
            last = cells.pop()
            piece = _Cell(last.text + piece.text, last.left, max(last.right, piece.right))
        cells.append(piece)
    return [cell._replace(text=f" {cell.text}") for cell in cells]


def _stands_apart(last: _Cell, piece: _Cell, size: float) -> bool:
    gap = piece.left - last.right
    spaced = last.text[-1] == " " or piece.text[0] == " "
    tight_figure = spaced and piece.left > last.left and is_figure(piece.text.strip())
    return tight_figure or last.text[-1] == "\t" or gap > size + 0.15 * (last.right - last.left)


def _placed(cells: Sequence[_Cell], columns: Sequence[_Cell]) -> list[str]:
    """Each cell's text under the column nearest to it. A full row needs no measuring."""
    if len(cells) == len(columns):
        return [" ".join(cell.text.split()) for cell in cells]
    row = [""] * len(columns)
    for cell in cells:
        distances = [max(c.left, cell.left) - min(c.right, cell.right) for c in columns]
        row[distances.index(min(distances))] += cell.text
    return [" ".join(text.split()) for text in row]
