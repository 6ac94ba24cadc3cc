"""Everything known about a claim or a pattern, as reports show it."""

from enum import StrEnum
from typing import Any

from msgspec import Struct

from factsite.model.check import FAILING, Check, Verdict
from factsite.model.claim import Claim, Importance
from factsite.model.document import Document


class Action(StrEnum):
    DISMISS = "dismiss"
    CONFIRM = "confirm"


class Decision(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A person's decision on a finding. It names a claim id, so it lapses with the wording."""

    claim_id: str
    action: Action
    note: str = ""
    by: str = ""
    date: str = ""
    verdict: Verdict | None = None  # what the person saw; a worse one needs a new decision
    unchecked: bool = False  # the person saw no verdict, so any verdict needs a new decision
    statement: str = ""  # what the quote meant then


class ImportedNote(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What the earlier tool said of a quote. It has no receipt, so it is history only."""

    text: str  # the quote, as located in the document where it could be
    statement: str
    said: str  # its verdict
    outage: bool = False  # it could not search, so what it said rests on nothing
    summary: str = ""
    detail: str = ""
    sources: tuple[str, ...] = ()
    checked_at: str = ""
    model: str = ""


class LinkState(StrEnum):
    INTACT = "intact"
    CHANGED = "changed"
    DEAD = "dead"
    UNREACHABLE = "unreachable"


class LinkCheck(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A receipt tested against its live page."""

    address: str
    quote: str
    state: LinkState
    checked_at: str
    note: str = ""
    wayback: str = ""


class ClaimResult(Struct, frozen=True, kw_only=True):
    claim: Claim
    check: Check | None = None  # the check that stands; None while the claim is unchecked
    unchecked: str | None = None  # the reason, exactly when `check` is None
    later: Check | None = None  # a newer, kinder check, shown beside a dispute that stays
    outranked: Check | None = None  # a newer, weaker one that tells against the verdict
    history: tuple[Check, ...] = ()  # every check, oldest first, failed attempts included
    decision: Decision | None = None
    imported: tuple[ImportedNote, ...] = ()
    links: tuple[LinkCheck, ...] = ()
    panel: dict[str, Any] | None = None  # the expert panel's consensus, in its JSON form

    @property
    def verdict(self) -> Verdict | None:
        return self.check.verdict if self.check else None

    @property
    def failed_recheck(self) -> str | None:
        """Why the newest attempt gave no verdict, when an earlier verdict still stands."""
        return self.history[-1].unchecked if self.check and self.history else None

    @property
    def beside(self) -> Check | None:
        """The newer check that is shown beside the one that stands, whichever way it differs."""
        return self.later or self.outranked

    @property
    def dismissed(self) -> bool:
        return self.decision is not None and self.decision.action is Action.DISMISS

    @property
    def failing(self) -> bool:
        return self.verdict in FAILING and not self.dismissed

    @property
    def high(self) -> bool:
        return self.claim.importance is Importance.HIGH


class Fate(StrEnum):
    REWORDED = "reworded"
    REPLACED = "replaced"  # same text, extracted differently
    DELETED = "deleted"
    ID_REUSED = "id reused"  # it belonged to an earlier document with this id


class RetiredClaim(Struct, frozen=True, kw_only=True):
    """A claim that was published once, and whose link must keep working."""

    claim: Claim
    fate: Fate
    retired_at: str
    run: str
    successor: str | None = None  # a claim id, perhaps retired, in this document or `moved_to`
    document_name: str = ""


class RetiredResult(Struct, frozen=True):
    retired: RetiredClaim
    result: ClaimResult


class PatternResult(Struct, frozen=True, kw_only=True):
    document: Document
    results: tuple[ClaimResult, ...] = ()  # in reading order
    unlocated: tuple[ClaimResult, ...] = ()  # quotes not found in the text: listed, not checked
    extraction_error: str | None = None
    retired: tuple[RetiredResult, ...] = ()
    retired_at: str | None = None  # set once the document itself has left the corpus
    moved_to: str | None = None  # its new id, if it left by being renamed


class ConflictingText(Struct, frozen=True, kw_only=True):
    pattern_id: str
    claim_id: str | None  # None when the text is not otherwise a claim
    text: str
    value: str = ""  # the words of `text` that disagree


class Conflict(Struct, frozen=True):
    """One thing given different dates, figures or numbers in different patterns."""

    subject: str
    claims: tuple[ConflictingText, ...]


class Usage(Struct, kw_only=True, omit_defaults=True):
    input_tokens: int = 0
    output_tokens: int = 0
    searches: int = 0
    dollars: float = 0.0


class Change(Struct, frozen=True, kw_only=True):
    """How one build moved a published claim: a "new" finding, "fixed" or "regressed"."""

    kind: str
    pattern_id: str
    claim_id: str
    text: str
    before: Verdict | None
    after: Verdict | None


class RunRecord(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    command: str
    started_at: str
    finished_at: str | None = None
    engine: str = ""
    depth: str = ""
    sources: tuple[str, ...] = ()
    usage: Usage
    stopped: str | None = None  # why it ended early
    complete: bool = False  # it checked claims, and left none unchecked
    # Only for builds: published claims by verdict or "UNCHECKED" afterwards, and what moved.
    totals: dict[str, int] = {}
    changes: tuple[Change, ...] = ()
