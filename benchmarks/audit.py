"""Audit the test briefs, and a table of propositions, with the local engine.

    python -m benchmarks.audit [briefs] [propositions] [--folder DIR]

The recorded judgments are served from loopback. All labels are model-labelled.
"""

import argparse
import csv
import json
import tempfile
from collections import Counter
from pathlib import Path

from factsite import cli
from tests.audit import planted

SHARED = Path(__file__).resolve().parents[2] / "shared"
PROPOSITIONS = Path(__file__).with_name("audit_propositions.tsv")
CITATIONS = {
    "uksc/2023/42": "[2023] UKSC 42",
    "ewca/civ/2025/673": "[2025] EWCA Civ 673",
    "ewhc/ch/2023/257": "[2023] EWHC 257 (Ch)",
    "eat/2023/1": "[2023] EAT 1",
    "eat/2023/2": "[2023] EAT 2",
}


def audit(folder, name, text):
    brief, report = folder / name, folder / "report.json"
    brief.write_text(text, "utf-8")
    options = f"--engine local --sources caselaw --no-site --output json --output-file {report}"
    cli.run(["audit", str(brief), "--config", str(folder / "factsite.toml"), *options.split()])
    return planted.citations_of(json.loads(report.read_text("utf-8")))


def show_miss(expected, citation):
    evidence = citation["evidence"]
    print(f"  {expected}, not {planted.outcome_of(citation)}: {citation['citation_text']}")
    print(f"    {citation['proposition']} | {evidence['notes']}")
    for paragraph in evidence["matching_paragraphs"]:
        print(f"    [{paragraph['para_num']}] {paragraph['text']}")


def briefs(folder, fake):
    for brief in planted.BRIEFS:
        text, expected = planted.filled(brief, fake)
        found = audit(folder, brief.name, text)
        pairs = list(zip(expected, found, strict=False))
        misses = [pair for pair in pairs if pair[0] != planted.outcome_of(pair[1])]
        right = len(pairs) - len(misses)
        print(f"{brief.name}: {len(found)} citations found, {right} of {len(expected)} as expected")
        for miss in misses:
            show_miss(*miss)


def propositions(folder, _):
    with PROPOSITIONS.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    text = "\n\n".join(
        f"In {CITATIONS[row['judgment']]}{row['paragraph'] and ' at [' + row['paragraph'] + ']'} "
        f"the court held: {row['proposition']}"
        for row in rows
    )
    outcomes = {row["label"]: Counter() for row in rows}
    for row, citation in zip(rows, audit(folder, "propositions.md", text), strict=True):
        outcome = planted.outcome_of(citation)
        outcomes[row["label"]][outcome] += 1
        if (row["label"] == "fair") != (outcome == "correct") or outcome == "unverifiable":
            show_miss(row["label"], citation)
    for label, counts in outcomes.items():
        print(f"{label} ({counts.total()}): {dict(counts.most_common())}")


if __name__ == "__main__":
    parts = {"briefs": briefs, "propositions": propositions}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=" or ".join(parts))
    parser.add_argument("--folder", type=Path, help="keeps the model's scores between runs")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, planted.service(SHARED) as fake:
        folder = arguments.folder or Path(scratch)
        (folder / "factsite.toml").write_text(fake.settings)
        for part in arguments.parts or parts:
            parts[part](folder, fake)
