"""The record of each run that did something."""

import msgspec

from factsite.model.results import RunRecord
from factsite.store.connection import Connection, to_json

_decode = msgspec.json.Decoder(RunRecord).decode


class Runs:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def save(self, run: RunRecord) -> None:
        self._db.execute(
            "INSERT OR REPLACE INTO runs (id, started_at, finished_at, complete, data) "
            "VALUES (?, ?, ?, ?, ?)",
            (run.id, run.started_at, run.finished_at, run.complete, to_json(run)),
        )

    def completed_until(self) -> str:
        """When the last run ended that left nothing unchecked; empty if none has."""
        return self._db.value("SELECT max(finished_at) FROM runs WHERE complete") or ""

    def all(self) -> list[RunRecord]:
        """Oldest first."""
        rows = self._db.rows("SELECT data FROM runs ORDER BY started_at, id")
        return [_decode(data) for (data,) in rows]
