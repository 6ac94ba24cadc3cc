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
    verified.source("bridge", WRONG)
    report = verified.build()
    assert report.verdicts == ["VERIFIED"]
    assert "weaker check found it DISPUTED" in verified.run("verify").out
    flags = report.err.partition("its document with ")[2].splitlines()[0].split()
    assert verified.verify(*flags).verdicts == ["DISPUTED"]


def test_a_library_that_was_named_and_is_missing_is_reported(project):
    project.essay("town", BRIDGE)
    assert "Warning" not in project.verify().err
    project.configure('sources = ["library", "web"]\nlibrary = "sorces"')
    assert "sorces is not a folder" in project.verify().err


def test_the_log_names_a_source_that_was_left_out_as_a_copy(project):
    project.essay("town", BRIDGE, TUNNEL, FILLER)
    project.source("reprint", BRIDGE, TUNNEL, FILLER)
    assert "own text: library:reprint.md" in project.verify()["Alder"]["searches"][0]["note"]
