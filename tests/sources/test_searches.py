import json
from contextlib import ExitStack

import pytest

from factsite.errors import Outage, RunStopped, Unreadable
from factsite.services.health import FAILURES_IN_A_ROW
from factsite.sources.base import Hit, plain_query
from factsite.sources.catalogue import Sources
from factsite.sources.exa import Exa
from tests.fakes.exa import KEY, FakeExa
from tests.fakes.searxng import FakeSearxng
from tests.fakes.server import FakeServer, Reply
from tests.fakes.wikipedia import FakeWikipedia

FACT = "The city issued 619 permits."
URL = "https://pages.test/a"


@pytest.fixture
def connect(open_runtime, monkeypatch):
    """Starts a fake service, and a run that has it as its only source."""
    monkeypatch.setenv("EXA_API_KEY", KEY)
    with ExitStack() as stack:

        def start(name, server, **flags):
            stack.enter_context(server)
            toml = f'[fetch]\nretries = 0\n[services.{name}]\nbase_url = "{server.url}"'
            runtime = stack.enter_context(open_runtime(toml, sources=(name,), **flags))
            return Sources(runtime), runtime

        yield start


@pytest.fixture
def recorded(shared):
    return lambda name: json.loads((shared / "services" / "recorded" / name).read_bytes())


@pytest.mark.parametrize(
    ("query", "sent"),
    [
        ('!g :de <3 site:a.org -trams "619 permits', "g de 3 site a.org trams 619 permits"),
        ("insource:/a.*/ OR permits~ NOT rent*?", "insource a or permits not rent"),
        ("Côte-d'Or 1,200.5 homes, 45%.", "Côte-d'Or 1,200.5 homes 45%"),
        ("word " * 100, " ".join(["word"] * 60)),
    ],
)
def test_claim_text_is_never_a_search_engines_syntax(query, sent):
    assert plain_query(query) == sent


def test_wikipedia_finds_articles_and_reads_each_once(connect):
    text = f"{FACT}\n\n== History ==\nIt began.\n\n== References ==\nWhy 60 permits."
    server = FakeWikipedia({"Oslo (city)?": text, "Bergen": "It rains."})
    sources, _ = connect("wikipedia", server)
    for query in ('"permits" issued', '"Permits"  issued'):
        [hit] = sources.searches["wikipedia"].search(query)
        article = sources.read(hit, "wikipedia")
    assert (article.url, article.title) == (f"{server.url}/wiki/Oslo_(city)%3F", "Oslo (city)?")
    assert article.text == f"{FACT}\n\nHistory\n\nIt began."
    assert [request.query.get("srsearch") for request in server.requests] == [
        "permits issued",
        None,
    ]


def test_wikipedia_recordings(connect, recorded):
    server = FakeServer()
    sources, _ = connect("wikipedia", server)
    search = sources.searches["wikipedia"].search

    def answer(name):
        server.routes["/w/api.php"] = recorded(f"mediawiki/{name}.json")

    answer("search")
    hits = search("chess set")
    assert [hit.title for hit in hits] == ["Chess set", "Staunton chess set", "Dubrovnik chess set"]
    answer("search_empty")
    assert search("gobbilygook") == []
    answer("extract_full")
    assert sources.read(hits[0], "wikipedia").text.startswith("Area is the quantity")
    answer("page_missing")
    with pytest.raises(Unreadable, match="no such article"):
        sources.read(hits[1], "wikipedia")
    answer("error_in_body")
    with pytest.raises(Outage, match="gs_invalid-coord"):
        sources.read(hits[2], "wikipedia")


@pytest.mark.parametrize(
    ("name", "path", "reply"),
    [
        ("wikipedia", "/w/api.php", {"error": {"code": "cirrussearch-too-busy-error"}}),
        ("wikipedia", "/w/api.php", {"batchcomplete": True}),
        ("wikipedia", "/w/api.php", "<html>Sign in to the Wi-Fi</html>"),
        ("exa", "/search", {"error": "internal error"}),
        ("exa", "/search", {"results": "none"}),
        ("searxng", "/search", {"results": [], "unresponsive_engines": [["brave", "CAPTCHA"]]}),
        ("searxng", "/search", Reply("Not found", 404)),
    ],
)
def test_an_error_inside_a_reply_is_an_outage_and_not_cached(connect, name, path, reply):
    server = FakeServer({path: reply})
    sources, runtime = connect(name, server)
    for _ in range(FAILURES_IN_A_ROW + 2):
        with pytest.raises(Outage, match=name):
            sources.searches[name].search("permits")
    assert len(server.requests) == FAILURES_IN_A_ROW
    assert runtime.meter.usage.dollars == 0


