"""Requests sent in message batches, kept until their replies have been used."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from factsite import clock
from factsite.store.connection import Connection

KEPT_DAYS = 60


class Item(Struct, frozen=True):
    batch: str
    reply: str | None  # None until the batch is collected


class OpenBatch(Struct, frozen=True):
    id: str
    run: str  # the run that sent it, and whose budget pays for it
    sent_at: str
    size: int


class BatchItems:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def add(self, batch: OpenBatch, models: Mapping[str, str]) -> None:
        """Record a batch, given each of its items' ids and models."""
        self._db.execute_many(
            "INSERT OR REPLACE INTO batch_items (id, batch, run, model, sent_at) "
            "VALUES (?, ?, ?, ?, ?)",
            ((item, batch.id, batch.run, model, batch.sent_at) for item, model in models.items()),
        )

    def get(self, item: str) -> Item | None:
        rows = self._db.rows("SELECT batch, reply FROM batch_items WHERE id = ?", (item,))
        return Item(*rows[0]) if rows else None

    def open(self) -> list[OpenBatch]:
        rows = self._db.rows(
            "SELECT batch, run, sent_at, count(*) FROM batch_items WHERE reply IS NULL "
            "GROUP BY batch ORDER BY sent_at"
        )
        return [OpenBatch(*row) for row in rows]

    def models(self, batch: str) -> dict[str, str]:
        return dict(self._db.rows("SELECT id, model FROM batch_items WHERE batch = ?", (batch,)))

    def rename(self, batch: str, new: str) -> None:
        self._db.execute("UPDATE batch_items SET batch = ? WHERE batch = ?", (new, batch))

    def answer(self, replies: Mapping[str, str]) -> None:
        self._db.execute_many(
            "UPDATE batch_items SET reply = ? WHERE id = ?",
            ((reply, item) for item, reply in replies.items()),
        )

    def remove(self, items: Iterable[str]) -> None:
        self._db.execute_many("DELETE FROM batch_items WHERE id = ?", ((item,) for item in items))

    def prune(self) -> None:
        """Drop replies that nothing came back for, as when their document was edited."""
        self._db.execute("DELETE FROM batch_items WHERE sent_at < ?", (clock.days_ago(KEPT_DAYS),))
