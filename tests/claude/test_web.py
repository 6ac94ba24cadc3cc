import pytest

from factsite.errors import Outage
from factsite.services.claude.replies import Block, SearchResult, ToolError
from factsite.services.health import FAILURES_IN_A_ROW
from factsite.sources.base import Hit
from factsite.sources.web import WebSearch, read_hits
from tests.claude.asking import NO_RETRIES, ask

URL = "https://trams.example/report"


@pytest.fixture
def runtime(claude, open_runtime):
    claude.search = lambda query: [(URL, "Trams & buses", "Aldport's tram is 12 km long.")]
    with open_runtime(NO_RETRIES) as runtime:
        yield runtime


def test_one_cheap_search_a_query_shared_by_all_who_ask(claude, runtime):
    hit = Hit(url=URL, title="Trams & buses", extract="Aldport's tram is 12 km long.")
    assert WebSearch(runtime).search("Aldport tram") == [hit]
    assert WebSearch(runtime).search(" Aldport\ntram ") == [hit]
    (call,) = claude.calls
    assert (call.params["model"], call.params["tools"][0]["max_uses"]) == ("claude-haiku-5-5", 1)
    assert runtime.meter.usage.dollars == pytest.approx(claude.dollars)


def test_a_figure_that_the_api_cut_in_half_is_not_quoted(claude, runtime):
    claude.search = lambda query: [(URL, "", "word " * 28 + "cost 1,250,000 crowns.")]
    assert WebSearch(runtime).search("cost")[0].extract == "word " * 28 + "cost"


def test_a_search_that_finds_nothing_has_answered(claude, runtime):
    claude.search = lambda query: []
    assert WebSearch(runtime).search("nothing") == []


@pytest.mark.parametrize("fault", ["search_error", "no_search", "refusal", "truncated", "pause"])
def test_a_reply_with_no_completed_search_is_an_outage(claude, runtime, fault):
    claude.fail(fault)
    with pytest.raises(Outage):
        WebSearch(runtime).search("Aldport tram")
    assert not claude.rejected


def test_a_paused_search_is_continued(claude, runtime):
    claude.fail("pause", times=2)
    assert WebSearch(runtime).search("Aldport tram")[0].url == URL


def answers(*contents):
    return [Block("web_search_tool_result", content=content) for content in contents]


def test_a_refused_second_search_does_not_spoil_the_first():
    assert read_hits(answers((SearchResult(URL),), ToolError("unavailable"))) == [Hit(url=URL)]
    assert read_hits(answers((), ToolError("max_uses_exceeded"))) == []
    with pytest.raises(Outage, match="unavailable"):
        read_hits(answers((), ToolError("unavailable")))


@pytest.mark.parametrize(
    ("fault", "calls"), [("search_disabled", 1), ("search_error", FAILURES_IN_A_ROW)]
)
def test_a_search_that_cannot_work_is_given_up_while_judging_goes_on(claude, runtime, fault, calls):
    claude.fail(fault, "search")
    for number in range(FAILURES_IN_A_ROW + 2):
        with pytest.raises(Outage):
            WebSearch(runtime).search(f"query {number}")
    assert len(claude.calls) == calls
    assert "web" in runtime.health.down
    assert ask(runtime)


def test_without_a_key_it_says_what_is_needed(open_runtime):
    with open_runtime() as runtime, pytest.raises(Outage, match="ANTHROPIC_API_KEY"):
        WebSearch(runtime).search("Aldport tram")
