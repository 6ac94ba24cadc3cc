"""CPU time of `factsite build --no-verify`, against stock Material on the same essays.

    python benchmarks/site_build.py [--patterns 254 2540] [--corpus FILE] [--keep DIR]

The corpus is repeated up to each size. Stock Material has its default plugins, search among them,
and the pages out of the nav. Both are timed twice: on the bare essays, where factsite starts with
no database, and with up to ten made-up verdicts and receipts for each essay, which stock Material
gets written out in Markdown. Exits 1 if a target is missed.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

from factsite.checks.extraction import stored_edition
from factsite.documents.reading import read_documents
from factsite.documents.segments import paragraphs, sentences
from factsite.model.check import Check, Depth, EngineName, Strength, Verdict
from factsite.model.claim import ClaimType, Draft, Extraction, Importance
from factsite.model.evidence import Outcome, Search, Snapshot, SnapshotKind, Stance, quote_from
from factsite.model.hashing import sha256
from factsite.store.database import open_store

CORPUS = Path(__file__).resolve().parents[2] / "shared/corpus/language-a/patterns.json"
CLAIMS_EACH = 10
WHEN = "2026-01-13T12:00:00.000Z"
VERDICTS = [
    *[(Verdict.VERIFIED, Stance.SUPPORTS)] * 6,
    *[(Verdict.UNVERIFIED, None)] * 3,
    (Verdict.PARTIALLY, Stance.PARTIAL),
    (Verdict.DISPUTED, Stance.CONTRADICTS),
]
COLD, EDIT, IDLE = "cold", "one edit", "nothing to do"
TARGETS = {(2540, COLD): 4, (2540, EDIT): 15, (254, IDLE): 5}
MAX_MEGABYTES = 500
STOCK_CONFIG = """
site_name: Stock
theme: {name: material}
nav: [index.md]
not_in_nav: patterns/*
markdown_extensions: [attr_list]
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def measure(folder, *arguments):
    with tempfile.TemporaryFile() as log:
        command = [sys.executable, "-m", *arguments]
        process = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            log.seek(0)
            sys.exit(log.read().decode())
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(usage.ru_utime + usage.ru_stime, megabytes)


def repeated(corpus, size):
    source = json.loads(corpus.read_text(encoding="utf-8"))
    source = source["patterns"] if isinstance(source, dict) else source
    return [
        {**pattern, "id": id_, "number": str(id_), "name": f"{pattern['name']} {id_}"}
        for id_, pattern in enumerate(islice(cycle(source), size), 1)
    ]


def stock_material(folder, patterns, results=None):
    (folder / "docs/patterns").mkdir(parents=True)
    (folder / "docs/index.md").write_text("# Patterns\n")
    for pattern in patterns:
        text = "# {name}\n\n{problem}\n\n{body}\n\n{solution}\n".format(**pattern)
        if results:
            checked = json.loads((results / f"{pattern['id']}/results.json").read_bytes())
            text = with_evidence(text, checked["results"])
        (folder / f"docs/patterns/{pattern['id']}.md").write_text(text, encoding="utf-8")
    (folder / "mkdocs.yml").write_text(STOCK_CONFIG)
    return measure(folder, "mkdocs", "build", "--quiet")


def with_evidence(text, results):
    """A badge and a section for each claim. It is less than factsite's page shows."""
    for result in results:
        claim, verdict = result["claim"], result["verdict"]
        text = text.replace(claim["text"], f"{claim['text']} [{verdict}](#c-{claim['id']})", 1)
        text += f"\n### {verdict} {{#c-{claim['id']}}}\n\n{claim['claim']}\n\n{result['summary']}\n"
        for item in result["evidence"]:
            text += f"\n> {item['quote']}\n\n[{item['title']}]({item['url']})\n\n"
        text += "".join(f"\n- {s['source']}: {s['query']}" for s in result["searches"]) + "\n"
    return text


def add_results(folder):
    verdicts = cycle(VERDICTS)
    with open_store(folder / "data/factsite.db") as store, store.db.transaction():
        for document in read_documents([folder / "patterns.json"]).documents:
            add_claims(store, document)
            for claim in stored_edition(store, document).claims:
                add_check(store, document, claim, *next(verdicts))


def add_claims(store, document):
    text = document.text
    chosen = sorted(sentences(text), key=lambda span: span.start - span.end)[:CLAIMS_EACH]
    for paragraph in paragraphs(text):
        drafts = tuple(
            Draft(
                text=span.of(text),
                statement=f"{document.name}: {span.of(text)[:160]}",
                type=ClaimType.STATISTIC,
                importance=Importance.HIGH if span.start % 2 else Importance.LOW,
            )
            for span in sorted(chosen)
            if span.overlap(paragraph)
        )
        extraction = Extraction(
            paragraph=paragraph.of(text), engine=EngineName.LOCAL, drafts=drafts, extracted_at=WHEN
        )
        store.extractions.add(document.id, extraction)


def add_check(store, document, claim, verdict, stance):
    page = Snapshot(
        sha256=sha256(document.text),
        text=document.text,
        kind=SnapshotKind.PAGE,
        retrieved_at=WHEN,
        source="web",
        url=f"https://source.example/{document.id}/{claim.span.start % 4}",
        title=f"A report on {document.name}",
        publisher="source.example",
    )
    search = Search(source="web", query=claim.text[:60], outcome=Outcome.OK, hits=5)
    check = Check(
        key=claim.key,
        run="benchmark",
        checked_at=WHEN,
        strength=Strength(EngineName.LOCAL, Depth.QUICK, ("library",)),
        model="made up",
        verdict=verdict,
        summary="A made-up verdict for the benchmark.",
        evidence=(quote_from(page, claim.span, stance),) if stance else (),
        searches=(search, search),
    )
    store.checks.add(check, lambda _: document.text)


def factsite_build(folder, patterns):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "patterns.json").write_text(json.dumps(patterns, indent=2))
    return measure(folder, "factsite", "build", "--no-verify", "patterns.json")


def against(stock, title, folder, patterns):
    """Print the three builds beside stock Material's one, and say if they met their targets."""
    print(f"\n{f'{len(patterns):,} patterns, {title}':<32} CPU s    MB  times faster")
    print(f"{'stock Material':<31} {stock.seconds:6.2f} {stock.megabytes:5.0f}")
    met = True
    for case in (COLD, EDIT, IDLE):
        if case == EDIT:
            patterns[len(patterns) // 2]["body"] += " The bridge opened in 1931."
        cost = factsite_build(folder, patterns)
        ratio, target = stock.seconds / cost.seconds, TARGETS.get((len(patterns), case), 0)
        good = ratio >= target and cost.megabytes < MAX_MEGABYTES
        note = (f"  target {target}" if target else "") + ("" if good else "  MISSED")
        print(
            f"{case:<31} {cost.seconds:6.2f} {cost.megabytes:5.0f} {ratio:7.1f}{note}", flush=True
        )
        met &= good
    return met


def compare(folder, patterns):
    ours = folder / "factsite"
    met = against(stock_material(folder / "bare", patterns), "bare", ours, patterns)
    # In a process of its own, or this one's memory would count towards its children's peaks.
    subprocess.run([sys.executable, __file__, "--add-results", ours], check=True)
    factsite_build(ours, patterns)
    stock = stock_material(folder / "full", patterns, ours / "site/patterns")
    shutil.rmtree(ours / "site")
    (ours / "data/factsite.db.site").unlink()
    return against(stock, "with evidence", ours, patterns) and met


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--patterns", type=int, nargs="+", default=[254, 2540])
    parser.add_argument("--corpus", type=Path, default=CORPUS)
    parser.add_argument("--keep", type=Path, help="a new folder in which to leave the sites")
    parser.add_argument("--add-results", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.add_results:
        return add_results(options.add_results)
    if not options.corpus.is_file():
        return print(f"Skipped: {options.corpus} is absent. Name a catalogue with --corpus.")
    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.keep or Path(scratch)).absolute()
        met = [compare(folder / str(n), repeated(options.corpus, n)) for n in options.patterns]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
