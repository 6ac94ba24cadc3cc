import sqlite3
import uuid

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from factsite.model.check import Verdict
from factsite.model.evidence import Outcome, Record, RecordKind, Search, Stance
from factsite.model.receipt import admit
from factsite.store.database import open_store
from tests.samples import ANSWERED, FAILED, check, evidence, snapshot

STORED = snapshot("The bridge opened in 1932. It was never a tunnel.", url="https://a.example")

quotes = st.sampled_from(["opened in 1932", "never a tunnel", "opened in 1933", "", " "]) | st.text(
    st.characters(codec="utf-8"), max_size=5
)
passages = st.builds(
    lambda quote, stance, sha256, denies: replace(
        evidence(), quote=quote, stance=stance, sha256=sha256, denies_existence=denies
    ),
    quotes,
    st.sampled_from(Stance),
    st.sampled_from([STORED.sha256, "0" * 64, ""]),
    st.booleans(),
)
records = st.builds(
    Record,
    kind=st.sampled_from(RecordKind),
    statement=st.just("no such entry"),
    checked_at=st.just("2026-01-01"),
    sha256=st.sampled_from([STORED.sha256, "0" * 64, ""]),
)
searches = st.builds(
    Search, source=st.just("web"), query=st.just("q"), outcome=st.sampled_from(Outcome)
)
proposals = st.builds(
    check,
    st.sampled_from([None, *Verdict]),
    evidence=st.lists(passages, max_size=3).map(tuple),
    records=st.lists(records, max_size=1).map(tuple),
    searches=st.lists(searches, max_size=2).map(tuple),
)


@pytest.fixture
def store(tmp_path):
    with open_store(tmp_path / "test.db") as opened:
        opened.snapshots.add(STORED, "run")
        yield opened


@settings(max_examples=400, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(proposed=proposals)
def test_no_verdict_is_stored_without_its_receipt(store, proposed):
    key = uuid.uuid4().hex
    store.checks.add(replace(proposed, key=key))
    (stored,) = store.checks.histories([key])[key]

    assert stored.verdict in (None, proposed.verdict)
    assert (stored.verdict is None) == bool(stored.unchecked)
    for item in stored.evidence:
        assert item.sha256 == STORED.sha256 and item.quote.strip() and item.quote in STORED.text
    stances = {item.stance for item in stored.evidence}
    outcomes = {search.outcome for search in stored.searches}
    has_receipt = {
        None: True,
        Verdict.VERIFIED: Stance.SUPPORTS in stances,
        Verdict.PARTIALLY: stances - {Stance.CONTRADICTS},
        Verdict.UNVERIFIED: outcomes - {Outcome.FAILED},
        Verdict.DISPUTED: Stance.CONTRADICTS in stances or stored.records,
        Verdict.FABRICATED: Outcome.FAILED not in outcomes
        and (
            any(item.denies_existence for item in stored.evidence)
            or any(record.kind is RecordKind.INVENTED for record in stored.records)
        ),
    }
    assert has_receipt[stored.verdict]


@pytest.mark.parametrize(
    ("verdict", "stance"),
    [("VERIFIED", "supports"), ("PARTIALLY", "partial"), ("DISPUTED", "contradicts")],
)
def test_a_verdict_with_its_passage_is_admitted(verdict, stance):
    item = evidence(stance=Stance(stance))
    assert admit(check(verdict, evidence=(item,)), lambda _: item.quote).verdict == verdict
    assert admit(check(verdict, evidence=(item,)), lambda _: "Other words.").verdict is None


def test_nothing_found_needs_a_search_that_answered():
    assert admit(check("UNVERIFIED", searches=(ANSWERED, FAILED)), {}.get).verdict
    assert "no search" in admit(check("UNVERIFIED", searches=(FAILED,)), {}.get).unchecked


@pytest.mark.parametrize("sql", ["DELETE FROM checks", "UPDATE checks SET verdict = 'VERIFIED'"])
def test_history_is_append_only(store, sql):
    store.checks.add(check(None))
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        store.db.execute(sql)
