"""A whole report at a glance. It is counted from the claims' results; no model writes it."""

from collections import Counter
from collections.abc import Sequence

from factsite.model.panel.consensus import quality, rank
from factsite.model.panel.report import Agreement, Consensus, Direction, Level, Researcher, Source

MAX_TOP_SOURCES = 10
MAX_RESEARCHERS = 10
_OUTCOMES = {
    Direction.SUPPORTS: "supported by research",
    Direction.REFUTES: "contradicted by research",
    Level.DEBATE: "contested",
    Level.INCONCLUSIVE: "beyond what research can tell",
    Level.INSUFFICIENT: "too little studied",
    Level.VALUES: "about values",
    None: "unchecked",
}


def bottom_line(results: Sequence[Consensus], *, unread: bool) -> str:
    counts = Counter(result.direction or result.consensus_level for result in results)
    parts = [f"{counts[key]} {words}" for key, words in _OUTCOMES.items() if counts[key]]
    claims = "1 claim" if len(results) == 1 else f"{len(results)} claims"
    line = f"Of {claims}: {', '.join(parts)}." if results else ""
    if unread:
        return f"{line} The text could not all be read for claims.".strip()
    return line or "No claims were found."


def agreement(results: Sequence[Consensus]) -> Agreement:
    def at(*levels: Level) -> tuple[str, ...]:
        return tuple(result.claim for result in results if result.consensus_level in levels)

    settled = tuple(
        f"{_OUTCOMES[result.direction].capitalize()}: {result.claim}"
        for result in results
        if result.direction
    )
    return Agreement(settled, at(Level.DEBATE), at(Level.INCONCLUSIVE, Level.INSUFFICIENT))


def top_sources(results: Sequence[Consensus]) -> tuple[Source, ...]:
    return tuple(_works(results)[:MAX_TOP_SOURCES])


def researchers(results: Sequence[Consensus]) -> tuple[Researcher, ...]:
    """First authors of the works that counted, as a scholarly index records them."""
    by_name: dict[str, list[Source]] = {}
    for source in quality(_works(results)):
        if source.index and source.authors:
            by_name.setdefault(source.authors[0].name, []).append(source)
    return tuple(
        Researcher(name, works[0].authors[0].affiliation, tuple(work.title for work in works))
        for name, works in list(by_name.items())[:MAX_RESEARCHERS]
    )


def _works(results: Sequence[Consensus]) -> list[Source]:
    sources = [source for result in results for source in result.top_evidence]
    return sorted({s.doi or s.url or s.path: s for s in reversed(sources)}.values(), key=rank)
