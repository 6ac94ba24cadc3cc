"""Stored copies of sources. None is ever deleted."""

import msgspec

from factsite.model.evidence import Snapshot, SnapshotKind, SourceInfo
from factsite.model.hashing import sha256
from factsite.store.connection import Connection, to_json

_SELECT = "SELECT data, text FROM snapshots JOIN texts USING (sha256)"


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
                "INSERT INTO snapshots (address, kind, sha256, retrieved_at, run, data) "
                "VALUES (?, ?, ?, ?, ?, ?)",
                (info.address, info.kind, info.sha256, info.retrieved_at, run, to_json(info)),
            )
        return cursor.lastrowid or 0

    def text(self, sha256: str) -> str | None:
        text: str | None = self._db.value("SELECT text FROM texts WHERE sha256 = ?", (sha256,))
        return text

    def get(self, snapshot_id: int) -> Snapshot:
        [row] = self._db.rows(f"{_SELECT} WHERE id = ?", (snapshot_id,))
        return _snapshot(*row)

    def latest(
        self, address: str, kind: SnapshotKind | None = None, *, not_before: str = ""
    ) -> Snapshot | None:
        rows = self._db.rows(
            f"{_SELECT} WHERE address = ? AND kind = coalesce(?, kind) AND retrieved_at >= ? "
            "ORDER BY id DESC LIMIT 1",
            (address, kind, not_before),
        )
        return _snapshot(*rows[0]) if rows else None

    def from_the_web(self, until: str) -> set[int]:
        """For each address, the id of the newest page stored by then, else of an extract."""
        # Find Case Law's licence does not allow its judgments to be indexed.
        rows = self._db.rows(
            "SELECT coalesce(max(id) FILTER (WHERE kind = 'page'), max(id)) FROM snapshots "
            "WHERE kind IN ('page', 'extract') AND retrieved_at <= ? "
            "AND json_extract(data, '$.source') != 'caselaw' GROUP BY address",
            (until,),
        )
        return {snapshot_id for (snapshot_id,) in rows}


def _snapshot(data: str, text: str) -> Snapshot:
    return msgspec.convert({**msgspec.json.decode(data), "text": text}, Snapshot)
