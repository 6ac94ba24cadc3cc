"""Three short essays against the real services. `make test-live` runs them, for at most $1.50."""

import json
from pathlib import Path

import pytest

from factsite.settings.loading import load_settings
from tests.conftest import REPOSITORY

pytestmark = pytest.mark.live

BUDGET = 0.50  # dollars for each essay
HOLDS = {"VERIFIED", "PARTIALLY"}

COOL_ROOM = """\
# A room that stays cool

The heat dome that settled on the Pacific Northwest in 2021 killed more than 600 people.

Maricopa County, which holds Phoenix, recorded over 600 heat-associated deaths in 2023.

Heat kills more people in the United States than any other kind of weather.

Give every home one room that stays bearable when the power fails.
"""

SHORT_WALK = """\
# Everything a short walk away

Carlos Moreno, a professor at the Sorbonne in Paris, proposed the fifteen-minute city.

Melbourne has made twenty-minute neighbourhoods part of its long-term plan.

Portland, Oregon, also plans for neighbourhoods where daily needs are a short walk away.

Put the school, the grocer and the clinic where people can walk to them.
"""

GARDEN = """\
# A garden you can eat

A lawn asks for work and gives little back. Fruit trees offer shade as well as food, and a bed of
herbs by the door invites people to linger.

Wherever you would plant for show, consider planting something that can be picked.
"""


@pytest.fixture
def verify(factsite):
    if not load_settings(REPOSITORY / "factsite.toml").key("anthropic"):
        pytest.fail("set ANTHROPIC_API_KEY, in the environment or in .env", pytrace=False)

    def run(essay):
        Path("essay.md").write_text(essay, encoding="utf-8")
        flags = ("--engine", "claude", "--budget", BUDGET, "--output", "json")
        outcome = factsite("verify", "essay.md", *flags)
        assert outcome.code == 0, outcome.err + outcome.out
        report = json.loads(outcome.out)
        assert all(result["claim"]["text"] in essay for result in report["results"])
        return report

    return run


def verdicts_on(report, words):
    found = [result for result in report["results"] if words in result["claim"]["claim"]]
    assert found, f"no claim mentions {words}"
    assert all(item["url"].startswith("http") for r in found for item in r["evidence"])
    return {result["verdict"] for result in found}


def test_well_known_figures_hold(verify):
    report = verify(COOL_ROOM)
    assert report["verdict"] == "CLEAN"
    assert "VERIFIED" in verdicts_on(report, "2021")
    assert verdicts_on(report, "2023") <= HOLDS
    assert verdicts_on(report, "weather") <= HOLDS


def test_a_named_researcher_and_a_policy_hold_and_nothing_is_added(verify):
    report = verify(SHORT_WALK)
    assert report["verdict"] == "CLEAN"
    assert "VERIFIED" in verdicts_on(report, "Moreno")
    assert verdicts_on(report, "Melbourne") <= HOLDS
    assert verdicts_on(report, "Portland") <= HOLDS
    assert report["totalClaims"] <= 6


def test_an_essay_of_advice_has_few_claims_and_does_not_fail(verify):
    report = verify(GARDEN)
    assert report["verdict"] in ("CLEAN", "CAUTION")
    assert report["totalClaims"] <= 2
