"""Changing what is published: new editions, retired documents, and conflicts between them."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from factsite import __version__, clock
from factsite.checks.naming import first_few
from factsite.checks.publishing.succession import is_same_document, succeed, withdraw
from factsite.checks.run import Run
from factsite.documents.reading import Corpus
from factsite.files import shortest
from factsite.model.claim import Claim
from factsite.model.document import Document
from factsite.model.hashing import digest
from factsite.model.results import ImportedNote
from factsite.model.shingles import share_in, shingles
from factsite.store.notes import NoteKind
from factsite.store.published import Edition

_RENAMED = 0.7
_NAMED = 10


class Publication:
    """One build's changes to the published corpus."""

    def __init__(self, run: Run, corpus: Corpus) -> None:
        self._run = run
        self._store = run.store
        self._corpus = corpus
        self._listings = run.store.published.listings()
        present = {document.id for document in corpus.documents}
        self._removed = [
            edition
            for id_, listing in self._listings.items()
            if id_ not in present and not listing.retired and corpus.vouches_for(listing.path)
            if (edition := run.store.published.get(id_))
        ]
        arrivals = [document for document in corpus.documents if not self._is_live(document.id)]
        self._renamed = _renames([edition.document for edition in self._removed], arrivals)

    def carry_over_renamed(self) -> None:
        """A renamed document keeps its claims, so that nothing is extracted or checked again."""
        for old, new in self._renamed.items():
            for extraction in self._store.extractions.of(old):
                self._store.extractions.add(new, extraction)
            if notes := self._store.notes.get(NoteKind.IMPORTED, old, list[ImportedNote]):
                self._store.notes.put(NoteKind.IMPORTED, new, notes)

    def changed(self) -> list[Document]:
        """The documents whose published edition is not made of what is stored now."""
        counts = self._store.extractions.counts()
        return [d for d in self._corpus.documents if self._is_outdated(d, counts)]

    def settled(self) -> list[Edition]:
        """Published editions that are up to date, and that this run's engine cannot improve."""
        changed = {document.id for document in self.changed()}
        engine = self._run.settings.engine_name
        return [
            edition
            for document in self._corpus.documents
            if document.id not in changed
            and (edition := self._store.published.get(document.id))
            and not edition.extraction_error
            and edition.extracted_by
            and edition.extracted_by.rank >= engine.rank
        ]

    def publish(self, editions: Iterable[Edition]) -> None:
        store, run, when = self._store, self._run.record.id, clock.now()
        counts = store.extractions.counts()
        changed = bool(self._removed)
        with store.db.transaction():
            for edition in editions:
                document = edition.document
                old = store.published.get(document.id) if document.id in self._listings else None
                reason_changed = (
                    old is not None and old.extraction_error != edition.extraction_error
                )
                if reason_changed or self._is_outdated(document, counts):
                    if old:
                        self._warn_if_displaced(old.document, document)
                    store.published.put(succeed(old, edition, run, when), _inputs(document, counts))
                    changed = True
            for old in self._removed:
                new_id = self._renamed.get(old.document.id)
                renamed = store.published.get(new_id) if new_id else None
                store.published.put(withdraw(old, renamed, run, when))
            if changed:
                self._update_conflicts()
        if gone := [e.document.id for e in self._removed if e.document.id not in self._renamed]:
            named = first_few(gone, _NAMED)
            self._run.progress.say(f"Retired, as no file holds them now ({len(gone):,}): {named}")

    def _warn_if_displaced(self, old: Document, new: Document) -> None:
        path = self._listings[old.id].path
        unread = self._is_live(old.id) and not self._corpus.vouches_for(path)
        if unread and Path(path).exists() and not is_same_document(old, new):
            self._run.progress.say(
                f"Warning: {shortest(Path(new.path))} has the id {new.id}, so it takes the place "
                f"of “{old.name}” from {shortest(Path(path))}. To publish both, give it another id "
                "and build both files."
            )

    def _update_conflicts(self) -> None:
        from factsite.checks.conflicts import find_conflicts

        store = self._store
        read = {document.id for document in self._corpus.documents}
        others = [
            edition.document
            for id_, listing in store.published.listings().items()
            if id_ not in read and not listing.retired and (edition := store.published.get(id_))
        ]
        conflicts = find_conflicts(store, [*self._corpus.documents, *others], self._claims_of)
        store.notes.put(NoteKind.CONFLICTS, "", conflicts)

    def _claims_of(self, document_id: str) -> Sequence[Claim]:
        edition = self._store.published.get(document_id)
        return edition.claims if edition else ()

    def _is_live(self, document_id: str) -> bool:
        return document_id in self._listings and not self._listings[document_id].retired

    def _is_outdated(self, document: Document, counts: dict[str, int]) -> bool:
        listing = self._listings.get(document.id)
        return listing is None or listing.inputs != _inputs(document, counts)


def _inputs(document: Document, extraction_counts: dict[str, int]) -> str:
    return digest(__version__, document, extraction_counts.get(document.id, 0), length=20)


def _renames(removed: Sequence[Document], arrivals: Sequence[Document]) -> dict[str, str]:
    """The new id of each removed document whose text came back under one."""
    by_text = {document.text: document for document in arrivals}
    by_name = {document.name: document for document in arrivals}
    renames = {}
    for old in removed:
        likely = [by_text.get(old.text), by_name.get(old.name)]
        # Comparing every pair would be slow when a whole corpus is swapped for another.
        for new in [*filter(None, likely), *(arrivals if len(arrivals) <= 20 else ())]:
            before, after = shingles(old.text), shingles(new.text)
            if min(share_in(before, after), share_in(after, before)) >= _RENAMED:
                renames[old.id] = new.id
                break
    return renames
