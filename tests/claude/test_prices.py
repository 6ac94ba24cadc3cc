import pytest

from factsite.errors import InputError
from factsite.services.claude.prices import Prices
from factsite.services.claude.replies import Tokens, ToolUse
from factsite.settings.loading import load_settings

MILLION_EACH = Tokens(10**6, 10**6, 10**6, 10**6, ToolUse(web_search_requests=100))


def prices(tmp_path, toml=""):
    (tmp_path / "factsite.toml").write_text(toml)
    return Prices(load_settings().claude)


@pytest.mark.parametrize(
    ("model", "batch", "dollars"),
    [
        ("claude-sonnet-5-6", False, 2 + 10 + 2.5 + 0.1 + 1),
        ("claude-sonnet-5-6", True, (2 + 10 + 2.5 + 0.1) / 2 + 1),
        ("claude-haiku-4-5-20251001", False, 1 + 5 + 1.25 + 0.1 + 1),
        ("claude-haiku-5-5", False, 5 * (0.1 + 0.5 + 0.125 + 0.01) + 1),
        ("claude-unheard-of", False, 8 + 40 + 10 + 0.2 + 1),
    ],
)
def test_listed_prices(tmp_path, model, batch, dollars):
    assert prices(tmp_path).cost(model, MILLION_EACH, batch=batch).dollars == pytest.approx(dollars)


def test_settings_override_prices(tmp_path):
    toml = "[claude]\nsearch_price = 0.02\n[claude.prices.claude-sonnet-5-6]\ninput = 1\noutput = 3"
    cost = prices(tmp_path, toml).cost("claude-sonnet-5-6", MILLION_EACH)
    assert cost.dollars == pytest.approx(1 + 3 + 1.25 + 0.1 + 2)


def test_a_negative_price_is_refused(tmp_path):
    with pytest.raises(InputError, match="prices"):
        prices(tmp_path, "[claude.prices.mine]\ninput = -1\noutput = 3")
