"""Counting the evidence, and the levels of consensus that the count allows."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from factsite.model.citations.names import surname
from factsite.model.panel.report import Assessment, Confidence, Direction, Level, Source

QUALITY_TIER = 3  # weaker sources are shown, and decide nothing
PEER_REVIEWED_TIER = 2
STRONG_SHARE, MODERATE_SHARE = 0.9, 0.7
SIDES = (Direction.SUPPORTS, Direction.REFUTES)


def counted_once(citations: Iterable[Source]) -> tuple[Source, ...]:
    """Each work once, best first. One that the roles read in opposite ways counts as mixed."""
    by_work: dict[tuple[str, str, str], list[Source]] = {}
    for source in citations:
        by_work.setdefault((source.doi, source.url, source.path), []).append(source)
    return tuple(sorted(map(_merged, by_work.values()), key=rank))


def rank(source: Source) -> tuple[int, int, str]:
    return source.tier, -(source.citation_count or 0), source.title


def quality(sources: Iterable[Source]) -> list[Source]:
    return [source for source in sources if source.tier <= QUALITY_TIER]


def leading_side(sources: Sequence[Source]) -> Direction:
    directions = Counter(source.direction for source in quality(sources))
    return max(SIDES, key=directions.__getitem__)


def allowed_levels(sources: Sequence[Source]) -> list[Level]:
    """The strongest level that the evidence bears comes first."""
    good, side = quality(sources), leading_side(sources)
    if not _enough(good):
        return [Level.INSUFFICIENT]
    leading = [source for source in good if source.direction is side]
    dissenting = [s for s in good if s.direction in SIDES and s.direction is not side]
    share = len(leading) / len(good)
    weaker = [Level.INCONCLUSIVE, Level.INSUFFICIENT]
    # No number of single studies outvotes a review that went the other way, or could not tell.
    best = min((source.tier for source in leading), default=QUALITY_TIER)
    overruled = best > 1 and any(s.tier == 1 and s.direction is not side for s in good)
    if share < MODERATE_SHARE or overruled or not _enough(leading):
        undecided = len(good) > len(leading) + len(dissenting)
        return [Level.DEBATE, *weaker[:undecided]] if dissenting else weaker
    if dissenting:
        weaker = [Level.DEBATE, *weaker]
    reviewed = [source for source in leading if source.tier <= PEER_REVIEWED_TIER]
    if share > STRONG_SHARE and _teams(reviewed) >= (2 if best == 1 else 3):
        return [Level.STRONG, Level.MODERATE, *weaker]
    return [Level.MODERATE, *weaker]


def confidence_in(level: Level, sources: Sequence[Source]) -> Confidence:
    if level is Level.STRONG:
        return Confidence.HIGH
    if level is Level.INCONCLUSIVE and any(
        s.tier == 1 and s.direction not in SIDES for s in sources
    ):
        return Confidence.HIGH
    return Confidence.LOW if level is Level.INSUFFICIENT else Confidence.MEDIUM


def bears_out(verdict: Assessment, sources: Sequence[Source]) -> bool:
    """Whether a role's own sources can carry its verdict."""
    directions = {source.direction for source in sources}
    if verdict is Assessment.SUPPORTED:
        return Direction.SUPPORTS in directions
    if verdict is Assessment.REFUTED:
        return Direction.REFUTES in directions
    return verdict is Assessment.INSUFFICIENT or bool(directions)


def tally(sources: Sequence[Source]) -> str:
    good = quality(sources)
    counts = Counter(source.direction for source in good)
    undecided = len(good) - sum(counts[side] for side in SIDES)
    return (
        f"Works of tier {QUALITY_TIER} or better: {len(good)}; "
        f"{counts[Direction.SUPPORTS]} for the claim, {counts[Direction.REFUTES]} against, "
        f"{undecided} undecided."
    )


def _enough(sources: Sequence[Source]) -> bool:
    return len(sources) >= 2 or any(source.tier == 1 for source in sources)


def _teams(sources: Iterable[Source]) -> int:
    """Papers with one first author are not independent of each other."""
    return len({surname(s.authors[0].name) if s.authors else s.title for s in sources})


def _merged(readings: list[Source]) -> Source:
    (direction, votes), *others = Counter(source.direction for source in readings).most_common()
    chosen = next(source for source in readings if source.direction is direction)
    weakest = max(readings, key=lambda source: source.tier)
    return replace(
        chosen,
        direction=Direction.MIXED if others and others[0][1] == votes else direction,
        tier=weakest.tier,
        type=weakest.type,
        cited_by=tuple(dict.fromkeys(role for source in readings for role in source.cited_by)),
    )
