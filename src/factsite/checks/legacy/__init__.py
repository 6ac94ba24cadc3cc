"""Importing the earlier tool's claims. Its verdicts have no receipts, so they become history."""

from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct

from factsite.checks.legacy.cache import Cache, CachedResult, Entry
from factsite.documents.quotes import locate
from factsite.documents.segments import paragraphs
from factsite.model.check import FAILING, EngineName
from factsite.model.claim import Draft, Extraction
from factsite.model.document import Document
from factsite.model.results import ImportedNote
from factsite.store.database import Store
from factsite.store.notes import NoteKind


class State(StrEnum):
    CURRENT = "current"
    STALE = "stale"  # the text has changed since every entry
    ABSENT = "absent"


class Imported(Struct, frozen=True):
    """What the cache held for one document."""

    document: Document
    state: State
    notes: tuple[ImportedNote, ...] = ()
    mended: int = 0  # quotes that were found, though not as the tool wrote them
    unlocated: tuple[str, ...] = ()
    empty_extraction: bool = False  # the tool crashed, and cached that as "no claims"
    changed: bool = False  # False when the database already had all of this

    @property
    def outages(self) -> int:
        return sum(note.outage for note in self.notes)

    @property
    def disputes(self) -> list[ImportedNote]:
        return [note for note in self.notes if note.said in FAILING]


def import_cache(store: Store, cache: Cache, documents: Sequence[Document]) -> list[Imported]:
    with store.db.transaction():
        return [_import(store, cache, document) for document in documents]


def _import(store: Store, cache: Cache, document: Document) -> Imported:
    versions = cache.entries.get(document.id)
    if not versions:
        return Imported(document, State.ABSENT)
    entry = cache.current(document)
    if entry is None:
        latest = max(versions.values(), key=lambda version: version.checked_at)
        return Imported(document, State.STALE, empty_extraction=not latest.results)
    if not entry.results:
        return Imported(document, State.CURRENT, empty_extraction=True)

    drafts: dict[str, list[Draft]] = {s.of(document.text): [] for s in paragraphs(document.text)}
    notes, unlocated, mended = [], [], 0
    for result in entry.results:
        written = result.claim.text.strip()
        found = _find(written, list(drafts))
        paragraph, quote = found or (next(iter(drafts), ""), written)
        drafts.setdefault(paragraph, []).append(result.claim.draft(quote))
        notes.append(_note(result, quote, entry))
        mended += quote != written
        if found is None:
            unlocated.append(written)

    changed = store.notes.get(NoteKind.IMPORTED, document.id, list[ImportedNote]) != notes
    store.notes.put(NoteKind.IMPORTED, document.id, notes)
    for paragraph, found_there in drafts.items():
        extraction = Extraction(
            paragraph=paragraph,
            engine=EngineName.IMPORTED,
            drafts=tuple(dict.fromkeys(found_there)),
            extracted_at=entry.checked_at,
        )
        store.extractions.add(document.id, extraction)
    return Imported(
        document, State.CURRENT, tuple(notes), mended, tuple(unlocated), changed=changed
    )


def _find(quote: str, texts: list[str]) -> tuple[str, str] | None:
    """The paragraph that has the quote, an exact one first, and the quote as it stands there."""
    for paragraph in sorted(texts, key=lambda text: quote not in text):
        if span := locate(quote, paragraph):
            return paragraph, span.of(paragraph)
    return None


def _note(result: CachedResult, quote: str, entry: Entry) -> ImportedNote:
    return ImportedNote(
        text=quote,
        statement=result.claim.draft(quote).statement,
        said=result.verdict.upper(),
        outage=result.is_outage,
        summary=result.summary or "",
        detail=result.detail or "",
        sources=result.sources or (),
        checked_at=entry.checked_at,
        model=entry.model,
    )
