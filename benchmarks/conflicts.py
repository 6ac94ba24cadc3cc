"""List a corpus's conflicts, and show how their cost grows with ten copies of it.

python benchmarks/conflicts.py [PATTERNS_JSON]
"""

import gc
import re
import sys
import tempfile
import time
from pathlib import Path

from msgspec.structs import replace

from factsite.checks.conflicts import find_conflicts
from factsite.checks.conflicts.reading import read_paragraph
from factsite.documents.reading import read_documents
from factsite.store.database import open_store

CORPUS = Path(__file__).resolve().parents[2] / "shared/corpus/language-a/patterns.json"


def timed(store, documents):
    started = time.process_time()
    conflicts = find_conflicts(store, documents, lambda _: ())
    return conflicts, time.process_time() - started


def measure(documents):
    """The conflicts, and CPU seconds with an empty database and after one edit."""
    read_paragraph.cache_clear()
    first, *others = documents
    edited = [replace(first, text=f"{first.text}\n\nAn edit."), *others]
    with tempfile.TemporaryDirectory() as folder, open_store(Path(folder) / "db") as store:
        conflicts, cold = timed(store, documents)
        read_paragraph.cache_clear()
        return conflicts, cold, timed(store, edited)[1]


def copies(documents, reword):
    return documents + [
        replace(document, id=f"{document.id}-{copy}", text=reword(document.text, copy))
        for copy in range(1, 10)
        for document in documents
    ]


def with_new_ending(text, copy):
    return f"{text}\n\nCopy {copy}."


def with_new_words(text, copy):
    """Other names and subjects, so that each copy has its own mentions and conflicts."""
    letter = "bcdfghjkl"[copy - 1]
    return re.sub(r"\b(?=[A-Z][a-z]{4}|[a-z]{8})(?!Pattern)(\w\w)", rf"\1{letter}", text)


if __name__ == "__main__":
    gc.set_threshold(50_000)  # as the command line does
    documents = read_documents([Path(sys.argv[1]) if len(sys.argv) > 1 else CORPUS]).documents
    for conflict in measure(documents)[0]:  # this run also loads what the others share
        values = ", ".join(f"{quote.value} ({quote.pattern_id})" for quote in conflict.claims)
        print(f"{conflict.subject}: {values}")
    base = measure(documents)[1]
    for name, corpus in (
        ("the corpus", documents),
        ("ten copies, each text different", copies(documents, with_new_ending)),
        ("ten copies, other words in each", copies(documents, with_new_words)),
    ):
        conflicts, cold, edit = measure(corpus)
        print(
            f"{name}: {len(conflicts)} conflicts; {cold:.2f} s of CPU cold "
            f"({cold / base:.1f} times one corpus), {edit:.2f} s after one edit"
        )
