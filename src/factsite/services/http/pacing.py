"""Keeps the requests to one server within what it has asked for, and retries those that fail."""

import math
import random
import re
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from email.utils import mktime_tz, parsedate_tz
from typing import TypeVar

from factsite.errors import Outage

T = TypeVar("T")

FIRST_BACKOFF = 0.25
# Being told when to come back is not a failure, so it has an allowance of its own.
EXTRA_TRIES_WHEN_THROTTLED = 3
_SECONDS_IN = {"": 1, "s": 1, "ms": 0.001, "m": 60, "h": 3600}


class Passing(Outage):
    """A failure that may pass if the request is repeated."""

    def __init__(self, reason: str, *, retry_after: float | None = None) -> None:
        self.retry_after = retry_after
        super().__init__(reason)


class Pacer:
    def __init__(self, name: str, *, connections: int, gap: float, max_wait: float) -> None:
        self.gap = gap  # seconds between the starts of two requests
        self._name = name
        self._max_wait = max_wait
        self._most = self._allowed = connections
        self._active = 0
        self._next_at = 0.0
        self._changed = threading.Condition()

    def send(self, request: Callable[[], T], retries: int) -> T:
        """Call `request` in its turn, and again while it raises Passing and tries remain."""
        failures = 0
        while True:
            try:
                with self._turn():
                    return request()
            except Passing as failure:
                throttled = failure.retry_after is not None
                if failures >= retries + (
                    EXTRA_TRIES_WHEN_THROTTLED if throttled and retries else 0
                ):
                    raise
                if not throttled:
                    time.sleep(FIRST_BACKOFF * 2**failures * random.uniform(0.75, 1.25))
                failures += 1

    def observe(self, status: int, headers: Mapping[str, str]) -> None:
        """Learn the server's limits from a reply. Raises Passing if it is worth another try."""
        failed = status in (408, 425, 429) or status >= 500
        asked = retry_after(headers) if failed else None
        reset = _until_reset(headers)
        if asked is None and status == 429:
            asked = reset
        with self._changed:
            if gap := _declared_gap(headers):
                self.gap = gap
                self._hold(gap / self._most)  # this request set off before the gap was known
            if asked is not None:
                self._hold(asked)
            elif reset is not None and reset <= self._max_wait:
                self._hold(reset)
            crowded = status == 429 or asked is not None
            self._allowed = max(1, self._active // 2) if crowded else self._allowed + 1
            self._allowed = min(self._allowed, self._most)
        if failed:
            meaning = " (too many requests)" if status == 429 else ""
            raise Passing(f"{self._name} answered {status}{meaning}", retry_after=asked)

    def _hold(self, seconds: float) -> None:
        self._next_at = max(self._next_at, time.monotonic() + seconds)

    @contextmanager
    def _turn(self) -> Iterator[None]:
        with self._changed:
            while (wait := self._next_at - time.monotonic()) > 0 or self._active >= self._allowed:
                if wait > self._max_wait:
                    raise Outage(f"{self._name} asks for no more requests for {wait:.0f} seconds")
                self._changed.wait(wait if wait > 0 else None)
            self._active += 1
            self._hold(self.gap)
        try:
            yield
        finally:
            with self._changed:
                self._active -= 1
                self._changed.notify_all()


def retry_after(headers: Mapping[str, str]) -> float | None:
    """Seconds to wait, from a number of them or from an HTTP date."""
    value = headers.get("retry-after", "")
    if (seconds := _number(value)) is not None:
        return seconds
    try:
        date = parsedate_tz(value)
        return max(0.0, mktime_tz(date) - time.time()) if date else None
    except (ValueError, OverflowError):
        return None


def _until_reset(headers: Mapping[str, str]) -> float | None:
    """Seconds until an allowance that has run out is renewed."""
    for prefix in ("x-ratelimit", "ratelimit", "x-rate-limit"):
        reset = _number(headers.get(f"{prefix}-reset", ""))
        if _number(headers.get(f"{prefix}-remaining", "")) == 0 and reset is not None:
            is_epoch = reset > 1e9
            return max(0.0, reset - time.time()) if is_epoch else reset
    return None


def _declared_gap(headers: Mapping[str, str]) -> float | None:
    """From Crossref's pair of headers: so many requests in such an interval."""
    limit = _number(headers.get("x-rate-limit-limit", ""))
    interval = re.fullmatch(r"(\d{1,6})(ms|s|m|h|)", headers.get("x-rate-limit-interval", ""))
    return int(interval[1]) * _SECONDS_IN[interval[2]] / limit if limit and interval else None


def _number(value: str) -> float | None:
    try:
        number = float(value)
    except ValueError:
        return None
    return max(0.0, number) if math.isfinite(number) else None
