"""Finds tables of figures among a page's lines, by where their words stand."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from factsite.sources.text.pdf.lines import Line
from factsite.sources.text.tables import is_figure, looks_like_header, row_sentences

MAX_LABEL_CHARS = 60
MAX_COLUMNS = 40


class _Cell(NamedTuple):
    text: str
    left: float
    right: float


def lines_and_rows(page: Sequence[Line]) -> list[Line | str]:
    """The page's lines, with each table's turned into sentences."""
    found: list[Line | str] = []
    for is_table, run in groupby(page, _has_figure_cell):
        lines = list(run)
        above = found[-1] if found and isinstance(found[-1], Line) else None
        table = _table(lines, above) if is_table else None
        if table:
            header, rows, used_above = table
            del found[len(found) - used_above :]
            found += row_sentences(header, rows, _caption(found[-1]) if found else "")
        else:
            found += lines
    return found


def _table(
    lines: list[Line], above: Line | None
) -> tuple[list[list[str]], list[list[str]], bool] | None:
    """The header, the rows, and whether the header is the line above."""
    cells = [_cells(line) for line in lines]
    columns = max(cells, key=len)
    rows = [_placed(row, columns) for row in cells]
    if len(rows) < 2 or len(columns) > MAX_COLUMNS:
        return None
    if any(sum(map(bool, row)) != len(given) for row, given in zip(rows, cells, strict=True)):
        return None
    if looks_like_header(rows[0], rows[1]):
        return rows[:1], rows[1:], False
    if above and not above.text.endswith((".", ":")) and above.y - lines[0].y < 4 * above.size:
        labels = _placed(list(_pieces(above)), columns)
        if all(labels[1:]) and max(map(len, labels)) <= MAX_LABEL_CHARS:
            return [labels], rows, True
    return [], rows, False


def _caption(above: Line | str) -> str:
    text = above.text if isinstance(above, Line) else ""
    is_title = len(text) <= MAX_LABEL_CHARS and text[:1].isupper() and not text.endswith(".")
    return text if is_title or text.startswith("Table ") else ""


def _has_figure_cell(line: Line) -> bool:
    return any(is_figure(cell.text.strip()) for cell in _cells(line)[1:])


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
