"""The verification table, and the rules that decide whether a document may be called reviewed."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from factsite.model.check import FAILING, SUPPORTED, Check
from factsite.model.evidence import Outcome, Search, Stance
from factsite.model.results import ClaimResult, PatternResult

COLUMNS = (
    "Claim ID",
    "Claim (paraphrased)",
    "Crux?",
    "Source Says",
    "Actual",
    "External Source",
    "Search Notes",
    "Status",
)
REVIEWED = "reviewed"
HIGH_CREDENCE = 0.7
HIGH_CREDENCE_STARS = 2


class Status(StrEnum):
    """Declared from least settled to most."""

    NOT_ATTEMPTED = "?"
    BLOCKED = "blocked"
    NOT_FOUND = "nf"
    REFUTED = "x"
    VERIFIED = "ok"


SETTLED = frozenset({Status.VERIFIED, Status.REFUTED})
UNRESOLVED = frozenset({Status.NOT_FOUND, Status.BLOCKED})


class Rule(StrEnum):
    CRUX_NOT_ATTEMPTED = "crux-not-attempted"
    CRUX_WITHOUT_NOTES = "crux-without-notes"
    CRUX_WITHOUT_ID = "crux-without-id"
    NO_CRUX = "no-crux"
    CRUX_WITHOUT_SOURCE = "crux-without-source"
    HIGH_CREDENCE_UNVERIFIED = "high-credence-unverified"
    UNKNOWN_STATUS = "unknown-status"
    UNREADABLE_TABLE = "unreadable-table"


class Row(Struct, frozen=True, kw_only=True):
    claim_id: str
    claim: str
    crux: bool
    source_says: str = ""  # what the document says
    actual: str = ""
    external_source: str = ""
    search_notes: str = ""
    status: Status | None  # None when an analysis has one that is not understood

    @property
    def cells(self) -> tuple[str, ...]:
        return (
            self.claim_id,
            self.claim,
            "Y" if self.crux else "N",
            self.source_says,
            self.actual,
            self.external_source,
            self.search_notes,
            str(self.status or ""),
        )

    @property
    def label(self) -> str:
        words = self.claim if len(self.claim) <= 60 else self.claim[:59].rstrip() + "…"
        return f"{self.claim_id} “{words}”".lstrip()


class Breach(Struct, frozen=True):
    rule: Rule
    message: str
    row: Row | None = None
    blocks_review: bool = False  # which also makes it an error under --rigor

    @property
    def claim_id(self) -> str | None:
        return (self.row.claim_id or None) if self.row else None


class Blocker(NamedTuple):
    claim_id: str | None
    message: str


class ReviewState(Struct, frozen=True):
    claimed: bool
    honoured: bool
    blockers: list[Blocker]
    unresolved: list[str]  # crux claims that were searched for and not settled


def row_breaches(row: Row, *, reviewed: bool) -> Iterator[Breach]:
    if not row.crux:
        return
    crux = f"crux claim {row.label}"
    if reviewed and row.status is Status.NOT_ATTEMPTED:
        message = f"marked reviewed, but {crux} has not been checked"
        yield Breach(Rule.CRUX_NOT_ATTEMPTED, message, row, blocks_review=True)
    if reviewed and row.status in UNRESOLVED and not row.search_notes:
        message = f"{crux} is unresolved ({row.status}), and no search notes say what was tried"
        yield Breach(Rule.CRUX_WITHOUT_NOTES, message, row, blocks_review=True)
    if not row.claim_id:
        yield Breach(Rule.CRUX_WITHOUT_ID, f"{crux} has no claim ID", row)
    if reviewed and row.status in SETTLED and not row.external_source:
        message = f"{crux} is marked {row.status}, but names no external source"
        yield Breach(Rule.CRUX_WITHOUT_SOURCE, message, row, blocks_review=True)


def table_breaches(rows: Sequence[Row], *, reviewed: bool) -> Iterator[Breach]:
    if reviewed and not any(row.crux for row in rows):
        yield Breach(Rule.NO_CRUX, "marked reviewed, but no claim is a crux", blocks_review=True)


def credence_breaches(row: Row, credence: str) -> Iterator[Breach]:
    """For a factual claim that is held with high credence, described as `credence`."""
    if row.status not in SETTLED:
        message = (
            f"claim {row.label} has {credence}, but is not marked verified or refuted: "
            "verify it or lower the rating"
        )
        yield Breach(Rule.HIGH_CREDENCE_UNVERIFIED, message, row)


def pattern_breaches(pattern: PatternResult) -> list[Breach]:
    """The rules applied to stored results."""
    reviewed = pattern.document.status == REVIEWED
    confident = pattern.document.stars == HIGH_CREDENCE_STARS
    rows = verification_rows(pattern)
    breaches = []
    if pattern.extraction_error is not None:
        unknown = f"some text is unchecked: {pattern.extraction_error}"
        if reviewed:
            message = f"marked reviewed, but {unknown}"
            breaches.append(Breach(Rule.CRUX_NOT_ATTEMPTED, message, blocks_review=True))
        if confident:
            breaches.append(Breach(Rule.HIGH_CREDENCE_UNVERIFIED, f"rated ★★, but {unknown}"))
    breaches += table_breaches(rows, reviewed=reviewed)
    for row in rows:
        breaches += row_breaches(row, reviewed=reviewed)
        if confident:
            breaches += credence_breaches(row, "a rating of two stars")
    return breaches


def review_state(pattern: PatternResult) -> ReviewState:
    claimed = pattern.document.status == REVIEWED
    breaches = pattern_breaches(pattern) if claimed else []
    blockers = [Blocker(b.claim_id, b.message) for b in breaches if b.blocks_review]
    unresolved = [r.claim.id for r in pattern.results if r.high and status_of(r) in UNRESOLVED]
    return ReviewState(claimed, claimed and not blockers, blockers, unresolved)


def status_of(result: ClaimResult) -> Status:
    if result.check is None:
        return Status.NOT_ATTEMPTED
    if result.verdict in SUPPORTED:
        return Status.VERIFIED
    if result.verdict in FAILING:
        return Status.REFUTED
    return Status.BLOCKED if result.check.blocked else Status.NOT_FOUND


def verification_rows(pattern: PatternResult) -> list[Row]:
    return [_row(result) for result in pattern.results]


def _row(result: ClaimResult) -> Row:
    claim, check = result.claim, result.check
    return Row(
        claim_id=claim.id,
        claim=claim.statement,
        crux=result.high,
        source_says=claim.text,
        actual=_actual(check) if check else "",
        external_source=_sources(check) if check else "",
        search_notes=_search_notes(check) if check else f"Unchecked: {result.unchecked}",
        status=status_of(result),
    )


def _actual(check: Check) -> str:
    """The passage or record behind the verdict, else the check's own summary."""
    against = check.verdict in FAILING
    quotes = [e.quote for e in check.evidence if (e.stance is Stance.CONTRADICTS) == against]
    if quotes and check.verdict in SUPPORTED | FAILING:
        return f"“{quotes[0]}”"
    return check.records[0].statement if check.records else check.summary


def _sources(check: Check) -> str:
    addresses = [item.address for item in check.evidence]
    addresses += [record.url or record.statement for record in check.records]
    return "; ".join(dict.fromkeys(addresses))


def _search_notes(check: Check) -> str:
    tried = "; ".join(map(_search_note, check.searches))
    return f"{check.checked_at[:10]}: {tried}" if tried else ""


def _search_note(search: Search) -> str:
    outcome = f"{search.hits} found" if search.outcome is Outcome.OK else str(search.outcome)
    note = f", {search.note}" if search.note else ""
    return f"{search.source} “{search.query}” ({outcome}{note})"
