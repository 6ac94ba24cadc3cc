"""What a call cost, and the most that it could cost."""

import re

import msgspec

from factsite.model.results import Usage
from factsite.services.claude.replies import Tokens, ToolUse
from factsite.services.claude.request import Request
from factsite.settings.claude import PRICES, ClaudeSettings, Price

CACHE_WRITE_FACTOR = 1.25
BATCH_FACTOR = 0.5

# For the ceiling on a call. Prose takes three or four bytes a token, a search about 10,000 tokens.
_FEWEST_BYTES_A_TOKEN = 2
_MOST_FRAMING_TOKENS = 300
_MOST_SEARCH_TOKENS = 50_000


class Prices:
    def __init__(self, settings: ClaudeSettings) -> None:
        self._by_model = PRICES | settings.prices
        self._search = settings.search_price
        self._dearest = max(self._by_model.values(), key=lambda price: price.output)

    def listed(self, model: str) -> Price | None:
        name = model.lower()
        return self._by_model.get(name) or self._by_model.get(re.sub(r"-\d{8}$", "", name))

    def cost(self, model: str, tokens: Tokens, *, batch: bool = False) -> Usage:
        """A model with no listed price counts as the dearest, so that the budget still holds."""
        price = self.listed(model) or self._dearest
        written = tokens.cache_creation_input_tokens or 0
        read = tokens.cache_read_input_tokens or 0
        prompt = tokens.input_tokens + written + read
        searches = (tokens.server_tool_use or ToolUse()).web_search_requests or 0
        dollars = (
            (tokens.input_tokens + written * CACHE_WRITE_FACTOR) * price.input
            + read * (price.input / 10 if price.cache_read is None else price.cache_read)
            + tokens.output_tokens * price.output
        ) / 1e6
        if price.long_prompt_tokens and prompt > price.long_prompt_tokens:
            dollars *= price.long_prompt_factor
        return Usage(
            input_tokens=prompt,
            output_tokens=tokens.output_tokens,
            searches=searches,
            dollars=dollars * (BATCH_FACTOR if batch else 1) + searches * self._search,
        )

    def most(self, request: Request, *, batch: bool = False) -> float:
        sent = len(msgspec.json.encode(request)) // _FEWEST_BYTES_A_TOKEN + _MOST_FRAMING_TOKENS
        # A paused turn may end on a search that has yet to run, and may then make one more.
        searches = request.search + bool(request.so_far)
        worst = Tokens(
            input_tokens=searches * _MOST_SEARCH_TOKENS,
            cache_creation_input_tokens=sent,
            output_tokens=request.max_tokens,
            server_tool_use=ToolUse(searches),
        )
        return self.cost(request.model, worst, batch=batch).dollars
