import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest

from factsite.model.results import Usage
from factsite.services.claude.pacing import LIMIT_PERIOD, Pacer
from tests.claude.asking import ask
from tests.fakes.anthropic import error

CALL = Usage(input_tokens=10_000, output_tokens=100)


class Clock:
    def __init__(self):
        self.now = 0.0

    def sleep(self, seconds):
        self.now += seconds


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def pacer(clock):
    return Pacer(clock.sleep, lambda: clock.now)


def limit(name, remaining, of, reset=30):
    values = {"remaining": remaining, "limit": of, "reset": datetime.fromtimestamp(reset, UTC)}
    return {f"anthropic-ratelimit-{name}-{key}": str(value) for key, value in values.items()}


def test_the_tightest_limit_sets_how_many_calls_fly(pacer, clock):
    pacer.succeeded(limit("requests", 40, 50) | limit("input-tokens", 35_000, 50_000), CALL)
    with pacer.slot():
        assert (pacer.limit, clock.now) == (3, 0)


@pytest.mark.parametrize(("reset", "waited"), [(30, 30), (-5, 0), (9999, LIMIT_PERIOD)])
def test_a_spent_limit_holds_calls_until_its_reset(pacer, clock, reset, waited):
    pacer.succeeded(limit("requests", 0, 50, reset), CALL)
    with pacer.slot():
        assert (pacer.limit, clock.now) == (50, waited)


def test_odd_headers_and_retry_after_on_a_success_are_ignored(pacer, clock):
    pacer.succeeded(limit("requests", "many", 50) | {"retry-after": "31"}, CALL)
    with pacer.slot():
        assert clock.now == 0


def test_a_refusal_pauses_and_narrows_and_successes_widen_again(pacer, clock):
    with pacer.slot(), pacer.slot(), pacer.slot():
        pacer.refused(7)
    with pacer.slot():
        assert (pacer.limit, clock.now) == (2, 7)
    for _ in range(8):
        pacer.succeeded({}, CALL)
    assert pacer.limit == 4


def test_every_call_gets_through_a_service_that_takes_two_at_a_time(claude, open_runtime):
    claude.latency = 0.02
    room, respond = threading.Semaphore(2), claude.respond

    def limited(request):
        if not room.acquire(blocking=False):
            refusal = error(429, "rate_limit_error", "Too many at once.")
            refusal.headers["retry-after"] = 0.05
            return refusal
        try:
            return respond(request)
        finally:
            room.release()

    claude.respond = limited
    with open_runtime() as runtime, ThreadPoolExecutor(12) as pool:
        list(pool.map(lambda number: ask(runtime, str(number)), range(36)))
    assert len(claude.calls) == 36


def test_no_more_calls_fly_than_the_concurrency_whatever_the_threads(claude, open_runtime):
    flying, counts, respond = [], [], claude.respond

    def counted(request):
        flying.append(request)
        counts.append(len(flying))
        reply = respond(request)
        flying.pop()
        return reply

    claude.latency, claude.respond = 0.02, counted
    with open_runtime(concurrency=2) as runtime, ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda number: ask(runtime, str(number)), range(16)))
    assert len(counts) == 16
    assert max(counts) <= 2
