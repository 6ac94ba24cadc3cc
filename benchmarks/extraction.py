"""Measure local claim extraction on the tuning and held-out halves of three sets.

    python benchmarks/extraction.py [SHARED_DIR]

Odd-numbered essays and even-numbered patterns were used to tune the rules.
"""

import hashlib
import json
import re
import sys
import time
from pathlib import Path

from extraction_fit import LABELLED, is_for_tuning, read_rows

from factsite.documents.quotes import locate
from factsite.documents.reading import read_documents
from factsite.documents.segments import paragraphs, sentences
from factsite.engines.local.extraction import extract_claims
from factsite.model.document import Document, Span

HALVES = (("tuning", True), ("held out", False))
DIGIT_OR_NAME = re.compile(r"\d|(?<=[a-z,] )[A-Z]")


def placed_claims(document):
    placed = []
    for paragraph in paragraphs(document.text):
        for draft in extract_claims(document, paragraph):
            start = document.text.index(draft.text, paragraph.start)
            placed.append((Span(start, start + len(draft.text)), draft))
    return placed


def share(outcomes):
    return f"{sum(outcomes) / len(outcomes):.3f} ({sum(outcomes)}/{len(outcomes)})"


def covering(quote, document, placed):
    """The claim that overlaps the quote most, if any does."""
    place = locate(quote, document.text)
    touching = [(place.overlap(span), draft) for span, draft in placed if place]
    overlap, draft = max(touching, key=lambda pair: pair[0], default=(0, None))
    return draft if overlap else None


def labelled_sentences(shared):
    rows = read_rows(shared / "eval/extract.jsonl")
    for name, tuning in HALVES:
        half = [row for row in rows if is_for_tuning(row) == tuning]
        found = [bool(placed_claims(Document(id="1", name="", text=r["sentence"]))) for r in half]
        plain = [re.sub(r"\[\^.*?\]", "", row["sentence"]) for row in half]
        baseline = [bool(DIGIT_OR_NAME.search(sentence)) for sentence in plain]
        right, baseline_right = (
            [answer == row["label"] for answer, row in zip(answers, half, strict=True)]
            for answers in (found, baseline)
        )
        print(f"sentences, {name}: accuracy {share(right)}; digit or name {share(baseline_right)}")


def legacy_claims(folder, pattern):
    text = pattern["problem"] + pattern["body"] + pattern["solution"]
    path = folder / f"pattern-{pattern['id']}-{hashlib.sha256(text.encode()).hexdigest()[:16]}.json"
    results = json.loads(path.read_text(encoding="utf-8"))["results"] if path.exists() else []
    return [result["claim"] for result in results]


def corpus(shared):
    path = shared / "corpus/language-a/patterns.json"
    documents = {document.id: document for document in read_documents([path]).documents}
    started = time.process_time()
    count = sum(len(sentences(document.text)) for document in documents.values())
    splitting = time.process_time() - started
    claims = {id_: placed_claims(document) for id_, document in documents.items()}
    extracting = time.process_time() - started - splitting
    patterns = json.loads(path.read_text(encoding="utf-8"))
    patterns = patterns["patterns"] if isinstance(patterns, dict) else patterns
    for name, parities in (("tuning", {0}), ("held out", {1}), ("all", {0, 1})):
        chosen = {str(p["id"]): p for p in patterns if p["id"] % 2 in parities}
        pairs = [
            (old, covering(old["text"], documents[id_], claims[id_]))
            for id_, pattern in chosen.items()
            for old in legacy_claims(path.with_name("legacy-cache"), pattern)
        ]
        covered = [new is not None for _, new in pairs]
        mean = sum(len(claims[id_]) for id_ in chosen) / len(chosen)
        print(f"corpus, {name}: legacy quotes overlapped {share(covered)}; {mean:.1f} a pattern")
        for field in ("type", "importance"):
            same = [old[field] == getattr(new, field) for old, new in pairs if new]
            print(f"  same {field} as the legacy claim {share(same)}")
    print(
        f"corpus: {count} sentences in {extracting:.1f} s of CPU, "
        f"{extracting / splitting:.0f} times the cost of splitting them"
    )


def essays(shared):
    documents = {d.id: d for d in read_documents([shared / "eval/essays/docs"]).documents}
    claims = {id_: placed_claims(document) for id_, document in documents.items()}
    labels = read_rows(shared / "eval/essays/labels.jsonl")
    for name, tuning in HALVES:
        half = [(str(r["document"]), r["sentence"]) for r in labels if r["document"] % 2 == tuning]
        covered = [bool(covering(sentence, documents[id_], claims[id_])) for id_, sentence in half]
        print(f"essays, {name}: labelled sentences with a claim {share(covered)}")


if __name__ == "__main__":
    shared = Path(sys.argv[1]) if len(sys.argv) > 1 else LABELLED.parents[1]
    labelled_sentences(shared)
    corpus(shared)
    essays(shared)
