"""A text is not its own evidence: telling copies of the corpus from sources."""

import heapq
import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path

from factsite.documents.segments import plain, sentences
from factsite.model.document import Document
from factsite.model.evidence import Snapshot
from factsite.model.shingles import share_in, shingles

# A page is a copy when it repeats most of a document, or is little else than a part of one.
_WHOLE_SENTENCES, _WHOLE_SHARE = 2, 0.6
_EXCERPT_SENTENCES, _EXCERPT_SHARE = 3, 0.8
_SAME_SENTENCE = 0.8
_SAMPLE_EVERY, _SMALLEST_SAMPLE = 16, 24
_SUSPECT_SHARE = 0.2  # of the samples; far below what a copy has, to allow for chance


class OwnText:
    def __init__(
        self,
        documents: Iterable[Document] | Callable[[], Iterable[Document]],
        library: Path | None = None,
    ) -> None:
        """Given a function, the documents are read only when a page is first tested."""
        self._source = documents
        self._library = library
        self._verdicts: dict[tuple[str, str], bool] = {}
        self._lock = threading.Lock()

    def is_copy(self, snapshot: Snapshot) -> bool:
        key = snapshot.address, snapshot.sha256
        with self._lock:
            if key not in self._verdicts:
                self._verdicts[key] = self._is_own(snapshot) or self._repeats(snapshot.text)
            return self._verdicts[key]

    def _is_own(self, snapshot: Snapshot) -> bool:
        # The library may be, or hold, the folder of the documents.
        file = str(self._library / snapshot.path) if self._library and snapshot.path else ""
        return not self._addresses.isdisjoint((_bare(snapshot.url), file))

    def _repeats(self, text: str) -> bool:
        page = shingles(plain(text) if "](" in text else text)
        found = Counter(n for run in self._samples.keys() & page for n in self._samples[run])
        sampled = sum(run % _SAMPLE_EVERY == 0 for run in page) if found else 0
        suspects = (
            number
            for number, count in found.items()
            if count >= _SUSPECT_SHARE * min(sampled, self._sample_sizes[number])
        )
        return any(_copies(page, plain(self._documents[number].text)) for number in suspects)

    @cached_property
    def _documents(self) -> list[Document]:
        documents = self._source() if callable(self._source) else self._source
        return list({(d.text, d.url, d.path): d for d in documents}.values())

    @cached_property
    def _addresses(self) -> set[str]:
        return {place for d in self._documents for place in (_bare(d.url), d.path) if place}

    @cached_property
    def _samples(self) -> dict[int, list[int]]:
        """Some of each document's runs of words: enough to know which ones to compare in full."""
        samples = defaultdict(list)
        for number, document in enumerate(self._documents):
            runs = shingles(document.text)
            sampled = {run for run in runs if run % _SAMPLE_EVERY == 0}
            for run in sampled.union(heapq.nsmallest(_SMALLEST_SAMPLE, runs)):
                samples[run].append(number)
        return samples

    @cached_property
    def _sample_sizes(self) -> Counter[int]:
        return Counter(number for numbers in self._samples.values() for number in numbers)


def _copies(page: set[int], document: str) -> bool:
    runs = shingles(document)
    whole = share_in(runs, page) >= _WHOLE_SHARE
    if not whole and share_in(page, runs) < _EXCERPT_SHARE:
        return False
    repeated = sum(
        share_in(shingles(sentence.of(document)), page) >= _SAME_SENTENCE
        for sentence in sentences(document)
    )
    return repeated >= (_WHOLE_SENTENCES if whole else _EXCERPT_SENTENCES)


def _bare(url: str) -> str:
    return url.split("#")[0].split("://")[-1].removeprefix("www.").rstrip("/").casefold()
