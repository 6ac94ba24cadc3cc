import pytest

from factsite.model.names import find_names, mentions
from factsite.model.subject import subject_of
from tests.judge.sources import claim


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("In March the WHO met William O. Douglas.", ["WHO", "William O. Douglas"]),
        ("Trees cool streets.", []),
        ("Heat kills quietly.", []),
        ("Oregon passed the law.", ["Oregon"]),
    ],
)
def test_a_capital_alone_does_not_make_a_name(text, names):
    assert [name.text for name in find_names(text)] == names


@pytest.mark.parametrize(
    ("name", "text", "meant"),
    [
        ("William Douglas", "Then Justice Douglas retired.", True),
        ("World Health Organization", "The WHO agreed.", True),
        ("NASA", "The National Aeronautics and Space Administration agreed.", True),
        ("United States", "Rents rose in the U.S. last year.", True),
        ("Netherlands", "Many Dutch towns did so.", True),
        ("Canada", "Many Canadian towns did so.", True),
        ("Austria", "Many towns in Australia did so.", False),
        ("Ming Zhou", "It was written by Ming Gong.", False),
        ("Bogota", "It began in Bogotá.", True),
    ],
)
def test_a_name_is_known_in_its_other_forms(name, text, meant):
    [found] = find_names(f"They spoke of {name}.")
    assert mentions(text, found) is meant


def test_a_name_in_the_same_role_displaces_the_claim_s():
    subject = subject_of("Rents fell in Minneapolis.", "Rents fell in Oregon.")
    assert [(a.text, b.text) for a, b in subject.displaced] == [("Minneapolis", "Oregon")]


def test_the_setting_supplies_a_name_that_the_passage_takes_for_granted():
    statement, passage = "Minneapolis ended the rule.", "The city ended the rule."
    assert subject_of(statement, passage).missing
    assert not subject_of(statement, passage, setting="Zoning in Minneapolis").missing


def test_whoever_reports_a_fact_is_not_its_subject():
    subject = subject_of("Lytton reached 49 °C.", "Reuters said the village reached 49 °C.")
    assert not subject.displaced and not subject.topic_changed


def test_a_claim_that_leans_on_its_title_is_not_shared_between_essays():
    def keys(statement):
        return {claim(statement, essay).key for essay in ("Portland cottages", "Vancouver lanes")}

    assert len(keys("The program began in 2009.")) == 2
    assert len(keys("The program in Vancouver began in 2009.")) == 1
