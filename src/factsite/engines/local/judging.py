"""Which of a claim's sources the local engine reads, and what it quotes from them."""

from collections.abc import Sequence

from msgspec.structs import asdict

from factsite.engines.local.cores import core_of
from factsite.engines.local.models import Models
from factsite.engines.local.ranking import Ranked, by_source, together
from factsite.engines.local.reading import Reading, read
from factsite.engines.local.stances import (
    COVERED_BY_FIGURES,
    LIKELY,
    borne_out,
    contradicted,
    doubted,
)
from factsite.model.coverage import Wording
from factsite.model.evidence import Evidence, Passage, Stance, quote_from
from factsite.model.rulings import Ruling

SOURCES = 3
RELEVANT = -3.0  # the reranker's score, below which a source is not read
ON_THE_MATTER = 3.0  # and below which it cannot object
BEHIND = 3.0  # a source that scores this much less than the best is not read
WORTH_CONTEXT = 0.1  # of the claim's wording, that only the passage's context has
UNSURE = 0.03


def judge(models: Models, statement: str, passages: Sequence[Passage]) -> list[Evidence]:
    evidence: list[Evidence] = []
    undecided: list[tuple[Ranked, list[Reading]]] = []
    for source in _worth_reading(models, statement, passages):
        readings = _readings(models, statement, source)
        if quotes := _decided(source[0], readings):
            evidence += quotes
        else:
            undecided.append((source[0], readings))
    return evidence or _in_part(models, statement, undecided)


def _worth_reading(
    models: Models, statement: str, passages: Sequence[Passage]
) -> list[list[Ranked]]:
    wording = Wording(statement)
    sources = [
        source
        for source in by_source(models, statement, passages)
        if wording.share({term for item in source for term in item.terms}) >= COVERED_BY_FIGURES
    ]
    least = max([RELEVANT, *(source[0].relevance - BEHIND for source in sources)])
    return [source for source in sources if source[0].relevance >= least][:SOURCES]


def _readings(models: Models, statement: str, source: Sequence[Ranked]) -> list[Reading]:
    """The best passage alone and in context, the more promising first; both only if in doubt."""
    wording = Wording(statement)
    alone, in_context = [source[0].passage], together(source)
    gain = wording.shared(" ".join(passage.text for passage in in_context)) - source[0].terms
    order = (in_context, alone) if wording.share(gain) >= WORTH_CONTEXT else (alone, in_context)
    readings = [read(models, statement, order[0], in_context=order[0] != alone)]
    first, ruling = readings[0], borne_out(readings[0])
    settled = ruling is not None and ruling.stance is Stance.SUPPORTS
    if (
        alone != in_context
        and not settled
        and (first.entails > UNSURE or first.contradicts > LIKELY)
    ):
        readings.append(read(models, statement, order[1], in_context=order[1] != alone))
    return sorted(readings, key=lambda reading: reading.in_context)


def _decided(best: Ranked, readings: Sequence[Reading]) -> list[Evidence]:
    rulings = [(reading, ruling) for reading in readings if (ruling := borne_out(reading))]
    if rulings:
        reading, ruling = max(rulings, key=lambda r: (r[1].stance is Stance.SUPPORTS, r[0].entails))
        return _quoted(reading, ruling, reading.entails)
    if best.relevance >= ON_THE_MATTER and (objection := contradicted(readings)):
        return _quoted(readings[0], objection, readings[0].contradicts)
    return []


def _in_part(
    models: Models, statement: str, heard: Sequence[tuple[Ranked, list[Reading]]]
) -> list[Evidence]:
    """With nothing better to go on: a source that seems to differ, or that bears out the core."""
    for best, readings in heard:
        if best.relevance >= ON_THE_MATTER and (doubt := doubted(statement, readings)):
            return _quoted(readings[0], doubt, LIKELY)
    fullest = max(
        (r for _, readings in heard for r in readings), key=lambda r: r.coverage, default=None
    )
    if fullest is None or not (core := core_of(statement, fullest.premise)):
        return []
    reading = read(models, core.statement, fullest.passages, in_context=fullest.in_context)
    ruling = borne_out(reading)
    if ruling is None or reading.subject.missing:
        return []
    left_out = " or ".join(f"“{phrase}”" for phrase in core.left_out)
    note = f"{ruling.note} The source does not bear out {left_out}.".strip()
    return _quoted(reading, Ruling(Stance.PARTIAL, note, ruling.differences), reading.entails)


def _quoted(reading: Reading, ruling: Ruling, score: float) -> list[Evidence]:
    return [
        quote_from(passage.snapshot, passage.span, score=round(score, 2), **asdict(ruling))
        for passage in reading.passages
    ]
