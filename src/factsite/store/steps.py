"""Results of finished steps, by a hash of their inputs."""

from typing import TypeVar

import msgspec

from factsite import clock
from factsite.store.connection import Connection, to_json

T = TypeVar("T")


class Steps:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def get(self, key: str, result: type[T], *, not_before: str = "") -> T | None:
        data = self._db.value(
            "SELECT data FROM steps WHERE key = ? AND created_at >= ?", (key, not_before)
        )
        return None if data is None else msgspec.json.decode(data, type=result)

    def put(self, key: str, kind: str, value: object) -> None:
        self._db.execute(
            "INSERT OR REPLACE INTO steps (key, kind, created_at, data) VALUES (?, ?, ?, ?)",
            (key, kind, clock.now(), to_json(value)),
        )
