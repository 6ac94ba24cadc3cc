"""What code enforces about sources and consensus, whatever the model says."""

import json

import pytest

from tests.panel.script import ARTICLE, FINDINGS, SUBJECT, paper, papers

FOR, AGAINST, UNSURE = FINDINGS
REVIEW = "Street canopy: a systematic review"


def reasons(result):
    return [item["reason"] for item in result["excluded"]]


@pytest.mark.parametrize(
    ("literature", "level", "header"),
    [
        (papers(FOR, FOR, FOR), "strong_consensus", "Research clearly shows this holds"),
        (papers(*[AGAINST] * 3), "strong_consensus", "Research clearly shows this is wrong"),
        (papers(FOR, FOR), "moderate_consensus", "Most research suggests this holds"),
        (papers(FOR, FOR, FOR, AGAINST), "moderate_consensus", "Most research suggests this holds"),
        (papers(FOR, FOR, AGAINST), "active_debate", "Experts disagree"),
        (papers(FOR, UNSURE, UNSURE), "research_inconclusive", "Research cannot determine"),
        (
            [*papers(FOR, FOR, FOR), paper(3, UNSURE, title=REVIEW)],
            "research_inconclusive",
            "Research cannot determine",
        ),
        (
            [paper(number, authors=("Ada Okafor",)) for number in range(3)],
            "moderate_consensus",
            "Most research suggests this holds",
        ),
        (papers(FOR), "insufficient_research", "Insufficient research"),
        ([], "insufficient_research", "Insufficient research"),
    ],
)
def test_the_level_is_no_stronger_than_the_count(panel, literature, level, header):
    panel.model.synthesis = {"level": "strong_consensus", "summary": "Everyone agrees."}
    result = panel.result(*literature)
    assert (result["consensusLevel"], result["framing"]["header"]) == (level, header)
    assert (result["summary"] == "Everyone agrees.") is (level == "strong_consensus")


def test_the_model_may_be_more_cautious_but_cannot_invent_a_debate(panel):
    panel.model.synthesis = {"level": "moderate_consensus"}
    assert panel.result(*papers(FOR, FOR, FOR))["consensusLevel"] == "moderate_consensus"
    panel.model.synthesis = {"level": "active_debate"}
    assert panel.result(*papers(FOR, FOR), sources="openalex,crossref")["positions"] == []


def test_a_debate_shows_both_sides_with_their_evidence(panel):
    result = panel.result(*papers(FOR, AGAINST))
    sides = [
        (p["position"], [s["relevantQuote"] for s in p["evidence"]]) for p in result["positions"]
    ]
    assert sides == [
        ("Shade keeps paving cool.", [FINDINGS[FOR]]),
        ("Crowns trap warm air.", [FINDINGS[AGAINST]]),
    ]
    assert result["reasons"] == ["They measure at different hours."]


def test_a_moderate_consensus_keeps_its_dissent_and_caveats(panel):
    result = panel.result(*papers(FOR, FOR, FOR, AGAINST))
    assert (result["dissent"], result["caveats"]) == (
        "Crowns trap warm air.",
        ["Most towns were small."],
    )


def test_a_role_that_finds_nothing_says_so_without_a_model(panel):
    verdicts = panel.result()["expertVerdicts"]
    assert {(v["verdict"], v["confidence"]) for v in verdicts} == {("insufficient_evidence", "low")}
    assert not any(call.tagged("passage") for call in panel.claude.calls)


def test_a_work_found_by_every_role_and_source_counts_once(panel):
    work = paper(0)
    panel.exa.results = [panel.page("copy", work.abstract, title=work.title.upper())]
    result = panel.result(work, sources="openalex,semanticscholar,exa")
    [source] = result["topEvidence"]
    assert (source["doi"], source["tier"], len(source["citedBy"])) == (work.doi, 2, 3)
    assert result["consensusLevel"] == "insufficient_research"


def test_evidence_is_ranked_by_tier_which_a_model_can_only_lower(panel):
    def relabel(answer):
        for source, kind in zip(
            answer["sources"], ["RCT", "observational", "meta-analysis"], strict=True
        ):
            source["study_type"] = kind
        return answer

    panel.model.review = relabel
    result = panel.result(paper(0, doi="10.2139/ssrn.1"), paper(1), paper(2, title=REVIEW))
    assert [(s["tier"], s["type"]) for s in result["topEvidence"]] == [
        (1, "systematic review"),
        (3, "working paper"),
        (4, "observational"),
    ]


def test_an_invented_doi_source_or_quotation_reaches_no_report(panel):
    inventions = (
        "See doi:10.9999/made.up for proof. Quill et al. (2020) agree. So does Dr. Tom Quill. "
        'It is at https://example.org/made-up today. One says "trees halve all heat deaths". '
        "Tom Quill, a leading forester, agrees. Quill found the same. See papers by Quill."
    )

    def invent(answer):
        real = answer["sources"][0]
        answer["sources"][1] |= {"quote": "Street trees halve all heat deaths."}
        answer["sources"] += [real | {"passage": 99}, real | {"passage": 0}]
        real["key_finding"] = inventions
        return answer | {"explanation": inventions, "limitations": [inventions]}

    panel.model.review = invent
    panel.model.roles[0] |= {"look_for": "Quill & Marsh papers", "why_needed": inventions}
    panel.model.claims[1]["research_can_inform"] = [inventions]
    panel.model.synthesis = {
        "summary": f"Okafor (2015) found it. {inventions}",
        "caveats": [inventions],
    }
    panel.indexes.papers = papers(FOR, FOR, FOR)
    report = panel.report()
    result = report["claimResults"][0]
    assert [s for s in ("made.up", "made-up", "Quill", "halve") if s in json.dumps(report)] == []
    assert result["summary"] == "Okafor (2015) found it."
    assert (result["consensusLevel"], len(result["topEvidence"])) == ("moderate_consensus", 2)
    assert set(reasons(result)) == {
        "not among the works retrieved",
        "the quotation given for it is not in it",
    }


