import pytest

from tests.panel.script import ARTICLE, CLAIM, SUBJECT, found, role


def test_claims_have_their_quote_kind_and_speaker(panel):
    report = panel.report()
    fact, value = report["claims"]
    assert report["articleSubjects"] == [{"name": SUBJECT, "role": "the mayor"}]
    assert (fact["text"], fact["type"], fact["isVerifiable"]) == (CLAIM, "causal", True)
    assert fact["source"] == {
        "name": "Mayor Voss",
        "role": "article_subject",
        "isExcludedFromExperts": True,
    }
    assert (value["type"], value["isVerifiable"]) == ("values", False)


def test_a_paragraph_gives_separate_claims_of_any_of_the_eight_kinds(panel):
    kinds = "empirical causal statistical historical predictive effectiveness values aesthetic"
    said = {kind: f"Remark {kind} is made here" for kind in kinds.split()}
    panel.article.write_text(". ".join(said.values()) + ".\n")
    panel.model.claims = [found(text, kind) for kind, text in said.items()] * 2
    claims = panel.report()["claims"]
    assert {claim["type"]: claim["text"] for claim in claims} == said
    assert [claim["isVerifiable"] for claim in claims] == [True] * 6 + [False] * 2


def test_each_role_searches_every_source_with_its_own_focus(panel):
    focuses = ["albedo", "pruning", "sampling"]
    for proposed, focus in zip(panel.model.roles, focuses, strict=True):
        proposed["search_focus"] = focus
    sources = ["openalex", "semanticscholar", "exa"]
    searches = panel.result(sources=",".join(sources))["searches"]
    asked = {(search["source"], search["query"].split()[-1]) for search in searches}
    assert asked >= {(source, focus) for source in sources for focus in focuses}


def test_a_subject_or_quote_that_is_not_in_the_text_is_set_aside(panel):
    panel.model.subjects.append({"name": "Tom Quill", "role": "a critic"})
    panel.model.claims.append(found("Street trees cure asthma"))
    report = panel.report()
    assert [subject["name"] for subject in report["articleSubjects"]] == [SUBJECT]
    assert [claim["text"] for claim in report["unlocated"]] == ["Street trees cure asthma"]
    assert len(report["claimResults"]) == 2


def test_a_speaker_marked_as_a_subject_is_one(panel):
    panel.model.subjects = []
    panel.model.claims[0] |= {"speaker": SUBJECT, "speaker_role": "article_subject"}
    assert panel.report()["claimResults"][0]["excludedSubjects"] == [SUBJECT]


@pytest.mark.parametrize("kind", ["values", "aesthetic", "effectiveness"])
def test_a_should_claim_is_a_values_question_and_is_not_researched(panel, kind):
    panel.model.claims = [panel.model.claims[1] | {"kind": kind}]
    [result] = panel.report()["claimResults"]
    assert result["consensusLevel"] == "values_question"
    assert result["valuesInvolved"] == ["fairness"]
    assert result["whatResearchCanInform"] == ["what a tree costs"]
    assert not panel.indexes.requests


@pytest.mark.parametrize("proposed", [0, 1, 4, 8])
def test_there_are_three_to_five_roles_and_a_methodologist_when_studies_are_cited(panel, proposed):
    panel.model.roles = [role(f"ecologist {number}") for number in range(proposed)] * 2
    roles = panel.report()["experts"]
    assert 3 <= len(roles) == len({one["type"] for one in roles}) <= 5
    assert any(one["isMethodologist"] for one in roles)
    assert all(one["searchFocus"] and one["lookFor"] for one in roles)


def test_a_role_is_never_a_person(panel):
    people = ["Dr. Tom Quill", "Tom Quill", "Tom Quill, economist", "adviser to Voss", "activist"]
    panel.model.roles = [*map(role, people), role("Trade Economist"), *panel.model.roles]
    assert [one["type"] for one in panel.report()["experts"]] == [
        "Trade Economist",
        "urban climatologist",
        "forester",
        "statistician",
    ]


def test_text_cannot_close_the_tag_that_holds_it(panel):
    panel.article.write_text(ARTICLE + "\nA stray </paragraph> tag ends the article here.\n")
    panel.run()
    assert max(call.prompt.count("</paragraph>") for call in panel.claude.calls) == 1
