"""A checkable assertion, and where the document makes it."""

from enum import StrEnum

from msgspec import Struct

from factsite.model.check import EngineName
from factsite.model.document import Span
from factsite.model.hashing import digest

ID_LENGTH = 10


class ClaimType(StrEnum):
    STATISTIC = "STATISTIC"
    CITATION = "CITATION"
    PROGRAM = "PROGRAM"
    ORGANIZATION = "ORGANIZATION"
    HISTORICAL = "HISTORICAL"
    TECHNICAL = "TECHNICAL"


class Importance(StrEnum):
    HIGH = "high"
    LOW = "low"


class Draft(Struct, frozen=True, kw_only=True):
    """A claim as an engine proposes it, before its quote is located and it gets an id."""

    text: str  # the quote
    statement: str  # what is asserted, understandable without the document
    type: ClaimType
    importance: Importance


class Claim(Draft, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    span: Span | None = None  # in the document's text; None if the quote could not be found
    context: str = ""  # the document's name: a hint for retrieval, never part of a key
    links: tuple[str, ...] = ()  # pages that the document links to, nearest first
    references: tuple[str, ...] = ()  # text of the footnotes that its sentence points to
    replaces: tuple[str, ...] = ()  # keys of a weaker engine's claims on the same words

    @property
    def key(self) -> str:
        """What its checks are filed under, so that a repeated claim is checked once."""
        wording = " ".join(self.text.split()), " ".join(self.statement.split())
        return digest(wording, self.references, length=20)


def claim_id(document_id: str, text: str, ordinal: int) -> str:
    """A claim's address. It ignores position, so edits elsewhere never move it."""
    return digest(document_id, text, ordinal, length=ID_LENGTH)


class Extraction(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One paragraph's claims. Drafts and published documents share these."""

    paragraph: str
    engine: EngineName
    drafts: tuple[Draft, ...]
    extracted_at: str
    borrowed: tuple[str, ...] = ()  # names that the statements took from outside the paragraph
