"""Message batches that were sent and not yet collected."""

from sqlite_utils import Database


def apply(db: Database) -> None:
    db.table("batches").create({"id": str, "data": str}, pk="id")
