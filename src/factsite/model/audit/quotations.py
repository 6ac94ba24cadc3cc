"""Finding a quotation in a judgment, allowing what a careful lawyer may change."""

import re
from bisect import bisect_left
from collections import Counter
from difflib import SequenceMatcher
from itertools import pairwise, product

from msgspec import Struct

from factsite.model.document import Span
from factsite.model.words import fold

NEGATION = re.compile(
    r"\b(?:not|no|never|cannot|neither|nor|none|nothing|without)\b|n['’]t\b", re.IGNORECASE
)
# How many letters a bracketed change, and an ellipsis, may stand for.
_BRACKET_GAP, _ELLIPSIS_GAP = 150, 6000
_GUESSES = 8
_GAP = re.compile(r"((?:\s?(?:\[[^\[\]]*\]|…|\.\s?\.\s?\.(?:\s?\.)?))+)")
_ENDS_IN_NOT = re.compile(r"(?:(?<!or )(?<!if )\bnot|\bcannot|\bnever)$")
_WORD = re.compile(r"\d+(?:\.\d+)+|[^\W_]+|&")
_SLIGHT = frozenset({"a", "an", "the", "that", "which", "of", "s"})


class Match(Struct, frozen=True):
    span: Span
    reverses: bool = False  # an ellipsis or bracket takes out a "not", or puts one in


class NearMiss(Struct, frozen=True):
    span: Span
    similarity: float
    slight: bool  # only spelling, small words or a left-out aside differ


def _fold(word: str) -> str:
    return "and" if word == "&" else fold(word)


def _words(text: str) -> list[str]:
    return [_fold(word) for word in _WORD.findall(text)]


class Haystack:
    """A text as one run of letters and digits, so that spacing and hyphens cannot matter."""

    def __init__(self, text: str) -> None:
        self._text = text
        found = list(_WORD.finditer(text))
        self._words = [_fold(word[0]) for word in found]
        self._spans = [word.span() for word in found]
        self._edges = [0]
        for word in self._words:
            self._edges.append(self._edges[-1] + len(word))
        self._letters = "".join(self._words)
        self._is_edge = frozenset(self._edges)

    def find(self, quotation: str) -> list[Match]:
        """Every place where the quotation's pieces stand in order."""
        parts = _GAP.split(quotation)
        chains: list[tuple[int, int, bool]] | None = None
        for index in range(0, len(parts), 2):
            if not (piece := "".join(_words(parts[index]))):
                continue
            before, after = "".join(parts[index - 1 : index]), "".join(parts[index + 1 : index + 2])
            # "[t]he" and "decide[d]" cut into a word; "lawful" must not match in "unlawful".
            open_start = before.endswith("]") and parts[index][0].isalnum()
            starts = self._places(piece, open_start, open_end=after.startswith("["))
            if chains is None:
                chains = [(start, start + len(piece), False) for start in starts]
            else:
                chains = self._extended(chains, before, starts, len(piece))
        return [Match(self._span(start, end), reverses) for start, end, reverses in chains or ()]

    def nearest(self, quotation: str) -> NearMiss | None:
        """The passage most like a quotation that is not there, if any is much like it."""
        wanted = _words(_GAP.sub(" ", quotation))
        pairs = {pair: index for index, pair in enumerate(pairwise(wanted))}
        votes = Counter(
            (place - pairs[pair]) // 8
            for place, pair in enumerate(pairwise(self._words))
            if pair in pairs
        )
        # A judgment repeats its key phrases, so the most votes need not mark the closest passage.
        bands = sorted(votes, key=lambda band: -2 * votes[band] - votes[band - 1] - votes[band + 1])
        misses = filter(None, (self._near(quotation, band * 8) for band in bands[:_GUESSES]))
        return max(misses, key=lambda miss: (miss.slight, miss.similarity), default=None)

    def _near(self, quotation: str, guess: int) -> NearMiss | None:
        wanted = _words(_GAP.sub(" ", quotation))
        first = max(0, guess - 60)
        window = self._words[first : guess + len(wanted) + 60]
        matcher = SequenceMatcher(None, wanted, window, autojunk=False)
        blocks = [block for block in matcher.get_matching_blocks() if block.size > 1]
        similarity = sum(block.size for block in blocks) / len(wanted)
        if similarity < 0.5:
            return None
        start = max(0, blocks[0].b - blocks[0].a)
        end = min(len(window), blocks[-1].b + len(wanted) - blocks[-1].a)
        has_gaps = bool(_GAP.search(quotation))
        # A small word dropped near either end moves the passage's edge by one.
        slight = any(
            _differs_slightly(wanted, window[max(0, start + early) : end + late], has_gaps)
            for early, late in product((0, -1, 1), repeat=2)
        )
        span = Span(self._spans[first + start][0], self._spans[first + end - 1][1])
        return NearMiss(span, round(similarity, 2), slight)

    def _places(self, piece: str, open_start: bool, open_end: bool) -> list[int]:
        places, start = [], -1
        while (start := self._letters.find(piece, start + 1)) >= 0:
            if (open_start or start in self._is_edge) and (
                open_end or start + len(piece) in self._is_edge
            ):
                places.append(start)
        return places

    def _extended(
        self, chains: list[tuple[int, int, bool]], gap: str, starts: list[int], length: int
    ) -> list[tuple[int, int, bool]]:
        """Each place of the next piece, joined to the nearest chain that ends before it."""
        limit = _ELLIPSIS_GAP if re.search(r"…|\.\s?\.", gap) else _BRACKET_GAP
        ends = [end for _, end, _ in chains]
        extended = []
        for start in starts:
            index = bisect_left(ends, start + 1) - 1
            if index >= 0 and start - ends[index] <= limit:
                first, end, reverses = chains[index]
                left_out = self._span(end, start).of(self._text) if start > end else ""
                if len(left_out.split()) <= 2 or _ENDS_IN_NOT.search(left_out):
                    reverses |= bool(NEGATION.search(left_out)) != bool(NEGATION.search(gap))
                extended.append((first, start + length, reverses))
        return extended

    def _span(self, start: int, end: int) -> Span:
        first, last = bisect_left(self._edges, start + 1) - 1, bisect_left(self._edges, end) - 1
        return Span(self._spans[first][0], self._spans[last][1])


def _differs_slightly(quoted: list[str], found: list[str], has_gaps: bool) -> bool:
    changes = SequenceMatcher(None, quoted, found, autojunk=False).get_opcodes()
    return all(_is_slight(quoted[a:b], found[c:d], has_gaps) for _, a, b, c, d in changes)


def _is_slight(quoted: list[str], found: list[str], has_gaps: bool) -> bool:
    ours, theirs = ("".join(w for w in words if w not in _SLIGHT) for words in (quoted, found))
    if ours == theirs:
        return True
    if not ours:
        # A page header, a footnote's number or a citation may interrupt the judgment's words.
        aside = len(found) > 3 or theirs.isdigit() or has_gaps
        return aside and not (len(found) <= 3 and NEGATION.search(" ".join(found)))
    respelt = ours[:2] == theirs[:2] and SequenceMatcher(None, ours, theirs).ratio() >= 0.85
    return respelt and ours.isalpha() and ours[-2:] + theirs[-2:] not in ("eeer", "eree")
