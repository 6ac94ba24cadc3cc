"""One run of a command: its store, sources and engine, and the record it leaves."""

import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from msgspec.structs import replace

from factsite import clock
from factsite.engines import open_engine
from factsite.engines.base import Engine
from factsite.errors import FactsiteError
from factsite.model.check import EngineName
from factsite.model.results import Change, RunRecord, Usage
from factsite.services.runtime import Runtime
from factsite.settings import Settings
from factsite.store.database import Store, open_store

if TYPE_CHECKING:
    from factsite.sources.catalogue import Sources

T = TypeVar("T")
R = TypeVar("R")

# A call needs the interpreter a dozen times, and by default waits 5 ms for each busy thread.
SWITCH_SECONDS = 0.002


class Progress:
    """Where a run reports what it is doing. This one is silent."""

    def say(self, message: str) -> None:
        """A line for the user."""

    @contextmanager
    def bar(self, label: str, total: int) -> Iterator[Callable[[], None]]:
        """Yields a function to call as each of `total` items is done."""
        yield lambda: None


class Run:
    def __init__(
        self, settings: Settings, store: Store, command: str, progress: Progress, not_before: str
    ) -> None:
        self.settings = settings
        self.store = store
        self.progress = progress
        self.runtime = Runtime(
            settings, store, not_before=not_before, on_spend=self._save, notify=progress.say
        )
        self.record = RunRecord(
            id=self.runtime.run_id,
            command=command,
            started_at=self.runtime.started_at,
            engine=settings.engine_name,
            depth=settings.depth,
            sources=settings.active_sources,
            usage=self.runtime.meter.usage,
        )
        self._recorded = False

    @property
    def stopped(self) -> str | None:
        return self.runtime.meter.stopped

    @property
    def engine(self) -> Engine:
        with self.runtime.exclusively("engine"):
            return self._engine

    @property
    def sources(self) -> "Sources":
        with self.runtime.exclusively("sources"):
            return self._sources

    @cached_property
    def _engine(self) -> Engine:
        if self.settings.engine_name is EngineName.CLAUDE and not self.settings.key("anthropic"):
            raise FactsiteError(
                "the Claude engine needs ANTHROPIC_API_KEY, in the environment or in .env; "
                "without a key, use --engine local"
            )
        return open_engine(self.runtime)

    @cached_property
    def _sources(self) -> "Sources":
        from factsite.sources.catalogue import Sources

        return Sources(self.runtime)

    def did_work(self) -> None:
        """Put the run on record. One that changes nothing leaves none."""
        if not self._recorded:
            self._save(self.runtime.meter.usage)

    def note_completion(self, complete: bool) -> None:
        self.record = replace(self.record, complete=complete)

    def note_publication(self, totals: dict[str, int], changes: tuple[Change, ...]) -> None:
        self.record = replace(self.record, totals=totals, changes=changes)
        self._save(self.runtime.meter.usage)

    def each(self, label: str, items: Iterable[T], work: Callable[[T], R]) -> list[R]:
        """Do `work` for every item, concurrently and in order of starting."""
        items = list(items)
        if not items:
            return []
        from concurrent.futures import ThreadPoolExecutor

        def counted(item: T) -> R:
            try:
                result = work(item)
            except Exception:
                # At once, and not when its turn is read: on a full disk, every reply is lost.
                self.runtime.meter.stop("the run failed")
                raise
            advance()
            return result

        sys.setswitchinterval(SWITCH_SECONDS)
        with (
            self.progress.bar(label, len(items)) as advance,
            ThreadPoolExecutor(self.runtime.workers) as pool,
        ):
            # Whatever ends the work, calls in flight are paid for, so they finish and are stored.
            try:
                return list(pool.map(counted, items))
            except KeyboardInterrupt:
                self.runtime.meter.stop("interrupted")
                with _ctrl_c_kills():
                    self.progress.say("Finishing the work in flight. Ctrl-C again leaves at once.")
                    pool.shutdown(cancel_futures=True)
                raise
            finally:
                pool.shutdown(cancel_futures=True)

    def until_settled(self, work: Callable[[], R]) -> R:
        """Repeat `work` while message batches bring in results that it was waiting for."""
        result = work()
        while self.runtime.finish_batches():
            result = work()
        return result

    def finish(self) -> None:
        self.record = replace(self.record, stopped=self.stopped)
        if self._recorded and not self.record.finished_at:
            self.record = replace(self.record, finished_at=clock.now())
            self.store.runs.save(self.record)

    def _save(self, usage: Usage) -> None:
        self._recorded = True
        self.store.runs.save(replace(self.record, usage=usage))


@contextmanager
def _ctrl_c_kills() -> Iterator[None]:
    """Python would wait for its threads. Being killed is safe, since each step is committed."""
    usual = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


@contextmanager
def start_run(
    settings: Settings, command: str, progress: Progress | None = None, *, not_before: str = ""
) -> Iterator[Run]:
    progress = progress or Progress()
    with open_store(settings.db, exclusive=True, notify=progress.say) as store:
        run = Run(settings, store, command, progress, not_before)
        try:
            yield run
            run.finish()
        finally:
            run.runtime.close()
