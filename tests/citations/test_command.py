"""Citations as `verify` reports them, with a library beside the indexes."""

import json
from dataclasses import replace

import pytest

from tests.fakes.anthropic_model import claim, pick
from tests.fakes.scholarly import SERVICES, FakeScholarly, Paper

JOURNAL = "Journal of Urban Climate"
FINDING = "hedges reduce traffic noise by 8 decibels"
LANES = Paper(
    "Hedges and traffic", ("Ada Okafor", "Kim Lind"), 2017, JOURNAL, "10.5555/a", "Birds nest."
)
REAL, UNTRACED = f"Okafor and Lind (2017), in the {JOURNAL},", "Quill and Marsh (2012)"


@pytest.fixture
def verify(factsite, claude, tmp_path):
    """Gives the exit code, the verdict, and whether the summary is about the cited work.

    The judge accepts any passage with the finding in it, whoever is credited.
    """
    claude.extract = lambda text: [claim(text.strip(), type="CITATION")] if FINDING in text else []
    claude.judge = lambda _, passages: [
        pick(number, "supports") for number, text in enumerate(passages, 1) if FINDING in text
    ]
    library = tmp_path / "data/library"
    library.mkdir(parents=True)

    def run(cited, source):
        (library / "notes.md").write_text(f"The parks office keeps notes on planting.\n\n{source}")
        (tmp_path / "essay.md").write_text(f"{cited} found that {FINDING}.\n")
        with FakeScholarly([LANES]) as indexes:
            (tmp_path / "factsite.toml").write_text(indexes.settings)
            sources = ",".join(["library", *SERVICES])
            code, out, _ = factsite("verify", "essay.md", "--sources", sources, "--output", "json")
        [result] = json.loads(out)["results"]
        return code, result["verdict"], result["summary"].startswith("The cited work")

    return run


@pytest.mark.parametrize(("cited", "verdict"), [(REAL, "PARTIALLY"), (UNTRACED, "UNVERIFIED")])
def test_a_true_finding_does_not_vouch_for_the_citation(verify, cited, verdict):
    assert verify(cited, f"On ring roads, {FINDING}.") == (0, verdict, True)


@pytest.mark.parametrize("cited", [REAL, UNTRACED])
def test_a_source_that_credits_the_work_settles_it(verify, cited):
    assert verify(cited, f"As {cited} showed, {FINDING}.") == (0, "VERIFIED", False)


def test_an_invented_citation_fails_the_document(verify):
    assert verify(f"Quill et al. (2017), in the {JOURNAL},", "Nothing.") == (1, "FABRICATED", True)


def test_a_source_that_denies_the_work_fails_the_document_whatever_the_judge_makes_of_it(verify):
    source = f"It is said that {FINDING}. The paper by {UNTRACED} does not exist."
    assert verify(UNTRACED, source) == (1, "FABRICATED", False)


def test_a_retraction_missed_in_an_outage_is_found_by_the_next_run(verify, project):
    paper = replace(LANES, abstract=f"We show that {FINDING}.")
    registers = ("crossref", "openalex")
    project.write("essay.md", f"{REAL} found that {FINDING}.\n")
    held = [
        replace(paper, retracted=True, held_by=registers),
        replace(paper, held_by=("semanticscholar",)),
    ]
    with FakeScholarly(held) as indexes:
        project.write("factsite.toml", indexes.settings)
        indexes.down = set(registers)
        assert project.verify("essay.md", "--sources", ",".join(SERVICES)).verdicts == ["VERIFIED"]
        indexes.down = set()
        [result] = project.verify("essay.md", "--sources", ",".join(SERVICES)).results
    assert result["verdict"] == "PARTIALLY" and "retracted" in result["summary"]
