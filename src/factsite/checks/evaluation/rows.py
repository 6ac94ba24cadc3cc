"""Reads an evaluation set: one JSON object a line."""

from pathlib import Path
from typing import Any

import msgspec

from factsite.checks.evaluation.tasks import Label, Task
from factsite.errors import InputError
from factsite.files import read_text

Row = dict[str, Any]
_KINDS: dict[type, str] = {str: "text", dict: "an object", list: "a list"}


def read_rows(path: Path, task: Task) -> list[Row]:
    """A row with no `id` takes its line's number."""
    rows = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if line.strip():
            try:
                rows.append({"id": number, **_row(line, task)})
            except (ValueError, msgspec.MsgspecError) as error:
                raise InputError(path, str(error), number) from error
            except RecursionError as error:
                raise InputError(path, "is nested too deeply", number) from error
    if not rows:
        raise InputError(path, "has no rows")
    return rows


def _row(line: str, task: Task) -> Row:
    decoded = msgspec.json.decode(line)
    if not isinstance(decoded, dict):
        raise ValueError("each line must hold one JSON object")
    row = {key.lower(): value for key, value in decoded.items() if value is not None}
    for name, kind in task.fields.items():
        if not isinstance(row.get(name), kind):
            raise ValueError(f"`{name}` must be there, as {_KINDS[kind]}")
    if label := str(row.pop("label", "")).strip():
        row["label"] = _label(label, task)
    return row


def _label(written: str, task: Task) -> Label:
    known = {str(label).lower(): label for label in task.labels}
    if written.lower() not in known:
        raise ValueError(f"unknown label `{written[:40]}`; choose from {', '.join(known)}")
    return known[written.lower()]
