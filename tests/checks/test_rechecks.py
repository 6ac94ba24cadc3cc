"""A later run asks what an earlier one did not, and says what it could not settle."""

import pytest

from tests.fakes.anthropic_model import claim
from tests.project import BRIDGE, FILLER, TUNNEL

WRONG = BRIDGE.replace("1932", "1950")


@pytest.fixture
def verified(project):
    project.essay("town", BRIDGE, FILLER)
    project.source("bridge", BRIDGE)
    assert project.verify("--depth", "standard").verdicts == ["VERIFIED"]
    return project


def test_a_deep_run_pays_for_its_further_query_and_no_other(project):
    project.configure('sources = ["web"]')
    project.essay("town", TUNNEL, FILLER)
    project.verify()
    project.calls()
    report = project.verify("--depth", "deep")
    assert (report["Birch"]["depth"], project.calls()) == ("deep", ["search"])
    again = project.verify("--depth", "deep")
    assert again.results == report.results and "Checking" not in again.err


def test_a_claim_that_becomes_a_crux_gets_its_second_query(project):
    project.configure('sources = ["web"]')
    project.essay("aside", BRIDGE)
    project.claude.extract = lambda paragraph: [claim(BRIDGE, importance="low")]
    assert len(project.verify()["Alder"]["searches"]) == 1
    project.essay("town", BRIDGE)
    project.claude.extract = lambda paragraph: [claim(BRIDGE)]
    assert len(project.verify("--id", "town")["Alder"]["searches"]) == 2


def test_a_recheck_that_fails_is_not_passed_off_as_fresh(verified):
    verified.claude.fail("overloaded")
    report = verified.build("--force")
    assert report.verdicts == ["VERIFIED"]
    assert "not checked again, so the earlier verdict stands (1)" in report.err
    assert "It could not be checked again" in verified.run("verify").out


def test_a_dispute_from_a_weaker_run_is_shown_with_the_way_to_settle_it(verified):
    verified.source("survey", WRONG, tier=1)
    report = verified.build()
    assert report.verdicts == ["VERIFIED"]
    assert report["Alder"]["laterCheck"]["verdict"] == "DISPUTED"
    assert "weaker check found it DISPUTED" in verified.run("verify").out
    assert "A later check said: disputed" in verified.page("town")
    assert "Verified, in doubt" in (verified.folder / "site/index.html").read_text("utf-8")
    flags = report.err.partition("its document with ")[2].splitlines()[0].split()
    assert verified.verify(*flags).verdicts == ["DISPUTED"]
    assert verified.build()["Alder"]["laterCheck"] is None


@pytest.mark.parametrize(("text", "verdict"), [(WRONG, "DISPUTED"), (TUNNEL, "UNVERIFIED")])
def test_a_deeper_check_does_not_outlast_its_passage(verified, text, verdict):
    verified.source("bridge", text)
    assert verified.build().verdicts == [verdict]
    assert "Checking" not in verified.build().err
    verified.source("bridge", BRIDGE)
    assert verified.build("--depth", "standard").verdicts == ["VERIFIED"]


@pytest.mark.models
def test_a_weaker_engine_says_when_a_stronger_one_s_passage_is_gone(verified):
    verified.source("bridge", TUNNEL)
    report = verified.build("--engine", "local")
    assert report.verdicts == ["VERIFIED"] and "To settle it" in report.err
    assert report["Alder"]["laterCheck"]["verdict"] == "UNVERIFIED"
    assert "Checking" not in verified.build("--engine", "local").err
    assert verified.build().verdicts == ["UNVERIFIED"]


def test_a_namesake_in_another_library_corrects_nothing(project):
    project.essay("town", BRIDGE, FILLER)
    project.source("bridge", WRONG)
    assert project.build().verdicts == ["DISPUTED"]
    project.write("other/bridge.md", BRIDGE)
    assert project.verify("--library", "other").verdicts == ["DISPUTED"]


def test_a_library_that_was_moved_can_still_be_corrected(project):
    project.essay("town", BRIDGE, FILLER)
    project.source("bridge", WRONG)
    project.build()
    project.source("bridge", BRIDGE).parent.rename(project.folder / "sources")
    assert project.verify("--library", "sources").verdicts == ["VERIFIED"]


def test_a_file_that_cannot_be_read_for_now_loses_no_verdict(verified):
    verified.source("bridge", BRIDGE, tier="high")
    verified.source("other", "The ferry runs in summer.")
    verified.essay("tunnel", TUNNEL)
    report = verified.verify("--depth", "standard")
    assert report["Alder"]["verdict"] == "VERIFIED"
    assert "could not be read: bridge.md" in report["Birch"]["searches"][0]["note"]


def test_struck_out_text_is_no_evidence(project):
    project.essay("town", BRIDGE, FILLER)
    project.source("bridge", f"~~{BRIDGE}~~")
    assert project.verify().verdicts == ["UNVERIFIED"]


def test_a_library_that_was_named_and_is_missing_is_reported(project):
    project.essay("town", BRIDGE)
    assert "Warning" not in project.verify().err
    project.configure('sources = ["library", "web"]\nlibrary = "sorces"')
    assert "sorces is not a folder" in project.verify().err


def test_the_log_names_a_source_that_was_left_out_as_a_copy(project):
    project.essay("town", BRIDGE, TUNNEL, FILLER)
    project.source("reprint", BRIDGE, TUNNEL, FILLER)
    assert "own text: library:reprint.md" in project.verify()["Alder"]["searches"][0]["note"]
