"""What earlier extractions of a document can still say about its paragraphs."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from factsite.documents.segments import sentences
from factsite.model.check import EngineName
from factsite.model.claim import Draft, Extraction
from factsite.model.document import Document, Span

_WORD = re.compile(r"[^\W_]+")


class Placed(NamedTuple):
    draft: Draft
    span: Span | None  # within its paragraph

    def overlaps(self, span: Span | None) -> bool:
        return bool(self.span and span and self.span.overlap(span))


def place(drafts: Iterable[Draft], paragraph: str) -> list[Placed]:
    """Drafts with one quote take an occurrence each if there are enough, else share the first."""
    by_text: defaultdict[str, list[Draft]] = defaultdict(list)
    for draft in drafts:
        by_text[draft.text].append(draft)
    placed: list[Placed] = []
    for text, group in by_text.items():
        spans: list[Span | None] = [*_occurrences(text, paragraph)]
        if len(spans) < len(group):
            group = list({draft.statement: draft for draft in group}.values())
            spans = [spans[0] if spans else None] * len(group)
        placed += map(Placed, group, spans)
    return placed


def _occurrences(quote: str, paragraph: str) -> list[Span]:
    spans = []
    start = paragraph.find(quote) if quote else -1
    while start >= 0:
        spans.append(Span(start, start + len(quote)))
        start = paragraph.find(quote, start + len(quote))
    # "600 homes" is also in "1600 homes", where it was not meant.
    whole = [span for span in spans if not paragraph[span.start - 1 : span.start].isalnum()]
    return whole or spans


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.casefold()))


def _names_outside(drafts: Iterable[Draft], text: str) -> set[str]:
    """The names and figures that the statements have and `text` has not."""
    words = (word for draft in drafts for word in _WORD.findall(draft.statement))
    return {word.casefold() for word in words if not word.islower()} - _words(text)


class History:
    def __init__(self, document: Document, extractions: Sequence[Extraction]) -> None:
        self._document = document
        self._best_first = sorted(extractions, key=lambda item: item.engine.rank)[::-1]
        self._sentences: dict[str, list[Span]] = {}

    def current(self, paragraph: str) -> Extraction | None:
        """The strongest reading of this very paragraph, if the names it borrowed remain."""
        return next(iter(self.readings(paragraph)), None)

    def readings(self, paragraph: str) -> list[Extraction]:
        """All that are as good as `current`, newest first. They differ in the names borrowed."""
        valid = [
            item
            for item in self._best_first
            if item.paragraph == paragraph and self._still_named(item.borrowed)
        ]
        return [item for item in valid if item.engine is valid[0].engine]

    def borrowed(self, drafts: Iterable[Draft], paragraph: str) -> tuple[str, ...]:
        return tuple(sorted(_names_outside(drafts, paragraph) & self._document_words))

    def surviving(self, paragraph: str) -> list[Placed]:
        """For a paragraph that no engine has read: the best claims of its untouched sentences."""
        return self._carry_over(self._best_first, paragraph, [])

    def reconcile(self, paragraph: str, fresh: Iterable[Draft]) -> tuple[Draft, ...]:
        """Claude words a claim anew each time, so untouched sentences keep what it said before."""
        earlier = [item for item in self._best_first if item.engine is EngineName.CLAUDE]
        placed = self._carry_over(earlier, paragraph, place(fresh, paragraph))
        end = Span(len(paragraph), len(paragraph))
        return tuple(item.draft for item in sorted(placed, key=lambda item: item.span or end))

    def weaker(self, paragraph: str, than: EngineName) -> list[tuple[EngineName, Placed]]:
        """What each weaker engine found in the paragraph, or in sentences that it still has."""
        found = []
        for engine in list(EngineName)[: than.rank]:
            earlier = [item for item in self._best_first if item.engine is engine]
            if same := next((item for item in earlier if item.paragraph == paragraph), None):
                placed = place(same.drafts, paragraph)
            else:
                placed = self._carry_over(earlier, paragraph, [])
            found += [(engine, item) for item in placed]
        return found

    def _carry_over(
        self, earlier: Sequence[Extraction], paragraph: str, fresh: list[Placed]
    ) -> list[Placed]:
        """Earlier claims for the sentences that they still describe, and `fresh` for the rest."""
        if not earlier:
            return fresh
        unanswered = list(self._split(paragraph))
        kept: list[Placed] = []
        for extraction in earlier:
            for sentence in [s for s in unanswered if s.of(paragraph) in extraction.paragraph]:
                old = self._moved(extraction, paragraph, sentence)
                new = [item.draft for item in fresh if item.overlaps(sentence)]
                if old is not None and self._same_meaning(
                    [item.draft for item in old], new, sentence, extraction.paragraph, paragraph
                ):
                    kept += [item for item in old if item not in kept]
                    unanswered.remove(sentence)
        return kept + [
            item
            for item in fresh
            if (item.span is None or any(map(item.overlaps, unanswered))) and item not in kept
        ]

    def _moved(self, earlier: Extraction, paragraph: str, sentence: Span) -> list[Placed] | None:
        """The sentence's earlier claims at their new places. None if it or they were edited."""
        before = earlier.paragraph
        twins = [s for s in self._split(before) if s.of(before) == sentence.of(paragraph)]
        if not twins:
            return None
        twin = twins[
            min(paragraph.count(sentence.of(paragraph), 0, sentence.start), len(twins) - 1)
        ]
        shift = sentence.start - twin.start
        moved = []
        for draft, span in place(earlier.drafts, before):
            if span and span.overlap(twin):
                now = Span(span.start + shift, span.end + shift)
                if now.start < 0 or now.of(paragraph) != draft.text:
                    return None
                moved.append(Placed(draft, now))
        return moved

    def _same_meaning(
        self, old: list[Draft], new: list[Draft], sentence: Span, before: str, paragraph: str
    ) -> bool:
        """Whether what an untouched sentence refers to is what it referred to before."""
        text = sentence.of(paragraph)
        said = set().union(*(_words(draft.statement) for draft in old))
        removed = _words(before) - _words(paragraph)
        if any(len(word) > 3 or word.isdigit() for word in said & removed):
            return False
        old_names, new_names = _names_outside(old, text), _names_outside(new, text)
        if not self._still_named(old_names & (self._ever_borrowed | removed)):
            return False
        old_names, new_names = old_names & self._document_words, new_names & self._document_words
        return old_names <= new_names or new_names <= old_names

    def _still_named(self, names: Iterable[str]) -> bool:
        return all(name in self._document_words for name in names)

    def _split(self, paragraph: str) -> list[Span]:
        if paragraph not in self._sentences:
            self._sentences[paragraph] = sentences(paragraph)
        return self._sentences[paragraph]

    @cached_property
    def _document_words(self) -> set[str]:
        return _words(f"{self._document.name} {self._document.text}")

    @cached_property
    def _ever_borrowed(self) -> set[str]:
        return {name for item in self._best_first for name in item.borrowed}
