"""What a panel is likely to cost, and when it has nothing left to pay for."""

from factsite.checks.run import Run
from factsite.services.claude.prices import Prices
from factsite.services.claude.replies import Tokens
from factsite.sources.exa import LIST_PRICE

ROLES = 4
CLAIMS_PER_PARAGRAPH = 1.5
_PARAGRAPH = Tokens(input_tokens=1100, output_tokens=350)
_TEXT = Tokens(input_tokens=5000, output_tokens=900)  # its subjects and roles
_REVIEW = Tokens(input_tokens=4500, output_tokens=800)
_SYNTHESIS = Tokens(input_tokens=2000, output_tokens=500)


def announce_cost(run: Run, *, texts: int, paragraphs: int = 0, claims: int = 0) -> None:
    """`paragraphs` are still to be read; `claims` are known, and still to be researched."""
    settings = run.settings
    prices = Prices(settings.claude)

    def dollars(model: str, tokens: Tokens) -> float:
        return prices.cost(model, tokens, batch=settings.batch_api).dollars

    reader, judge = settings.claude.extract_model, settings.claude.judge_model
    claims += round(paragraphs * CLAIMS_PER_PARAGRAPH)
    searches = (ROLES + 1) * LIST_PRICE if "exa" in settings.active_sources else 0
    total = (
        texts * dollars(reader, _TEXT)
        + paragraphs * dollars(reader, _PARAGRAPH)
        + claims * (ROLES * dollars(judge, _REVIEW) + dollars(judge, _SYNTHESIS) + searches)
    )
    run.progress.say(
        f"Estimated cost of the panel: ${total:,.2f} for about {claims:,} claims. "
        f"The run stops at its budget of ${settings.budget:,.2f}."
    )
