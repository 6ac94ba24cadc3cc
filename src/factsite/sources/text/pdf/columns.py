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


def lines_and_rows(page: Sequence[Line]) -> list[Line | str]:
    """The page's lines, with each table's turned into sentences."""
    found: list[Line | str] = []
    for is_table, run in groupby(page, _may_be_row):
        lines = list(run)
        table = _table(lines, _possible_header(found, lines[0])) if is_table else None
        if table:
            header, rows, lines_above = table
            del found[len(found) - lines_above :]
            found += row_sentences(header, rows, _caption(found[-1]) if found else "")
        else:
            found += lines
    return found


def _table(
    lines: list[Line], above: list[Line]
) -> tuple[list[list[str]], list[list[str]], int] | None:
    """The header, the rows, and how many of the lines above are part of the header."""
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
        return (rows[:1], rows[1:], 0) if is_grid else None
    heads = figures.index(True) or int(looks_like_header(rows[0], rows[1]))
    for row, given in zip(rows[heads:], cells[heads:], strict=True):
        if sum(map(bool, row)) != len(given):
            return None
    labels, used = _header(above, lines[:heads], columns)
    if labels:
        return [labels], rows[heads:], used
    return None if heads > 1 else (rows[:heads], rows[heads:], 0)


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
    is_title = len(text) <= MAX_LABEL_CHARS and text[:1].isupper() and not text.endswith(".")
    return text if is_title or text.startswith("Table ") else ""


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
