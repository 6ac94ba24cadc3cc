"""Message batches: queue requests, send them within the budget, and store what comes back."""

import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct

from factsite import clock
from factsite.errors import Deferred, Outage, RunStopped
from factsite.model.results import Usage
from factsite.services.claude.faults import (
    ApiError,
    ErrorBody,
    NotFound,
    Transient,
    Unavailable,
    fault_of,
)
from factsite.services.claude.prices import Prices
from factsite.services.claude.replies import Reply, parse_reply
from factsite.services.claude.request import Request
from factsite.services.meter import add_to
from factsite.services.runtime import Runtime
from factsite.store.batches import BatchItems, OpenBatch
from factsite.store.connection import to_json

if TYPE_CHECKING:
    from factsite.services.claude.client import Client

BATCH_SIZE = 1000  # far below the API's limits; a batch's results are held in memory
FIRST_POLL, LONGEST_POLL = 0.2, 60.0
FAILED_POLLS = 3
WAITING = "waiting for a message batch"
EXPIRED = "the request expired or was cancelled in its message batch"
_UNCONFIRMED = "unconfirmed-"  # stands for a batch's id until the API has given it
_CLOCK_SKEW = timedelta(minutes=1)
# A search is of no use until its pages are judged, so it keeps some budget back for that.
_SEARCH_AND_JUDGE = 1.25


class _Result(Struct, frozen=True):
    type: str
    message: msgspec.Raw = msgspec.Raw()
    error: ErrorBody | None = None


class _Line(Struct, frozen=True):
    custom_id: str
    result: _Result


class _Outcome(Struct, frozen=True, omit_defaults=True):
    """What is stored for an item. With neither field, it expired or was cancelled."""

    reply: Reply | None = None
    error: ApiError | None = None


