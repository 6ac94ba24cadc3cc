"""What an audit found, as it is stored and shown."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct

from factsite.model.audit.brief import Brief
from factsite.model.check import Finding, Strength, Verdict
from factsite.model.document import Span
from factsite.model.evidence import Evidence, Record, Search, SourceInfo


class Gate(StrEnum):
    CORRECT = "VERIFIED_CORRECT"
    ERROR = "VERIFIED_ERROR"
    UNVERIFIABLE = "UNVERIFIABLE_PUBLIC"


MIXED = "MIXED"  # a claim with correct and unverifiable citations, and no error


class Category(StrEnum):
    """In order of priority, except that a citation of a different case is always a mismatch."""

    MALFORMED = "CITATION_MALFORMED"
    NONEXISTENT = "AUTHORITY_NONEXISTENT"
    PARAGRAPH = "PARAGRAPH_HALLUCINATION"
    QUOTATION = "QUOTATION_FABRICATION"
    DISTORTION = "PARAPHRASE_DISTORTION"
    MISMATCH = "CITATION_MISMATCH"


INVENTED = frozenset({Category.NONEXISTENT, Category.QUOTATION})


class Confidence(StrEnum):
    HIGH = "HIGH"
    MEDIUM = "MEDIUM"
    LOW = "LOW"


class Attempt(Struct, frozen=True, kw_only=True):
    """One place where a judgment was sought."""

    search: Search
    url: str
    at: str


class Excerpt(Struct, frozen=True, kw_only=True):
    paragraph: int | None  # None on the cover, or in a text without numbers
    match_type: str  # "exact", "near", "context", "paraphrase" or "name"
    evidence: Evidence


class Conclusion(Struct, frozen=True, kw_only=True, omit_defaults=True):
    gate: Gate
    notes: str
    category: Category | None = None
    confidence: Confidence = Confidence.LOW
    excerpts: tuple[Excerpt, ...] = ()
    records: tuple[Record, ...] = ()
    unchecked: bool = False  # an outage or a missing source, so the next run tries again

    @property
    def verdict(self) -> Verdict | None:
        if self.gate is Gate.ERROR:
            return Verdict.FABRICATED if self.category in INVENTED else Verdict.DISPUTED
        if self.gate is Gate.CORRECT:
            return Verdict.VERIFIED
        return None if self.unchecked else Verdict.UNVERIFIED


class CitationResult(Conclusion, frozen=True, kw_only=True, omit_defaults=True):
    text: str  # as written
    span: Span
    checked_at: str
    authority: str = ""  # the citation in standard form; empty if a short one is unresolved
    pinpoint: str = ""
    proposition: str = ""
    quotations: tuple[str, ...] = ()
    attempts: tuple[Attempt, ...] = ()
    source: SourceInfo | None = None  # the judgment
    bailii_url: str = ""

    @property
    def not_found(self) -> bool:
        return self.gate is Gate.UNVERIFIABLE and self.source is None

    @property
    def finding(self) -> Finding:
        """In the form that the receipt check takes."""
        return Finding(
            verdict=self.verdict,
            unchecked=self.notes if self.unchecked else None,
            summary=self.notes,
            evidence=tuple(excerpt.evidence for excerpt in self.excerpts),
            records=self.records,
            searches=tuple(attempt.search for attempt in self.attempts),
        )


class AuditedClaim(Struct, frozen=True, kw_only=True):
    id: str
    text: str
    span: Span
    citations: tuple[CitationResult, ...]

    @property
    def outcome(self) -> str:
        gates = {citation.gate for citation in self.citations}
        if Gate.ERROR in gates:
            return Gate.ERROR
        return MIXED if len(gates) > 1 else gates.pop()


class Audit(Struct, frozen=True, kw_only=True):
    id: str
    title: str
    file: str  # the brief's file name
    sha256: str  # of that file
    basis: str  # a hash of everything else that the results depend on
    audited_at: str
    strength: Strength
    model: str
    brief: Brief
    claims: tuple[AuditedClaim, ...]
    retired: dict[str, str] = {}  # by id, the text of claims that earlier versions made

    @property
    def citations(self) -> list[CitationResult]:
        return [citation for claim in self.claims for citation in claim.citations]

    @property
    def failed(self) -> bool:
        return any(citation.gate is Gate.ERROR for citation in self.citations)

    @property
    def incomplete(self) -> bool:
        return any(citation.unchecked for citation in self.citations)

    @property
    def licensed(self) -> bool:
        """It draws on Find Case Law, so it must carry the licence's attribution."""
        return any(c.source and c.source.source == "caselaw" for c in self.citations)

    @property
    def by_hand(self) -> list[tuple[AuditedClaim, CitationResult]]:
        """What a person must check, judgments that were not found first."""
        pairs = [(claim, c) for claim in self.claims for c in claim.citations]
        open_ = [(claim, c) for claim, c in pairs if c.gate is Gate.UNVERIFIABLE]
        return sorted(open_, key=lambda pair: (not pair[1].not_found, pair[1].unchecked))


def tally(citations: Iterable[CitationResult]) -> Counter[str]:
    """Citations by outcome, and errors by category."""
    return Counter(name for c in citations for name in (c.gate, c.category) if name)
