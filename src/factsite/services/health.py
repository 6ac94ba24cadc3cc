"""Gives up on a service that keeps failing, for the rest of the run."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from factsite.errors import Deferred, Outage, RunStopped

FAILURES_IN_A_ROW = 8


class Declined(Outage):
    """The service is up, but would not or could not answer this one request."""


class Health:
    def __init__(self) -> None:
        self.down: dict[str, str] = {}
        self._failures: Counter[str] = Counter()
        self._lock = threading.Lock()

    @contextmanager
    def watch(self, service: str) -> Iterator[None]:
        """Wrap one real call, retries included. Raises Outage at once if the service is down."""
        if reason := self.down.get(service):
            raise Outage(reason)
        try:
            yield
        except (Declined, Deferred, RunStopped):
            raise
        except Outage as outage:
            with self._lock:
                self._failures[service] += 1
                if self._failures[service] >= FAILURES_IN_A_ROW:
                    self.give_up(service, f"{service} kept failing and was left out: {outage}")
            raise
        with self._lock:
            self._failures[service] = 0

    def give_up(self, service: str, reason: str) -> None:
        self.down.setdefault(service, reason)
