"""Which of a claim's sources the local engine reads, and what it quotes from them."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import asdict

from factsite.engines.excerpts import excerpt_of, joined
from factsite.engines.local.cores import cores_of
from factsite.engines.local.hedges import is_listed_myth
from factsite.engines.local.models import Models
from factsite.engines.local.ranking import Ranked, by_source, together
from factsite.engines.local.reading import COVERED, Reading, read
from factsite.engines.local.stances import (
    LIKELY,
    borne_out,
    contradicted,
    doubted,
    in_part,
    stands_alone,
)
from factsite.model.coverage import Wording
from factsite.model.evidence import Evidence, Passage, Stance, quote_from
from factsite.model.quantities.dates import find_dates
from factsite.model.rulings import Ruling, rule_on
from factsite.model.scope import is_undated

SOURCES = 3
# The reranker's scores.
RELEVANT = -5.0  # a source below it is not read
ON_THE_MATTER = 2.0  # and one below this cannot object in words alone
BEHIND = 3.0  # nor is one read that scores this much less than the best

WORTH_CONTEXT = 0.1  # of the claim's wording, that only the passage's context has
UNSURE = 0.01
UNCORROBORATED = Ruling(
    Stance.PARTIAL, "Only this source seems to say so; others on the subject do not."
)


class _Heard(Struct, frozen=True):
    reading: Reading
    ruling: Ruling
    score: float


def judge(models: Models, statement: str, passages: Sequence[Passage]) -> list[Evidence]:
    asserted = [p for p in passages if not is_listed_myth(p)]
    sources = _worth_reading(by_source(models, statement, asserted))
    heard = _hear(models, statement, sources) or _core_borne_out(models, statement, sources)
    return [
        quote_from(passage.snapshot, passage.span, score=round(h.score, 2), **asdict(h.ruling))
        for h in heard
        for passage in h.reading.passages
    ]


def _hear(models: Models, statement: str, sources: Sequence[Sequence[Ranked]]) -> list[_Heard]:
    """Sources are still read after one has agreed, since the next may not."""
    heard: list[_Heard] = []
    doubts: list[_Heard] = []
    undecided: list[list[Reading]] = []
    for source in sources:
        supported = any(h.ruling.stance is Stance.SUPPORTS for h in heard)
        readings = _readings(models, statement, source, thorough=not supported)
        may_object = _may_object(statement, source[0], readings[0])
        if agreement := _agreement(readings):
            heard.append(agreement)
        elif may_object and (objection := contradicted(readings)):
            heard.append(_Heard(readings[0], objection, readings[0].contradicts))
        else:
            undecided.append(readings)
            if may_object and (doubt := doubted(statement, readings)):
                doubts.append(_Heard(readings[0], doubt, LIKELY))
    return [
        _Heard(h.reading, UNCORROBORATED, LIKELY)
        if h.ruling.stance is Stance.SUPPORTS and stands_alone(h.reading, undecided)
        else h
        for h in heard
    ] or doubts[:1]


def _may_object(statement: str, best: Ranked, reading: Reading) -> bool:
    if any(match.differs for match in reading.matches):
        return False  # it would deny its own figure, so that figure measures something else
    if is_undated(statement) and find_dates(reading.text):
        return False  # the model takes "in 1991" to deny "the following year"
    return best.relevance is None or best.relevance >= ON_THE_MATTER


def _worth_reading(sources: list[list[Ranked]]) -> list[list[Ranked]]:
    scores = [score for source in sources if (score := source[0].relevance) is not None]
    if not scores:
        return sources[:SOURCES]
    least = max(RELEVANT, scores[0] - BEHIND)
    return sources[: min(SOURCES, sum(score >= least for score in scores))]


def _readings(
    models: Models, statement: str, source: Sequence[Ranked], *, thorough: bool
) -> list[Reading]:
    """The best passage alone, in its context, or both if the first leaves a doubt."""
    wording = Wording(statement)
    alone, in_context = [source[0].passage], together(source)
    gain = wording.shared(" ".join(passage.text for passage in in_context)) - source[0].terms
    context_first = thorough and wording.share(gain) >= WORTH_CONTEXT
    first = read(
        models, statement, in_context if context_first else alone, in_context=context_first
    )
    ruling = borne_out(first)
    if alone == in_context or (ruling and ruling.stance is Stance.SUPPORTS):
        return [first]
    hopeful = thorough and (first.entails > UNSURE or first.coverage < COVERED)
    if not (hopeful or ruling or first.contradicts > LIKELY):
        return [first]
    if context_first:
        return [read(models, statement, alone, in_context=False), first]
    return [first, read(models, statement, in_context, in_context=True)]


def _agreement(readings: Sequence[Reading]) -> _Heard | None:
    rulings = [(reading, ruling) for reading in readings if (ruling := borne_out(reading))]
    if not rulings:
        return None
    reading, ruling = max(rulings, key=lambda r: (r[1].stance is Stance.SUPPORTS, r[0].entails))
    softened = ruling.stance is not rule_on(reading.matches).stance
    return _Heard(reading, ruling, LIKELY if softened else reading.entails)


def _core_borne_out(
    models: Models, statement: str, sources: Sequence[Sequence[Ranked]]
) -> list[_Heard]:
    """With nothing better to go on: whether the fullest source bears out some of the claim."""
    wording = Wording(statement)
    options = [
        (passages, joined([excerpt_of(p.snapshot, p.span) for p in passages]).framed_for(wording))
        for passages in map(together, sources)
    ]
    if not options:
        return []
    passages, text = max(options, key=lambda option: wording.share(wording.shared(option[1])))
    for core in cores_of(statement, text):
        reading = read(models, core.statement, passages, in_context=True)
        if ruling := in_part(reading, core):
            return [_Heard(reading, ruling, LIKELY)]
    return []
