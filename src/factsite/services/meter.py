"""The budget: a ceiling on money spent plus money that calls in flight could still cost."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from factsite.errors import RunStopped
from factsite.model.results import Usage


class Meter:
    def __init__(self, budget: float, on_spend: Callable[[Usage], None] = lambda _: None) -> None:
        self.budget = budget
        self.usage = Usage()
        self.stopped: str | None = None
        self._on_spend = on_spend
        self._reserved = 0.0
        self._in_flight = 0
        self._changed = threading.Condition()

    @contextmanager
    def reserve(self, most: float) -> Iterator[None]:
        """Hold the most that a call could cost while it runs. Raises RunStopped."""
        with self._changed:
            while not self.stopped and self.usage.dollars + self._reserved + most > self.budget:
                if self._in_flight:
                    # Calls in flight usually cost less than they hold, which may make room.
                    self._changed.wait()
                else:
                    self.stop(
                        f"the budget of ${self.budget:g} is spent; "
                        "run again to continue, or raise --budget"
                    )
            if self.stopped:
                raise RunStopped(self.stopped)
            self._reserved += most
            self._in_flight += 1
        try:
            yield
        finally:
            with self._changed:
                self._reserved -= most
                self._in_flight -= 1
                self._changed.notify_all()

    def spend(self, usage: Usage) -> None:
        with self._changed:
            self.usage.input_tokens += usage.input_tokens
            self.usage.output_tokens += usage.output_tokens
            self.usage.searches += usage.searches
            self.usage.dollars += usage.dollars
            self._on_spend(self.usage)

    def stop(self, reason: str) -> None:
        """Refuse every further paid call. The first reason given is the one reported."""
        with self._changed:
            self.stopped = self.stopped or reason
            self._changed.notify_all()