class Batches:
    def __init__(self, runtime: Runtime, prices: Prices, client: Callable[[], "Client"]) -> None:
        self._runtime = runtime
        self._meter = runtime.meter
        self._prices = prices
        self._client = client
        self._items = BatchItems(runtime.store.db)
        self._queue: dict[str, Request] = {}
        self._awaited: set[str] = set()  # items that were sent before this pass
        self._collected: set[str] = set()
        self._has_searched = False

    def reply(self, item: str) -> Reply | None:
        """The reply that a batch brought, or None if the item is in none. Raises Outage."""
        stored = self._items.get(item)
        if stored is None:
            return None
        if stored.reply is None:
            self._meter.raise_if_halted()
            self._awaited.add(item)
            raise Deferred(WAITING)
        outcome = msgspec.json.decode(stored.reply, type=_Outcome)
        if outcome.reply:
            return outcome.reply
        self.forget([item])
        fault = fault_of(outcome.error) if outcome.error else Transient(EXPIRED)
        if isinstance(fault, RunStopped):
            self._meter.stop(str(fault))
        raise fault

    def defer(self, item: str, request: Request) -> Outage:
        if self._meter.stopped:
            return RunStopped(self._meter.stopped)
        self._queue[item] = request
        return Deferred(WAITING)

    def forget(self, items: list[str]) -> None:
        if items:
            self._items.remove(items)

    def finish(self) -> bool:
        """Send the queue and wait for it. False if nothing was waiting."""
        queue, self._queue = self._queue, {}
        awaited, self._awaited = self._awaited, set()
        if not queue and not awaited:
            return False
        try:
            self._items.prune()
            self._confirm_earlier_batches()
            sent = self._affordable(queue)
            if not sent and not awaited:
                raise self._meter.run_out()
            for start in range(0, len(sent), BATCH_SIZE):
                self._send({item: queue[item] for item in sent[start : start + BATCH_SIZE]})
            stored = map(self._items.get, [*sent, *awaited])
            self._wait_for({item.batch for item in stored if item})
        except Outage as outage:
            self._meter.stop(str(outage))
        return True

    def _affordable(self, queue: dict[str, Request]) -> list[str]:
        """The first items that the budget covers even if each costs the most it can."""
        left = self._meter.left
        chosen = []
        # Judging what searches have found comes before more searches, which queue up sooner.
        in_order = sorted(queue.items(), key=lambda pair: self._has_searched and pair[1].search)
        for item, request in in_order:
            most = self._prices.most(request, batch=True)
            left -= most * _SEARCH_AND_JUDGE if request.search else most
            if left < 0:
                break
            chosen.append(item)
        return chosen

    def _send(self, requests: dict[str, Request]) -> None:
        self._meter.raise_if_halted()
        client, run = self._client(), self._runtime.run_id
        self._meter.spend(Usage())  # puts this run on record, for a later one to charge
        # Stored first, so that the batch can be found again if the process dies in the call.
        unconfirmed = OpenBatch(_UNCONFIRMED + uuid.uuid4().hex, run, clock.now(), len(requests))
        self._items.add(unconfirmed, {item: request.model for item, request in requests.items()})
        batch = client.create_batch(requests, lambda: self._find(unconfirmed))
        self._items.rename(unconfirmed.id, batch)
        self._has_searched |= any(request.search for request in requests.values())
        most = sum(self._prices.most(request, batch=True) for request in requests.values())
        self._runtime.notify(
            f"Sent message batch {batch}, of {len(requests):,}; it costs at most ${most:,.3f}."
        )

    def _confirm_earlier_batches(self) -> None:
        for batch in self._items.open():
            if batch.id.startswith(_UNCONFIRMED):
                if found := self._find(batch):
                    self._items.rename(batch.id, found)
                else:
                    self._items.remove(self._items.models(batch.id))

    def _find(self, unconfirmed: OpenBatch) -> str | None:
        """Match by time and size. A wrong match is harmless: items are named by their content."""
        try:
            recent = self._client().recent_batches()
        except Outage:
            self._meter.raise_if_halted()
            return None
        earliest = datetime.fromisoformat(unconfirmed.sent_at) - _CLOCK_SKEW
        for batch in recent:
            size = sum(dict(batch.request_counts).values())
            known = batch.id in self._collected or self._items.models(batch.id)
            if batch.created_at >= earliest and size == unconfirmed.size and not known:
                return batch.id
        return None

    def _wait_for(self, batches: set[str]) -> None:
        deadline = time.monotonic() + self._runtime.settings.claude.batch_wait
        delay, failures = FIRST_POLL, 0
        if batches:
            self._runtime.notify("Waiting. It is safe to stop: the next run collects the results.")
        while True:
            try:
                for batch in self._items.open():
                    self._collect(batch)
                failures = 0
            except Unavailable:
                if (failures := failures + 1) >= FAILED_POLLS:
                    raise
            if not any(batch.id in batches for batch in self._items.open()):
                return
            if (left := deadline - time.monotonic()) <= 0:
                raise RunStopped(
                    "a message batch is still being processed; "
                    "run again later to collect its results, which are not paid for twice"
                )
            self._meter.wait(min(delay, left))
            delay = min(delay * 1.5, LONGEST_POLL)

    def _collect(self, batch: OpenBatch) -> None:
        try:
            if not self._client().batch_ended(batch.id):
                return
            lines = self._client().batch_results(batch.id, _Line)
        except NotFound:  # results are kept for 29 days, and only for one workspace
            lines = []
        models = self._items.models(batch.id)
        outcomes = dict.fromkeys(models, _Outcome())
        outcomes.update((x.custom_id, _outcome(x.result)) for x in lines if x.custom_id in models)
        usage = Usage()
        for item, outcome in outcomes.items():
            if outcome.reply:
                add_to(usage, self._prices.cost(models[item], outcome.reply.usage, batch=True))
        with self._runtime.store.db.transaction():
            self._items.answer({item: to_json(outcome) for item, outcome in outcomes.items()})
            self._charge(batch, usage)
        self._collected.add(batch.id)

    def _charge(self, batch: OpenBatch, usage: Usage) -> None:
        if batch.run == self._runtime.run_id:
            self._meter.spend(usage)
            return
        runs = self._runtime.store.runs
        for run in runs.all():
            if run.id == batch.run:
                add_to(run.usage, usage)
                runs.save(run)
        self._runtime.notify(
            f"Collected message batch {batch.id}; an earlier run paid its ${usage.dollars:.2f}."
        )


def _outcome(result: _Result) -> _Outcome:
    if result.type == "succeeded":
        with suppress(msgspec.DecodeError):
            return _Outcome(reply=parse_reply(result.message))
    return _Outcome(error=result.error.error if result.error else None)
