"""Real replies from the API, served through the real SDK."""

import json

import pytest
from msgspec import Struct

from factsite.errors import Deferred, Outage, RunStopped
from factsite.model.hashing import digest
from factsite.services.claude.request import Request
from factsite.sources.web import WebSearch
from tests.claude.asking import ask
from tests.fakes.anthropic import BATCHES
from tests.fakes.server import Reply


@pytest.fixture
def recordings(shared):
    return shared / "services" / "recorded" / "anthropic"


@pytest.fixture
def replay(claude, recordings):
    index = json.loads((recordings / "_index.json").read_text())

    def serve(*names):
        replies = (
            Reply((recordings / n).read_bytes(), index[n]["status"] or 200, index[n]["headers"])
            for n in names
        )
        claude.routes["/v1/messages"] = lambda request: next(replies)

    return serve


@pytest.fixture
def runtime(claude, open_runtime):
    with open_runtime() as runtime:
        yield runtime


def text_of(content):
    return "".join(block.text for block in content)


def test_a_search_gives_cited_pages_first_with_dates_and_extracts(replay, runtime):
    replay("web_search_20260318_direct.json")
    hits = WebSearch(runtime).search("latest Ruby")
    assert len(hits) == 10
    assert hits[0].url == "https://www.ruby-lang.org/en/downloads/"
    assert hits[0].extract == "The current stable version is 4.0.6."
    assert hits[1].published == "2026-07-14"
    assert not hits[2].extract
    usage = runtime.meter.usage
    assert (usage.input_tokens, usage.output_tokens, usage.searches) == (11642, 141, 1)
    assert usage.dollars == pytest.approx(0.01 + (11642 * 0.1 + 141 * 0.5) / 1e6)


def test_a_search_after_thinking_loses_cut_words_and_relative_dates(replay, runtime):
    replay("web_search.json")
    hits = WebSearch(runtime).search("weather")
    assert "Health & Activities · News ·\n\nThe air has reached" in hits[0].extract
    assert not any(hit.published for hit in hits)


def test_a_paused_turn_is_sent_back_unchanged_and_both_parts_count(
    claude, replay, runtime, recordings
):
    replay("pause_turn_1_paused.json", "pause_turn_2_resumed.json")
    hits = WebSearch(runtime).search("San Francisco")
    first, second = (request.json for request in claude.requests)
    paused = json.loads((recordings / "pause_turn_1_paused.json").read_text())["content"]
    assert second == first | {
        "messages": [*first["messages"], {"role": "assistant", "content": paused}]
    }
    assert any("Today's sunrise time" in hit.extract for hit in hits)
    assert not any("..." in hit.extract[:3] + hit.extract[-3:] for hit in hits)
    assert (runtime.meter.usage.searches, runtime.meter.usage.input_tokens) == (15, 896_017)
    long_prompts = 5 * (896_017 * 0.1 + 2037 * 0.5) / 1e6
    assert runtime.meter.usage.dollars == pytest.approx(0.15 + long_prompts)


@pytest.mark.parametrize(
    "name",
    [
        "web_fetch.json",
        "web_fetch_dynamic_filtering.json",
        "web_fetch_error_in_200.json",
        "document_citations.json",
    ],
)
def test_a_reply_with_other_blocks_parses_but_is_no_search(replay, runtime, name):
    replay(name, name)
    with pytest.raises(Outage, match="no search was run"):
        WebSearch(runtime).search("anything")
    assert runtime.meter.usage.input_tokens > 0


class City(Struct):
    city: str
    population: int


def test_structured_output(replay, runtime):
    replay("structured_output.json")
    assert ask(runtime, result=City) == City("London", 9002488)


@pytest.mark.parametrize(
    ("name", "reason", "stops"),
    [
        ("error_401.json", "refused the API key", True),
        ("error_404_model.json", "unknown model.*claude-sonet-4-5", True),
        ("error_400_effort.json", "does not support effort", False),
        ("error_400_prompt_too_long.json", "too long", False),
    ],
)
def test_errors(replay, runtime, name, reason, stops):
    replay(name)
    with pytest.raises(Outage, match=reason) as raised:
        ask(runtime)
    assert isinstance(raised.value, RunStopped) is stops


def test_a_batch(claude, recordings, open_runtime):
    requests = [Request(model="claude-haiku-4-5", system="", prompt=p, max_tokens=9) for p in "ab"]
    results = (recordings / "batch_results.jsonl").read_text()
    for number, request in enumerate(requests):
        results = results.replace(f':"{number}"', f':"{digest("text", request)}-0"')
    ended = (recordings / "batch_ended.json").read_text()
    batch = f"{BATCHES}/{json.loads(ended)['id']}"
    claude.routes = {
        BATCHES: json.loads((recordings / "batch_created.json").read_text()),
        batch: json.loads(ended.replace("https://api.anthropic.com", claude.url)),
        f"{batch}/results": results.encode(),
    }
    with open_runtime(batch_api=True) as runtime:
        for request in requests:
            with pytest.raises(Deferred):
                runtime.claude.call("text", request, str, text_of)
        assert runtime.finish_batches()
        assert [runtime.claude.call("text", r, str, text_of) for r in requests] == ["4", "Jupiter"]
    assert runtime.meter.usage.dollars == pytest.approx((39 * 1 + 9 * 5) / 2e6)
