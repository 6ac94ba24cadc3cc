"""Fits the number of calls in flight to one model's rate limits."""

import math
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import datetime

from factsite.model.results import Usage

LIMIT_PERIOD = 60  # seconds; no limit takes longer to refill, whatever the clocks say
_REGAINED_BY_A_SUCCESS = 0.25


class Pacer:
    def __init__(self, wait: Callable[[float], None], now: Callable[[], float] = time.time) -> None:
        self.answered = 0
        self._wait = wait
        self._now = now
        self._in_flight = 0
        self._window = math.inf  # learnt from refusals
        self._affordable = math.inf  # read from headers
        self._resume_at = 0.0
        self._changed = threading.Condition()

    @property
    def limit(self) -> float:
        """How many calls may be in flight."""
        return max(1, min(self._window, self._affordable))

    @contextmanager
    def slot(self) -> Iterator[None]:
        while pause := self._enter():
            self._wait(pause)
        try:
            yield
        finally:
            with self._changed:
                self._in_flight -= 1
                self._changed.notify_all()

    def succeeded(self, headers: Mapping[str, str], usage: Usage) -> None:
        """Allow as many calls like this one as the limits have room for."""
        needs = {
            "requests": 1,
            "input-tokens": usage.input_tokens,
            "output-tokens": usage.output_tokens,
            "tokens": usage.input_tokens + usage.output_tokens,
        }
        with self._changed:
            self.answered += 1
            self._window += _REGAINED_BY_A_SUCCESS
            self._affordable = math.inf
            for name, need in needs.items():
                with suppress(KeyError, ValueError):
                    self._heed(headers, f"anthropic-ratelimit-{name}", max(1, need))

    def refused(self, retry_after: float) -> None:
        """After a 429, from inside its slot. The limit is the account's, so every call waits."""
        with self._changed:
            self._window = max(1, min(self._window, self._in_flight) - 1)
            self._pause(retry_after)

    def _enter(self) -> float:
        """Take a slot and return 0, or return the seconds to wait first."""
        with self._changed:
            self._changed.wait_for(lambda: self._in_flight + 1 <= self.limit)
            pause = max(0.0, self._resume_at - self._now())
            self._in_flight += not pause
            return pause

    def _heed(self, headers: Mapping[str, str], prefix: str, need: int) -> None:
        calls = int(headers[f"{prefix}-remaining"]) // need
        if calls < 1:
            reset = datetime.fromisoformat(headers[f"{prefix}-reset"]).timestamp()
            self._pause(min(reset - self._now(), LIMIT_PERIOD))
            calls = int(headers[f"{prefix}-limit"]) // need
        self._affordable = min(self._affordable, calls)

    def _pause(self, seconds: float) -> None:
        self._resume_at = max(self._resume_at, self._now() + seconds)
