"""Requests sent in message batches, kept until their replies have been used."""

from sqlite_utils import Database


def apply(db: Database) -> None:
    db.table("batch_items").create(
        {"id": str, "batch": str, "run": str, "model": str, "sent_at": str, "reply": str}, pk="id"
    )
    db.table("batch_items").create_index(["batch"])
