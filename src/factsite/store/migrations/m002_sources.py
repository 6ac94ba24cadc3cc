"""Snapshots of sources, the state of the library's files, and an index of each."""

from sqlite_utils import Database


def apply(db: Database) -> None:
    db.table("texts").create({"sha256": str, "text": str}, pk="sha256")
    db.table("snapshots").create(
        {
            "id": int,
            "address": str,
            "kind": str,
            "sha256": str,
            "retrieved_at": str,
            "run": str,
            "data": str,
        },
        pk="id",
    )
    db.table("snapshots").create_index(["address"])

    db.table("library_files").create(
        {"path": str, "stamp": str, "content": str, "snapshot": int, "problem": str, "line": int},
        pk="path",
    )

    for name in ("library", "page"):
        chunks = db.table(f"{name}_chunks")
        chunks.create({"id": int, "snapshot": int, "start": int, "end": int}, pk="id")
        chunks.create_index(["snapshot"])
        db.execute(
            f"CREATE VIRTUAL TABLE {name}_index USING fts5"
            "(title, text, content='', tokenize='porter unicode61 remove_diacritics 2')"
        )
