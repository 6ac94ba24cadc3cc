"""The documents and claims that the site shows, and those it once showed."""

import os

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from factsite.files import relative
from factsite.model.check import EngineName
from factsite.model.claim import Claim
from factsite.model.document import Document
from factsite.model.hashing import digest
from factsite.model.results import RetiredClaim
from factsite.store.connection import Connection, to_json


class Edition(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One document with its claims."""

    document: Document
    claims: tuple[Claim, ...] = ()
    retired: tuple[RetiredClaim, ...] = ()
    extracted_by: EngineName | None = None  # the weakest engine that read one of its paragraphs
    extraction_error: str | None = None
    retired_at: str | None = None
    moved_to: str | None = None


class Listing(Struct, frozen=True):
    path: str  # the file it came from
    inputs: str  # a hash of what the edition was made from; equal inputs need no work
    retired: bool


class Outline(Struct, frozen=True):
    name: str
    retired: bool
    connections: tuple[str, ...]  # up, then down


_decode_edition = msgspec.json.Decoder(Edition).decode
_decode_claim = msgspec.json.Decoder(Claim).decode
_decode_retired = msgspec.json.Decoder(RetiredClaim).decode


class Published:
    def __init__(self, db: Connection) -> None:
        self._db = db
        # Paths are kept relative to the database, so that a project can be moved.
        self._folder = str(db.path.parent)

    def listings(self) -> dict[str, Listing]:
        rows = self._db.rows("SELECT id, path, inputs, retired_at IS NOT NULL FROM documents")
        return {
            id_: Listing(os.path.normpath(os.path.join(self._folder, path)), inputs, bool(retired))
            for id_, path, inputs, retired in rows
        }

    def documents(self) -> list[Document]:
        """Every document, retired ones too."""
        rows = self._db.rows("SELECT data FROM documents")
        return [_decode_edition(data).document for (data,) in rows]

    def outlines(self) -> dict[str, Outline]:
        rows = self._db.rows("SELECT id, name, retired_at IS NOT NULL, connections FROM documents")
        return {
            id_: Outline(name, bool(retired), tuple(msgspec.json.decode(connections)))
            for id_, name, retired, connections in rows
        }

    def get(self, document_id: str) -> Edition | None:
        data = self._db.value("SELECT data FROM documents WHERE id = ?", (document_id,))
        if data is None:
            return None
        claims = self._db.rows(
            "SELECT retired, data FROM claims WHERE document = ? ORDER BY position", (document_id,)
        )
        return replace(
            _decode_edition(data),
            claims=tuple(_decode_claim(data) for retired, data in claims if not retired),
            retired=tuple(_decode_retired(data) for retired, data in claims if retired),
        )

    def put(self, edition: Edition, inputs: str = "") -> None:
        document = edition.document
        claims: list[tuple[Claim, bool, object]] = [(c, False, c) for c in edition.claims]
        claims += [(retired.claim, True, retired) for retired in edition.retired]
        # No page shows where a file is, so moving it or its text is no new revision.
        unplaced = replace(document, path=os.path.basename(document.path), line=1)
        row = {
            "id": document.id,
            "name": document.name,
            "path": relative(document.path, self._folder),
            "inputs": inputs,
            "revision": digest(replace(edition, document=unplaced)),
            "retired_at": edition.retired_at,
            "connections": to_json(document.connections_up + document.connections_down),
            "data": to_json(replace(edition, claims=(), retired=())),
        }
        with self._db.transaction():
            self._db.execute(
                f"INSERT OR REPLACE INTO documents ({', '.join(row)}) "
                f"VALUES ({', '.join('?' * len(row))})",
                tuple(row.values()),
            )
            self._db.execute("DELETE FROM claims WHERE document = ?", (document.id,))
            self._db.execute_many(
                "INSERT INTO claims (document, id, key, position, retired, data) "
                "VALUES (?, ?, ?, ?, ?, ?)",
                (
                    (document.id, claim.id, claim.key, position, retired, to_json(value))
                    for position, (claim, retired, value) in enumerate(claims)
                ),
            )

    def document_of(self, claim_id: str) -> str | None:
        document: str | None = self._db.value(
            "SELECT document FROM claims WHERE id = ?", (claim_id,)
        )
        return document
