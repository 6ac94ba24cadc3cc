"""Which of a claim's sources the local engine reads, and what it quotes from them."""

from collections.abc import Sequence

from msgspec.structs import asdict

from factsite.engines.local.models import Models
from factsite.engines.local.ranking import Ranked, by_source, together
from factsite.engines.local.reading import read
from factsite.engines.local.stances import stance_of
from factsite.model.evidence import Evidence, Passage, quote_from

SOURCES = 3


def judge(models: Models, statement: str, passages: Sequence[Passage]) -> list[Evidence]:
    evidence: list[Evidence] = []
    for source in by_source(models, statement, passages)[:SOURCES]:
        if source[0].relevance > -1:
            evidence += _hear(models, statement, source)
    return evidence


def _hear(models: Models, statement: str, source: Sequence[Ranked]) -> list[Evidence]:
    for passages in [source[0].passage], together(source):
        reading = read(models, statement, passages)
        if ruling := stance_of(reading):
            return [
                quote_from(p.snapshot, p.span, score=reading.entails, **asdict(ruling))
                for p in passages
            ]
    return []
