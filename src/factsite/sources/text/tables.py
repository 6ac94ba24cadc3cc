"""Tables as one sentence a row, in which every value keeps its row and column labels."""

import re
from collections.abc import Iterator, Sequence

MAX_LABEL = 200
MAX_COLUMNS = 200
_FIGURE = re.compile(
    r"\W{0,3}\d[\d.,\s]*(?:[-–±] ?\d[\d.,]*)?\W{0,2}(?:[a-zA-Z]{0,2}|thousand|[mb]illion|trillion)"
    r"(?: ?[(\[][-−–\d.,% ]+[)\]])?"
)
_YEAR = re.compile(r"(?:1[5-9]|20)\d\d(?:[-–/]\d{2,4})?")


def is_figure(cell: str) -> bool:
    return len(cell) < 30 and _FIGURE.fullmatch(cell) is not None


def looks_like_header(first: Sequence[str], second: Sequence[str]) -> bool:
    """For a table that marks no header: words or years, above figures."""
    over = [(a, b) for a, b in zip(first[1:], second[1:], strict=False) if is_figure(b)]
    labels = all(
        not is_figure(a) or (_YEAR.fullmatch(a) and not _YEAR.fullmatch(b)) for a, b in over
    )
    return bool(over) and labels


def row_sentences(
    header: Sequence[Sequence[str]], rows: Sequence[Sequence[str]], caption: str = ""
) -> Iterator[str]:
    """A cell that spans rows or columns is given in each of them, unless it is long."""
    width = max(map(len, header), default=0)
    labels = [
        " ".join(dict.fromkeys(row[column] for row in header if column < len(row) and row[column]))
        for column in range(width)
    ]
    group = ""
    for row in rows:
        filled = [cell for cell in row if cell]
        if len(set(filled)) == 1 and not is_figure(filled[0]) and (labels or len(filled) > 1):
            # One text across the table: a heading for the rows below, or a note.
            group = filled[0] if len(filled[0]) <= MAX_LABEL else ""
            yield filled[0]
        elif filled:
            context = [part[:MAX_LABEL].rstrip(".:") for part in (caption, group) if part]
            yield " — ".join([*context, _cells(row, labels)]).removesuffix(".") + "."


def _cells(row: Sequence[str], labels: Sequence[str]) -> str:
    pairs = [
        (labels[i] if i < len(labels) else "", cell)
        for i, cell in enumerate(row)
        if cell and not (i and len(cell) > MAX_LABEL and cell == row[i - 1])
    ]
    if len(pairs) > 1 and not pairs[0][0]:
        row_label, pairs = pairs[0][1].rstrip(":") + (" — " if labels else ": "), pairs[1:]
    else:
        row_label = ""
    return row_label + "; ".join(
        f"{label[:MAX_LABEL].rstrip(':')}: {cell}" if label else cell for label, cell in pairs
    )
