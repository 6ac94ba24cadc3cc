"""The rigor rules on factsite's own results."""

import json
from pathlib import Path

import pytest
from msgspec.structs import replace

from factsite.checks.extraction import stored_edition
from factsite.documents.reading import read_documents
from factsite.model.check import Check, Depth, EngineName, Strength, Verdict
from factsite.model.claim import ClaimType, Draft, Extraction, Importance
from factsite.model.document import Span
from factsite.model.evidence import Outcome, Search, Snapshot, SnapshotKind, Stance, quote_from
from factsite.model.hashing import sha256
from factsite.model.rigor import review_state, verification_rows
from factsite.store.database import open_store

CLAIM = "The dam opened in 1936."
SOURCE = "It opened in 1936."
WHEN = "2026-01-02T00:00:00.000Z"
SNAPSHOT = Snapshot(
    sha256=sha256(SOURCE),
    kind=SnapshotKind.LIBRARY,
    retrieved_at=WHEN,
    source="library",
    path="dam.md",
    text=SOURCE,
)
SEARCH = Search(source="library", query="dam opening", outcome=Outcome.OK, hits=1)
BLOCKED = Search(source="web", query="dam", outcome=Outcome.BLOCKED, note="paywall")
STANCES = {
    Verdict.VERIFIED: Stance.SUPPORTS,
    Verdict.PARTIALLY: Stance.PARTIAL,
    Verdict.DISPUTED: Stance.CONTRADICTS,
}


def stored(verdict=None, *, front="status: reviewed", importance=Importance.HIGH, search=SEARCH):
    Path("dam.md").write_text(f"---\n{front}\n---\n\n## Dams\n\n{CLAIM}\n\n## End\n")
    (document,) = read_documents([Path("dam.md")]).documents
    draft = Draft(
        text=CLAIM, statement="Opened 1936", type=ClaimType.HISTORICAL, importance=importance
    )
    with open_store(Path("data/factsite.db")) as store:
        store.extractions.add(
            document.id,
            Extraction(
                paragraph=CLAIM, engine=EngineName.LOCAL, drafts=(draft,), extracted_at=WHEN
            ),
        )
        edition = stored_edition(store, document)
        store.snapshots.add(SNAPSHOT, "run")
        stance = STANCES.get(verdict)
        check = Check(
            verdict=verdict,
            unchecked=None if verdict else "timed out",
            evidence=(quote_from(SNAPSHOT, Span(0, len(SOURCE)), stance),) if stance else (),
            searches=(search,),
            key=edition.claims[0].key,
            run="run",
            checked_at=WHEN,
            strength=Strength(EngineName.LOCAL, Depth.QUICK, ("library",)),
            model="test",
        )
        store.checks.add(check)
        return store.results.of(edition)


def findings(factsite):
    outcome = factsite("lint", "dam.md", "--rigor", "--output", "json")
    found = json.loads(outcome.out)["findings"]
    return outcome.code, [(f["rule"], f["line"], f["claimId"]) for f in found]


def test_a_row_has_the_eight_cells_in_order():
    pattern = stored(Verdict.VERIFIED)
    assert verification_rows(pattern)[0].cells == (
        pattern.results[0].claim.id,
        "Opened 1936",
        "Y",
        CLAIM,
        f"“{SOURCE}”",
        "library:dam.md",
        "2026-01-02: library “dam opening” (1 found)",
        "ok",
    )


@pytest.mark.parametrize(
    ("verdict", "search", "status"),
    [
        (Verdict.VERIFIED, SEARCH, "ok"),
        (Verdict.PARTIALLY, SEARCH, "ok"),
        (Verdict.DISPUTED, SEARCH, "x"),
        (Verdict.UNVERIFIED, SEARCH, "nf"),
        (Verdict.UNVERIFIED, BLOCKED, "blocked"),
    ],
)
def test_a_checked_crux_lets_the_review_stand(factsite, verdict, search, status):
    pattern = stored(verdict, search=search)
    (row,), state = verification_rows(pattern), review_state(pattern)
    assert (row.status, state.honoured, findings(factsite)) == (status, True, (0, []))
    assert state.unresolved == ([row.claim_id] if verdict is Verdict.UNVERIFIED else [])


def test_an_unchecked_crux_stops_the_review_and_is_named(factsite):
    pattern = stored()
    claim_id, state = pattern.results[0].claim.id, review_state(pattern)
    assert verification_rows(pattern)[0].cells[-2:] == ("Unchecked: timed out", "?")
    assert (state.claimed, state.honoured, state.blockers[0].claim_id) == (True, False, claim_id)
    assert findings(factsite) == (1, [("crux-not-attempted", 7, claim_id)])


def test_a_review_needs_a_crux(factsite):
    assert not review_state(stored(Verdict.VERIFIED, importance=Importance.LOW)).honoured
    assert findings(factsite) == (1, [("no-crux", 5, None)])


def test_a_review_does_not_cover_text_added_since(factsite):
    pattern = stored(Verdict.VERIFIED)
    assert not review_state(replace(pattern, extraction_error="timed out")).honoured
    Path("dam.md").write_text(Path("dam.md").read_text() + "\nIt is 221 m high.\n")
    assert findings(factsite) == (1, [("crux-not-attempted", 5, None)])


@pytest.mark.parametrize(("stars", "warnings"), [(2, 1), (1, 0)])
def test_two_stars_are_high_credence(factsite, stars, warnings):
    pattern = stored(Verdict.UNVERIFIED, front=f"confidence: {stars}")
    expected = ("high-credence-unverified", 7, pattern.results[0].claim.id)
    assert findings(factsite) == (0, [expected] * warnings)
    assert not review_state(pattern).claimed
