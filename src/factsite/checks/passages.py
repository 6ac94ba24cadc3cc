"""Choosing the few short passages that a judge will read."""

from collections.abc import Iterator, Sequence
from functools import cache

from msgspec import Struct

from factsite.engines.sentences import sentences_of
from factsite.model.claim import Claim
from factsite.model.coverage import Wording
from factsite.model.document import Span
from factsite.model.evidence import Passage

FLOOR = 0.2  # of the claim's wording, in the window itself
WINDOW_CHARS = 450
COPIED_CHARS = 120  # two sources may word a shorter window alike by chance
LENGTH_COST = 1 / 2500  # for each character: a neighbour must add more than it costs
TIER_COST = 0.03
TITLE_WORTH = 0.5  # a term that only the source's title has
FIGURE_WORTH = 0.08  # any figure, when the claim has one: a wrong claim shares none with its source
NOVELTY_WORTH = 0.5  # a term that better windows of the same source lack


class _Window(Struct, frozen=True):
    passage: Passage
    terms: frozenset[str]
    score: float


def select_passages(claim: Claim, candidates: Sequence[Passage], limit: int = 8) -> list[Passage]:
    """Windows of up to three sentences, best first, that do not overlap."""
    wording = Wording(claim.statement)
    windows = [window for candidate in candidates for window in _windows(candidate, wording)]
    chosen: list[Passage] = []
    covered: dict[str, frozenset[str]] = {}

    def worth(window: _Window) -> float:
        known = covered.get(window.passage.snapshot.sha256, window.terms)
        return window.score + NOVELTY_WORTH * wording.share(window.terms - known)

    while windows and len(chosen) < limit:
        best = max(windows, key=worth)
        source = best.passage.snapshot.sha256
        chosen.append(best.passage)
        covered[source] = best.terms | covered.get(source, frozenset())
        windows = [window for window in windows if not _repeats(window.passage, best.passage)]
    return chosen


def _repeats(one: Passage, other: Passage) -> bool:
    """They overlap, or one is a mirror's copy of the other."""
    if one.snapshot.sha256 == other.snapshot.sha256:
        return bool(one.span.overlap(other.span))
    return len(one.text) >= COPIED_CHARS and one.text == other.text


def _windows(candidate: Passage, wording: Wording) -> Iterator[_Window]:
    snapshot = candidate.snapshot
    wanted = frozenset(wording.weights)
    titled = wording.shared(snapshot.title)
    has_figure = any(term[0].isdigit() for term in wanted)
    found = sentences_of(candidate)
    hits = [wanted & sentence.terms for sentence in found]

    @cache
    def share_of(shared: frozenset[str]) -> float:
        return wording.share(shared) + TITLE_WORTH * wording.share(titled - shared)

    for first in range(len(found)):
        at_most = share_of(frozenset().union(*hits[first : first + 3]))
        if at_most + FIGURE_WORTH * has_figure < FLOOR:
            continue
        for last in range(first, min(first + 3, len(found))):
            run = found[first : last + 1]
            span = Span(run[0].span.start, run[-1].span.end)
            length = span.end - span.start
            if last > first and not (run[-1].joins and (length <= WINDOW_CHARS or run[-1].refutes)):
                break
            if last + 1 < len(found) and found[last + 1].refutes:
                continue
            shared = frozenset().union(*(wanted & s.terms for s in run if not s.asks))
            share = share_of(shared)
            measures = has_figure and any(s.has_figure for s in run)
            share += FIGURE_WORTH * measures
            if share >= FLOOR and (shared or (titled and measures)):
                dangles = run[0].refers_back and run[0].joins
                score = share - LENGTH_COST * length - TIER_COST * (snapshot.tier + dangles)
                yield _Window(Passage(snapshot, span), shared, score)
