from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Annotated, Literal

import pytest
from msgspec import Meta, Struct

from factsite.errors import Outage, RunStopped
from factsite.services.health import FAILURES_IN_A_ROW
from tests.claude.asking import NO_RETRIES, Colour, ask
from tests.fakes.anthropic import KEY, FakeAnthropic, error
from tests.fakes.server import Reply


def test_a_question_is_paid_for_once_across_threads_and_runs(claude, open_runtime):
    claude.answer = lambda call: {"name": "red"}
    with open_runtime() as runtime, ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda _: ask(runtime), range(4))) == [Colour("red")] * 4
    with open_runtime() as runtime:
        assert ask(runtime) == Colour("red")
        assert runtime.meter.usage.dollars == 0
    assert len(claude.calls) == 1


def test_the_count_of_dollars_equals_the_bill_and_shared_instructions_are_cached(
    claude, open_runtime
):
    with open_runtime() as runtime:
        for prompt in "ab":
            ask(runtime, prompt, system="Be brief. " * 400)
    assert runtime.meter.usage.dollars == pytest.approx(claude.dollars)
    assert runtime.meter.usage.input_tokens > 2000
    assert claude.calls[1].dollars < claude.calls[0].dollars / 5


class Part(Struct):
    level: Literal["High", "Low"] | None
    weight: Annotated[float, Meta(ge=0, le=1)] = 0.5


class Whole(Struct):
    parts: Annotated[list[Part], Meta(min_length=2)]


def test_schemas_lose_what_the_api_rejects_and_enums_ignore_case(claude, open_runtime):
    claude.answer = lambda call: {"parts": [{"level": "HIGH"}, {"level": None, "weight": 1}]}
    with open_runtime() as runtime:
        assert ask(runtime, result=Whole) == Whole([Part("High"), Part(None, 1.0)])
        claude.answer = lambda call: {"parts": [{"level": "low", "weight": 7}] * 2}
        with pytest.raises(Outage, match="<= 1"):
            ask(runtime, "out of bounds", result=Whole)


@pytest.mark.parametrize(
    ("fault", "reason", "calls"),
    [
        ("refusal", r"refused to answer \(bio\)", 1),
        ("context_full", "context window", 1),
        ("truncated", "truncated", 2),
        ("schema_failed", "schema_enforcement_failed", 2),
        ("prose", "not the JSON", 2),
    ],
)
def test_an_unusable_reply_is_counted_but_not_cached(claude, open_runtime, fault, reason, calls):
    claude.fail(fault)
    with open_runtime() as runtime, pytest.raises(Outage, match=reason):
        ask(runtime)
    assert len(claude.calls) == calls
    assert runtime.meter.usage.dollars == pytest.approx(claude.dollars)
    assert claude.dollars > 0
    claude.heal()
    with open_runtime() as runtime:
        assert ask(runtime) == Colour("")


def test_a_truncated_reply_is_asked_for_again_with_more_room(claude, open_runtime):
    claude.answer = lambda call: {"name": "red " * 150}
    with open_runtime() as runtime:
        assert ask(runtime, max_tokens=100).name == "red " * 150


def test_a_reply_that_fails_its_check_is_an_outage(claude, open_runtime):
    def check(colour):
        raise ValueError("no such colour")

    with open_runtime() as runtime, pytest.raises(Outage, match="no such colour"):
        ask(runtime, check=check)


@pytest.mark.parametrize("fault", ["overloaded", "dropped"])
def test_a_passing_failure_is_retried(claude, open_runtime, fault):
    claude.fail(fault, times=1)
    with open_runtime() as runtime:
        assert ask(runtime) == Colour("")
    assert len(claude.calls) == 2


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (Reply("<h1>Bad gateway</h1>", 502), "HTTP 502"),
        (Reply("<h1>Sign in to the network</h1>"), "could not be read"),
        (Reply({"ok": True}), "could not be read"),
        (error(200, "overloaded_error", "Overloaded"), "overloaded"),
    ],
)
def test_an_answer_that_is_no_message_is_an_outage(claude, open_runtime, reply, reason):
    claude.routes["/v1/messages"] = reply
    with open_runtime(NO_RETRIES) as runtime, pytest.raises(Outage, match=reason):
        ask(runtime)


