"""The claims found in each version of each paragraph."""

import msgspec

from factsite.model.claim import Extraction
from factsite.model.hashing import digest
from factsite.store.connection import Connection, to_json

_decode = msgspec.json.Decoder(Extraction).decode


class Extractions:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def add(self, document_id: str, extraction: Extraction) -> None:
        self._db.execute(
            "INSERT OR IGNORE INTO extractions (uid, document, data) VALUES (?, ?, ?)",
            (digest(document_id, extraction), document_id, to_json(extraction)),
        )

    def of(self, document_id: str) -> list[Extraction]:
        """Oldest first."""
        rows = self._db.rows(
            "SELECT data FROM extractions WHERE document = ? ORDER BY id", (document_id,)
        )
        return sorted((_decode(data) for (data,) in rows), key=lambda item: item.extracted_at)

    def counts(self) -> dict[str, int]:
        """By document. Extractions are only added, so an equal count means no change."""
        return dict(self._db.rows("SELECT document, count(*) FROM extractions GROUP BY document"))
