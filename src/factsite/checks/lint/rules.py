"""The rigor rules applied to an analysis. What cannot be read is itself a finding."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from factsite.checks.lint import cells
from factsite.checks.lint.analysis import Analysis
from factsite.checks.lint.tables import Line, Table
from factsite.documents.segments import plain
from factsite.model.rigor import (
    HIGH_CREDENCE,
    SETTLED,
    Breach,
    Row,
    Rule,
    Status,
    credence_breaches,
    row_breaches,
    table_breaches,
)

Located = tuple[int, Breach]  # after its line number
Values = defaultdict[str, str]  # a row's cells by column; empty for a column that is missing

_CODES = "ok, x, nf, blocked or ?"


def analysis_breaches(analysis: Analysis) -> list[Located]:
    reviewed, tables = analysis.reviewed, analysis.verification_tables
    found: list[Located] = []
    rows = []
    for table in tables:
        for number, cause in _faults(table, needs=(cells.CRUX, cells.STATUS)):
            found.append((number, Breach(Rule.UNREADABLE_TABLE, cause, blocks_review=reviewed)))
        for number, values in _readable_rows(table):
            rows.append(_row(values))
            found += [(number, breach) for breach in _check_row(rows[-1], values, reviewed)]
    starts = [table.header.number for table in tables]
    for section in analysis.sections:
        if not starts or starts[-1] < section.start:
            cause = "there is no Markdown table under this heading"
            found.append((section.start, Breach(Rule.UNREADABLE_TABLE, cause, None, reviewed)))
    where = min(starts or [section.start for section in analysis.sections], default=1)
    found += [(where, breach) for breach in table_breaches(rows, reviewed=reviewed)]
    found += _check_claims(analysis.claim_tables, rows)
    return sorted(dict.fromkeys(found), key=lambda located: located[0])


def _faults(table: Table, needs: Sequence[str] = ()) -> Iterator[tuple[int, str]]:
    if not table.has_delimiter:
        yield table.header.number, "these rows have no header with a |---| line below it"
        return
    columns = cells.find_columns(table.names)
    if missing := [name for name in needs if name not in columns]:
        yield table.header.number, f"the table has no {' or '.join(missing)} column"
    for row in table.rows:
        if not table.fits(row):
            yield row.number, _misfit(row, table)


def _misfit(row: Line, table: Table) -> str:
    have, need = len(row.cells), len(table.header.cells)
    hint = r"; write a bar inside a cell as \|" if have > need else ""
    return f"this row has {have} cells where the header has {need}{hint}"


def _readable_rows(table: Table) -> Iterator[tuple[int, Values]]:
    columns = cells.find_columns(table.names)
    for row in table.rows:
        if table.fits(row) and any(row.cells):
            yield row.number, defaultdict(str, {name: row.cells[i] for name, i in columns.items()})


def _row(values: Values) -> Row:
    return Row(
        claim_id=cells.content(values[cells.CLAIM_ID]),
        claim=plain(values[cells.CLAIM]),
        crux=bool(cells.read_crux(values[cells.CRUX])),
        external_source=cells.content(values[cells.EXTERNAL_SOURCE]),
        search_notes=cells.content(values[cells.SEARCH_NOTES]),
        status=cells.read_status(values[cells.STATUS]),
    )


def _check_row(row: Row, values: Values, reviewed: bool) -> Iterator[Breach]:
    crux = cells.read_crux(values[cells.CRUX])
    blocks = reviewed and crux is not False
    if crux is None:
        message = f"claim {row.label} has “{plain(values[cells.CRUX])}” for Crux?; use Y or N"
        yield Breach(Rule.UNREADABLE_TABLE, message, row, blocks)
    if row.status is None:
        message = f"claim {row.label} has the status “{plain(values[cells.STATUS])}”; use {_CODES}"
        yield Breach(Rule.UNKNOWN_STATUS, message, row, blocks)
    yield from row_breaches(row, reviewed=reviewed)


def _check_claims(tables: Sequence[Table], verified: Sequence[Row]) -> Iterator[Located]:
    """Each high-credence factual claim once, though several tables may list it."""
    listings: defaultdict[str, list[tuple[int, Values]]] = defaultdict(list)
    for table in tables:
        for number, cause in _faults(table):
            yield number, Breach(Rule.UNREADABLE_TABLE, cause)
        for number, values in _readable_rows(table):
            if cells.is_factual(values[cells.TYPE]):
                row = _row(values)
                listings[_key(row.claim_id or row.claim)].append((number, values))
    statuses = _statuses(verified)
    for key, listed in listings.items():
        first = _row(listed[0][1])
        # The verification table has the last word; a claim table's own column comes second.
        own = [cells.read_status(v[cells.STATUS]) for _, v in listed if v[cells.STATUS]]
        status = cells.weakest(statuses.get(key) or statuses.get(_key(first.claim)) or own)
        if status not in SETTLED:
            yield from _check_credence(replace(first, status=status), listed)


def _check_credence(row: Row, listed: Sequence[tuple[int, Values]]) -> Iterator[Located]:
    for number, values in listed:
        written = plain(values[cells.CREDENCE])
        credence = cells.read_credence(written)
        if credence is None:
            message = f"claim {row.label} has the credence “{written}”; use a number from 0 to 1"
            yield number, Breach(Rule.UNREADABLE_TABLE, message, row)
        elif credence >= HIGH_CREDENCE:
            for breach in credence_breaches(row, f"a credence of {written}"):
                yield number, _with_reason(breach, plain(values[cells.STATUS]))
            return


def _with_reason(breach: Breach, written: str) -> Breach:
    if cells.read_status(written) is not None:
        return breach
    return replace(breach, message=f"{breach.message} (“{written}” is not one of {_CODES})")


def _statuses(rows: Sequence[Row]) -> dict[str, list[Status | None]]:
    """By each way in which a row may name its claim: an ID, in either cell, or the same words."""
    statuses = defaultdict(list)
    for row in rows:
        ids = re.findall(r"\w+(?:-\w+)+", row.claim) + re.split(r"[,;/ ]+", row.claim_id)
        for name in filter(None, {*ids, row.claim_id, row.claim}):
            statuses[_key(name)].append(row.status)
    return statuses


def _key(name: str) -> str:
    return name.casefold().strip("[]. ")
