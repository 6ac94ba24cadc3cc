"""Gathers the work of many threads into batches."""

import threading
from collections.abc import Callable, Sequence, Sized
from concurrent.futures import Future
from typing import Generic, TypeVar

T = TypeVar("T", bound=Sized)
R = TypeVar("R")


class Batcher(Generic[T, R]):
    """Whichever caller gets a free lane runs what is waiting, its own items or another's.

    A batch is padded to its longest item. `padding` is how far apart its lengths may be, and
    `capacity` is the most that its padded lengths may add up to.
    """

    def __init__(
        self, run: Callable[[list[T]], list[R]], *, lanes: int, capacity: int, padding: int
    ) -> None:
        self._run, self._capacity, self._padding = run, capacity, padding
        self._lanes = threading.Semaphore(lanes)
        self._lock = threading.Lock()
        self._waiting: list[tuple[T, Future[R]]] = []

    def map(self, items: Sequence[T]) -> list[R]:
        futures: list[Future[R]] = [Future() for _ in items]
        with self._lock:
            self._waiting.extend(zip(items, futures, strict=True))
        for future in futures:
            while not (future.running() or future.done()):
                with self._lanes:
                    self._complete(self._take())
        return [future.result() for future in futures]

    def _take(self) -> list[tuple[T, Future[R]]]:
        """The oldest item, and others of about its length."""
        with self._lock:
            batch: list[tuple[T, Future[R]]] = []
            for job in self._waiting:
                lengths = [len(item) for item, _ in (*batch, job)]
                alike = max(lengths) - min(lengths) <= self._padding
                if not batch or (alike and max(lengths) * len(lengths) <= self._capacity):
                    batch.append(job)
                    job[1].set_running_or_notify_cancel()
            self._waiting = [job for job in self._waiting if not job[1].running()]
            return batch

    def _complete(self, batch: list[tuple[T, Future[R]]]) -> None:
        try:
            results = self._run([item for item, _ in batch]) if batch else []
        except BaseException as error:
            for _, future in batch:
                future.set_exception(error)
        else:
            for (_, future), result in zip(batch, results, strict=True):
                future.set_result(result)
