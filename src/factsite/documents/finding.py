"""The files under a folder that might be documents."""

import os
from collections.abc import Iterator
from pathlib import Path

from factsite.errors import InputError

JSON_SUFFIXES = (".json", ".jsonl")
TEXT_SUFFIXES = (".md", ".markdown", ".mdown", ".mkd", ".mdx", ".txt", ".text")

_TOOL_FOLDERS = ("node_modules", "__MACOSX", "__pycache__")
_ABOUT_THE_FOLDER = ("readme", "license", "licence", "changelog", "contributing")


def walk(folder: Path) -> Iterator[Path | InputError]:
    """Every visible file, in order, or why a folder could not be listed. Links are followed."""
    for entry in walk_folders(folder):
        if isinstance(entry, InputError):
            yield entry
        else:
            parent, names = entry
            yield from (Path(parent, name) for name in names)


def walk_folders(folder: Path) -> Iterator[tuple[str, list[str]] | InputError]:
    """The same as each folder with its files' names, which is quicker for thousands of files."""
    seen: set[str] = set()
    errors: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=errors.append, followlinks=True):
        if (real := os.path.realpath(parent)) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(f for f in folders if f[0] != "." and f not in _TOOL_FOLDERS)
        yield parent, sorted(name for name in names if not name.startswith((".", "~$")))
    for error in errors:
        yield InputError(error.filename, error.strerror or str(error))


def is_research_note(path: Path) -> bool:
    return path.name.lower().endswith(".research.json")


def may_be_document(path: Path) -> bool:
    return (
        path.suffix.lower() in (*JSON_SUFFIXES, *TEXT_SUFFIXES)
        and path.stem.lower() not in _ABOUT_THE_FOLDER
        and not path.name.lower().endswith(".excalidraw.md")
    )
