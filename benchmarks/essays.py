"""Accuracy, speed and memory of the whole job, on essays whose sentences are labelled.

    python benchmarks/essays.py [FOLDER] [--engine claude] [--baseline-sentences N]

FOLDER holds docs/, library/ and labels.jsonl. `factsite verify` runs in a process of its own on an
empty database, so its time includes indexing the library and loading the models. The baseline is
BM25, then the entailment model in PyTorch on five passages; its loading and indexing are not timed.
"""

import argparse
import json
import os
import random
import re
import sqlite3
import subprocess
import sys
import tempfile
import time
import zlib
from pathlib import Path

from factsite.checks.evaluation.measures import measure
from factsite.checks.evaluation.tasks import TASKS
from factsite.documents.reading import read_documents
from factsite.documents.segments import sentences
from factsite.engines.local.model_cache import ModelSource
from factsite.model.check import Verdict
from factsite.report.evaluation import metrics_text
from factsite.settings.local import LocalSettings

ESSAYS = Path(__file__).resolve().parents[2] / "shared" / "eval" / "essays"
WORST_FIRST = ["FABRICATED", "DISPUTED", "PARTIALLY", "UNVERIFIED", "VERIFIED"]
BASELINE_PASSAGES = 5


def is_for_tuning(row_id):
    """Rows about one essay or one revision share the start of their ids, and stay on one side."""
    return zlib.crc32(re.split("[-_]", row_id)[0].encode()) % 2 == 0


def verify(folder, engine):
    """The report, and the wall seconds, CPU seconds and peak megabytes that it took."""
    with tempfile.TemporaryDirectory() as empty:
        command = [sys.executable, "-m", "factsite", "verify", folder / "docs"]
        command += ["--library", folder / "library", "--sources", "library", "--engine", engine]
        command += ["--output", "json", "--output-file", "report.json"]
        started = time.perf_counter()
        process = subprocess.Popen(command, cwd=empty)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - started
        if os.waitstatus_to_exitcode(status) not in (0, 1):
            sys.exit("Some claims were not checked, so there is nothing to measure.")
        report = json.loads(Path(empty, "report.json").read_text("utf-8"))
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return report, wall, usage.ru_utime + usage.ru_stime, megabytes


def verdict_of(sentence, text, results):
    """The worst verdict among the claims that overlap the sentence."""
    sentence = sentence.replace("\r\n", "\n")
    start = text.index(sentence)
    verdicts = [
        result["verdict"]
        for result in results
        for match in re.finditer(re.escape(result["claim"]["text"]), text)
        if match.start() < start + len(sentence) and start < match.end()
    ]
    return Verdict(min(verdicts, key=WORST_FIRST.index, default="UNVERIFIED"))


def print_accuracy(report, labels, texts):
    results = {str(pattern["patternId"]): pattern["results"] for pattern in report["results"]}
    halves = {"First half": [], "Second half": []}
    for row in labels:
        document = str(row["document"])
        called = verdict_of(row["sentence"], texts[document], results[document])
        half = "First half" if is_for_tuning(row["id"]) else "Second half"
        halves[half].append((Verdict.VERIFIED if row["true"] else Verdict.DISPUTED, called))
    for name, pairs in halves.items():
        print(f"{name}\n{metrics_text(measure(TASKS['judge'], pairs))}\n")


def time_baseline(library, sample):
    """Wall and CPU seconds for a sentence. A passage is a paragraph of a library page."""
    import frontmatter
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    index = sqlite3.connect(":memory:")
    index.execute("CREATE VIRTUAL TABLE passages USING fts5(text)")
    for page in sorted(library.glob("*.md")):
        paragraphs = frontmatter.load(page).content.split("\n\n")
        index.executemany("INSERT INTO passages VALUES (?)", zip(paragraphs))
    tokenizer = AutoTokenizer.from_pretrained(LocalSettings().model)
    model = AutoModelForSequenceClassification.from_pretrained(
        LocalSettings().model, dtype=torch.float32
    ).eval()
    wall, cpu = time.perf_counter(), time.process_time()
    for sentence in sample:
        query = " OR ".join(f'"{word}"' for word in re.findall(r"\w+", sentence))
        rows = index.execute(
            "SELECT text FROM passages(?) ORDER BY rank LIMIT ?", (query, BASELINE_PASSAGES)
        )
        pairs = [(text, sentence) for (text,) in rows]
        with torch.inference_mode():
            model(**tokenizer(pairs, padding=True, truncation=True, return_tensors="pt"))
    return (time.perf_counter() - wall) / len(sample), (time.process_time() - cpu) / len(sample)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", nargs="?", type=Path, default=ESSAYS)
    parser.add_argument("--engine", choices=["local", "claude"], default="local")
    parser.add_argument("--baseline-sentences", type=int, default=30, help="0 skips the baseline")
    arguments = parser.parse_args()
    folder = arguments.folder.resolve()
    if not (folder / "labels.jsonl").is_file():
        print(f"Skipped: there are no labelled essays in {folder}.")
        return
    labels = map(json.loads, (folder / "labels.jsonl").read_text("utf-8").splitlines())
    texts = {document.id: document.text for document in read_documents([folder / "docs"]).documents}
    every = [span.of(text) for text in texts.values() for span in sentences(text)]
    if arguments.engine == "local":  # converting is done once for good, so it is not timed
        for name in (LocalSettings().model, LocalSettings().reranker):
            ModelSource(name, folder).converted(print)

    report, wall, cpu, megabytes = verify(folder, arguments.engine)
    print_accuracy(report, labels, texts)
    claims = sum(pattern["totalClaims"] for pattern in report["results"])
    print(f"{len(every)} sentences, {claims} claims, {wall:.0f} s, peak memory {megabytes:.0f} MB")
    wall, cpu = wall / len(every), cpu / len(every)
    print(f"factsite: {wall:.2f} s a sentence ({cpu:.2f} s of CPU)")
    if count := min(arguments.baseline_sentences, len(every)):
        its_wall, its_cpu = time_baseline(folder / "library", random.Random(0).sample(every, count))
        print(f"baseline: {its_wall:.2f} s a sentence ({its_cpu:.2f} s of CPU), on {count}")
        print(f"factsite is {its_wall / wall:.1f} times as fast ({its_cpu / cpu:.1f} by CPU time)")


if __name__ == "__main__":
    main()
