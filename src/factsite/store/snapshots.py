"""Stored copies of sources. None is ever deleted."""

import msgspec

from factsite.model.evidence import Snapshot, SourceInfo
from factsite.model.hashing import sha256
from factsite.store.connection import Connection, to_json


class Snapshots:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def add(self, snapshot: Snapshot, run: str) -> int:
        if snapshot.sha256 != sha256(snapshot.text):
            raise ValueError("a snapshot's hash must be that of its text")
        info = msgspec.convert(snapshot, SourceInfo, from_attributes=True)
        with self._db.transaction():
            self._db.execute(
                "INSERT OR IGNORE INTO texts (sha256, text) VALUES (?, ?)",
                (snapshot.sha256, snapshot.text),
            )
            cursor = self._db.execute(
                "INSERT INTO snapshots (address, sha256, retrieved_at, run, data) "
                "VALUES (?, ?, ?, ?, ?)",
                (snapshot.address, snapshot.sha256, snapshot.retrieved_at, run, to_json(info)),
            )
        return cursor.lastrowid or 0

    def text(self, sha256: str) -> str | None:
        text: str | None = self._db.value("SELECT text FROM texts WHERE sha256 = ?", (sha256,))
        return text

    def latest(self, address: str, *, not_before: str = "") -> Snapshot | None:
        rows = self._db.rows(
            "SELECT data, text FROM snapshots JOIN texts USING (sha256) "
            "WHERE address = ? AND retrieved_at >= ? ORDER BY id DESC LIMIT 1",
            (address, not_before),
        )
        return _snapshot(*rows[0]) if rows else None


def _snapshot(data: str, text: str) -> Snapshot:
    return msgspec.convert({**msgspec.json.decode(data), "text": text}, Snapshot)
