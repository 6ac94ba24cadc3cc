"""What each file of the library held when it was last read."""

from collections.abc import Iterable
from typing import NamedTuple

from factsite.store.connection import Connection


class LibraryFile(NamedTuple):
    path: str  # within the library
    stamp: str  # its size and times; empty when they cannot be trusted to show an edit
    content: str  # a hash of its bytes and of the rules it was read by
    snapshot: int | None = None
    problem: str = ""
    line: int | None = None


class LibraryFiles:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def all(self) -> dict[str, LibraryFile]:
        rows = self._db.rows(f"SELECT {', '.join(LibraryFile._fields)} FROM library_files")
        return {row[0]: LibraryFile._make(row) for row in rows}

    def put(self, file: LibraryFile) -> None:
        self._db.execute("INSERT OR REPLACE INTO library_files VALUES (?, ?, ?, ?, ?, ?)", file)

    def remove(self, paths: Iterable[str]) -> None:
        for path in paths:
            self._db.execute("DELETE FROM library_files WHERE path = ?", (path,))
