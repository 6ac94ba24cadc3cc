"""Marking claims in runs of text, and giving each claim one badge."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from html import escape
from itertools import pairwise

from markupsafe import Markup
from msgspec import Struct

from factsite.model.check import FAILING
from factsite.model.document import Span
from factsite.report.site.wording import CLAIM_LOOKS

_SEVERITY = {verdict: rank for rank, verdict in enumerate(CLAIM_LOOKS)}
_PUNCTUATION = re.compile(r"[.,;:!?)\]”’\"]*")


class Mark(Struct, frozen=True):
    id: str
    span: Span
    verdict: str  # or UNCHECKED
    number: int
    label: str = ""  # in place of the verdict's word
    dismissed: bool = False

    @property
    def tone(self) -> str:
        return CLAIM_LOOKS["UNCHECKED" if self.dismissed else self.verdict].tone


class Run(Struct):
    """Text with no markup in it, and where the source has it. `mark_runs` fills in the HTML."""

    text: str
    start: int
    end: int
    linked: bool = False
    html: str = ""
    held_badges: str = ""  # a link cannot hold a link, so these go after it


def mark_runs(runs: Sequence[Run], marks: Iterable[Mark]) -> None:
    """`runs` are in source order, and there is at least one."""
    starts, ends = [run.start for run in runs], [run.end for run in runs]
    covering: defaultdict[int, list[Mark]] = defaultdict(list)
    ending: defaultdict[int, list[Mark]] = defaultdict(list)
    for mark in marks:
        last = max(bisect_left(starts, mark.span.end) - 1, 0)
        ending[last].append(mark)
        for index in range(bisect_right(ends, mark.span.start), last + 1):
            covering[index].append(mark)
    for index, run in enumerate(runs):
        if index in covering or index in ending:
            _mark_run(run, covering[index], ending[index])
        else:
            run.html = escape(run.text, quote=False)


def _mark_run(run: Run, covering: list[Mark], ending: list[Mark]) -> None:
    size = len(run.text)
    literal = size == run.end - run.start  # an entity or an escape cannot be cut

    def cut(offset: int, otherwise: int) -> int:
        return min(max(offset - run.start, 0), size) if literal else otherwise

    opening: defaultdict[int, list[Mark]] = defaultdict(list)
    closing: defaultdict[int, list[Mark]] = defaultdict(list)
    badges: defaultdict[int, str] = defaultdict(str)
    for mark in covering:
        opening[cut(mark.span.start, 0)].append(mark)
        closing[cut(mark.span.end, size)].append(mark)
    for mark in ending:
        if run.linked:
            run.held_badges += _badge(mark)
        elif trailing := _PUNCTUATION.match(run.text, cut(mark.span.end, size)):
            badges[trailing.end()] += _badge(mark)

    html, active = [badges.get(0, "")], dict[Mark, None]()
    for start, end in pairwise(sorted({0, size, *opening, *closing, *badges})):
        active.update(dict.fromkeys(opening[start]))
        for mark in closing[start]:
            del active[mark]
        text = escape(run.text[start:end], quote=False)
        html += _marked(text, list(active)) if active else text, badges.get(end, "")
    run.html = "".join(html)


def _marked(html: str, marks: list[Mark]) -> str:
    worst = min(marks, key=lambda mark: (mark.dismissed, _SEVERITY[mark.verdict]))
    ids = escape(" ".join(mark.id for mark in marks))
    return f'<mark class="{worst.tone}" data-claims="{ids}">{html}</mark>'


def _badge(mark: Mark) -> str:
    look = CLAIM_LOOKS[mark.verdict]
    label = escape(mark.label or look.word)
    loud = mark.verdict in FAILING and not mark.dismissed
    text = f"{mark.number} {look.sign} {label}" if loud else f"{mark.number} {look.sign}"
    return (
        f'<a class="badge {mark.tone}" href="#c-{escape(mark.id)}" data-verdict="{mark.verdict}" '
        f'aria-label="Claim {mark.number}: {label}" title="{label}">{text}</a>'
    )


def pick_out(text: str, phrases: Iterable[str]) -> Markup:
    """The text with these words or figures highlighted, where they stand on their own."""
    spans = sorted(span for phrase in set(phrases) for span in _occurrences(text, phrase.strip()))
    html, done = list[str](), 0
    for span in spans:
        if span.start >= done:
            html += escape(text[done : span.start]), '<mark class="differs">'
            html += escape(span.of(text)), "</mark>"
            done = span.end
    return Markup("".join(html) + escape(text[done:]))


def _occurrences(text: str, phrase: str) -> Iterable[Span]:
    start = text.find(phrase) if phrase else -1
    while start >= 0:
        end = start + len(phrase)
        if not _splits_a_word(text, start) and not _splits_a_word(text, end):
            yield Span(start, end)
        start = text.find(phrase, end)


_INSIDE = re.compile(r"(?<=\d)[.,]?\d|(?<=\d[.,])\d|(?<=[A-Za-z])[A-Za-z]")


def _splits_a_word(text: str, offset: int) -> bool:
    return _INSIDE.match(text, offset) is not None
