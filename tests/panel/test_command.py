import json
import threading

import pytest

from tests.panel.script import ARTICLE, CLAIM, FINDINGS, SUBJECT, found, paper, papers

FOR, AGAINST, _ = FINDINGS


def test_without_a_key_it_says_so(factsite, tmp_path):
    (tmp_path / "shade.md").write_text(ARTICLE)
    code, out, err = factsite("panel", "shade.md")
    assert (code, out) == (64, "")
    assert "needs the Claude engine: set ANTHROPIC_API_KEY" in err


@pytest.mark.parametrize(
    ("flags", "message"),
    [(["--engine", "local"], "use --engine claude"), (["--id", "9"], "no document with id 9")],
)
def test_bad_usage(panel, flags, message):
    code, _, err = panel.run(*flags)
    assert (code, message in err, panel.claude.calls) == (64, True, [])


def test_the_terminal_report(panel):
    panel.indexes.papers = [paper(0, affiliation="Harbour College"), paper(1, AGAINST)]
    code, out, err = panel.run()
    assert code == 0
    assert err.startswith("Estimated cost of the panel: $")
    for line in (
        "  Of 2 claims: 1 contested, 1 about values.",
        f"    - {SUBJECT} (the mayor)",
        "  ⟷ Experts disagree (CONTESTED)",
        "  Against: Crowns trap warm air.",
        f"      “{FINDINGS[AGAINST]}”",
        "  ⚖ Values question (NOT EMPIRICAL)",
        "  These are research perspectives taken by a model, not people.",
        "    - Ada Okafor, Harbour College",
    ):
        assert line in out.splitlines()


def test_text_from_a_source_stays_text_in_markdown_and_on_the_site(panel, factsite, tmp_path):
    panel.indexes.papers = [paper(0, title="Canopy [x](y) <img/src=x> \x1b[31m heat")]
    markdown = panel.run("--output", "markdown").out
    assert r"Canopy \[x\](y) \<img/src=x\> \[31m heat" in markdown
    assert "<https://doi.org/10.5555/canopy.0>" in markdown
    factsite("build", panel.article, "--no-verify")
    assert "&lt;img/src=x&gt;" in (tmp_path / "site/panels/shade/index.html").read_text()


def test_the_site_page_has_an_anchor_for_every_claim_it_ever_had(panel, factsite, tmp_path):
    panel.indexes.papers = papers(FOR, AGAINST)
    old = panel.report()["claims"][1]["id"]
    panel.article.write_text(ARTICLE.replace("The council should pay for every tree.", ""))
    [current] = panel.report()["claims"]
    assert factsite("build", panel.article, "--no-verify").code == 0
    page = (tmp_path / "site/panels/shade/index.html").read_text()
    for expected in (f'id="c-{current["id"]}"', f'id="c-{old}"', "The case against", "not people"):
        assert expected in page


def test_roles_research_in_parallel(panel):
    together = threading.Barrier(3, timeout=20)
    panel.model.review = lambda answer: (together.wait(), answer)[1]
    assert panel.result(*papers(FOR, FOR))["consensusLevel"] == "moderate_consensus"


def test_a_rerun_is_free_and_an_edit_pays_only_for_itself(panel):
    panel.indexes.papers = papers(FOR, FOR)
    first = panel.run()
    panel.claude.calls.clear()
    panel.indexes.requests.clear()
    again = panel.run()
    assert (again.out, panel.claude.calls, panel.indexes.requests) == (first.out, [], [])
    assert "Estimated" not in again.err

    panel.article.write_text(ARTICLE + "\nHedges reduce traffic noise along the ring road.\n")
    panel.model.claims.append(found("Hedges reduce traffic noise", search_terms="hedges noise"))
    assert len(panel.report()["claimResults"]) == 3
    assert not any(CLAIM in call.tagged("claim") for call in panel.claude.calls)


@pytest.mark.parametrize("literature", [[], papers(FOR)])
def test_a_failed_search_is_unchecked_not_insufficient(panel, literature):
    panel.indexes.papers, panel.indexes.down = literature, {"semanticscholar"}
    code, out, _ = panel.run("--output", "json")
    result = json.loads(out)["claimResults"][0]
    assert (code, result["consensusLevel"]) == (4, None)
    assert "semanticscholar" in result["unchecked"]
    panel.indexes.down = set()
    assert panel.result(*literature)["consensusLevel"] == "insufficient_research"


def test_enough_evidence_stands_with_a_caveat_while_a_source_is_down(panel):
    panel.indexes.down = {"semanticscholar"}
    caveat = "No answer came from semanticscholar, so research may be missing."
    assert caveat in panel.result(*papers(FOR, FOR))["caveats"]
    panel.indexes.down = set()
    assert caveat not in panel.result(*papers(FOR, FOR))["caveats"]


def test_with_no_source_it_says_how_to_add_one(panel):
    assert "add openalex" in panel.result(sources="library,wikipedia")["unchecked"]


@pytest.mark.parametrize("field", ["subjects", "panel_claims", "roles", "sources", "level"])
def test_a_failure_at_any_step_is_no_result_and_the_next_run_resumes(panel, field):
    panel.indexes.papers = papers(FOR, FOR)
    panel.claude.fault = lambda call: "refusal" if field in call.schema["properties"] else None
    code, out, _ = panel.run()
    assert (code, "Most research suggests" in out) == (4, False)
    panel.claude.heal()
    assert panel.run().code == 0
    paid = [json.dumps(call.params) for call in panel.claude.calls if not call.fault]
    assert len(paid) == len(set(paid))


def test_it_stops_at_the_budget(panel):
    panel.indexes.papers = papers(FOR, FOR)
    code, _, err = panel.run("--budget", "0.03")
    assert (code, "raise --budget" in err) == (4, True)
    assert 0 < panel.claude.dollars <= 0.03


def test_it_works_through_message_batches(panel):
    panel.indexes.papers = papers(FOR, FOR)
    assert panel.report("--batch-api")["claimResults"][0]["consensusLevel"] == "moderate_consensus"
    assert all(call.batch for call in panel.claude.calls)
