"""Pay once: what is, and is not, done again after each kind of change."""

import pytest

from tests.fakes.anthropic_model import claim, sentences, sentences_with_figures
from tests.project import BRIDGE, FILLER, LIBRARY, TUNNEL


@pytest.fixture
def checked(project):
    project.essay("town", f"{BRIDGE} {TUNNEL} {FILLER}", LIBRARY)
    for name, fact in {"bridge": BRIDGE, "tunnel": TUNNEL}.items():
        project.source(name, fact)
    assert project.verify().verdicts == ["VERIFIED", "VERIFIED", "UNVERIFIED"]
    project.calls()
    return project


def checked_at(report):
    return [result["checkedAt"] for result in report.results]


def test_a_second_run_does_nothing(checked):
    first, second = checked.verify(), checked.verify()
    assert first.results == second.results
    assert checked.calls() == []


def test_an_edit_rechecks_only_its_sentence_even_if_claude_rewords_the_rest(checked):
    before = checked.verify()
    checked.claude.extract = lambda text: (
        [claim(found["text"][4:]) for found in sentences_with_figures(text)] + [claim(FILLER)]
    )
    checked.essay("town", f"{BRIDGE} {TUNNEL.replace('840', '84')} {FILLER}", LIBRARY)
    after = checked.verify()
    assert after.verdicts == ["VERIFIED", "DISPUTED", "UNVERIFIED"]
    assert after["Alder"] == before["Alder"] and after["Cedar"] == before["Cedar"]
    assert checked.claude.calls[0].tagged("paragraph") != [LIBRARY]
    assert checked.calls() == ["extract", "judge"]


@pytest.mark.parametrize("separator", [" ", "\n\n"])
def test_an_untouched_sentence_is_checked_again_when_its_subject_changes(project, separator):
    def resolve(subject):
        project.essay("town", f"Think of the {subject}.{separator}It opened to traffic in 1932.")
        project.claude.extract = lambda text: [
            claim(s, s.replace("It", f"The {subject}")) for s in sentences(text) if "1932" in s
        ]
        return project.verify()

    project.source("bridge", BRIDGE)
    assert resolve("Alder Bridge").verdicts == ["VERIFIED"]
    assert resolve("Rowan Viaduct").verdicts == ["UNVERIFIED"]


def test_a_new_library_file_rechecks_only_the_claim_it_bears_on(checked):
    before = checked.verify()
    checked.source("weather", "Rain fell on most days of that long spring.")
    assert checked.verify().results == before.results
    checked.source("books", LIBRARY)
    after = checked.verify()
    assert after.verdicts == ["VERIFIED"] * 3
    assert checked_at(after)[:2] == checked_at(before)[:2]
    assert checked.calls() == ["judge"]


def test_a_verdict_goes_with_its_library_file(checked):
    (checked.folder / "data/library/bridge.md").unlink()
    assert checked.verify()["Alder"]["verdict"] == "UNVERIFIED"
    checked.source("bridge", BRIDGE)
    assert checked.verify()["Alder"]["verdict"] == "VERIFIED"


def test_a_dispute_outlives_its_file_but_not_a_correction(project):
    project.essay("town", TUNNEL, FILLER)
    project.source("bridge", BRIDGE)
    wrong = project.source("tunnel", TUNNEL.replace("840", "84"))
    assert project.verify().code == 1
    wrong.unlink()
    project.source("survey", TUNNEL)
    result = project.verify()["Birch"]
    assert (result["verdict"], result["laterCheck"]["verdict"]) == ("DISPUTED", "VERIFIED")
    project.source("tunnel", TUNNEL)
    assert project.verify().verdicts == ["VERIFIED"]


def test_a_repeated_claim_is_checked_once(project):
    project.essay("one", BRIDGE, FILLER)
    project.essay("two", "Something else entirely comes first here.", BRIDGE)
    project.source("bridge", BRIDGE)
    report = project.verify()
    assert report.verdicts == ["VERIFIED", "VERIFIED"]
    assert len({result["claim"]["id"] for result in report.results}) == 2
    assert project.calls().count("judge") == 1


def test_force_and_stale(checked):
    before = checked_at(checked.verify())
    assert checked_at(checked.verify("--stale", 30)) == before
    for again in (["--stale", 0], ["--force"]):
        after = checked_at(checked.verify(*again))
        assert all(new > old for new, old in zip(after, before, strict=True))
        assert checked.calls() == ["judge", "judge"]
        before = after


def test_the_local_engine_leaves_claudes_results_alone(checked):
    before = checked.verify()
    checked.source("books", LIBRARY)
    assert checked.verify("--engine", "local").results == before.results


def test_quotes_are_mended_or_listed_apart(project):
    project.essay("town", "The “Alder”  Bridge, after delays, opened in 1932.", TUNNEL)
    project.source("tunnel", TUNNEL)
    quotes = ['The "Alder" Bridge ... opened in 1932', "The ferry sank in 1931", TUNNEL]
    project.claude.extract = lambda text: [claim(q) for q in quotes] if "Alder" in text else []
    report = project.verify()
    assert [result["claim"]["text"] for result in report.results] == [
        "The “Alder”  Bridge, after delays, opened in 1932",
        TUNNEL,
    ]
    assert [item["text"] for item in report.data["unlocated"]] == ["The ferry sank in 1931"]


def test_identical_quotes_get_their_own_ids_wherever_they_move(project):
    project.source("bridge", BRIDGE)
    project.essay("town", f"{BRIDGE} {FILLER} {BRIDGE}")
    ids = [result["claim"]["id"] for result in project.verify().results]
    project.essay("town", "A new opening paragraph goes here.", BRIDGE, FILLER, BRIDGE)
    assert [result["claim"]["id"] for result in project.verify().results] == ids
    assert len(set(ids)) == 2
