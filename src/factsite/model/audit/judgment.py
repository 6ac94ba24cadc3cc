"""A stored judgment: its parties and its numbered paragraphs."""

import re
from bisect import bisect_right
from functools import cached_property

from factsite.model.audit.citations import find_citations
from factsite.model.audit.quotations import Haystack
from factsite.model.document import Span
from factsite.model.evidence import Snapshot
from factsite.model.words import terms

COVER_CHARS = 6000
_LONGEST_COVER_LINE = 400
# Ways to number a paragraph, the least ambiguous first.
_NUMBERINGS = tuple(
    re.compile(rf"^{indent}{number}", re.MULTILINE)
    for indent in ("", r"[ \t]*(?:#+ |- )?[*_]*")
    for number in (
        r"\\?\[(\d{1,3})\\?\]",
        r"(\d{1,3})\\?\.(?!\d)",
        r"(\d{1,3})\)?[*_]*(?=\s+[A-Z“\"‘(])",
    )
)
_VERSUS = re.compile(r"(?:^|\s)v\.?(?:\s|$)|^\W*(?:in )?re\b|in the matter of", re.IGNORECASE)
_BETWEEN = re.compile(r"^\W*b ?e ?t ?w ?e ?e ?n\b", re.IGNORECASE)
_AFTER_PARTIES = re.compile(
    r"instructed by|\bfor the (?:\w+ )?(?:appell|claim|respond|defend|applic)|\b[KQ]C\b"
    r"|^\W*(?:hearing|before|(?:approved )?judgment)\b",
    re.IGNORECASE,
)
_OTHER_CASE = re.compile(r"appeal(?:ed)? from|\b(?:see|cit(?:ed|ing)|appl(?:ied|ying))\b", re.I)


class Judgment:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        text = snapshot.text
        runs = [_ascending(style, text) for style in _NUMBERINGS]
        longest = max(map(len, runs))
        # Looser styles also match quoted paragraphs, so they must do clearly better to be chosen.
        starts = next(run for run in runs if len(run) >= 0.8 * longest)
        self._numbers = [number for number, _ in starts]
        self._starts = [start for _, start in starts]
        ends = [*self._starts[1:], len(text)]
        self.paragraphs = {n: Span(a, b) for (n, a), b in zip(starts, ends, strict=False)}
        self.cover = Span(0, min([*self._starts[:1], COVER_CHARS, len(text)]))

    @property
    def complete(self) -> bool:
        """Its paragraphs run from 1 without a gap, so what is not in them is not in it."""
        count, size = len(self._numbers), len(self.snapshot.text)
        # An unnumbered judgment may still hold a short numbered list.
        rest = max([self._starts[0], size - self._starts[-1]]) if count else size
        return count > 1 and self._numbers[-1] == count and rest <= max(size / 2, COVER_CHARS)

    @property
    def heading(self) -> Span:
        """The line that names the case, else the first."""
        lines = [*re.compile(r"\S.{0,400}").finditer(self.snapshot.text, 0, self.cover.end or 400)]
        return Span(*next((line for line in lines if _VERSUS.search(line[0])), lines[0]).span())

    @property
    def name(self) -> str:
        title = self.snapshot.title
        name = title if _VERSUS.search(title) else self.heading.of(self.snapshot.text)
        cited = find_citations(name)
        return name[: cited[0].span.start if cited else None].strip("#*_ ,") or title

    @cached_property
    def court(self) -> str:
        """The code in its neutral citation, such as UKSC, if its cover gives one."""
        cited = find_citations("\n".join(own_citations(self.snapshot)))
        return next((c.citation.court.code for c in cited if c.citation.court), "")

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return frozenset(terms(self.snapshot.text))

    @cached_property
    def haystack(self) -> Haystack:
        return Haystack(self.snapshot.text)

    @cached_property
    def parties(self) -> str:
        """Its title and the cover's lines that name parties, without judges or counsel."""
        lines = [line for line in self.cover.of(self.snapshot.text).splitlines() if line.strip()]
        named, listing = [self.snapshot.title], False
        for index, line in enumerate(lines):
            listing = bool(_BETWEEN.match(line)) or (listing and not _AFTER_PARTIES.search(line))
            if re.fullmatch(r"\W*v\W*", line):
                named += lines[max(0, index - 1) : index + 2]
            elif len(line) <= _LONGEST_COVER_LINE and (listing or _VERSUS.search(line)):
                named.append(line)
        return "\n".join(named)

    def numbers_in(self, span: Span) -> list[int]:
        """The paragraphs that a stretch of the text touches."""
        first = max(0, bisect_right(self._starts, span.start) - 1)
        return self._numbers[first : bisect_right(self._starts, span.end - 1)]


def own_citations(snapshot: Snapshot) -> list[str]:
    """What a text says it is: the first neutral citation on its cover, and any law reports."""
    neutral: list[str] = []
    reports: list[str] = []
    for line in (snapshot.title, *snapshot.text[:COVER_CHARS].replace("\\", "").splitlines()):
        if re.match(r"\W*1[.\]]\W*\s\w+ [a-z]+ ", line):
            break
        prose = len(re.findall(r"\b[a-z]{2,}\b", re.sub(r"\(.*?\)", "", line))) > 7
        if not prose and not _OTHER_CASE.search(line):
            for cited in find_citations(line):
                (neutral if cited.citation.court else reports).append(cited.citation.text)
    return neutral[:1] + reports


def _ascending(style: re.Pattern[str], text: str) -> list[tuple[int, int]]:
    """The longest run of rising numbers, which leaves out those of quoted paragraphs."""
    best: dict[int, tuple[int, tuple[tuple[int, int], ...]]] = {0: (0, ())}
    for match in style.finditer(text):
        if number := int(match[1]):
            score, run = max(
                (score + 1 + (earlier == number - 1), run)
                for earlier, (score, run) in best.items()
                if earlier < number
            )
            if score > best.get(number, (0, ()))[0]:
                best[number] = score, (*run, (number, match.start()))
    return list(max(best.values())[1])
