"""Runs, paid steps, extractions, checks, and what is published."""

from sqlite_utils import Database


def apply(db: Database) -> None:
    db.table("runs").create(
        {"id": str, "started_at": str, "finished_at": str, "complete": int, "data": str}, pk="id"
    )
    db.table("steps").create({"key": str, "kind": str, "created_at": str, "data": str}, pk="key")

    db.table("extractions").create({"id": int, "uid": str, "document": str, "data": str}, pk="id")
    db.table("extractions").create_index(["uid"], unique=True)
    db.table("extractions").create_index(["document"])

    db.table("checks").create(
        {"id": int, "uid": str, "key": str, "checked_at": str, "verdict": str, "data": str}, pk="id"
    )
    db.table("checks").create_index(["key", "uid"], unique=True)
    for event in ("UPDATE", "DELETE"):
        db.execute(
            f"CREATE TRIGGER checks_no_{event.lower()} BEFORE {event} ON checks "
            "BEGIN SELECT RAISE(ABORT, 'history is append-only'); END"
        )

    db.table("documents").create(
        {
            "id": str,
            "name": str,
            "path": str,
            "inputs": str,
            "revision": str,
            "retired_at": str,
            "connections": str,
            "data": str,
        },
        pk="id",
    )
    db.table("claims").create(
        {"document": str, "id": str, "key": str, "position": int, "retired": int, "data": str},
        pk=("document", "id"),
    )
    db.table("claims").create_index(["id"])
    db.table("claims").create_index(["key", "document"])

    db.table("notes").create(
        {"kind": str, "subject": str, "revision": str, "data": str}, pk=("kind", "subject")
    )
