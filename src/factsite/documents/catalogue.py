"""Patterns in JSON: one, a list of them, or {"patterns": [...]}."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal

from factsite.documents.fields import FieldError, Fields, file_id, plain_key
from factsite.documents.json_text import JsonText
from factsite.errors import InputError
from factsite.model.document import Document, Span

SECTIONS = ("problem", "body", "solution")

Entry = tuple[int, Any]  # a value, after the line on which it starts


def read_catalogue(text: str, path: Path) -> list[Document | InputError] | None:
    """Each pattern, or what is wrong with it. None if this JSON is about something else."""
    source = JsonText(text, path)
    entries, form = _entries(source)
    while source.peek():  # JSON Lines
        entries.append((source.line, source.value()))
        form = "list"
    if entries and form != "patterns" and not any(_is_pattern(value) for _, value in entries):
        return None
    found: list[Document | InputError] = []
    for line, value in entries:
        try:
            found.append(_pattern(value, path, line, listed=form != "one"))
        except ValueError as error:
            found.append(InputError(path, str(error), line))
    return found


def _entries(source: JsonText) -> tuple[list[Entry], Literal["one", "list", "patterns"]]:
    """The values that should be patterns, and how the file holds them."""
    if source.peek() == "[":
        return list(_members(source)), "list"
    line = source.line
    if not source.take("{"):
        return [(line, source.value())], "one"
    values: dict[str, Any] = {}
    patterns = None
    while not source.closes("}", first=not values):
        if source.peek() != '"':
            raise source.invalid("expecting a key in double quotes")
        key = source.value()
        source.expect(":")
        if plain_key(key) == "patterns" and source.peek() == "[":
            values[key] = patterns = list(_members(source))
        else:
            values[key] = source.value()
    fields = Fields(values)
    if "patterns" not in fields or any(section in fields for section in SECTIONS):
        return [(line, values)], "one"
    if patterns is None:
        raise InputError(source.path, "`patterns` must be a list", line)
    return patterns, "patterns"


def _members(source: JsonText) -> Iterator[Entry]:
    source.expect("[")
    first = True
    while not source.closes("]", first=first):
        yield source.line, source.value()
        first = False


def _is_pattern(value: object) -> bool:
    if not isinstance(value, dict):
        return False
    fields = Fields(value)
    return any(key in fields for key in SECTIONS) or ("id" in fields and "name" in fields)


def _pattern(value: object, path: Path, line: int, *, listed: bool) -> Document:
    if not isinstance(value, dict):
        raise ValueError("a pattern must be an object with `problem`, `body` and `solution`")
    fields = Fields(value)
    if not (document_id := fields.id()) and listed:
        raise FieldError("id", "is needed for each pattern in a list")
    document_id = document_id or file_id(path)
    text, sections = _text(fields)
    return Document(
        id=document_id,
        name=fields.text("name", "title") or f"Pattern {document_id}",
        text=text,
        path=str(path),
        line=line,
        sections=sections,
        stars=fields.stars(),
        number=fields.text("number"),
        **fields.details(),
    )


def _text(fields: Fields) -> tuple[str, dict[str, Span]]:
    if all(fields.get(key) is None for key in SECTIONS):
        raise ValueError("the pattern has no `problem`, `body` or `solution`")
    text, sections = "", {}
    for key in SECTIONS:
        value = fields.get(key)
        if isinstance(value, list) and all(isinstance(item, str) for item in value):
            value = "\n\n".join(value)
        if not isinstance(value, str | None):
            raise FieldError(key, "must be text")
        if value:
            if "\r" in value:
                value = value.replace("\r\n", "\n").replace("\r", "\n")
            text += "\n\n" if text else ""
            sections[key] = Span(len(text), len(text) + len(value))
            text += value
    return text, sections
