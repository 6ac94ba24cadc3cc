from datetime import date

import pytest

from factsite.checks.anchors import compare
from factsite.model import challenge as rules
from factsite.model.check import Anchor, ChallengeResult, Depth
from factsite.model.independence import capped
from tests.samples import evidence, result

ARTICLE = "The council met on a wet Tuesday to settle the matter. {} Nobody in the hall objected."
OTHER = (
    "Engineers still argue about the steel that went into its arches. {} Tolls ended much later."
)
ONE = [evidence()]
TWO = [*ONE, evidence("Traffic first crossed during 1932.", url="https://b.example/")]
SOUND = {
    "grounded": True,
    "anchor": Anchor.VERIFIED,
    "refuted": False,
    "countered": False,
    "overreaches": False,
    "searched": True,
}


@pytest.mark.parametrize(
    ("found", "expected"),
    [
        ({}, "SURVIVES"),
        ({"anchor": Anchor.UNVERIFIABLE}, "SURVIVES"),
        ({"countered": True}, "WEAKENED"),
        ({"anchor": Anchor.APPROXIMATE}, "WEAKENED"),
        ({"overreaches": True}, "WEAKENED"),
        ({"refuted": True, "countered": True}, "DISPROVEN"),
        ({"anchor": Anchor.MISMATCH}, "DISPROVEN"),
        ({"grounded": False, "anchor": Anchor.MISMATCH}, "HALLUCINATED"),
        ({"searched": False}, None),
        ({"searched": False, "refuted": True}, "DISPROVEN"),
    ],
)
def test_the_result_of_a_challenge(found, expected):
    assert rules.classify(**{**SOUND, **found}) == expected


@pytest.mark.parametrize(
    ("before", "outcome", "anchor", "support", "after"),
    [
        (0.8, "SURVIVES", "VERIFIED", TWO, 0.85),
        (0.8, "SURVIVES", "UNVERIFIABLE", TWO, 0.85),
        (0.98, "SURVIVES", "VERIFIED", TWO, 1.0),
        (0.6, "SURVIVES", "VERIFIED", ONE, 0.6),
        (0.8, "WEAKENED", "VERIFIED", TWO, 0.7),
        (0.8, "WEAKENED", "APPROXIMATE", TWO, 0.65),
        (0.05, "WEAKENED", "VERIFIED", TWO, 0.0),
        (0.8, "DISPROVEN", "MISMATCH", TWO, 0.0),
        (0.8, "HALLUCINATED", "MISMATCH", TWO, 0.0),
        (0.8, None, "VERIFIED", TWO, 0.8),
    ],
)
def test_confidence_after_a_challenge(before, outcome, anchor, support, after):
    outcome = outcome and ChallengeResult(outcome)
    assert rules.adjusted(before, outcome, Anchor(anchor), support) == after


@pytest.mark.parametrize(
    ("second", "cap"),
    [
        (evidence(around="Reprinted. " + ARTICLE, url="https://mirror.example/"), 0.6),
        (evidence("Cars came in 1932.", around=OTHER, url="https://www.a.example/other"), 0.6),
        (evidence(around=OTHER, url="https://b.example/"), 0.7),
        (evidence("Cars came in 1932.", around=OTHER, url="https://b.example/"), 0.95),
    ],
    ids=["a copy", "the same publisher", "the same words", "independent"],
)
def test_caps_count_sources_and_not_pages(second, cap):
    assert capped(0.95, [evidence(around=ARTICLE), second]) == cap


def test_the_trigger_and_the_choice_of_targets():
    def chosen(confidences, depth):
        results = [result("VERIFIED", confidence=value) for value in confidences]
        results += [result("DISPUTED", confidence=0.9), result("UNVERIFIED"), result(None)]
        return [target.check.confidence for target in rules.targets(results, Depth(depth))]

    assert chosen([0.6, 0.9, 0.5], "quick") == []
    assert chosen([0.6, 0.9, 0.49], "standard") == []
    assert chosen([0.6, 0.9, 0.5, 0.4], "standard") == [0.9, 0.6, 0.5]
    assert chosen([0.5] * 2 + [0.6] * 10, "standard") == [0.6] * 10
    assert chosen([0.3], "deep") == [0.3]
    assert len(chosen([0.6] * 12, "exhaustive")) == 12


@pytest.mark.parametrize(
    ("statement", "published", "flagged"),
    [
        ("The tower is the tallest in Norway.", "2025-03", True),
        ("The tower is the tallest in Norway.", "2025", False),
        ("The tower opened in 2019.", "2024-01-05", False),
        ("The tower opened in 2019.", "2022-01-05", True),
        ("The tower opened in 2019.", "", False),
    ],
)
def test_currency(statement, published, flagged):
    note = rules.currency_note(statement, [evidence(published=published)], date(2026, 6, 1))
    assert bool(note) == flagged


def test_overreach():
    hedged = [evidence("Noise is associated with poor sleep.")]
    assert "“causes”" in rules.overreach_note("Noise causes poor sleep.", hedged)
    assert rules.overreach_note("Noise is linked to poor sleep.", hedged) is None


@pytest.mark.parametrize(
    ("page", "anchor"),
    [
        ("News. The city’s Alder  Bridge opened to road traffic in 1932. More.", "VERIFIED"),
        ("News. The city's Alder Bridge was opened to traffic in 1932. More.", "APPROXIMATE"),
        ("News. The city's Alder Bridge opened to road traffic in 1938. More.", "MISMATCH"),
        ("This domain is for sale, and has been for a good while now.", "MISMATCH"),
        ("Bridge", "MISMATCH"),
    ],
)
def test_anchors(page, anchor):
    assert compare("The city's Alder Bridge opened to road traffic in 1932.", page) == anchor
