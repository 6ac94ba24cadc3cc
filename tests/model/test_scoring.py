import pytest

from factsite.model.results import Action, Decision
from factsite.model.scoring import pattern_verdict, suggest_stars
from tests.samples import pattern, result

DISMISSED = Decision(claim_id="0" * 10, action=Action.DISMISS)
GOOD, HALF, GAP = result("VERIFIED"), result("PARTIALLY"), result("UNVERIFIED")
MINOR_GAP = result("UNVERIFIED", "low")


@pytest.mark.parametrize(
    ("results", "verdict", "stars"),
    [
        ([], "CLEAN", 0),
        ([GOOD, GOOD, GOOD, MINOR_GAP], "CLEAN", 2),
        ([GOOD, MINOR_GAP], "CLEAN", 1),
        ([HALF, HALF], "CLEAN", 1),
        ([result("VERIFIED", "low")], "CLEAN", 0),
        ([GOOD, GAP], "CAUTION", 1),
        ([GOOD, GAP, GAP], "CAUTION", 0),
        ([GOOD, GAP, result(None)], "INCOMPLETE", None),
        ([GOOD] * 9 + [result("DISPUTED", "low")], "FAIL", 1),
        ([GOOD] * 9 + [result("FABRICATED", "low")], "FAIL", 0),
        ([result("DISPUTED"), result(None)], "FAIL", None),
        ([GOOD, result("DISPUTED", decision=DISMISSED)], "CLEAN", 2),
    ],
)
def test_verdict_and_stars(results, verdict, stars):
    assert pattern_verdict(pattern(*results)) == verdict
    assert suggest_stars(pattern(*results)).stars == stars


def test_strict_fails_on_any_unverified_claim():
    assert pattern_verdict(pattern(GOOD, MINOR_GAP), strict=True) == "FAIL"


def test_a_failed_extraction_is_not_a_clean_pattern():
    assert pattern_verdict(pattern(extraction_error="it crashed")) == "INCOMPLETE"
