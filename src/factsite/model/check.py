"""One attempt to check a claim, and what came of it."""

from enum import StrEnum

from msgspec import Struct

from factsite.model.evidence import Evidence, Outcome, Record, Search


class Verdict(StrEnum):
    VERIFIED = "VERIFIED"
    PARTIALLY = "PARTIALLY"
    UNVERIFIED = "UNVERIFIED"
    DISPUTED = "DISPUTED"
    FABRICATED = "FABRICATED"


SUPPORTED = frozenset({Verdict.VERIFIED, Verdict.PARTIALLY})
FAILING = frozenset({Verdict.DISPUTED, Verdict.FABRICATED})
WORST_FIRST = (
    Verdict.FABRICATED,
    Verdict.DISPUTED,
    Verdict.PARTIALLY,
    Verdict.UNVERIFIED,
    Verdict.VERIFIED,
)


class Ranked(StrEnum):
    """Members are declared weakest first."""

    @property
    def rank(self) -> int:
        return list(type(self)).index(self)


class EngineName(Ranked):
    IMPORTED = "imported"  # the earlier tool's claims; it gives no verdicts
    LOCAL = "local"
    CLAUDE = "claude"


class Depth(Ranked):
    QUICK = "quick"
    STANDARD = "standard"
    DEEP = "deep"
    EXHAUSTIVE = "exhaustive"

    def queries(self, *, important: bool) -> int:
        """How many queries each search must answer before a claim may be UNVERIFIED."""
        return 1 + important + (self.rank >= Depth.DEEP.rank)


class Strength(Struct, frozen=True):
    engine: EngineName
    depth: Depth
    sources: tuple[str, ...]

    def covers(self, other: "Strength") -> bool:
        """Whether this is at least as strong: by engine, then depth, then sources."""
        mine = self.engine.rank, self.depth.rank
        theirs = other.engine.rank, other.depth.rank
        return mine > theirs or (mine == theirs and set(self.sources) >= set(other.sources))


class ChallengeResult(StrEnum):
    SURVIVES = "SURVIVES"
    WEAKENED = "WEAKENED"
    DISPROVEN = "DISPROVEN"
    HALLUCINATED = "HALLUCINATED"


class Anchor(StrEnum):
    """Whether a receipt's passage is still on its live page."""

    VERIFIED = "VERIFIED"
    APPROXIMATE = "APPROXIMATE"
    MISMATCH = "MISMATCH"
    UNVERIFIABLE = "UNVERIFIABLE"


class Challenge(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The devil's advocate's attempt to overturn a supported claim."""

    result: ChallengeResult | None  # None when it could not be completed
    unchecked: str | None = None
    anchor: Anchor
    confidence_before: float
    confidence_after: float
    counter_evidence: tuple[Evidence, ...] = ()
    searches: tuple[Search, ...] = ()
    notes: tuple[str, ...] = ()


class Finding(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a check concluded, and on what grounds."""

    verdict: Verdict | None  # None when unchecked
    unchecked: str | None = None  # else the reason
    confidence: float = 0.0
    summary: str = ""
    detail: str = ""
    evidence: tuple[Evidence, ...] = ()
    records: tuple[Record, ...] = ()
    searches: tuple[Search, ...] = ()

    @property
    def had_outage(self) -> bool:
        return any(search.outcome is Outcome.FAILED for search in self.searches)

    @property
    def blocked(self) -> bool:
        """UNVERIFIED because pages that were found could not be read."""
        return self.verdict is Verdict.UNVERIFIED and any(
            search.outcome is Outcome.BLOCKED for search in self.searches
        )


class Basis(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The inputs of a check that can change while the claim stays the same."""

    library: str = ""  # the library's fingerprint
    folder: str = ""  # where the library was, from the project's root
    passages: tuple[str, ...] = ()  # short hashes of the library passages retrieved
    links: tuple[str, ...] = ()  # the document's own links that were tried


class Check(Finding, frozen=True, kw_only=True, omit_defaults=True):
    """A finding as it is stored: with who made it, when, and how thoroughly."""

    key: str  # Claim.key
    run: str
    checked_at: str
    strength: Strength
    model: str
    basis: Basis = Basis()
    challenge: Challenge | None = None
    corrected: tuple[str, ...] = ()  # an earlier verdict's library passages, since edited away
