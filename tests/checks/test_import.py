import hashlib
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from factsite.checks.extraction import stored_edition
from factsite.checks.legacy.cache import CachedClaim, CachedResult
from factsite.documents.reading import read_documents
from factsite.store.database import open_store

DB = Path("data/factsite.db")
BODY = "The “Café Law” passed in 1990.\n\nOslo built 600 homes. Bergen built none."


def pattern(number):
    return {"id": number, "name": "P", "problem": "Few homes.", "body": BODY, "solution": "build."}


def said(text, verdict, summary=""):
    claim = {"text": text, "claim": f"That {text}", "type": "PROGRAM", "importance": "high"}
    return {"claim": claim, "verdict": verdict, "summary": summary, "sources": ["from memory"]}


RESULTS = [
    said("The 'Café Law' passed in 1990", "VERIFIED"),
    said("Oslo built 600 homes", "DISPUTED", "It built 60."),
    said("Bergen built none", "UNVERIFIED", "Unable to verify due to lack of web search access."),
    said("Oslo built 700 homes", "UNVERIFIED", "No source gives this figure."),
]


def cache(number, results, body=BODY):
    hashed = hashlib.sha256(f"Few homes.{body}build.".encode()).hexdigest()[:16]
    entry = {"timestamp": "2026-02-16T20:30:31.049Z", "model": "old", "results": results}
    Path(f"cache/pattern-{number}-{hashed}.json").write_text(json.dumps(entry))


@pytest.fixture(autouse=True)
def _project(_isolated):
    Path("cache").mkdir()
    Path("p.json").write_text(json.dumps([pattern(number) for number in (1, 2, 3, 4)]))
    cache(1, RESULTS)
    cache(1, RESULTS[:1], body="An older text.")
    cache(2, RESULTS, body="An older text.")
    cache(3, [])
    cache(99, RESULTS)


def results_of(index):
    document = read_documents([Path("p.json")]).documents[index]
    with open_store(DB) as store:
        return store.results.of(stored_edition(store, document))


def dump():
    with closing(sqlite3.connect(DB)) as db:
        return list(db.iterdump())


def test_the_report(factsite):
    outcome = factsite("import", "cache", "p.json")
    assert (outcome.code, outcome.out.splitlines()[:-1]) == (
        0,
        [
            "4 documents",
            "     2 current",
            "     1 stale: edited since they were checked, so not imported",
            "     1 absent from the cache",
            "4 claims imported, all unchecked",
            "     1 outages that the earlier tool had stored as UNVERIFIED",
            "     1 disputed by it",
            "     1 quotes found after mending",
            "     1 quotes not in the text, which are listed apart",
            "Empty extractions, taken as failed: 3",
        ],
    )
    report = json.loads(factsite("import", "cache", "p.json", "--output", "json").out)
    assert [r["state"] for r in report["results"]] == ["current", "stale", "current", "absent"]
    assert report["results"][0]["disputes"] == ["Oslo built 600 homes"]


def test_claims_come_in_unchecked_with_what_the_tool_said(factsite):
    factsite("import", "cache", "p.json")
    first = results_of(0)
    assert first.extraction_error is None
    assert [
        (r.claim.text, r.verdict, r.imported[0].said, r.imported[0].outage) for r in first.results
    ] == [
        ("The “Café Law” passed in 1990", None, "VERIFIED", False),
        ("Oslo built 600 homes", None, "DISPUTED", False),
        ("Bergen built none", None, "UNVERIFIED", True),
    ]
    assert [result.claim.text for result in first.unlocated] == ["Oslo built 700 homes"]


@pytest.mark.parametrize("index", [1, 2, 3], ids=["stale", "empty", "absent"])
def test_the_others_are_still_to_be_extracted(factsite, index):
    factsite("import", "cache", "p.json")
    assert results_of(index).results == () and results_of(index).extraction_error


def test_a_second_import_changes_nothing(factsite):
    factsite("import", "cache", "p.json")
    before = dump()
    assert factsite("import", "cache", "p.json").out.endswith("Nothing was new to the database.\n")
    assert dump() == before


def test_a_markdown_draft_matches_its_entry(factsite):
    Path("d.md").write_text(f"# 1. P\n\n**Few homes.**\n\n{BODY}\n\n**Therefore: build.**\n")
    assert "4 claims imported" in factsite("import", "cache", "d.md").out


@pytest.mark.parametrize("content", ['{\n"results": [', "[]", '{"results": [{}]}'])
def test_a_bad_entry_is_named_and_the_rest_are_imported(factsite, content):
    Path("cache/pattern-4-0123456789abcdef.json").write_text(content)
    outcome = factsite("import", "cache", "p.json")
    assert outcome.code == 64 and "pattern-4-0123456789abcdef.json:" in outcome.err
    assert len(results_of(0).results) == 3


def test_a_folder_that_is_no_cache_is_refused(factsite):
    Path("other").mkdir()
    outcome = factsite("import", "other", "p.json")
    assert outcome.code == 64 and "holds no file named" in outcome.err


@pytest.mark.parametrize(
    ("summary", "outage"),
    [
        ("Verification failed after retries", True),
        ("Unable to search for evidence.", True),
        ("WebSearch permission was not granted.", True),
        ("Not confirmed, due to tool access limitations.", True),
        ("I could not access web sources.", True),
        ("Searches found no such study.", False),
        ("Unable to find a primary source.", False),
        ("The research data is not available to the public.", False),
        ("No search result mentions the tool library.", False),
    ],
)
def test_outages_are_told_from_searches_that_found_nothing(summary, outage):
    assert CachedResult(CachedClaim("x"), "UNVERIFIED", summary).is_outage is outage


def test_the_reference_cache(factsite, shared):
    corpus = shared / "corpus/language-a"
    outcome = factsite(
        "import", corpus / "legacy-cache", corpus / "patterns.json", "--output", "json"
    )
    report = json.loads(outcome.out)
    expected = {
        "current": 144,
        "stale": 63,
        "absent": 47,
        "claims": 929,
        "mended": 50,
        "unlocated": 0,
    }
    assert {key: report["summary"][key] for key in expected} == expected
    assert [r["patternId"] for r in report["results"] if r["emptyExtraction"]] == [155, 168, 252]
