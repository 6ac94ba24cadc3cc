"""The documents and claims that the site shows, and those it once showed."""

import msgspec
from msgspec import Struct

from factsite.model.claim import Claim
from factsite.model.document import Document
from factsite.model.hashing import digest
from factsite.model.results import RetiredClaim
from factsite.store.connection import Connection, to_json

_decode_document = msgspec.json.Decoder(Document).decode
_decode_claim = msgspec.json.Decoder(Claim).decode
_decode_retired = msgspec.json.Decoder(RetiredClaim).decode


class Edition(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One document as it is published."""

    document: Document
    claims: tuple[Claim, ...] = ()
    retired: tuple[RetiredClaim, ...] = ()
    extraction_error: str | None = None
    retired_at: str | None = None
    moved_to: str | None = None


class Listing(Struct, frozen=True):
    path: str  # the file it came from
    inputs: str  # a hash of what the edition was made from; equal inputs need no work
    retired: bool


class Published:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def listings(self) -> dict[str, Listing]:
        rows = self._db.rows("SELECT id, path, inputs, retired_at IS NOT NULL FROM documents")
        return {id_: Listing(path, inputs, bool(retired)) for id_, path, inputs, retired in rows}

    def get(self, document_id: str) -> Edition | None:
        rows = self._db.rows(
            "SELECT data, extraction_error, retired_at, moved_to FROM documents WHERE id = ?",
            (document_id,),
        )
        if not rows:
            return None
        data, extraction_error, retired_at, moved_to = rows[0]
        claims = self._db.rows(
            "SELECT retired, data FROM claims WHERE document = ? ORDER BY position", (document_id,)
        )
        return Edition(
            document=_decode_document(data),
            claims=tuple(_decode_claim(data) for retired, data in claims if not retired),
            retired=tuple(_decode_retired(data) for retired, data in claims if retired),
            extraction_error=extraction_error,
            retired_at=retired_at,
            moved_to=moved_to,
        )

    def documents(self) -> list[Document]:
        return [_decode_document(data) for (data,) in self._db.rows("SELECT data FROM documents")]

    def put(self, edition: Edition, inputs: str = "") -> None:
        document = edition.document
        claims: list[tuple[Claim, bool, object]] = [(c, False, c) for c in edition.claims]
        claims += [(retired.claim, True, retired) for retired in edition.retired]
        with self._db.transaction():
            self._db.execute(
                "INSERT OR REPLACE INTO documents "
                "(id, path, inputs, revision, retired_at, moved_to, extraction_error, data) "
                "VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                (
                    document.id,
                    document.path,
                    inputs,
                    digest(edition),
                    edition.retired_at,
                    edition.moved_to,
                    edition.extraction_error,
                    to_json(document),
                ),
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
