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
            "INSERT OR REPLACE INTO runs (id, started_at, finished_at, data) VALUES (?, ?, ?, ?)",
            (run.id, run.started_at, run.finished_at, to_json(run)),
        )

    def all(self) -> list[RunRecord]:
        """Oldest first."""
        rows = self._db.rows("SELECT data FROM runs ORDER BY started_at, id")
        return [_decode(data) for (data,) in rows]
