"""Values that stand beside the verdicts, each filed under a kind and a subject."""

from collections.abc import Iterable
from enum import StrEnum
from typing import TypeVar

import msgspec

from factsite.model.hashing import digest
from factsite.store.connection import Connection, to_json

T = TypeVar("T")


class NoteKind(StrEnum):
    DECISION = "decision"  # by claim id: a Decision
    IMPORTED = "imported"  # by document id: ImportedNotes
    LINKS = "links"  # by claim key: LinkChecks
    CONSENSUS = "consensus"  # by claim key: the panel's view of one claim
    CONFLICTS = "conflicts"  # one, with an empty subject: the published corpus's Conflicts
    AUDIT = "audit"  # by report id
    PANEL = "panel"  # by report id
    DRAFT = "draft"  # by document id: the Claims that `verify` last saw in it
    STANDINGS = "standings"  # by document id: its verdicts at the last build
    LEDGER = "ledger"  # by file name: what the database last read from it or wrote to it


class Notes:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def put(self, kind: NoteKind, subject: str, value: object) -> None:
        self._db.execute(
            "INSERT INTO notes (kind, subject, revision, data) VALUES (?, ?, ?, ?) "
            "ON CONFLICT DO UPDATE SET revision = excluded.revision, data = excluded.data "
            "WHERE revision != excluded.revision",
            (kind, subject, digest(value, length=12), to_json(value)),
        )

    def get(self, kind: NoteKind, subject: str, result: type[T]) -> T | None:
        return self.many(kind, [subject], result).get(subject)

    def many(self, kind: NoteKind, subjects: Iterable[str], result: type[T]) -> dict[str, T]:
        if not (wanted := list(subjects)):
            return {}
        rows = self._db.rows(
            "SELECT subject, data FROM notes "
            "WHERE kind = ? AND subject IN (SELECT value FROM json_each(?))",
            (kind, to_json(wanted)),
        )
        return {subject: msgspec.json.decode(data, type=result) for subject, data in rows}

    def revisions(self, kind: NoteKind) -> dict[str, str]:
        """Every subject of this kind, with a hash of its value."""
        return dict(
            self._db.rows(
                "SELECT subject, revision FROM notes WHERE kind = ? ORDER BY subject", (kind,)
            )
        )

    def remove(self, kind: NoteKind, subject: str) -> None:
        self._db.execute("DELETE FROM notes WHERE kind = ? AND subject = ?", (kind, subject))
