import pytest

from factsite.checks.citations.denials import denies, with_denials
from factsite.model.claim import Claim
from factsite.model.document import Span
from factsite.model.evidence import Passage, Stance, quote_from
from factsite.model.weighing import weigh
from tests.samples import snapshot

SURVEY = "The Fernhill Housing Survey of 2015 found that 62 percent of tenants keep bees."
PAPER = "Quill et al. (2017) found that fountains prevent crime."


@pytest.mark.parametrize(
    ("statement", "passage"),
    [
        (SURVEY, "We list every survey. The Fernhill Housing Survey does not exist."),
        (SURVEY, "In fact, the so-called Fernhill Housing Survey never existed."),
        (PAPER, "The widely cited paper by Quill et al. (2017) does not exist."),
        (
            PAPER,
            "Quill et al. are said to show that fountains prevent crime. No such paper exists.",
        ),
    ],
)
def test_a_plain_denial_of_the_thing_cited(statement, passage):
    assert denies(passage, statement)


@pytest.mark.parametrize(
    ("statement", "passage"),
    [
        (SURVEY, "The Fernhill Housing Survey did not exist until 2010."),
        (SURVEY, "The Fernhill Housing Survey does not exist any more."),
        (SURVEY, "The Fernhill Transport Survey does not exist."),
        (SURVEY, "A 2019 edition of the Fernhill Housing Survey does not exist."),
        (SURVEY, "Critics wrongly say that the Fernhill Housing Survey does not exist."),
        (SURVEY, "Tenants asked Oakley for a survey. No such survey exists."),
        (PAPER, "The paper by Quill et al. (2012) does not exist."),
        (PAPER, "Quill et al. asked whether fountains prevent crime. No such link exists."),
        ("Sherlock Holmes first appeared in 1887.", "Sherlock Holmes never existed."),
        ("The Fernhill Housing Survey is a hoax.", "The Fernhill Housing Survey does not exist."),
    ],
)
def test_what_is_no_denial(statement, passage):
    assert not denies(passage, statement)


def test_a_source_that_repeats_a_claim_to_deny_it_makes_it_fabricated():
    source = snapshot(f"{SURVEY} So the story goes. The Fernhill Housing Survey does not exist.")
    claim = Claim(id="1", text=SURVEY, statement=SURVEY, type="CITATION", importance="high")
    repeated = quote_from(source, Span(0, len(SURVEY)), Stance.SUPPORTS)
    evidence = with_denials(claim, [Passage(source, Span(0, len(source.text)))], [repeated])
    assert weigh(claim, evidence).verdict == "FABRICATED"
