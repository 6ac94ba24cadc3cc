"""The budget: a ceiling on money spent plus money that calls in flight could still cost."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from factsite.errors import RunStopped
from factsite.model.results import Usage


def add_to(total: Usage, usage: Usage) -> None:
    total.input_tokens += usage.input_tokens
    total.output_tokens += usage.output_tokens
    total.searches += usage.searches
    total.dollars += usage.dollars


class Meter:
    def __init__(self, budget: float, on_spend: Callable[[Usage], None] = lambda _: None) -> None:
        self.budget = budget
        self.usage = Usage()
        self.stopped: str | None = None
        self._on_spend = on_spend
        self._written_off = 0.0
        self._held: list[float] = []
        self._halted = threading.Event()
        self._changed = threading.Condition()

    @property
    def left(self) -> float:
        """What remains, calls in flight aside."""
        return self.budget - self.usage.dollars - self._written_off

    @contextmanager
    def reserve(self, most: float, *, leave: float = 0.0) -> Iterator[None]:
        """Hold the most that a call could cost while it runs. Raises RunStopped.

        The call goes ahead only if `leave` would remain for the calls that follow from it.
        """
        with self._changed:
            while True:
                self.raise_if_halted()
                if most + leave > self.left:
                    raise self.run_out()
                if most + leave <= self.left - sum(self._held):
                    break
                # Calls in flight usually cost less than they hold, which may make room.
                self._changed.wait()
            self._held.append(most)
        try:
            yield
        finally:
            with self._changed:
                self._held.remove(most)
                self._changed.notify_all()

    def spend(self, usage: Usage) -> None:
        with self._changed:
            add_to(self.usage, usage)
            self._on_spend(self.usage)

    def write_off(self, dollars: float) -> None:
        """Give up part of the budget for a call that may have been billed without a reply."""
        with self._changed:
            self._written_off += dollars

    def run_out(self) -> RunStopped:
        """Note that the budget refused a call. Cheaper calls may still finish their claims."""
        reason = (
            f"the budget of ${self.budget:g} has no room for the next call; "
            "run again to continue, or raise --budget"
        )
        self.stopped = self.stopped or reason
        return RunStopped(reason)

    def stop(self, reason: str) -> None:
        """Refuse every further paid call. The first reason given is the one reported."""
        with self._changed:
            if not self._halted.is_set():
                self.stopped = reason
                self._halted.set()
            self._changed.notify_all()

    def wait(self, seconds: float) -> None:
        """Sleep, unless the run is stopped meanwhile. Raises RunStopped."""
        self._halted.wait(seconds)
        self.raise_if_halted()

    def raise_if_halted(self) -> None:
        if self._halted.is_set():
            raise RunStopped(self.stopped)
