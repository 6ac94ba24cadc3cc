"""The append-only history of checks. Nothing enters it except through the receipt check."""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial

import msgspec

from factsite.model.check import Check
from factsite.model.hashing import digest
from factsite.model.receipt import StoredText, admit, excerpts
from factsite.store.connection import Connection, to_json

_decode = msgspec.json.Decoder(Check).decode


class Checks:
    def __init__(self, db: Connection, stored_text: StoredText) -> None:
        self._db = db
        self._stored_text = stored_text

    def add(self, proposed: Check, stored_text: StoredText | None = None) -> Check:
        """Store what the receipt check admits of `proposed`, and return that."""
        check = admit(proposed, stored_text or partial(self._text, proposed.key))
        self._db.execute(
            "INSERT OR IGNORE INTO checks (uid, key, checked_at, verdict, data) "
            "VALUES (?, ?, ?, ?, ?)",
            (digest(check, length=12), check.key, check.checked_at, check.verdict, to_json(check)),
        )
        return check

    def _text(self, key: str, sha256: str) -> str | None:
        # Checks that came from a ledger have their passages, but not their whole snapshots.
        return self._stored_text(sha256) or excerpts(self.histories([key])[key])(sha256)

    def histories(self, keys: Iterable[str]) -> defaultdict[str, list[Check]]:
        """Each key's checks, oldest first."""
        found: defaultdict[str, list[Check]] = defaultdict(list)
        for key, data in self._db.rows(
            "SELECT key, data FROM checks WHERE key IN (SELECT value FROM json_each(?)) "
            "ORDER BY checked_at, id",
            (to_json(list(keys)),),
        ):
            found[key].append(_decode(data))
        return found
