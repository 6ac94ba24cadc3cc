"""The order of searches, and what counts as having looked."""

import pytest

from tests.fakes.anthropic_model import claim
from tests.fakes.server import Reply
from tests.project import BRIDGE, FILLER, LIBRARY, PADDING, TUNNEL


@pytest.fixture
def online(project):
    project.configure('sources = ["library", "web"]')
    project.essay("town", BRIDGE, FILLER)
    return project


def searches(result, source):
    return [(s["query"], s["outcome"]) for s in result["searches"] if s["source"] == source]


def test_the_library_is_asked_before_anything_is_paid_for(online):
    online.source("bridge", BRIDGE)
    assert online.verify().verdicts == ["VERIFIED"]
    assert "search" not in online.calls()


def test_a_linked_page_is_tried_first(online):
    url = online.claude.add_page("history", f"{PADDING}\n\n{BRIDGE}")
    online.essay("town", f"{BRIDGE} See [the archive]({url}) for more.", FILLER)
    online.claude.extract = lambda text: [claim(BRIDGE)] if BRIDGE in text else []
    assert online.verify()["Alder"]["sources"] == [url]
    assert "search" not in online.calls()


def test_a_snapshot_from_a_completed_run_spares_a_search(online):
    online.claude.add_page("history", f"{PADDING}\n\n{BRIDGE}\n\n{TUNNEL}")
    assert online.verify().verdicts == ["VERIFIED"]
    assert online.calls().count("search") == 1
    online.essay("tunnel", TUNNEL)
    assert online.verify().verdicts == ["VERIFIED", "VERIFIED"]
    assert "search" not in online.calls()


@pytest.mark.parametrize(("importance", "queries"), [("high", 2), ("low", 1)])
def test_how_many_queries_come_before_unverified(online, importance, queries):
    online.claude.extract = lambda text: [claim(BRIDGE, importance=importance)] * (BRIDGE in text)
    result = online.verify()["Alder"]
    assert (result["verdict"], result["blocked"]) == ("UNVERIFIED", False)
    assert len(set(searches(result, "web"))) == queries


@pytest.mark.parametrize(
    ("status", "verdict", "outcome"), [(403, "UNVERIFIED", "blocked"), (503, None, "failed")]
)
def test_pages_that_cannot_be_read_are_not_nothing_found(online, status, verdict, outcome):
    online.claude.routes["/closed"] = Reply("No", status)
    online.claude.search = lambda query: [(f"{online.claude.url}/closed", "Closed", "")]
    result = online.verify()["Alder"]
    assert (result["verdict"], result["blocked"]) == (verdict, outcome == "blocked")
    assert {found for _, found in searches(result, "web")} == {outcome}


def test_a_side_outage_is_shown_and_tried_again_without_filling_the_history(online):
    online.claude.routes["/w/api.php"] = Reply("Down", 503)
    wikipedia = f'[services.wikipedia]\nbase_url = "{online.claude.url}"'
    online.configure('sources = ["web", "wikipedia"]', wikipedia)
    first = online.verify()["Alder"]
    asked = len(online.claude.requests)
    assert first["verdict"] == "UNVERIFIED"
    assert {outcome for _, outcome in searches(first, "wikipedia")} == {"failed"}
    assert online.verify()["Alder"] == first
    assert {request.path for request in online.claude.requests[asked:]} == {"/w/api.php"}

    online.source("tunnel", TUNNEL)
    online.essay("other", LIBRARY)
    without_web = online.verify("--sources", "library,wikipedia", "--id", "other")
    assert (without_web.code, without_web.verdicts) == (4, [None])


def test_with_no_source_claims_are_unchecked_and_the_message_says_how_to_add_one(project):
    project.essay("town", BRIDGE)
    report = project.verify()
    assert (report.code, report.data["verdict"]) == (4, "INCOMPLETE")
    assert "--library" in report["Alder"]["unchecked"]


def test_a_run_stops_when_no_search_works(online):
    online.essay(
        "town", *(f"Pier {n} of the Alder Bridge weighs {n}00 tonnes." for n in range(1, 40))
    )
    online.claude.fail("search_error", "search")
    report = online.verify("--concurrency", 1)
    assert (report.code, set(report.verdicts)) == (4, {None})
    assert "no search works" in report.data["run"]["stopped"]
    assert online.calls().count("search") < 39


ESSAY = (f"{BRIDGE} People still cross it on foot every morning.", f"{TUNNEL} {FILLER}")


@pytest.mark.parametrize(
    ("page", "verdict"),
    [
        (ESSAY, "UNVERIFIED"),
        (
            ("Home. About. Subscribe now.", *(p.replace("Alder", "*Alder*") for p in ESSAY)),
            "UNVERIFIED",
        ),
        ((PADDING, BRIDGE, TUNNEL), "VERIFIED"),
    ],
    ids=["a copy", "a published copy", "shared sentences"],
)
def test_a_text_is_not_its_own_evidence(project, page, verdict):
    project.essay("town", *ESSAY)
    project.source("page", *page)
    assert project.verify().verdicts == [verdict] * 2


def test_a_sibling_is_no_evidence_even_when_it_is_not_being_checked(project):
    project.essay("town", *ESSAY)
    project.source("page", *ESSAY)
    draft = project.write("draft.md", BRIDGE)
    assert project.verify(draft).verdicts == ["UNVERIFIED"]


def test_the_documents_own_folder_is_no_library(project):
    project.essay("town", BRIDGE)
    assert project.verify("--library", "data/patterns").verdicts == ["UNVERIFIED"]


@pytest.mark.parametrize("form", ["~~{}~~", "<!-- {} -->"])
def test_no_engine_makes_a_claim_of_what_the_essay_does_not_say(project, form):
    project.essay("town", f"{BRIDGE} {form.format(TUNNEL)}")
    project.source("works", BRIDGE)
    project.claude.extract = lambda text: [claim(BRIDGE), claim(TUNNEL)]
    report = project.verify()
    assert report.verdicts == ["VERIFIED"] and "Birch" not in str(report.data)


def test_a_page_that_is_down_behind_its_extract_is_fetched_by_the_next_run(online):
    url = online.claude.add_page("history", f"{PADDING}\n\n{BRIDGE}")
    page, online.claude.routes["/pages/history"] = (
        online.claude.routes["/pages/history"],
        Reply("Down", 503),
    )
    online.claude.search = lambda query: [(url, "History", "The town has a long history.")]
    first = online.verify()["Alder"]
    assert (first["verdict"], searches(first, "fetch")) == ("UNVERIFIED", [(url, "failed")])
    online.claude.routes["/pages/history"] = page
    assert online.verify().verdicts == ["VERIFIED"]
