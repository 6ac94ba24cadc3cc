"""Every question to Claude goes through here: cached, budgeted, and sent now or in a batch."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

from msgspec.structs import replace

from factsite.errors import Deferred, Outage, RunStopped
from factsite.model.hashing import digest
from factsite.services.claude.batches import Batches
from factsite.services.claude.faults import Garbled, SearchDisabled, Transient, Truncated
from factsite.services.claude.prices import Prices
from factsite.services.claude.replies import Block, Reply
from factsite.services.claude.request import MAX_OUTPUT_TOKENS, Request
from factsite.services.claude.schema import decode, schema_of
from factsite.services.runtime import Runtime

if TYPE_CHECKING:
    from factsite.services.claude.client import Client

T = TypeVar("T")
Reader = Callable[[Sequence[Block]], T]  # makes a result of a whole turn's content

MAX_CONTINUATIONS = 3
_MORE_ROOM = 3  # a truncated reply is asked for once more, with this many times the tokens
_JUDGING_DOLLARS = 0.01  # about what the pages from one search cost to judge


class Gateway:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._settings = runtime.settings
        self._prices = Prices(runtime.settings.claude)
        self._batches = Batches(runtime, self._prices, self._connect)
        self._client: Client | None = None
        self._failures: dict[str, list[Outage]] = {}  # by request; they outlast a batch's passes

    def ask(
        self,
        kind: str,
        *,
        model: str,
        system: str,
        prompt: str,
        result: type[T],
        max_tokens: int,
        effort: str = "low",
        check: Callable[[T], object] | None = None,
    ) -> T:
        """A structured answer. `check` rejects one by raising Outage or ValueError."""

        def read(content: Sequence[Block]) -> T:
            value = decode("".join(block.text for block in content), result)
            try:
                if check and check(value) is False:
                    raise ValueError("it failed a check")
            except (Outage, ValueError) as error:
                raise Garbled(f"Claude's reply was discarded: {error}") from error
            return value

        request = Request(
            model=model,
            system=system,
            prompt=prompt,
            max_tokens=min(max_tokens, MAX_OUTPUT_TOKENS),
            effort=effort,
            schema=schema_of(result),
        )
        return self.call(kind, request, result, read)

    def call(self, kind: str, request: Request, result: type[T], read: Reader[T]) -> T:
        """The stored result of this request, else a new one. Only a usable one is stored."""
        key = digest(kind, request)
        used: list[str] = []

        def compute() -> T:
            with self._watched(request):
                return self._answer(key, request, read, used)

        value = self._runtime.once(kind, key, result, compute)
        self._batches.forget(used)
        return value

    def probe(self, request: Request, read: Reader[T]) -> T:
        """Ask now, past the cache and any batch."""
        return read(_whole_turn(request, lambda _, part: self._connect().send(part)))

    def finish_batches(self) -> bool:
        return self._batches.finish()

    def close(self) -> None:
        if self._client:
            self._client.close()

    def _answer(self, key: str, request: Request, read: Reader[T], used: list[str]) -> T:
        """Ask until a reply is usable or the tries run out. `used` gets its batch items."""

        def next_reply(turn: int, part: Request) -> Reply:
            item = f"{key}-{turn}"
            if reply := self._batches.reply(item):
                used.append(item)
                return reply
            if self._settings.batch_api:
                raise self._batches.defer(item, part)
            return self._connect().send(part, leave=self._kept_for_judging(part))

        while True:
            failures = self._failures.get(key, [])
            if failures and not self._worth_repeating(failures):
                raise failures[-1]
            roomier = min(request.max_tokens * _MORE_ROOM, MAX_OUTPUT_TOKENS)
            cut_short = any(isinstance(failure, Truncated) for failure in failures)
            attempt = replace(request, max_tokens=roomier) if cut_short else request
            try:
                return read(_whole_turn(attempt, next_reply))
            except (Deferred, RunStopped):
                raise
            except Outage as failure:
                if not isinstance(failure, Transient):
                    self._batches.forget(used)
                used.clear()
                self._failures[key] = [*failures, failure.with_traceback(None)]

    def _worth_repeating(self, failures: list[Outage]) -> bool:
        billed = sum(not isinstance(failure, Transient) for failure in failures)
        return (
            isinstance(failures[-1], Transient | Garbled | Truncated)
            and len(failures) <= self._settings.claude.retries
            and billed <= 1
        )

    @contextmanager
    def _watched(self, request: Request) -> Iterator[None]:
        """Stop searching when searches keep failing, and stop the run when other calls do."""
        health, service = self._runtime.health, "web" if request.search else "Claude"
        try:
            if self._settings.batch_api:
                yield  # its failures come all together and again on each pass, so none is counted
            else:
                with health.watch(service):
                    yield
        except SearchDisabled as refusal:
            health.give_up(service, str(refusal))
            raise
        except Outage:
            if not request.search and service in health.down:
                self._runtime.meter.stop(health.down[service])
            raise

    def _kept_for_judging(self, request: Request) -> float:
        """Searches stop short of the budget, so that those already paid for reach a verdict."""
        if not request.search:
            return 0.0
        return min((self._runtime.workers + 1) * _JUDGING_DOLLARS, self._settings.budget * 0.4)

    def _connect(self) -> "Client":
        with self._runtime.exclusively("claude client"):
            if self._client is None:
                self._check_settings()
                from factsite.services.claude.client import Client

                self._client = Client(self._settings, self._runtime.meter, self._prices)
            return self._client

    def _check_settings(self) -> None:
        key, claude = self._settings.key("anthropic"), self._settings.claude
        if not key:
            raise SearchDisabled("Claude and its web search need ANTHROPIC_API_KEY")
        if not (key.isascii() and key.isprintable()):
            self._runtime.meter.stop("ANTHROPIC_API_KEY holds characters that no key has")
        self._runtime.meter.raise_if_halted()
        for model in sorted({claude.extract_model, claude.search_model, claude.judge_model}):
            if not self._prices.listed(model):
                self._runtime.notify(
                    f"No price is known for {model}, so it counts as the dearest model; "
                    "add it under [claude.prices]."
                )


def _whole_turn(request: Request, next_reply: Callable[[int, Request], Reply]) -> list[Block]:
    """The content of one turn, continued for as long as the API pauses it."""
    content: list[Block] = []
    for turn in range(MAX_CONTINUATIONS + 1):
        reply = next_reply(turn, request)
        content += reply.content
        if not reply.paused:
            reply.raise_unless_finished()
            return content
        request = replace(request, so_far=(*request.so_far, *(reply.verbatim or ())))
    raise Outage(f"Claude's turn was still paused after {MAX_CONTINUATIONS} continuations")
