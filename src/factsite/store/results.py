"""Gathers a document's claims, checks and notes into the results that reports show."""

from collections import defaultdict
from typing import Any

from factsite.model.check import FAILING, Check
from factsite.model.claim import Claim
from factsite.model.document import Span, id_order
from factsite.model.hashing import sha256
from factsite.model.results import (
    ClaimResult,
    Conflict,
    Decision,
    ImportedNote,
    LinkCheck,
    PatternResult,
    RetiredResult,
)
from factsite.model.standing import outranked, standing, still_applies
from factsite.store.checks import Checks
from factsite.store.connection import Connection
from factsite.store.notes import NoteKind, Notes
from factsite.store.published import Edition, Published

NOT_CHECKED = "not checked yet"
IMPORTED_ONLY = "imported from the earlier tool, which kept no receipt"
NOT_LOCATED = "its quote is not in the document"

_REVISION_PARTS = (
    "SELECT id, revision FROM documents",
    "SELECT document, group_concat(uid) FROM claims JOIN checks USING (key) GROUP BY document",
    "SELECT subject, revision FROM notes WHERE kind = 'imported'",
    "SELECT document, revision FROM notes CROSS JOIN claims ON subject = claims.id "
    "WHERE kind = 'decision' ORDER BY subject",
    "SELECT document, revision FROM notes CROSS JOIN claims ON subject = key "
    "WHERE kind IN ('links', 'consensus') ORDER BY kind, subject",
)


class Results:
    def __init__(self, db: Connection, checks: Checks, notes: Notes, published: Published) -> None:
        self._db = db
        self._checks = checks
        self._notes = notes
        self._published = published

    def revisions(self) -> dict[str, str]:
        """Every document, retired ones too, in order, with a hash of all that `pattern` reads."""
        parts: defaultdict[str, list[str]] = defaultdict(list)
        for sql in _REVISION_PARTS:
            for document_id, part in self._db.rows(sql):
                parts[document_id].append(part)
        ids = sorted((id_ for (id_,) in self._db.rows("SELECT id FROM documents")), key=id_order)
        return {id_: sha256(" ".join(parts[id_]))[:20] for id_ in ids}

    def pattern(self, document_id: str) -> PatternResult:
        edition = self._published.get(document_id)
        if edition is None:
            raise KeyError(document_id)
        return self.of(edition)

    def conflicts(self) -> list[Conflict]:
        return self._notes.get(NoteKind.CONFLICTS, "", list[Conflict]) or []

    def of(self, edition: Edition) -> PatternResult:
        """The results for any edition, published or a draft."""
        document, notes = edition.document, self._notes
        claims = [*edition.claims, *(retired.claim for retired in edition.retired)]
        if not claims:
            return _pattern(edition, [])
        keys = [claim.key for claim in claims]
        histories = self._checks.histories([*keys, *(k for c in claims for k in c.replaces)])
        decisions = notes.many(NoteKind.DECISION, (claim.id for claim in claims), Decision)
        links = notes.many(NoteKind.LINKS, keys, tuple[LinkCheck, ...])
        panels = notes.many(NoteKind.CONSENSUS, keys, dict[str, Any])
        imported = _attach(notes.get(NoteKind.IMPORTED, document.id, list[ImportedNote]), edition)

        results = []
        for claim, key in zip(claims, keys, strict=True):
            own = histories[key]
            earlier = [check for replaced in claim.replaces for check in histories[replaced]]
            check, later = _standing(own, earlier)
            decision = decisions.get(claim.id)
            if decision and not still_applies(decision, claim, check.verdict if check else None):
                decision = None
            results.append(
                ClaimResult(
                    claim=claim,
                    check=check,
                    unchecked=None if check else _why_unchecked(claim, own, claim.id in imported),
                    later=later,
                    outranked=outranked(own, check),
                    history=(*earlier, *own),
                    decision=decision,
                    imported=tuple(imported.get(claim.id, ())),
                    links=links.get(key, ()),
                    panel=panels.get(key),
                )
            )
        return _pattern(edition, results)


def _pattern(edition: Edition, results: list[ClaimResult]) -> PatternResult:
    """`results` are those of the edition's claims, then of its retired ones."""
    current, retired = results[: len(edition.claims)], results[len(edition.claims) :]
    return PatternResult(
        document=edition.document,
        results=tuple(result for result in current if result.claim.span),
        unlocated=tuple(result for result in current if not result.claim.span),
        extraction_error=edition.extraction_error,
        retired=tuple(map(RetiredResult, edition.retired, retired)),
        retired_at=edition.retired_at,
        moved_to=edition.moved_to,
    )


def _standing(own: list[Check], earlier: list[Check]) -> tuple[Check | None, Check | None]:
    # A dispute does not lapse just because a stronger engine restated the claim.
    inherited, _ = standing(earlier)
    return standing([inherited, *own] if inherited and inherited.verdict in FAILING else own)


def _why_unchecked(claim: Claim, history: list[Check], imported: bool) -> str:
    if claim.span is None:
        return NOT_LOCATED
    if history and history[-1].unchecked:
        return history[-1].unchecked
    return IMPORTED_ONLY if imported else NOT_CHECKED


def _attach(notes: list[ImportedNote] | None, edition: Edition) -> dict[str, list[ImportedNote]]:
    """Give each note to the claim that is now closest to the words it was about."""
    attached: dict[str, list[ImportedNote]] = {}
    claims = [*edition.claims, *(retired.claim for retired in edition.retired)]
    for note in notes or ():
        start = edition.document.text.find(note.text)
        span = Span(start, start + len(note.text)) if start >= 0 else Span(0, 0)
        near = [c for c in edition.claims if c.span and c.span.overlap(span)]
        near = near or [c for c in claims if c.text == note.text]
        if near:
            best = max(near, key=lambda c: _closeness(c, note, span))
            attached.setdefault(best.id, []).append(note)
    return attached


def _closeness(claim: Claim, note: ImportedNote, span: Span) -> tuple[bool, bool, int]:
    overlap = claim.span.overlap(span) if claim.span else 0
    return claim.statement == note.statement, claim.text == note.text, overlap
