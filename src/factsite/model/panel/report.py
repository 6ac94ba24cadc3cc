"""What a panel found. Field names become the JSON report's keys, in camel case."""

from enum import StrEnum

from msgspec import Struct

from factsite.model.document import Span
from factsite.model.evidence import Search


class Kind(StrEnum):
    EMPIRICAL = "empirical"
    CAUSAL = "causal"
    STATISTICAL = "statistical"
    HISTORICAL = "historical"
    PREDICTIVE = "predictive"
    EFFECTIVENESS = "effectiveness"
    VALUES = "values"
    AESTHETIC = "aesthetic"

    @property
    def verifiable(self) -> bool:
        return self not in (Kind.VALUES, Kind.AESTHETIC)


class SpeakerRole(StrEnum):
    AUTHOR = "author"
    ARTICLE_SUBJECT = "article_subject"
    CITED_EXPERT = "cited_expert"
    UNKNOWN = "unknown"


class Level(StrEnum):
    STRONG = "strong_consensus"
    MODERATE = "moderate_consensus"
    DEBATE = "active_debate"
    INCONCLUSIVE = "research_inconclusive"
    INSUFFICIENT = "insufficient_research"
    VALUES = "values_question"


class Direction(StrEnum):
    SUPPORTS = "supports"
    REFUTES = "refutes"
    MIXED = "mixed"
    NEUTRAL = "neutral"  # it takes up the question and cannot answer it


class Assessment(StrEnum):
    SUPPORTED = "supported"
    REFUTED = "refuted"
    MIXED = "mixed"
    INCONCLUSIVE = "inconclusive"
    INSUFFICIENT = "insufficient_evidence"


class Confidence(StrEnum):
    HIGH = "high"
    MEDIUM = "medium"
    LOW = "low"


class _Json(Struct, frozen=True, rename="camel"):
    pass


class Subject(_Json, frozen=True):
    """Someone whose claims the text examines, and who is therefore no source for them."""

    name: str
    role: str


class Speaker(_Json, frozen=True):
    name: str = ""
    role: SpeakerRole = SpeakerRole.AUTHOR
    is_excluded_from_experts: bool = False


class PanelClaim(_Json, frozen=True, kw_only=True):
    id: str
    text: str  # word for word in the document
    claim: str  # understandable without it
    type: Kind
    is_verifiable: bool = True
    source: Speaker = Speaker()
    span: Span | None = None
    cites_studies: bool = False
    search_terms: str = ""
    values_involved: tuple[str, ...] = ()
    what_research_can_inform: tuple[str, ...] = ()


class Role(_Json, frozen=True, kw_only=True):
    """A research perspective that a model takes. It is never a person."""

    type: str
    search_focus: str
    key_databases: tuple[str, ...] = ()
    look_for: str
    why_needed: str
    is_methodologist: bool = False


class Author(_Json, frozen=True):
    name: str
    affiliation: str = ""


class Source(_Json, frozen=True, kw_only=True):
    """A retrieved work. Only its finding, direction and study type come from a model."""

    title: str
    authors: tuple[Author, ...]
    publication: str
    year: int | None
    type: str
    tier: int
    doi: str
    url: str
    path: str  # within the library
    index: str  # the scholarly index that holds it, if any
    citation_count: int | None
    direction: Direction
    key_finding: str
    relevant_quote: str  # word for word in the stored copy
    sha256: str
    retrieved_at: str
    funders: tuple[str, ...] = ()
    disclosures: tuple[str, ...] = ()  # its own sentences on funding and conflicts of interest
    lean: str = ""
    cited_by: tuple[str, ...] = ()  # roles


class Exclusion(_Json, frozen=True, kw_only=True):
    title: str
    url: str = ""
    reason: str


class RoleVerdict(_Json, frozen=True, kw_only=True):
    expert_type: str
    verdict: Assessment
    confidence: Confidence
    reasoning: str
    key_evidence: tuple[str, ...] = ()  # titles
    methodological_concerns: tuple[str, ...] = ()
    limitations: tuple[str, ...] = ()


class Position(_Json, frozen=True, kw_only=True):
    direction: Direction
    position: str
    experts: tuple[str, ...]
    evidence: tuple[Source, ...]


class Framing(_Json, frozen=True):
    """How a result is announced."""

    icon: str = "○"
    header: str = "Not checked"
    badge: str = "UNCHECKED"
    tone: str = "UNCHECKED"  # the verdict whose colour it borrows


class Consensus(_Json, frozen=True, kw_only=True):
    claim_id: str
    claim: str
    consensus_level: Level | None  # None when unchecked
    unchecked: str | None = None  # else the reason
    direction: Direction | None = None  # of a strong or moderate consensus
    framing: Framing = Framing()
    confidence: Confidence | None = None
    summary: str = ""
    tally: str = ""  # how the works that count divide
    expert_verdicts: tuple[RoleVerdict, ...] = ()
    top_evidence: tuple[Source, ...] = ()  # every work counted, best tier first
    positions: tuple[Position, ...] = ()  # both sides of a debate
    dissent: str | None = None
    reasons: tuple[str, ...] = ()  # why research disagrees, or cannot tell
    caveats: tuple[str, ...] = ()
    values_involved: tuple[str, ...] = ()
    what_research_can_inform: tuple[str, ...] = ()
    excluded_subjects: tuple[str, ...] = ()
    excluded: tuple[Exclusion, ...] = ()
    searches: tuple[Search, ...] = ()
    sources: tuple[str, ...] = ()  # those that were on
    basis: str = ""  # a hash of the other settings behind it; empty when worth trying again


class Researcher(_Json, frozen=True):
    name: str
    affiliation: str
    works: tuple[str, ...]


class Agreement(_Json, frozen=True):
    agreed_on: tuple[str, ...]
    disagreed_on: tuple[str, ...]
    uncertain_about: tuple[str, ...]


class PanelReport(_Json, frozen=True, kw_only=True):
    id: str
    title: str
    model: str
    error: str | None = None  # why some of the text could not be read for claims
    bottom_line: str
    article_subjects: tuple[Subject, ...]
    claims: tuple[PanelClaim, ...]
    unlocated: tuple[PanelClaim, ...] = ()  # quotes not in the text: listed, not researched
    retired: tuple[PanelClaim, ...] = ()  # in an earlier version of the text; their links stay
    experts: tuple[Role, ...]
    claim_results: tuple[Consensus, ...]  # in the order of `claims`
    top_sources: tuple[Source, ...]
    researchers: tuple[Researcher, ...]
    expert_agreement: Agreement
    text: str

    @property
    def incomplete(self) -> bool:
        return bool(self.error) or any(result.unchecked for result in self.claim_results)
