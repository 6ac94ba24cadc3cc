"""Which passages are worth the entailment model's time, alone and together."""

from collections.abc import Sequence

from msgspec import Struct

from factsite.engines.excerpts import excerpt_of
from factsite.engines.local.models import Models
from factsite.engines.sentences import widened
from factsite.model.coverage import Wording
from factsite.model.evidence import Passage

RERANKED = 6
CONTEXT_CHARS = 550  # up to this, more of a source is read in case it helps
TOGETHER_CHARS = 1000  # and up to this, when it has words of the claim that were lacking


class Ranked(Struct, frozen=True):
    passage: Passage
    relevance: float | None
    terms: frozenset[str]  # of the claim, in the passage or its title


def by_source(models: Models, statement: str, passages: Sequence[Passage]) -> list[list[Ranked]]:
    """The sources, and each one's passages, most relevant first."""
    wording = Wording(statement)
    excerpts = [excerpt_of(passage.snapshot, passage.span) for passage in passages[:RERANKED]]
    texts = [excerpt.framed_for(wording) for excerpt in excerpts]
    ranked = map(Ranked, passages, models.relevance(statement, texts), map(wording.shared, texts))
    sources: dict[str, list[Ranked]] = {}
    for item in sorted(ranked, key=lambda item: -(item.relevance or 0)):
        sources.setdefault(item.passage.snapshot.sha256, []).append(item)
    return list(sources.values())


def together(source: Sequence[Ranked]) -> list[Passage]:
    """A source's best passage with those that add to it, or else with its neighbours."""
    chosen, covered = [source[0].passage], source[0].terms
    for item in source[1:]:
        length = sum(len(passage.text) for passage in (*chosen, item.passage))
        may_help = length <= CONTEXT_CHARS and (item.relevance or 0) > 0
        if may_help or (length <= TOGETHER_CHARS and item.terms - covered):
            chosen.append(item.passage)
            covered |= item.terms
    if len(chosen) == 1:
        return [widened(chosen[0], CONTEXT_CHARS)]
    return sorted(chosen, key=lambda passage: passage.span)
