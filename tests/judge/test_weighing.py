import pytest
from msgspec.structs import replace

from factsite.model.evidence import Difference, Stance, quote_from
from factsite.model.weighing import weigh
from tests.judge.sources import claim, page

CLAIM = claim("The tunnel is 840 metres long.")


def heard(stance, text, *, denies_existence=False, **about):
    source = page(text, title=text, **about)
    return quote_from(source.snapshot, source.span, stance, denies_existence=denies_existence)


@pytest.mark.parametrize(
    ("stance", "verdict"),
    [
        (Stance.SUPPORTS, "VERIFIED"),
        (Stance.PARTIAL, "PARTIALLY"),
        (Stance.CONTRADICTS, "DISPUTED"),
    ],
)
def test_one_source_decides_with_capped_confidence(stance, verdict):
    result = weigh(CLAIM, [heard(stance, "Survey")])
    assert (result.verdict, result.confidence) == (verdict, 0.6)


def test_no_evidence_is_unverified():
    assert weigh(CLAIM, []).verdict == "UNVERIFIED"


def test_a_source_that_denies_the_thing_exists_makes_it_fabricated():
    denial = heard(Stance.CONTRADICTS, "Survey", denies_existence=True)
    assert weigh(CLAIM, [denial]).verdict == "FABRICATED"


@pytest.mark.parametrize(
    ("supporter", "opponent", "verdict"),
    [
        ({}, {}, "PARTIALLY"),
        ({"tier": 3}, {"tier": 2}, "DISPUTED"),
        ({"tier": 2, "published": "2001"}, {"tier": 3, "published": "2024"}, "PARTIALLY"),
        ({"published": "2020-05"}, {"published": "2021"}, "DISPUTED"),
        ({"published": "2020"}, {"published": "2020-05"}, "PARTIALLY"),
        ({}, {"published": "2024"}, "PARTIALLY"),
    ],
)
def test_a_conflict_shows_both_sides_and_goes_to_the_better_or_newer(supporter, opponent, verdict):
    sides = [
        heard(Stance.SUPPORTS, "Guide", **supporter),
        heard(Stance.CONTRADICTS, "Survey", **opponent),
    ]
    result = weigh(CLAIM, sides)
    assert result.verdict == verdict
    assert set(result.evidence) == set(sides)
    assert all(word in result.summary for word in ("Sources conflict", "Guide", "Survey"))


def test_a_forum_does_not_unsettle_a_credible_source():
    sides = [heard(Stance.SUPPORTS, "Guide"), heard(Stance.CONTRADICTS, "Forum", tier=5)]
    assert weigh(CLAIM, sides).verdict == "VERIFIED"


def test_a_source_that_is_silent_on_a_part_does_not_soften_a_contradiction():
    sides = [heard(Stance.PARTIAL, "Guide"), heard(Stance.CONTRADICTS, "Survey")]
    assert weigh(CLAIM, sides).verdict == "DISPUTED"


@pytest.mark.parametrize(("tier", "verdict"), [(3, "PARTIALLY"), (4, "VERIFIED")])
def test_a_slightly_different_figure_is_a_conflict_if_its_source_is_as_good(tier, verdict):
    near = heard(Stance.PARTIAL, "Survey", tier=tier)
    near = replace(near, differences=(Difference("840 metres", "820 metres"),))
    assert weigh(CLAIM, [heard(Stance.SUPPORTS, "Guide", tier=3), near]).verdict == verdict
