"""The ledger: results as text, one file a document, so that a team can keep them in git."""

import re
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from factsite import clock
from factsite.checks.publishing.standings import note_standings
from factsite.checks.publishing.succession import succeed
from factsite.checks.run import Run
from factsite.errors import InputError
from factsite.files import read_text, relative, write_atomic
from factsite.model.check import Check
from factsite.model.claim import Claim, Extraction
from factsite.model.hashing import digest, sha256
from factsite.model.receipt import excerpts
from factsite.store.notes import NoteKind
from factsite.store.published import Edition

FORMAT = 1
_REPORTS = (NoteKind.AUDIT, NoteKind.PANEL)


class Entry(Struct, kw_only=True, omit_defaults=True):
    """One file: a document's results, or one audit's or panel's report."""

    format: int
    id: str
    edition: Edition | None = None
    lines: list[str] = []  # the edition's text, a line at a time so that an edit is a small diff
    extractions: list[Extraction] = []
    checks: list[Check] = []
    notes: dict[NoteKind, dict[str, Any]] = {}


class Seen(Struct, frozen=True):
    """When the file and the database last agreed: a hash of each."""

    file: str = ""
    database: str = ""


class Ledger:
    def __init__(self, run: Run, folder: Path) -> None:
        self._store = run.store
        self._run_id = run.record.id
        self._folder = folder

    def read(self) -> None:
        """Take in what the database lacks. A bad file stops the run, lest it be written over."""
        store = self._store
        restored = []
        with store.db.transaction():
            for path in sorted(self._folder.glob("[!.]*.json")):
                text = read_text(path)
                if self._seen(path).file != sha256(text):
                    entry = _parse(path, text)
                    self._take_in(entry)
                    store.notes.put(NoteKind.LEDGER, path.name, Seen(sha256(text)))
                    restored += [entry.id] if entry.edition else []
            # A colleague's findings were new in their build, and are not new again in this one.
            revisions = store.results.revisions() if restored else {}
            for id_ in restored:
                note_standings(store, store.results.pattern(id_), revisions[id_], {})

    def write(self) -> None:
        store = self._store
        revisions, counts = store.results.revisions(), store.extractions.counts()
        drafts = store.notes.revisions(NoteKind.DRAFT)
        for id_ in {*revisions, *counts}:
            path = self._path(id_)
            state = digest(revisions.get(id_), counts.get(id_))
            if id_ in drafts or self._seen(path).database != state or not path.exists():
                self._save(path, self._entry(id_, path), state)
        for kind in _REPORTS:
            for id_, state in store.notes.revisions(kind).items():
                path = self._path(id_, f".{kind}")
                if self._seen(path).database != state or not path.exists():
                    notes = {kind: store.notes.many(kind, [id_], object)}
                    self._save(path, Entry(format=FORMAT, id=id_, notes=notes), state)

    def _take_in(self, entry: Entry) -> None:
        store = self._store
        for extraction in entry.extractions:
            store.extractions.add(entry.id, extraction)
        passages = excerpts(entry.checks)
        for check in entry.checks:
            store.checks.add(check, passages)
        for kind, values in entry.notes.items():
            for subject, value in values.items():
                store.notes.put(kind, subject, value)
        if entry.edition:
            path = str((self._folder / entry.edition.document.path).resolve())
            document = replace(entry.edition.document, text="\n".join(entry.lines), path=path)
            theirs, ours = replace(entry.edition, document=document), store.published.get(entry.id)
            store.published.put(succeed(ours, theirs, self._run_id, clock.now()))

    def _entry(self, id_: str, path: Path) -> Entry:
        store = self._store
        entry = Entry(format=FORMAT, id=id_, extractions=store.extractions.of(id_))
        claims = store.notes.get(NoteKind.DRAFT, id_, list[Claim]) or []
        if edition := store.published.get(id_):
            document = edition.document
            place = relative(document.path, self._folder)
            entry.edition = replace(
                edition, document=replace(document, text="", path=place, line=1)
            )
            entry.lines = document.text.split("\n")
            claims += [*edition.claims, *(item.claim for item in edition.retired)]
        keys = {key for claim in claims for key in (claim.key, *claim.replaces)}
        if path.exists():
            keys.update(check.key for check in _parse(path, read_text(path)).checks)
        histories = store.checks.histories(keys)
        entry.checks = [check for key in sorted(keys) for check in histories[key]]
        subjects = {NoteKind.IMPORTED: {id_}, NoteKind.LINKS: keys, NoteKind.CONSENSUS: keys}
        for kind, wanted in subjects.items():
            if notes := store.notes.many(kind, wanted, object):
                entry.notes[kind] = dict(sorted(notes.items()))
        return entry

    def _save(self, path: Path, entry: Entry, state: str) -> None:
        text = msgspec.json.format(msgspec.json.encode(entry), indent=1).decode() + "\n"
        if not path.exists() or read_text(path) != text:
            write_atomic(path, text)
        self._store.notes.put(NoteKind.LEDGER, path.name, Seen(sha256(text), state))

    def _seen(self, path: Path) -> Seen:
        return self._store.notes.get(NoteKind.LEDGER, path.name, Seen) or Seen()

    def _path(self, id_: str, suffix: str = "") -> Path:
        name = re.sub(r"[^a-z0-9_-]+", "-", id_.lower())[:80]
        if name != id_:
            name = f"{name.strip('-')}~{digest(id_, length=8)}"
        return self._folder / f"{name}{suffix}.json"


class _Versioned(Struct):
    format: int


def _parse(path: Path, text: str) -> Entry:
    if conflict := re.search(r"^<{7}", text, re.MULTILINE):
        cause = "has a merge conflict; keep either side, and each database will add what it knows"
        raise InputError(path, cause, text.count("\n", 0, conflict.start()) + 1)
    try:
        if msgspec.json.decode(text, type=_Versioned).format > FORMAT:
            raise InputError(path, "was written by a newer factsite: upgrade factsite")
        entry = msgspec.json.decode(text, type=Entry)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(path, f"is not a ledger file ({error}); restore it from git") from error
    if entry.edition and entry.edition.document.id != entry.id:
        raise InputError(path, "names two different documents; restore it from git")
    return entry
