"""What a run will cost and how long it will take, from typical sizes and with no call made."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from factsite.engines.claude import extraction, judging
from factsite.model.check import Depth, EngineName
from factsite.model.claim import Claim, Importance
from factsite.model.document import Document, Span
from factsite.services.claude.prices import Prices
from factsite.services.claude.replies import Tokens, ToolUse
from factsite.settings import SEARCH_SOURCES, Settings
from factsite.sources import exa

CHARS_A_TOKEN = 4
# Short essays are denser. A typical one, of 3,000 characters, makes 6.5 claims.
CLAIMS_AN_ESSAY, CHARS_A_FURTHER_CLAIM, FEWEST_CHARS_A_CLAIM = 3.5, 1000, 100
HIGH_SHARE = 0.7
UNSETTLED_SHARE = 0.3  # of claims, after each search
CHALLENGED_SHARE = {Depth.QUICK: 0, Depth.STANDARD: 0.5, Depth.DEEP: 0.8, Depth.EXHAUSTIVE: 0.8}
PANEL_SHARE = {Depth.DEEP: 0.3, Depth.EXHAUSTIVE: 1}  # of high-importance claims

# Tokens in and out.
CLAIM_TOKENS = 90
SEARCH_TOKENS = 10_300, 200
JUDGE_TOKENS = 700, 150
PANEL_TOKENS = 2500, 500
PANEL_CALLS = 4  # for each claim

EXTRACT_SECONDS, SEARCH_SECONDS, JUDGE_SECONDS, FETCH_SECONDS = 12, 5, 4, 3
LOCAL_JUDGE_SECONDS = 1  # on two cores, which more threads do not multiply


class Estimate(Struct, frozen=True):
    claims: int
    dollars: float
    seconds: float  # with --batch-api, the wait for the batches comes on top


class _Step(NamedTuple):
    times: float
    dollars: float
    seconds: float


def estimate(
    settings: Settings,
    unextracted: Sequence[tuple[Document, Sequence[Span]]],
    claims: Sequence[Claim],
    *,
    extract_only: bool = False,
) -> Estimate:
    """For checking `claims`, and finding and checking those in the `unextracted` paragraphs."""
    unknown = sum(_expected_claims(document, spans) for document, spans in unextracted)
    known_high = sum(claim.importance is Importance.HIGH for claim in claims)
    count, high = len(claims) + unknown, known_high + unknown * HIGH_SHARE
    costs = _Costs(settings)
    steps = [*costs.extraction(unextracted)]
    if not extract_only:
        steps += [
            *costs.checking(high, important=True),
            *costs.checking(count - high, important=False),
            *costs.challenging(count * CHALLENGED_SHARE[settings.depth]),
            *costs.panel(high * PANEL_SHARE.get(settings.depth, 0)),
        ]
    at_once = max(1, min(settings.concurrency, count))
    return Estimate(
        claims=math.ceil(count),
        dollars=sum(step.times * step.dollars for step in steps),
        seconds=sum(step.times * step.seconds for step in steps) / at_once,
    )


def _expected_claims(document: Document, spans: Sequence[Span]) -> float:
    density = CLAIMS_AN_ESSAY / max(1, len(document.text)) + 1 / CHARS_A_FURTHER_CLAIM
    return sum(span.end - span.start for span in spans) * min(density, 1 / FEWEST_CHARS_A_CLAIM)


class _Costs:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._prices = Prices(settings.claude)
        self._claude = settings.engine_name is EngineName.CLAUDE
        self._library = "library" in settings.active_sources and settings.library.is_dir()
        self._online = [
            name for name in settings.active_sources if name in SEARCH_SOURCES and name != "library"
        ]

    def extraction(self, unextracted: Sequence[tuple[Document, Sequence[Span]]]) -> Iterator[_Step]:
        for document, spans in unextracted if self._claude else ():
            for group in extraction.groups(spans):
                sent = len(extraction.prompt_for(document, group)) // CHARS_A_TOKEN
                written = round(_expected_claims(document, group) * CLAIM_TOKENS)
                model = self._settings.claude.extract_model
                dollars = self._price(model, sent, written, cached=extraction.INSTRUCTIONS)
                yield _Step(1, dollars, EXTRACT_SECONDS)

    def checking(self, claims: float, *, important: bool) -> Iterator[_Step]:
        """A library is counted as settling nothing, unless it is the only source."""
        if self._library:
            yield self._judging(claims)
        for source in self._online * self._settings.depth.queries(important=important):
            yield self._searching(source, claims)
            yield self._judging(claims)
            claims *= UNSETTLED_SHARE

    def challenging(self, claims: float) -> Iterator[_Step]:
        """Two queries to each source but the first, which most likely found the evidence."""
        for source in self._online[1:] or self._online:
            yield self._searching(source, 2 * claims)
        yield self._judging(claims)

    def panel(self, claims: float) -> Iterator[_Step]:
        if self._claude:
            dollars = self._price(self._settings.claude.judge_model, *PANEL_TOKENS)
            yield _Step(claims * PANEL_CALLS, dollars, JUDGE_SECONDS)

    def _searching(self, source: str, times: float) -> _Step:
        if source == "web":
            dollars = self._price(self._settings.claude.search_model, *SEARCH_TOKENS, searches=1)
            return _Step(times, dollars, SEARCH_SECONDS + FETCH_SECONDS)
        return _Step(times, exa.LIST_PRICE if source == "exa" else 0, FETCH_SECONDS)

    def _judging(self, times: float) -> _Step:
        if not self._claude:
            return _Step(times, 0, LOCAL_JUDGE_SECONDS * self._settings.concurrency)
        model = self._settings.claude.judge_model
        dollars = self._price(model, *JUDGE_TOKENS, cached=judging.INSTRUCTIONS)
        return _Step(times, dollars, JUDGE_SECONDS)

    def _price(
        self, model: str, sent: int, written: int, *, cached: str = "", searches: int = 0
    ) -> float:
        tokens = Tokens(
            input_tokens=sent,
            output_tokens=written,
            cache_read_input_tokens=len(cached) // CHARS_A_TOKEN,
            server_tool_use=ToolUse(searches),
        )
        return self._prices.cost(model, tokens, batch=self._settings.batch_api).dollars