def test_plain_sentences_about_the_works_retrieved_are_kept(panel):
    summary = "Trials found cooling in North America. Ada Okafor agrees. Both showed an effect."
    panel.model.synthesis = {"summary": summary}
    result = panel.result(*papers(FOR, FOR))
    assert (result["summary"], result["reasons"]) == (summary, [])


def test_a_verdict_that_the_roles_sources_do_not_carry_is_dropped(panel):
    panel.model.review = lambda answer: answer | {"verdict": "refuted"}
    verdicts = panel.result(*papers(FOR, FOR))["expertVerdicts"]
    assert {view["verdict"] for view in verdicts} == {"insufficient_evidence"}


def test_the_articles_subject_is_never_a_source_or_a_researcher(panel, tmp_path):
    library = tmp_path / "data/library"
    library.mkdir(parents=True)
    (library / "speech.md").write_text(f"---\nauthor: {SUBJECT}\n---\n{FINDINGS[FOR]} I promise.")
    (library / "leaflet.md").write_text(f"By Mayor {SUBJECT}\n\n{FINDINGS[FOR]} Vote for shade.")
    panel.exa.results = [panel.page("post", f"{FINDINGS[FOR]} Trust me.", author=SUBJECT)]
    panel.model.synthesis = {"summary": "Voss, an expert, confirms it. Two studies agree."}
    namesake = paper(1, authors=("Ivo Voss",))
    panel.indexes.papers = [paper(0), namesake, paper(2, authors=("Jun Sato", "M. Voss"))]
    report = panel.report(sources="library,openalex,exa")
    result = report["claimResults"][0]
    assert reasons(result) == [f"by {SUBJECT}, a subject of the text"] * 4
    assert {person["name"] for person in report["researchers"]} == {"Ada Okafor", "Ivo Voss"}
    assert result["summary"] == "Two studies agree."


def test_work_by_the_staff_of_a_subject_is_excluded(panel):
    panel.article.write_text(ARTICLE + "\nThe saplings come from Greenleaf Nurseries this year.\n")
    panel.model.subjects.append({"name": "Greenleaf Nurseries Ltd", "role": "the supplier"})
    result = panel.result(paper(0, affiliation="Greenleaf Nurseries (Norway)"))
    assert reasons(result) == ["by Greenleaf Nurseries Ltd, a subject of the text"]


@pytest.mark.parametrize("sources", ["openalex", "semanticscholar,crossref"])
def test_retracted_work_is_excluded(panel, sources):
    result = panel.result(paper(0, retracted=True), paper(1), sources=sources)
    assert (reasons(result), len(result["topEvidence"])) == (["retracted"], 1)


def test_tier_5_is_excluded_by_address_by_index_or_by_the_models_reading(panel):
    panel.exa.results = [panel.page("opinion/trees", f"{FINDINGS[FOR]} I feel it.")]
    panel.model.review = lambda answer: (
        answer | {"sources": [source | {"study_type": "advocacy"} for source in answer["sources"]]}
    )
    result = panel.result(paper(0, kind="editorial"), paper(1), sources="openalex,exa")
    assert reasons(result) == ["tier 5 (opinion)", "tier 5 (opinion)", "tier 5 (advocacy)"]
    assert result["topEvidence"] == []


def test_a_copy_of_the_article_is_not_its_evidence(panel):
    panel.exa.results = [panel.page("mirror", ARTICLE)]
    assert reasons(panel.result(sources="exa")) == ["a copy of the text under review"]


def test_funding_conflicts_and_lean_are_disclosed(panel, tmp_path):
    declared = "This work was funded by the Tree Growers' Guild."
    library = tmp_path / "data/library"
    library.mkdir(parents=True)
    (library / "brief.md").write_text(
        f"---\nurl: https://www.cato.org/trees\n---\n{FINDINGS[FOR]} {declared}"
    )
    result = panel.result(paper(0, funder="Forest Fund"), sources="library,openalex")
    study, brief = result["topEvidence"]
    assert study["funders"] == ["Forest Fund"]
    assert (brief["tier"], brief["lean"], brief["disclosures"]) == (4, "libertarian", [declared])
    assert result["consensusLevel"] == "insufficient_research"


def test_a_page_whose_title_gives_the_subject_as_its_speaker_is_excluded(panel):
    titles = f"Remarks by Mayor {SUBJECT} on shade", f"What {SUBJECT} got wrong"
    panel.exa.results = [
        panel.page(f"page{number}", f"{FINDINGS[FOR]} Part {number}.", title=title)
        for number, title in enumerate(titles)
    ]
    excluded = panel.report(sources="exa")["claimResults"][0]["excluded"]
    assert [item["title"] for item in excluded if SUBJECT in item["reason"]] == [titles[0]]
