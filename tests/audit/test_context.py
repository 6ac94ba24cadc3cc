"""A quotation that is word for word in a judgment can still misreport it."""

import pytest

from tests.fakes.caselaw import AKN, judgment_xml
from tests.fakes.server import Reply

CASE = "*Larch v Maple* [2021] UKSC 8"
PARAGRAPHS = (
    "I do not accept that a hedge marks the boundary of a field.",
    "Mr Oak submits that every ditch belongs to the higher owner. That is wrong.",
    "However, it was submitted for Maple that the gate stood open all winter.",
    "I do not doubt that the fence was put up in good faith.",
    "Ms Yew submits that the deed is the best guide. I agree that the deed is the best guide.",
    "A plan drawn for identification only does not settle the line of a boundary.",
)


@pytest.mark.parametrize(
    ("words", "paragraph", "outcome"),
    [
        ('The court held that "a hedge marks the boundary"', 1, "PARAPHRASE_DISTORTION"),
        ('The court held that a hedge "marks the boundary of a field"', 1, "PARAPHRASE_DISTORTION"),
        ('"A hedge marks the boundary"', 1, "unverifiable"),
        ('The court did not accept that "a hedge marks the boundary"', 1, "correct"),
        ('The court said that it was wrong that "a hedge marks the boundary"', 1, "correct"),
        ('The court held that "every ditch belongs to the higher owner"', 2, "unverifiable"),
        ('The court rejected the argument that "every ditch belongs to" him', 2, "correct"),
        ('The court found that "the gate stood open all winter"', 3, "unverifiable"),
        ('The court found that "the fence was put up in good faith"', 4, "correct"),
        ('The court held that "the deed is the best guide"', 5, "correct"),
        ('"A plan drawn … settle[s] the line of a boundary"', 6, "PARAPHRASE_DISTORTION"),
        ('The court did not accept that a plan "does not settle the line"', 6, "unverifiable"),
        ('"A plan drawn for identification (sic) only does not settle"', 6, "correct"),
        ('"A plan drawn for identification only (my emphasis) does not settle"', 6, "correct"),
    ],
)
def test_a_quotation_is_read_with_the_words_before_it(audit, caselaw, words, paragraph, outcome):
    xml = judgment_xml("Larch v Maple", "[2021] UKSC 8", PARAGRAPHS)
    caselaw.routes["/uksc/2021/8/data.xml"] = Reply(xml, headers=AKN)
    assert audit(f"{words}: {CASE} at [{paragraph}].").outcomes == [outcome]


def test_a_true_quotation_does_not_vouch_for_the_rest_of_its_sentence(audit):
    [citation] = audit(
        'Orchards need fences, for rent is "due on the first day": *Alder v Birch* [2021] UKSC 7.'
    ).citations
    assert citation["confidence"] == "MEDIUM"
    assert citation["evidence"]["notes"].endswith("The words around it were not confirmed.")


def test_a_partys_argument_cited_as_the_law_is_shown_as_such(audit):
    [citation] = audit("A flood ends the lease: *Alder v Birch* [2021] UKSC 7 at [2].").citations
    assert "a party's argument" in citation["evidence"]["notes"]
