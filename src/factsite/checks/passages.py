"""Choosing the few short passages that a judge will read."""

from collections.abc import Sequence

from factsite.documents.segments import sentences
from factsite.model.claim import Claim
from factsite.model.document import Span
from factsite.model.evidence import Passage
from factsite.model.words import terms

FLOOR = 0.3  # of the claim's words


def select_passages(claim: Claim, candidates: Sequence[Passage], limit: int = 8) -> list[Passage]:
    """Windows of one or two sentences, best first, that do not overlap."""
    wanted = set(terms(claim.statement))
    scored = []
    for candidate in candidates:
        spans = sentences(candidate.snapshot.text, candidate.span)
        for first, last in [*zip(spans, spans, strict=True), *zip(spans, spans[1:], strict=False)]:
            window = Passage(candidate.snapshot, Span(first.start, last.end))
            share = len(wanted.intersection(terms(window.text))) / max(1, len(wanted))
            if share >= FLOOR:
                scored.append((share - len(window.text) / 5000, window))
    chosen: list[Passage] = []
    for _, window in sorted(scored, key=lambda pair: -pair[0]):
        if len(chosen) < limit and not any(
            other.snapshot.sha256 == window.snapshot.sha256 and other.span.overlap(window.span)
            for other in chosen
        ):
            chosen.append(window)
    return chosen
