"""One SQLite connection shared by a run's threads, with its failures put in plain words."""

import sqlite3
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec

from factsite.errors import InputError, StorageError

_DAMAGED = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}
_UNWRITABLE = {sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_BUSY}
_UNOPENABLE = {sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM}


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def damaged(path: Path, cause: object) -> InputError:
    return InputError(
        path,
        f"is damaged or is not a factsite database ({cause}). It was left untouched: "
        "restore a backup, or move it aside to start afresh",
    )


@contextmanager
def plain_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in _DAMAGED:
            raise damaged(path, error) from error
        if code in _UNOPENABLE:
            raise InputError(path, f"cannot be opened for writing ({error})") from error
        if code in _UNWRITABLE:
            raise StorageError(
                f"{path}: {error}. Finished work is saved; make room on the disk and run again"
            ) from error
        raise


class Connection:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.RLock()
        with plain_errors(path):
            self.raw = sqlite3.connect(
                path, timeout=30, isolation_level=None, check_same_thread=False
            )

    def rows(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        with self._lock, plain_errors(self.path):
            return self.raw.execute(sql, parameters).fetchall()

    def value(self, sql: str, parameters: Sequence[object] = ()) -> Any:
        rows = self.rows(sql, parameters)
        return rows[0][0] if rows else None

    def execute(self, sql: str, parameters: Sequence[object] = ()) -> sqlite3.Cursor:
        """Run a write. It is committed at once, unless a transaction is open."""
        with self._lock, plain_errors(self.path):
            return self.raw.execute(sql, parameters)

    def execute_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        with self.transaction():
            self.raw.executemany(sql, rows)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. A nested transaction is part of the outer one."""
        with self._lock, plain_errors(self.path):
            if self.raw.in_transaction:
                yield
                return
            self.raw.execute("BEGIN IMMEDIATE")
            try:
                yield
                self.raw.commit()
            finally:
                self.raw.rollback()

    def close(self) -> None:
        with self._lock:
            self.raw.close()