def test_exa_is_paid_for_once_and_probed_past_the_cache(connect):
    result = {"url": URL, "title": None, "text": FACT, "publishedDate": "2025-03-25T00:00:00.000Z"}
    server = FakeExa([result | {"author": "Ward"}, {"url": "javascript:alert(1)"}], cost=0.004)
    sources, runtime = connect("exa", server)
    for _ in range(2):
        hits = sources.searches["exa"].search("permits")
        assert hits == [Hit(url=URL, published="2025-03-25", author="Ward", extract=FACT)]
    assert (runtime.meter.usage.searches, runtime.meter.usage.dollars) == (1, 0.004)
    sources.searches["exa"].probe()
    sources.searches["exa"].probe()
    assert len(server.requests) == 3


def test_exa_filters_by_domain(connect):
    server = FakeExa()
    _, runtime = connect("exa", server)
    Exa(runtime).search("permits", include_domains=("nber.org",), category="research paper")
    sent = server.requests[0].json
    assert (sent["includeDomains"], sent["category"]) == (["nber.org"], "research paper")
    assert "excludeDomains" not in sent


def test_exa_stops_at_the_budget(connect):
    server = FakeExa()
    sources, _ = connect("exa", server, budget=0.02)
    sources.searches["exa"].search("one")
    with pytest.raises(RunStopped, match="budget"):
        sources.searches["exa"].search("two")
    assert len(server.requests) == 1


@pytest.mark.parametrize(("key", "requests"), [("", 0), ("wrong-key", 1)])
def test_exa_without_a_good_key_says_what_to_set(connect, monkeypatch, key, requests):
    server = FakeExa()
    sources, _ = connect("exa", server)
    monkeypatch.setenv("EXA_API_KEY", key)
    for query in ("one", "two"):
        with pytest.raises(Outage, match="EXA_API_KEY"):
            sources.searches["exa"].search(query)
    assert len(server.requests) == requests


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("search_text", "<h1>Introduction"),
        ("search_highlights", " Ruby"),
        ("search_no_contents", ""),
    ],
)
def test_exa_recordings(connect, recorded, name, start):
    reply = recorded(f"exa/{name}.json")
    sources, _ = connect("exa", FakeServer({"/search": reply}))
    hits = sources.searches["exa"].search("Ruby")
    assert [hit.url for hit in hits] == [result["url"] for result in reply["results"]]
    assert hits[0].extract.startswith(start)
    assert bool(hits[0].extract) == bool(start)


def test_searxng_answers_while_any_engine_does(connect):
    results = [{"url": URL, "title": "Permits", "content": FACT, "publishedDate": None}]
    sources, _ = connect("searxng", FakeSearxng(results, unresponsive=[["brave", "timeout"]]))
    assert sources.searches["searxng"].search("permits") == [
        Hit(url=URL, title="Permits", extract=FACT)
    ]


def test_searxng_can_find_nothing(connect):
    assert connect("searxng", FakeSearxng())[0].searches["searxng"].search("permits") == []


def test_searxng_says_how_to_turn_json_on(connect):
    sources, _ = connect("searxng", FakeSearxng(formats=("html",)))
    with pytest.raises(Outage, match=r"add json to search\.formats"):
        sources.searches["searxng"].search("permits")


def test_searxng_without_an_address_says_what_to_set(open_runtime):
    with (
        open_runtime(sources=("searxng",)) as runtime,
        pytest.raises(Outage, match=r"set base_url under \[services\.searxng\]"),
    ):
        Sources(runtime).searches["searxng"].search("permits")


COPY = "http://web.archive.org/web/20210304000000/https://pages.test/a"


@pytest.mark.parametrize(
    ("snapshots", "link"),
    [
        ({"closest": {"url": COPY, "available": True, "status": "200"}}, COPY),
        ({"closest": {"url": COPY, "available": True, "status": "404"}}, ""),
        ({"closest": {"url": "javascript:alert(1)", "available": True, "status": "200"}}, ""),
        ({}, ""),
    ],
)
def test_wayback(open_runtime, snapshots, link):
    with (
        FakeServer({"/wayback/available": {"archived_snapshots": snapshots}}) as server,
        open_runtime(f'[services.wayback]\nbase_url = "{server.url}"') as runtime,
    ):
        assert Sources(runtime).wayback(URL, "2021-03-04T10:00:00.000Z") == link
    assert server.requests[0].query == {"url": URL, "timestamp": "20210304"}
