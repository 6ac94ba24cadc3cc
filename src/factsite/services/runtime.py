"""What the parts of one run share: settings, store, budget, clients and the step cache."""

import threading
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar
from weakref import WeakValueDictionary

from factsite import clock
from factsite.model.check import EngineName
from factsite.model.hashing import digest
from factsite.model.results import Usage
from factsite.services.health import Health
from factsite.services.meter import Meter
from factsite.settings import Settings
from factsite.store.database import Store

if TYPE_CHECKING:
    from factsite.services.claude.gateway import Gateway
    from factsite.services.http import Http

T = TypeVar("T")


class Runtime:
    def __init__(
        self,
        settings: Settings,
        store: Store,
        *,
        not_before: str = "",
        on_spend: Callable[[Usage], None] = lambda _: None,
        notify: Callable[[str], None] = lambda _: None,
    ) -> None:
        self.settings = settings
        self.store = store
        self.started_at = clock.now()
        self.run_id = uuid.uuid4().hex[:12]
        self.not_before = not_before  # steps and pages stored before this time are done again
        self.notify = notify  # a line of progress for the user
        self.meter = Meter(settings.budget, on_spend)
        self.health = Health()
        self._lock = threading.Lock()
        self._key_locks: WeakValueDictionary[str, threading.RLock] = WeakValueDictionary()
        self._http: Http | None = None
        self._claude: Gateway | None = None

    @property
    def workers(self) -> int:
        """Calls to Claude have a limit of their own, so more threads can read pages meanwhile."""
        calls = self.settings.concurrency
        return calls + calls // 2 if self.settings.engine_name is EngineName.CLAUDE else calls

    @property
    def http(self) -> "Http":
        with self.exclusively("http"):
            if self._http is None:
                from factsite.services.http import Http

                self._http = Http(self)
            return self._http

    @property
    def claude(self) -> "Gateway":
        with self.exclusively("claude"):
            if self._claude is None:
                from factsite.services.claude.gateway import Gateway

                self._claude = Gateway(self)
            return self._claude

    @contextmanager
    def exclusively(self, key: str) -> Iterator[None]:
        """Let one thread at a time work on `key`, so that the others find its result."""
        with self._lock:
            lock = self._key_locks.setdefault(key, threading.RLock())
        with lock:
            yield

    def once(self, kind: str, inputs: object, result: type[T], compute: Callable[[], T]) -> T:
        """Do a step unless its inputs were seen before. Nothing is stored if it raises."""
        key = digest(kind, inputs)
        with self.exclusively(key):
            stored = self.store.steps.get(key, result, not_before=self.not_before)
            if stored is not None:
                return stored
            value = compute()
            self.store.steps.put(key, kind, value)
            return value

    def finish_batches(self) -> bool:
        """Send and collect deferred calls. True if results came in, so another pass is due."""
        return self._claude is not None and self._claude.finish_batches()

    def close(self) -> None:
        for client in (self._http, self._claude):
            if client is not None:
                client.close()
