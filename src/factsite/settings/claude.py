"""The `[claude]` table."""

from typing import Annotated

from msgspec import Meta, Struct

Dollars = Annotated[float, Meta(ge=0)]


class Price(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """US dollars for a million tokens."""

    input: Dollars
    output: Dollars
    cache_read: Dollars | None = None  # a tenth of `input` unless given
    long_prompt_tokens: int | None = None  # a longer prompt multiplies every price by the factor
    long_prompt_factor: Annotated[float, Meta(ge=1)] = 1


PRICES = {
    "claude-fable-5-2": Price(input=8, output=40, cache_read=0.20),
    "claude-opus-5-6": Price(input=4, output=20, cache_read=0.20),
    "claude-opus-5-5": Price(input=4, output=20, cache_read=0.20),
    "claude-sonnet-5-6": Price(input=2, output=10, cache_read=0.10),
    "claude-sonnet-5-5": Price(input=2, output=10, cache_read=0.10),
    "claude-sonnet-4-6": Price(input=3, output=15),
    "claude-haiku-5-5": Price(
        input=0.10, output=0.50, long_prompt_tokens=100_000, long_prompt_factor=5
    ),
    "claude-haiku-4-5": Price(input=1, output=5),
}


class ClaudeSettings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    extract_model: str = "claude-sonnet-5-6"
    search_model: str = "claude-haiku-5-5"
    judge_model: str = "claude-sonnet-5-6"
    timeout: Annotated[float, Meta(gt=0)] = 180  # seconds for one call
    retries: Annotated[int, Meta(ge=0, le=20)] = 3
    batch_wait: Annotated[float, Meta(ge=0)] = 3600  # seconds for one round of batches
    search_price: Dollars = 0.01
    prices: dict[str, Price] = {}  # by model; these add to PRICES and override it
