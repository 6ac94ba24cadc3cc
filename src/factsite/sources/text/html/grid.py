"""An HTML table as a grid, with each spanning cell in every place that it covers."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from factsite.errors import Unreadable
from factsite.sources.text.html.tree import Element, is_within, number_in, outermost, short_text
from factsite.sources.text.tables import MAX_COLUMNS, is_figure, looks_like_header, row_sentences

MAX_CELLS = 500_000
LAYOUT_CELL_CHARS = 400
_TAG_BY_ROLE = {
    "table": "table",
    "grid": "table",
    "row": "tr",
    "columnheader": "th",
    "rowheader": "th",
    "cell": "td",
    "gridcell": "td",
}


class _Cell(NamedTuple):
    text: str = ""
    is_header: bool = True  # so that a gap does not stop a row being a header


def adopt_table_roles(root: Element) -> None:
    """Tables built from other tags say by roles what each one is."""
    for element in root.iterfind(".//*[@role]"):
        if tag := _TAG_BY_ROLE.get(element.get("role", "")):
            element.tag = tag


def holds_data(table: Element) -> bool:
    """False for a table that only lays out the page."""
    if table.get("role") == "presentation" or table.find(".//table//table") is not None:
        return False
    cells = list(outermost(table, "td", "th"))
    tags = {cell.tag for cell in cells}
    holds_table = table.find(".//table") is not None
    if "td" not in tags or (holds_table and "th" not in tags):
        return False
    if "th" in tags and not holds_table:
        return True
    return len(cells) > len(list(outermost(table, "tr"))) and all(
        short_text(cell, LAYOUT_CELL_CHARS) is not None for cell in cells
    )


def table_sentences(table: Element, cell_text: Callable[[Element], str]) -> Iterator[str]:
    grid = [row for row in _grid(table, cell_text) if any(cell.text for cell in row)]
    rows = [[cell.text for cell in row] for row in grid]
    captions = [cell_text(caption) for caption in table.findall("caption")]
    width = max(map(len, rows), default=0)
    if width > 1 and len(set(rows[0])) == 1 and len(rows) > 1 and not is_figure(rows[0][0]):
        captions.append(rows.pop(0)[0])
        del grid[0]
    headers = 0
    while headers < len(rows) - 1 and all(cell.is_header for cell in grid[headers]):
        if width > 1 and len(set(rows[headers])) == 1:
            break
        headers += 1
    labelled_rows = any(row[0].is_header and row[0].text for row in grid)
    if not headers and len(rows) > 1 and (width > 2 or not labelled_rows):
        # Two columns with no header are usually names and their values.
        pairs = width == 2 and not (len(rows) > 2 and looks_like_header(rows[0], rows[2]))
        headers = int(not pairs and looks_like_header(rows[0], rows[1]))
    return row_sentences(rows[:headers], rows[headers:], ": ".join(filter(None, captions)))


def _is_bold(cell: Element, text: str) -> bool:
    return any(short_text(bold, len(text)) == text for bold in outermost(cell, "b", "strong"))


def _grid(table: Element, cell_text: Callable[[Element], str]) -> Iterator[list[_Cell]]:
    above: dict[int, tuple[_Cell, int]] = {}  # by column: a cell, and the last row it covers
    size = 0
    for number, row in enumerate(outermost(table, "tr")):
        in_head = is_within(row, "thead")
        cells = {column: cell for column, (cell, last) in above.items() if last >= number}
        column = 0
        for element in islice(outermost(row, "td", "th"), MAX_COLUMNS):
            text = cell_text(element)
            is_label = element.tag == "th" or (number == 0 and _is_bold(element, text))
            cell = _Cell(text, in_head or is_label or not text)
            while column in cells:
                column += 1
            for covered in range(
                column, min(column + number_in(element, "colspan", 1), MAX_COLUMNS)
            ):
                cells[covered] = cell
                above[covered] = cell, number + number_in(element, "rowspan", 1) - 1
        size += len(cells)
        if size > MAX_CELLS:
            raise Unreadable(f"a table has more than the limit of {MAX_CELLS:,} cells")
        yield [cells.get(column, _Cell()) for column in range(max(cells, default=-1) + 1)]
