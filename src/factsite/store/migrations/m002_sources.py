"""Snapshots of sources."""

from sqlite_utils import Database


def apply(db: Database) -> None:
    db.table("texts").create({"sha256": str, "text": str}, pk="sha256")
    db.table("snapshots").create(
        {"id": int, "address": str, "sha256": str, "retrieved_at": str, "run": str, "data": str},
        pk="id",
    )
    db.table("snapshots").create_index(["address"])
