"""What every engine does."""

from collections.abc import Sequence
from typing import Protocol

from msgspec import Struct

from factsite.errors import Outage
from factsite.model.check import EngineName
from factsite.model.claim import Claim, Draft
from factsite.model.document import Document, Span
from factsite.model.evidence import Evidence, Passage


class Judgement(Struct, frozen=True):
    """A judge's reading of the passages. Code decides the verdict."""

    evidence: tuple[Evidence, ...] = ()  # empty when no passage bears on the claim
    explanation: str = ""


class Engine(Protocol):
    """Engines are shared between threads, and load nothing until they are first used."""

    name: EngineName
    model: str  # the judge's

    def extract(self, document: Document, paragraphs: Sequence[Span]) -> list[list[Draft] | Outage]:
        """For each paragraph its claims, or why they could not be had."""
        ...

    def judge(self, claim: Claim, passages: Sequence[Passage]) -> Judgement:
        """Quote the passages, best first, that bear on the claim. Raises Outage."""
        ...
