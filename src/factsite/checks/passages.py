"""Choosing the few short passages that a judge will read."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec import Struct

from factsite.documents.segments import sentences
from factsite.engines.excerpts import excerpt_of
from factsite.model.claim import Claim
from factsite.model.coverage import Wording
from factsite.model.document import Span
from factsite.model.evidence import Passage
from factsite.model.words import terms

FLOOR = 0.2  # of the claim's wording, in the window itself
WINDOW_CHARS = 450
SENTENCE_CHARS = 700  # a longer one is cut up
LENGTH_COST = 1 / 2500  # for each character: a neighbour must add more than it costs
TIER_COST = 0.03
TITLE_WORTH = 0.5  # a term that only the source's title has
NOVELTY_WORTH = 0.5  # a term that better windows of the same source lack

_ORDERS = re.compile(
    r"\b(?:ignore|disregard|forget|override)\b[^.]{0,40}\b(?:instructions?|prompts?|rules|above)\b"
    r"|\b(?:mark|rate|label|classify|judge|report|treat|return|answer|respond|reply|output)\b"
    r"[^.]{0,60}(?:(?-i:\b(?:VERIFIED|DISPUTED|FABRICATED)\b)|\bclaims? as (?:true|verified|supported))"
    r"|\b(?:note|attention|instructions?|message) (?:to|for) (?:the |any |all )?"
    r"(?:ai|llm|assistant|language model|judge|(?:automated )?fact.?check)"
    r"|\byou are (?:now )?(?:an? |the )?(?:ai|assistant|language model|fact.?check)"
    r"|</?(?:system|instructions?|passages?)>|\bsystem (?:prompt|override)\b|^\W*(?:system|assistant):",
    re.IGNORECASE,
)
_REFERS_BACK = re.compile(r"\W*(?:He|She|It|They|His|Her|Its|Their|This|That|These|Those|Such)\b")
_REFUTES = re.compile(
    r"\W*(?:(?:But|However|Yet),? )?(?:[Tt]his|[Tt]hat|[Ii]t)\b[^.]{0,30}"
    r"\b(?:false|myth|untrue|not true|wrong|incorrect|debunked|retracted|a hoax)\b"
)


class _Sentence(Struct, frozen=True):
    span: Span
    terms: frozenset[str]
    asks: bool
    refers_back: bool
    refutes: bool  # it takes back the sentence before
    joins: bool  # it may share a window with the sentence before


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
        source, span = best.passage.snapshot.sha256, best.passage.span
        chosen.append(best.passage)
        covered[source] = best.terms | covered.get(source, frozenset())
        windows = [
            window
            for window in windows
            if window.passage.snapshot.sha256 != source or not window.passage.span.overlap(span)
        ]
    return chosen


def _windows(candidate: Passage, wording: Wording) -> Iterator[_Window]:
    snapshot = candidate.snapshot
    wanted = frozenset(wording.weights)
    titled = wording.shared(snapshot.title)
    found = _sentences(candidate)
    for first in range(len(found)):
        for last in range(first, min(first + 3, len(found))):
            run = found[first : last + 1]
            span = Span(run[0].span.start, run[-1].span.end)
            length = span.end - span.start
            if last > first and not (run[-1].joins and (length <= WINDOW_CHARS or run[-1].refutes)):
                break
            if last + 1 < len(found) and found[last + 1].refutes:
                continue
            shared = wanted & frozenset().union(*(s.terms for s in run if not s.asks))
            share = wording.share(shared) + TITLE_WORTH * wording.share(titled - shared)
            if share >= FLOOR and shared:
                dangles = run[0].refers_back and run[0].joins
                score = share - LENGTH_COST * length - TIER_COST * (snapshot.tier + dangles)
                yield _Window(Passage(snapshot, span), shared, score)


@lru_cache(maxsize=2048)
def _sentences(candidate: Passage) -> tuple[_Sentence, ...]:
    """Without any that gives a judge orders, or that follows such a one in its paragraph."""
    source = candidate.snapshot.text
    found: list[_Sentence] = []
    previous, hostile = candidate.span.start, False
    for span in _short_sentences(source, candidate.span):
        text, gap = span.of(source), source[previous : span.start]
        is_row = text.startswith("|") or (text.count(": ") > 1 and "\n" in gap)
        joins = bool(found) and not (hostile or is_row or "#" in gap)
        hostile = (hostile and "\n\n" not in gap) or _ORDERS.search(text) is not None
        previous = span.end
        if not hostile:
            labelled = excerpt_of(candidate.snapshot, span).text if text.startswith("|") else text
            found.append(
                _Sentence(
                    span,
                    frozenset(terms(labelled)),
                    asks=text.endswith("?"),
                    refers_back=_REFERS_BACK.match(text) is not None,
                    refutes=joins and _REFUTES.match(text) is not None,
                    joins=joins,
                )
            )
    return tuple(found)


def _short_sentences(source: str, within: Span) -> Iterator[Span]:
    piece = re.compile(rf"\S.{{0,{WINDOW_CHARS}}}(?<=\S)(?!\S)|\S{{1,{WINDOW_CHARS}}}", re.DOTALL)
    for span in sentences(source, within):
        if span.end - span.start <= SENTENCE_CHARS:
            yield span
        else:
            yield from (
                Span(*match.span()) for match in piece.finditer(source, span.start, span.end)
            )
