"""Conflicts in a whole corpus: how they are reported, and what they cost."""

import json
import random

import pytest

from factsite.checks import conflicts as package
from factsite.checks.conflicts.dates import Dated
from factsite.checks.conflicts.mentions import MAX_RIVALS
from factsite.documents.reading import read_documents
from tests.extraction.test_any_text import mangled

EARLY = "The Kestrel Building was completed in 2004."
LATE = "The Kestrel Building was completed in 2006."


def test_the_report_gives_both_claims_and_a_null_id_for_other_text(factsite, tmp_path):
    (tmp_path / "a.md").write_text(f"{EARLY}\n\nSee Okoro's pattern 53, Garden Gate.\n")
    (tmp_path / "b.md").write_text(f"{LATE}\n\nSee Okoro's pattern 110, Garden Gate.\n")
    flags = "--extract-only", "--engine", "local", "--output", "json"
    report = json.loads(factsite("verify", "a.md", "b.md", *flags).out)
    found = {conflict["subject"]: conflict["claims"] for conflict in report["conflicts"]}
    ids = [result["claims"][0]["id"] for result in report["results"]]
    assert [(c["patternId"], c["id"], c["text"]) for c in found["Kestrel Building"]] == [
        ("a", ids[0], EARLY),
        ("b", ids[1], LATE),
    ]
    assert [claim["id"] for claim in found["Garden Gate"]] == [None, None]


def test_only_an_edited_text_is_read_again(conflicts, monkeypatch):
    texts = [EARLY, LATE, "Plant a tree."]
    before = conflicts(*texts)
    read, real = [], package.read_text
    monkeypatch.setattr(package, "read_text", lambda text: read.append(text) or real(text))
    assert conflicts(*texts) == before != []
    corrected = f"Go and see it. {EARLY}"
    assert conflicts(EARLY, corrected, texts[2]) == []
    assert read == [corrected]


def test_copies_join_one_conflict(conflicts):
    [conflict] = conflicts(*(f"{'Go. ' * n}{(EARLY, LATE)[n % 2]}" for n in range(20)))
    assert [quote.text for quote in conflict.claims] == [EARLY, LATE] * 10


def test_comparisons_grow_in_proportion(conflicts, monkeypatch):
    compared = []
    monkeypatch.setattr(Dated, "clashes", lambda one, other: compared.append(other))
    conflicts(*(f"The Kestrel Building was completed in {1500 + n}." for n in range(400)))
    assert 400 < len(compared) <= 400 * MAX_RIVALS


@pytest.mark.parametrize("seed", range(2))
def test_every_quote_is_in_its_document(conflicts, seed):
    rng = random.Random(seed)
    texts = [mangled(rng).replace("19", rng.choice(("18", "19"))) for _ in range(200)]
    quotes = [quote for conflict in conflicts(*texts) for quote in conflict.claims]
    assert quotes
    assert all(quote.text in texts[int(quote.pattern_id) - 1] for quote in quotes)


def test_the_real_corpus(conflicts, shared):
    found = conflicts(*read_documents([shared / "corpus/language-a/patterns.json"]).documents)
    between = [{quote.pattern_id for quote in conflict.claims} for conflict in found]
    assert len(found) <= 60
    for pair in ("115 169", "113 172", "52 91", "126 129", "149 229", "185 248", "27 250"):
        assert any(set(pair.split()) <= ids for ids in between), pair
