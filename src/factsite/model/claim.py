"""A checkable assertion, and where the document makes it."""

import re
from enum import StrEnum

from msgspec import Struct

from factsite.model.check import EngineName
from factsite.model.document import Span
from factsite.model.hashing import digest

ID_LENGTH = 10
_UNNAMED = re.compile(
    r"Th(?:e|is) (?:city|town|village|county|state|country|council|program|programme|project|scheme"
    r"|pilot|policy|plan|law|company|building|study|survey|report)\b(?! (?:of|in|by|at|that)\b)"
)
_CAPITAL = re.compile(r"\s[A-Z]")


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
    context: str = ""  # the document's name: a hint for retrieval and for the subject
    links: tuple[str, ...] = ()  # pages that the document links to, nearest first
    references: tuple[str, ...] = ()  # text of the footnotes that its sentence points to
    replaces: tuple[str, ...] = ()  # keys of a weaker engine's claims on the same words

    @property
    def key(self) -> str:
        """What its checks are filed under, so that a repeated claim is checked once."""
        wording = " ".join(self.text.split()), " ".join(self.statement.split())
        setting = (self.context,) if leans_on_title(self.statement) else ()
        return digest(wording, (*self.references, *setting), length=20)


def leans_on_title(statement: str) -> bool:
    """Whether it says only "the city" or the like, and leaves its essay's title to say which."""
    return bool(_UNNAMED.match(statement)) and not _CAPITAL.search(statement)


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
