from contextlib import contextmanager, suppress

import pytest

from factsite.checks.run import start_run
from factsite.errors import Deferred, Outage, RunStopped
from factsite.settings.loading import load_settings
from factsite.sources.web import WebSearch
from tests.claude.asking import ask
from tests.fakes.anthropic import BATCHES

PROMPTS = ["red", "green\u2028", "blue"]


@pytest.fixture
def start(claude, tmp_path):
    claude.answer = lambda call: {"name": call.prompt}

    @contextmanager
    def started(toml="", **flags):
        (tmp_path / "factsite.toml").write_text(f"[claude]\n{toml}")
        with start_run(load_settings(flags={"batch_api": True, **flags}), "test") as run:
            yield run

    return started


def settle(run, prompts=PROMPTS, question=lambda runtime, prompt: ask(runtime, prompt).name):
    def attempt(prompt):
        try:
            return question(run.runtime, prompt)
        except Outage as outage:
            return outage

    return run.until_settled(lambda: [attempt(prompt) for prompt in prompts])


def test_requests_go_in_one_batch_at_half_price(claude, start):
    claude.polls_needed = 1
    with start() as run:
        assert settle(run) == PROMPTS
        assert not run.store.db.value("SELECT count(*) FROM batch_items")
    assert len(claude.batches) == 1
    assert [call.batch for call in claude.calls] == [True] * 3
    assert run.runtime.meter.usage.dollars == pytest.approx(claude.dollars)


@pytest.mark.parametrize("batch_api", [True, False])
def test_a_later_run_collects_and_the_run_that_sent_it_pays(claude, start, batch_api):
    claude.polls_needed = 1
    with start("batch_wait = 0") as run:
        assert all(isinstance(result, RunStopped) for result in settle(run))
        assert "run again later" in run.stopped
    with start(batch_api=batch_api, budget=0) as run:
        assert settle(run) == PROMPTS
        (record,) = run.store.runs.all()
    assert len(claude.calls) == 3
    assert record.usage.dollars == pytest.approx(claude.dollars)
    assert run.runtime.meter.usage.dollars == 0


def test_a_run_does_not_wait_for_a_batch_that_it_does_not_need(claude, start):
    claude.polls_needed = 99
    with start("batch_wait = 0") as run:
        settle(run)
    with start(batch_api=False) as run:
        assert settle(run, ["pink"]) == ["pink"]


@pytest.mark.parametrize("fault", ["expired", "overloaded", "schema_failed", "truncated"])
def test_only_the_failed_item_is_sent_again(claude, start, fault):
    claude.fail(fault, times=1)
    with start() as run:
        assert settle(run) == PROMPTS
    assert [len(batch["results"]) for batch in claude.batches.values()] == [3, 1]


@pytest.mark.parametrize(("fault", "batches"), [("expired", 4), ("prose", 2), ("refusal", 1)])
def test_resending_is_bounded_and_the_next_run_tries_again(claude, start, fault, batches):
    claude.fail(fault)
    with start() as run:
        results = settle(run)
    assert all(isinstance(r, Outage) and not isinstance(r, Deferred) for r in results)
    assert len(claude.batches) == batches
    claude.heal()
    with start() as run:
        assert settle(run) == PROMPTS


def test_a_paused_search_is_continued_in_the_next_batch(claude, start):
    claude.search = lambda query: [("https://a.example/", "A", "")]
    faults = iter(["pause", "expired", None])
    claude.fault = lambda call: next(faults)
    with start() as run:
        (hits,) = settle(run, ["trams"], lambda runtime, query: WebSearch(runtime).search(query))
    assert hits[0].url == "https://a.example/"
    assert [len(call.params["messages"]) for call in claude.calls] == [1, 2, 2]


def test_the_budget_covers_the_first_requests_and_the_next_run_the_rest(claude, start):
    claude.answer = lambda call: {"name": "long " * 150}
    prompts = [str(number) for number in range(12)]
    with start(budget=0.008) as run:
        done = [not isinstance(result, Outage) for result in settle(run, prompts)]
    assert 0.006 < claude.dollars <= 0.008
    assert done == sorted(done, reverse=True)
    assert "budget" in run.stopped
    with start() as run:
        assert settle(run, prompts) == ["long " * 150] * 12
    assert len(claude.calls) == 12


def test_what_was_searched_is_judged_before_the_budget_goes_on_more_searches(claude, start):
    def search_then_judge(runtime, query):
        WebSearch(runtime).search(query)
        return ask(runtime, query, max_tokens=2000).name

    queries, results = [str(number) for number in range(12)], {}

    def one_pass():
        # A claim that has pages to read reaches the queue after those that have yet to search.
        searched = {call.query for call in claude.calls_of("search")}
        for query in sorted(queries, key=searched.__contains__):
            with suppress(Outage):
                results[query] = search_then_judge(run.runtime, query)

    with start(budget=0.07) as run:
        run.until_settled(one_pass)
    assert set(queries[:4]) <= results.keys()


def test_a_spend_limit_inside_a_batch_stops_the_run(claude, start):
    claude.fail("billing")
    with start() as run:
        settle(run)
    assert "spend limit" in run.stopped
    claude.heal()
    with start() as run:
        assert settle(run) == PROMPTS


def test_a_batch_that_the_api_has_lost_is_sent_again(claude, start):
    claude.polls_needed = 1
    with start("batch_wait = 0") as run:
        settle(run)
    claude.batches.clear()
    claude.polls_needed = 0
    with start() as run:
        assert settle(run) == PROMPTS


@pytest.mark.parametrize("accepted", [True, False])
@pytest.mark.parametrize("retries", [0, 1])
def test_a_batch_whose_id_never_arrived_is_paid_for_once(claude, start, accepted, retries):
    def lose_the_reply(request):
        del claude.routes[BATCHES]
        if accepted:
            claude.respond(request)

    claude.routes[BATCHES] = lose_the_reply
    with start(f"retries = {retries}") as run:
        settle(run)
    with start() as run:
        assert settle(run) == PROMPTS
    assert len(claude.calls) == 3
