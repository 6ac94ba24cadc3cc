from pathlib import Path

import pytest


def test_init_gives_a_project_that_builds(factsite):
    assert factsite("init").code == 0
    assert factsite("build", "--no-verify").code == 0
    assert "A Cool Room on Every Block" in Path("site/patterns/1/index.html").read_text("utf-8")


def test_init_changes_no_file_and_mixes_no_sample_into_a_corpus(factsite):
    Path("mine/data/patterns").mkdir(parents=True)
    Path("mine/data/patterns/porch.md").write_text("My essay.")
    Path("mine/factsite.toml").write_text("budget = 1\n")
    outcome = factsite("init", "mine")
    assert outcome.code == 0
    assert "Kept your own factsite.toml" in outcome.err
    assert Path("mine/factsite.toml").read_text() == "budget = 1\n"
    assert [path.name for path in Path("mine/data/patterns").iterdir()] == ["porch.md"]


@pytest.mark.models
def test_the_sample_shows_its_planted_errors_and_no_others(project):
    Path("factsite.toml").unlink()
    project.run("init")
    report = project.build("--engine", "local")
    planted = {
        "more than 750": "PARTIALLY",
        "House Bill 2001": "PARTIALLY",
        "12 kilometres": "DISPUTED",
        "Utrecht": "UNVERIFIED",
        "completed in 2008": "DISPUTED",
        "6 air changes": "DISPUTED",
    }
    assert report.code == 0
    assert {words: report[words]["verdict"] for words in planted} == planted
    assert report.verdicts.count("DISPUTED") == 3
    assert report["over 600"]["verdict"] == "VERIFIED"
    assert report["over 600"]["challenge"]["result"] == "SURVIVES"
    assert [len(conflict["claims"]) for conflict in report.data["conflicts"]] == [2]
