"""Links for good, and what a build says has changed."""

import pytest

from factsite.store.database import open_store
from tests.fakes.anthropic_model import claim
from tests.project import BRIDGE, FILLER, LIBRARY, TUNNEL

WRONG = TUNNEL.replace("840", "84")


@pytest.fixture
def site(project):
    project.essay("town", BRIDGE, WRONG, FILLER, name="The Town")
    project.essay("books", LIBRARY, name="Books")
    for name, fact in {"bridge": BRIDGE, "tunnel": TUNNEL, "books": LIBRARY}.items():
        project.source(name, fact)
    project.first = project.build()
    return project


def stored(project, document_id):
    with open_store(project.folder / "data/factsite.db") as store:
        return store.results.pattern(document_id)


def fates(project, document_id):
    retired = stored(project, document_id).retired
    return {r.retired.claim.id: (r.retired.fate, r.retired.successor) for r in retired}


def changes(project):
    with open_store(project.folder / "data/factsite.db") as store:
        return [[change.kind for change in run.changes] for run in store.runs.all() if run.totals]


def id_of(report, text):
    return report[text]["claim"]["id"]


@pytest.mark.parametrize("unverified_build_between", [False, True])
def test_a_reworded_claim_points_to_its_successor(site, unverified_build_between):
    site.essay("town", BRIDGE, TUNNEL, FILLER, name="The Town")
    if unverified_build_between:
        between = site.build("--no-verify")
        assert (between.code, between.patterns[1]["verdict"]) == (0, "INCOMPLETE")
        assert between["Alder"]["verdict"] == "VERIFIED"
    old, new = id_of(site.first, "Birch"), id_of(site.build(), "Birch")
    assert fates(site, "town") == {old: ("reworded", new)}
    assert f'id="c-{old}"' in site.page("town")
    assert [kinds for kinds in changes(site) if kinds] == [["new"], ["fixed"]]


def test_a_deleted_claim_is_remembered_and_can_come_back(site):
    site.essay("town", BRIDGE, FILLER, name="The Town")
    site.build()
    assert fates(site, "town") == {id_of(site.first, "Birch"): ("deleted", None)}
    site.calls()
    site.essay("town", BRIDGE, WRONG, FILLER, name="The Town")
    assert site.build().results == site.first.results
    assert (fates(site, "town"), site.calls()) == ({}, [])


def test_a_verdict_that_worsens_is_a_regression(site):
    site.source("bridge", BRIDGE.replace("1932", "1871"))
    site.build()
    assert changes(site)[-1] == ["regressed"]


def test_a_build_that_changes_nothing_records_no_run(site):
    site.build()
    site.build("--no-verify")
    assert changes(site) == [["new"]]


def test_a_deleted_document_leaves_a_page(site):
    (site.folder / "data/patterns/town.md").unlink()
    site.build()
    assert stored(site, "town").retired_at
    assert f'id="c-{id_of(site.first, "Alder")}"' in site.page("town")


def test_a_subset_or_an_unreadable_file_retires_nothing(site):
    site.build("data/patterns/books.md")
    site.write("data/patterns/town.md", "---\nname: [unclosed\n---\nText.")
    report = site.build()
    assert report.code == 64 and "town.md" in report.err
    assert len(stored(site, "town").results) == 2


def test_a_renamed_file_pays_nothing_and_its_old_page_points_to_the_new(site):
    folder = site.folder / "data/patterns"
    (folder / "town.md").rename(folder / "old-town.md")
    site.calls()
    report = site.build()
    assert site.calls() == []
    assert stored(site, "town").moved_to == "old-town"
    assert fates(site, "town")[id_of(site.first, "Alder")][1] == id_of(report, "Alder")


def test_a_new_document_under_an_old_id_inherits_nothing(site):
    site.essay("town", "The Rowan Tunnel is 95 metres long.", name="Another Subject")
    assert site.build().patterns[1]["verdict"] == "CAUTION"
    assert set(fates(site, "town").values()) == {("id reused", None)}


def test_verifying_a_draft_leaves_the_published_pattern_alone(site):
    page = site.page("town")
    draft = site.write(
        "drafts/town.md", f"---\nname: The Town\n---\n{BRIDGE}\n\n{TUNNEL}\n\n{FILLER}"
    )
    assert site.verify(draft).verdicts == ["VERIFIED", "VERIFIED"]
    assert site.build("--no-verify").results == site.first.results
    assert site.page("town") == page
    site.calls()
    draft.replace(site.folder / "data/patterns/town.md")
    assert set(site.build().verdicts) == {"VERIFIED"}
    assert site.calls() == []


@pytest.mark.models
def test_a_draft_that_means_something_else_by_it_does_not_reach_the_next_build(project):
    sentence = "It opened in 1932."

    def reads_it_as(name):
        meaning = claim(sentence, f"The {name} Bridge opened in 1932.")
        project.claude.extract = lambda paragraph: [meaning] if sentence in paragraph else []

    project.source("bridges", "The Alder Bridge opened in 1932.", "The Oak Bridge opened in 1960.")
    project.essay("town", "Pass the Oak Bridge, and cross the Alder Bridge.", sentence, id=3)
    reads_it_as("Alder")
    assert project.build().verdicts == ["VERIFIED"]
    draft = project.write("draft.md", f"---\nid: 3\n---\nCross the Oak Bridge.\n\n{sentence}")
    reads_it_as("Oak")
    assert project.verify(draft).verdicts == ["DISPUTED"]
    assert project.build().verdicts == ["VERIFIED"]
    project.calls()
    assert (project.build(draft).verdicts, project.calls()) == (["DISPUTED"], [])


def test_claude_replaces_the_local_engines_claims_and_keeps_their_disputes(project):
    project.essay("town", BRIDGE, WRONG)
    project.source("notes", BRIDGE, FILLER, TUNNEL)
    local = project.build("--engine", "local")
    assert local.verdicts == ["VERIFIED", "DISPUTED"]
    shorter = BRIDGE.removeprefix("The ")
    found = {"text": shorter, "claim": BRIDGE, "type": "HISTORICAL", "importance": "high"}
    project.claude.extract = lambda text: [found] * (shorter in text)
    stronger = project.build()
    assert stronger.verdicts == ["VERIFIED", "DISPUTED"]
    assert fates(project, "town") == {id_of(local, "Alder"): ("replaced", id_of(stronger, "Alder"))}


def test_taking_the_id_of_a_document_that_was_not_read_is_reported(project):
    project.essay("bridges", BRIDGE, id=2, title="Bridges")
    project.build()
    edited = project.write("draft.md", f"---\nid: 2\ntitle: Bridges\n---\n{BRIDGE} Go there.")
    assert "takes the place" not in project.build(str(edited)).err
    stray = project.essay("digging", TUNNEL, id=2, title="Digging")
    assert "takes the place of “Bridges” from draft.md" in project.build(str(stray)).err


def test_a_build_names_what_it_retires_once(project):
    project.essay("bridges", BRIDGE)
    tunnels = project.essay("tunnels", TUNNEL)
    project.build()
    tunnels.unlink()
    assert "Retired, as no file holds them now (1): tunnels" in project.build().err
    assert "Retired" not in project.build().err
