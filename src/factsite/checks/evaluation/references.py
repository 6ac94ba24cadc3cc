"""Predictions for `factsite eval references`, made by the matching that `verify` uses."""

from collections.abc import Sequence
from typing import Any

import msgspec

from factsite.checks.run import Run
from factsite.errors import FactsiteError
from factsite.model.citations.doi import find_dois
from factsite.model.citations.matching import best_match
from factsite.model.citations.names import given_first
from factsite.model.citations.reference import Reference
from factsite.sources.scholarly.crossref import Item, read_item


class _Cited(msgspec.Struct):
    title: str | None = None
    authors: list[str] | None = None
    year: int | None = None
    venue: str | None = None
    doi: str | None = None


class _Row(msgspec.Struct):
    reference: _Cited
    crossref: list[Item]


def predict(run: Run, rows: Sequence[dict[str, Any]]) -> list[str]:
    return [_label(_read(row)) for row in rows]


def _read(row: dict[str, Any]) -> _Row:
    try:
        return msgspec.convert(row, _Row, strict=False)
    except msgspec.ValidationError as error:
        raise FactsiteError(f"row {row.get('id')} is not a reference: {error}") from error


def _label(row: _Row) -> str:
    cited = row.reference
    written = cited.authors or []
    names = [name for name in written if name.lower().strip(".") not in ("others", "et al")]
    reference = Reference(
        authors=tuple(map(given_first, names)),
        et_al=len(names) < len(written),
        year=cited.year,
        title=cited.title or "",
        venue=cited.venue or "",
        doi=next((doi for _, doi in find_dois(cited.doi or "")), ""),
    )
    match = best_match(reference, map(read_item, row.crossref))
    if match is None:
        return "not_found"
    return "miscited" if match.differences else "found"