@pytest.mark.parametrize("fault", ["monthly_cap", "spend_limit", "billing"])
def test_a_spend_limit_stops_the_run_without_a_retry(claude, open_runtime, fault):
    claude.fail(fault)
    with open_runtime() as runtime:
        for prompt in "ab":
            with pytest.raises(RunStopped, match="spend limit"):
                ask(runtime, prompt)
    assert len(claude.calls) == 1


def test_a_long_retry_after_stops_the_run_instead_of_hanging(claude, open_runtime):
    claude.routes["/v1/messages"] = reply = error(429, "rate_limit_error", "Slow down")
    reply.headers["retry-after"] = 3600
    with open_runtime() as runtime, pytest.raises(RunStopped, match="in 60 minutes"):
        ask(runtime)


@pytest.mark.parametrize("key", ["sk-ant-wrong", "sk-ant-“curly”"])
def test_a_bad_key_stops_the_run(claude, open_runtime, monkeypatch, key):
    monkeypatch.setenv("ANTHROPIC_API_KEY", key)
    with open_runtime() as runtime, pytest.raises(RunStopped, match="ANTHROPIC_API_KEY"):
        ask(runtime)


def test_a_key_that_the_server_echoes_is_not_repeated(claude, open_runtime):
    claude.routes["/v1/messages"] = error(401, "authentication_error", f"invalid key {KEY}")
    with open_runtime() as runtime, pytest.raises(RunStopped, match=r"invalid key \[key\]"):
        ask(runtime)


def test_an_unknown_model_stops_the_run(claude, open_runtime):
    with open_runtime() as runtime, pytest.raises(RunStopped, match=r"unknown model.*sonnet-4-5"):
        ask(runtime, model="claude-sonnet-4-5")


def test_a_model_without_effort_levels_is_not_sent_one(claude, open_runtime):
    with open_runtime() as runtime:
        assert ask(runtime, model="claude-haiku-4-5") == Colour("")


@pytest.mark.parametrize(("fault", "stops"), [("overloaded", True), ("refusal", False)])
def test_the_run_stops_when_the_service_keeps_failing(claude, open_runtime, fault, stops):
    claude.fail(fault)
    with open_runtime(NO_RETRIES) as runtime:
        for number in range(FAILURES_IN_A_ROW + 3):
            with pytest.raises(Outage):
                ask(runtime, str(number))
    assert bool(runtime.meter.stopped) is stops
    assert len(claude.calls) == FAILURES_IN_A_ROW + (0 if stops else 3)


@pytest.mark.parametrize("fault", [None, "timeout"])
def test_concurrent_calls_never_pass_the_budget_even_if_replies_are_lost(
    claude, open_runtime, fault
):
    claude.answer = lambda call: {"name": "red " * 900}
    claude.fail(fault)
    settings = NO_RETRIES + ("timeout = 0.2" if fault else "")
    with open_runtime(settings, budget=0.05) as runtime, ThreadPoolExecutor(16) as pool:
        list(pool.map(lambda n: ask_in_vain(runtime, n), range(32)))
    assert 0.03 < claude.dollars <= 0.05
    assert "budget" in runtime.meter.stopped


def ask_in_vain(runtime, number):
    with suppress(Outage):
        ask(runtime, str(number), max_tokens=1000)


def test_the_configured_address_wins_over_the_environment(claude, open_runtime):
    with FakeAnthropic() as other:
        with open_runtime(f'[services.anthropic]\nbase_url = "{other.url}"') as runtime:
            ask(runtime)
        assert (len(other.calls), len(claude.calls)) == (1, 0)
