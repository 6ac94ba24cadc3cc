"""A full-text index of snapshots, in chunks. It holds no text: that stays in `texts`."""

from collections.abc import Callable, Iterable, Sequence

from factsite.model.document import Span
from factsite.model.evidence import Passage
from factsite.store.connection import Connection
from factsite.store.snapshots import Snapshots

TITLE_WEIGHT = 0.5


class TextIndex:
    def __init__(self, db: Connection, snapshots: Snapshots, name: str) -> None:
        self._db = db
        self._snapshots = snapshots
        self._chunks = f"{name}_chunks"
        self._index = f"{name}_index"

    def hold_only(self, wanted: set[int], chunk: Callable[[str], Iterable[Span]]) -> None:
        """Add and remove snapshots, by id, until the index holds just those wanted."""
        held = {id_ for (id_,) in self._db.rows(f"SELECT DISTINCT snapshot FROM {self._chunks}")}
        if held == wanted:
            return
        with self._db.transaction():
            for snapshot_id in sorted(held - wanted):
                self._remove(snapshot_id)
            for snapshot_id in sorted(wanted - held):
                self._add(snapshot_id, chunk)

    def search(self, phrases: Sequence[str], limit: int) -> list[Passage]:
        """The chunks that best match any of the phrases, by BM25."""
        if not phrases:
            return []
        # Twice the limit, so that ties are broken by address and not by the order of indexing.
        rows = self._db.rows(
            f"SELECT score, snapshot, start, end FROM {self._chunks} JOIN ("
            f"SELECT rowid AS id, bm25({self._index}, {TITLE_WEIGHT}, 1) AS score "
            f"FROM {self._index}(?) ORDER BY score LIMIT ?) USING (id) "
            "JOIN snapshots ON snapshots.id = snapshot "
            "ORDER BY score, address, start LIMIT ?",
            (" OR ".join(map(_quoted, phrases)), 2 * limit, limit),
        )
        snapshots = {id_: self._snapshots.get(id_) for id_ in {row[1] for row in rows}}
        return [Passage(snapshots[id_], Span(start, end)) for _, id_, start, end in rows]

    def _add(self, snapshot_id: int, chunk: Callable[[str], Iterable[Span]]) -> None:
        snapshot = self._snapshots.get(snapshot_id)
        for span in chunk(snapshot.text):
            cursor = self._db.execute(
                f"INSERT INTO {self._chunks} (snapshot, start, end) VALUES (?, ?, ?)",
                (snapshot_id, span.start, span.end),
            )
            self._db.execute(
                f"INSERT INTO {self._index} (rowid, title, text) VALUES (?, ?, ?)",
                (cursor.lastrowid, snapshot.title, span.of(snapshot.text)),
            )

    def _remove(self, snapshot_id: int) -> None:
        # An index without content must be told the words that it is to forget.
        snapshot = self._snapshots.get(snapshot_id)
        chunks = self._db.rows(
            f"SELECT id, start, end FROM {self._chunks} WHERE snapshot = ?", (snapshot_id,)
        )
        self._db.execute_many(
            f"INSERT INTO {self._index} ({self._index}, rowid, title, text) "
            "VALUES ('delete', ?, ?, ?)",
            ((id_, snapshot.title, snapshot.text[start:end]) for id_, start, end in chunks),
        )
        self._db.execute(f"DELETE FROM {self._chunks} WHERE snapshot = ?", (snapshot_id,))


def _quoted(phrase: str) -> str:
    """Inside quotes, nothing is FTS5 syntax."""
    return '"' + phrase.replace('"', '""') + '"'
