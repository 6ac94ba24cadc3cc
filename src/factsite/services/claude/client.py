"""The only module that imports the SDK: single calls to the API, retried and paid for."""

import io
import os
import random
import threading
from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, TypeVar

import anthropic
import httpx2
import msgspec
from anthropic.types.messages import MessageBatch

from factsite.errors import Outage, RunStopped
from factsite.services.claude.faults import (
    ApiError,
    ErrorBody,
    RateLimited,
    Transient,
    Unavailable,
    fault_of,
)
from factsite.services.claude.pacing import LIMIT_PERIOD, Pacer
from factsite.services.claude.prices import Prices
from factsite.services.claude.replies import Reply, parse_reply
from factsite.services.claude.request import Request
from factsite.services.http.pacing import retry_after
from factsite.services.meter import Meter
from factsite.settings import Settings

T = TypeVar("T")

LONGEST_RETRY_AFTER = 2 * LIMIT_PERIOD
_FAILURES = (anthropic.AnthropicError, httpx2.HTTPError, msgspec.DecodeError)
_NEVER_SENT = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.UnsupportedProtocol)


class Client:
    def __init__(self, settings: Settings, meter: Meter, prices: Prices) -> None:
        self._key = settings.key("anthropic")
        self._retries = settings.claude.retries
        self._meter = meter
        self._prices = prices
        self._pacers: defaultdict[str, Pacer] = defaultdict(lambda: Pacer(meter.wait))
        self._in_flight = threading.Semaphore(settings.concurrency)
        timeout = settings.claude.timeout
        self._sdk = anthropic.Anthropic(
            api_key=self._key,
            base_url=settings.base_url("anthropic")
            or settings.base_url("web")
            or os.environ.get("ANTHROPIC_BASE_URL")
            or "https://api.anthropic.com",
            timeout=httpx2.Timeout(timeout, connect=min(timeout, 10)),
            # The SDK's own retries would repeat a spend limit, and hide a 429 from other threads.
            max_retries=0,
        )

    def send(self, request: Request, *, leave: float = 0.0) -> Reply:
        """Every reply is counted against the budget, whether or not it proves usable."""
        pacer, most = self._pacers[request.model], self._prices.most(request)

        def attempt() -> Reply:
            with self._meter.reserve(most, leave=leave):
                try:
                    raw = self._sdk.messages.with_raw_response.create(**request.params())
                    reply = _read(raw.http_response)
                except _FAILURES as error:
                    if _perhaps_billed(error):
                        self._meter.write_off(most)
                    raise
                usage = self._prices.cost(request.model, reply.usage)
                self._meter.spend(usage)
            pacer.succeeded(raw.headers, usage)
            return reply

        return self._retried(attempt, pacer)

    def create_batch(self, requests: Mapping[str, Request], find: Callable[[], str | None]) -> str:
        """After a lost reply, `find` looks for the batch, since sending it twice costs twice."""
        items: list[Any] = [
            {"custom_id": item, "params": request.params()} for item, request in requests.items()
        ]
        lost = False

        def attempt() -> str:
            nonlocal lost
            if lost and (found := find()):
                return found
            try:
                return self._sdk.messages.batches.create(requests=items).id
            except _FAILURES as error:
                lost = lost or _perhaps_billed(error)
                raise

        return self._retried(attempt, self._pacers["new batches"])

    def batch_ended(self, batch: str) -> bool:
        found = self._retried(
            lambda: self._sdk.messages.batches.retrieve(batch), self._pacers["batches"]
        )
        return found.processing_status == "ended"

    def recent_batches(self) -> list[MessageBatch]:
        return self._retried(
            lambda: self._sdk.messages.batches.list(limit=100).data, self._pacers["batches"]
        )

    def batch_results(self, batch: str, line: type[T]) -> list[T]:
        def attempt() -> list[T]:
            response = self._sdk.messages.batches.with_raw_response.results(batch).http_response
            lines = io.BytesIO(response.read())
            return [msgspec.json.decode(text, type=line) for text in lines if text.strip()]

        return self._retried(attempt, self._pacers["batches"])

    def close(self) -> None:
        self._sdk.close()

    def _retried(self, attempt: Callable[[], T], pacer: Pacer) -> T:
        failures = 0
        answered = pacer.answered
        while True:
            with self._in_flight, pacer.slot():
                try:
                    return attempt()
                except _FAILURES as error:
                    fault, headers = self._explain(error)
                delay = retry_after(headers) or min(0.5 * 2**failures, 8) * random.uniform(0.75, 1)
                if isinstance(fault, Transient) and delay > LONGEST_RETRY_AFTER:
                    fault = RunStopped(f"{fault}; run again in {delay / 60:.0f} minutes")
                if isinstance(fault, RateLimited):
                    pacer.refused(delay)
            if isinstance(fault, RunStopped):
                self._meter.stop(str(fault))
            # Being told to wait is no failure while other calls are getting through.
            failures += not (isinstance(fault, RateLimited) and pacer.answered > answered)
            answered = pacer.answered
            if not isinstance(fault, Transient):
                raise fault
            if failures > self._retries or headers.get("x-should-retry") == "false":
                raise Unavailable(str(fault))
            self._meter.wait(delay)

    def _explain(self, error: Exception) -> tuple[Outage, Mapping[str, str]]:
        if isinstance(error, anthropic.APIStatusError):
            response = error.response
            said = ApiError()
            with suppress(msgspec.DecodeError):
                body = response.text.replace(self._key, "[key]")
                said = msgspec.json.decode(body, type=ErrorBody).error
            status = None if response.is_success else response.status_code
            return fault_of(said, status), response.headers
        if isinstance(error, anthropic.APITimeoutError | httpx2.TimeoutException):
            return Transient("the call to Claude timed out"), {}
        if isinstance(error, msgspec.DecodeError):
            return Transient(f"the Claude API's answer could not be read ({error})"), {}
        cause = str(error.__cause__ or error).replace(self._key, "[key]")
        return Transient(f"the connection to Claude failed ({cause})"), {}


def _read(response: httpx2.Response) -> Reply:
    try:
        return parse_reply(response.read())
    except msgspec.ValidationError:
        msgspec.json.decode(response.content, type=ErrorBody)
        raise anthropic.APIStatusError("an error in a 200", response=response, body=None) from None


def _perhaps_billed(error: Exception) -> bool:
    refused = isinstance(error, anthropic.APIStatusError)
    return not refused and not isinstance(error.__cause__, _NEVER_SENT)
