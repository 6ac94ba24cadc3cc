import gzip
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import pytest

from factsite import clock
from factsite.errors import Outage, Unreadable
from factsite.model.evidence import SnapshotKind
from factsite.model.hashing import sha256
from factsite.model.results import RunRecord, Usage
from factsite.services.http import pacing
from factsite.sources.base import Hit
from factsite.sources.catalogue import Sources
from tests.fakes.pdf import lines, make_pdf
from tests.fakes.server import FakeServer, Reply

FACT = "The city issued 619 permits."
PAGE = f'<title>Permits</title><meta name="date" content="2021-03-04"><p>{FACT}</p>'


@pytest.fixture
def site():
    with FakeServer({"/a": PAGE}) as server:
        yield server


@pytest.fixture
def new_run(open_runtime, site, monkeypatch):
    """Starts a run that may fetch from `site`, and gives its sources and runtime."""
    monkeypatch.setattr(pacing, "FIRST_BACKOFF", 0)
    with ExitStack() as stack:

        def start(toml=""):
            ended = clock.now()
            while clock.now() == ended:  # runs are told apart by the millisecond
                pass
            allowed = site.url.removeprefix("http://")
            settings = f'[fetch]\nallow_hosts = ["{allowed}", "pages.test"]\n{toml}'
            runtime = stack.enter_context(open_runtime(settings))
            return Sources(runtime), runtime

        yield start


@pytest.fixture
def sources(new_run):
    return new_run()[0]


def paths(server):
    return [request.path for request in server.requests]


def moved(location, **headers):
    return Reply("", 302, {"location": location, **headers})


def test_a_page_is_stored_with_its_hash_and_dates(site, new_run):
    sources, runtime = new_run('contact = "ed@example.org"')
    page = sources.fetch(f"{site.url}/a#part")
    assert (page.url, page.title, page.published) == (f"{site.url}/a", "Permits", "2021-03-04")
    assert (page.kind, page.source, page.sha256) == (SnapshotKind.PAGE, "link", sha256(FACT))
    assert page.retrieved_at >= runtime.started_at
    assert runtime.store.snapshots.text(page.sha256) == FACT
    for request in site.requests:
        assert request.headers["user-agent"].startswith("factsite/")
        assert request.headers["user-agent"].endswith("(ed@example.org)")


def test_a_pdf_is_known_by_its_bytes(site, sources):
    site.routes["/a"] = Reply(make_pdf(lines(FACT)), headers={"content-type": "text/html"})
    assert sources.fetch(f"{site.url}/a").text == FACT


def test_threads_and_later_runs_share_one_fetch(site, sources, new_run):
    with ThreadPoolExecutor(8) as pool:
        assert {page.text for page in pool.map(sources.fetch, [f"{site.url}/a"] * 16)} == {FACT}
    assert new_run()[0].fetch(f"{site.url}/a", "exa").source == "exa"
    assert paths(site) == ["/robots.txt", "/a"]


def test_the_live_page_is_read_once_a_run_and_the_old_copy_kept(site, sources, new_run):
    old = sources.fetch(f"{site.url}/a")
    site.routes["/a"] = "<p>It issued 60.</p>"
    later, runtime = new_run()
    assert [later.live(old).text, later.live(old).text] == ["It issued 60."] * 2
    assert paths(site).count("/a") == 2
    assert runtime.store.snapshots.text(old.sha256) == FACT


def test_a_tier_override_applies_to_stored_pages(site, sources, new_run):
    assert sources.fetch(f"{site.url}/a").tier == 4
    assert new_run('[tiers]\n"127.0.0.1" = 2')[0].fetch(f"{site.url}/a").tier == 2


@pytest.mark.parametrize(
    ("reply", "reason", "gone"),
    [
        (Reply("", 404), "404", True),
        (Reply("", 410), "410", True),
        (Reply("", 403), "403", False),
        (Reply("", 503, {"cf-mitigated": "challenge"}), "bot check", False),
        (Reply("<h1>Page not found</h1>"), "does not exist", True),
        (Reply(b"\x89PNG", headers={"content-type": "image/png"}), "not text", False),
        (moved("/"), "front page", True),
        (moved("/a"), "loop", False),
        (moved("ftp://pages.test/a"), "not an http", False),
        (moved("http://[bad"), "not a valid address", False),
    ],
)
def test_a_lasting_failure_is_asked_about_once_a_run(site, sources, new_run, reply, reason, gone):
    site.routes.update({"/a": reply, "/": PAGE})
    counts = []
    for _ in range(2):
        with pytest.raises(Unreadable, match=reason) as raised:
            sources.fetch(f"{site.url}/a")
        assert raised.value.gone is gone
        counts.append(len(site.requests))
    assert counts[0] == counts[1]
    site.routes["/a"] = PAGE
    assert new_run()[0].fetch(f"{site.url}/a").text == FACT


@pytest.mark.parametrize(
    "reply",
    [
        Reply("", 500),
        Reply("", 429),
        None,
        Reply(PAGE, headers={"content-length": 999, "connection": "close"}),
        Reply(b"not gzip", headers={"content-encoding": "gzip"}),
    ],
)
def test_a_passing_failure_is_retried_and_never_stored(site, sources, reply):
    site.routes["/a"] = reply
    with pytest.raises(Outage):
        sources.fetch(f"{site.url}/a")
    assert paths(site).count("/a") == 3
    site.routes["/a"] = PAGE
    assert sources.fetch(f"{site.url}/a").text == FACT


def test_robots_txt_is_obeyed_at_every_redirect(site, sources):
    rules = "User-agent: *\nDisallow: /\n\nUser-agent: factsite\nDisallow: /private\n"
    site.routes.update({"/robots.txt": rules, "/private": PAGE, "/b": moved("/private")})
    assert sources.fetch(f"{site.url}/a").text == FACT
    with pytest.raises(Unreadable, match=r"robots\.txt"):
        sources.fetch(f"{site.url}/b")
    assert paths(site) == ["/robots.txt", "/a", "/b"]


def test_a_failing_robots_txt_allows_nothing_and_is_not_asked_for_ever(site, new_run):
    site.routes["/robots.txt"] = Reply("", 503)
    sources, _ = new_run("retries = 0")
    for _ in range(4):
        with pytest.raises(Outage, match="503"):
            sources.fetch(f"{site.url}/a")
    assert paths(site) == ["/robots.txt"] * 2


def test_crawl_delay_is_obeyed(site, sources):
    site.routes.update({"/robots.txt": "User-agent: *\nCrawl-delay: 600", "/b": PAGE})
    sources.fetch(f"{site.url}/a")
    with pytest.raises(Outage, match="no more requests"):
        sources.fetch(f"{site.url}/b")


def test_connections_to_a_host_are_limited(site, new_run):
    active, most, pair = [], [], threading.Barrier(2)

    def slow(request):
        active.append(request)
        pair.wait(10)
        most.append(len(active))
        pair.wait(10)
        active.pop()
        return PAGE

    site.routes["/a"] = slow
    sources, _ = new_run("connections_per_host = 2")
    with ThreadPoolExecutor(12) as pool:
        list(pool.map(sources.fetch, [f"{site.url}/a?{n}" for n in range(12)]))
    assert max(most) == 2


def test_a_cookie_comes_back_within_a_redirect_only(site, sources):
    site.routes["/b"] = moved("/a?1", **{"set-cookie": "seen=1"})
    sources.fetch(f"{site.url}/b")
    sources.fetch(f"{site.url}/a?2")
    assert [request.headers["cookie"] for request in site.requests[-2:]] == ["seen=1", None]


def test_a_host_that_is_not_public_is_refused_also_after_a_redirect(site, sources):
    with FakeServer({"/a": PAGE}) as private:
        site.routes["/b"] = moved(f"{private.url}/a")
        by_name = private.url.replace("127.0.0.1", "localhost")
        for url in (f"{private.url}/a", f"{by_name}/a", f"{site.url}/b"):
            with pytest.raises(Unreadable, match="allow_hosts"):
                sources.fetch(url)
        assert private.requests == []


def test_the_connection_goes_to_the_address_that_was_checked(site, sources, monkeypatch):
    resolve, asked = socket.getaddrinfo, []

    def lookup(host, *args, **kwargs):
        asked.append(host)
        return resolve("127.0.0.1", *args, **kwargs)

    monkeypatch.setattr(socket, "getaddrinfo", lookup)
    url = site.url.replace("127.0.0.1", "pages.test")
    assert sources.fetch(f"{url}/a").text == FACT
    assert asked == ["pages.test", "pages.test", "127.0.0.1", "127.0.0.1"]
    assert site.requests[-1].headers["host"] == url.removeprefix("http://")


def test_bailii_is_never_fetched_or_stored(sources, monkeypatch):
    monkeypatch.delattr(socket, "getaddrinfo")
    for complete in (False, True):
        hit = Hit(url="https://www.BAILII.org./uk/1.html", extract=FACT, complete=complete)
        with pytest.raises(Unreadable, match="BAILII"):
            sources.read(hit, "web")


def test_the_size_limit_applies_after_decompression(site, sources):
    bomb = gzip.compress(bytes(2**20)) * 2000
    site.routes["/a"] = Reply(bomb, headers={"content-encoding": "gzip"})
    with pytest.raises(Unreadable, match="limit of 50 MB"):
        sources.fetch(f"{site.url}/a")


def test_a_reply_that_drips_for_ever_times_out(open_runtime):
    def drip(listener):
        with listener.accept()[0] as connection, suppress(OSError):
            connection.sendall(b"HTTP/1.1 200 OK\r\nx-slow: ")
            while not threading.Event().wait(0.01):
                connection.sendall(b"a")

    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        open_runtime('[fetch]\nallow_hosts = ["127.0.0.1"]\ntimeout = 0.2') as runtime,
    ):
        threading.Thread(target=drip, args=(listener,), daemon=True).start()
        with pytest.raises(Outage, match="timed out"):
            Sources(runtime).fetch(f"http://127.0.0.1:{listener.getsockname()[1]}/a")


def test_an_extract_stands_in_only_for_a_page_that_cannot_be_fetched(site, sources):
    def read(path, extract):
        return sources.read(Hit(url=site.url + path, extract=extract, published="2020"), "exa")

    page, extract = read("/a", "Other words."), read("/gone", FACT)
    assert (page.kind, page.text, page.published) == (SnapshotKind.PAGE, FACT, "2021-03-04")
    assert (extract.kind, extract.text, extract.published) == (SnapshotKind.EXTRACT, FACT, "2020")
    assert read("/gone", FACT) == extract
    for text, reason in (("", "404"), ("Verify you are human.", "bot check")):
        with pytest.raises(Unreadable, match=reason):
            read("/gone", text)


def test_earlier_holds_the_newest_pages_of_completed_runs(site, new_run):
    def complete(runtime):
        times = {"started_at": runtime.started_at, "finished_at": clock.now()}
        record = RunRecord(
            id=runtime.run_id, command="build", usage=Usage(), complete=True, **times
        )
        runtime.store.runs.save(record)

    def earlier():
        return [passage.text for passage in new_run()[0].earlier("permits", 5)]

    sources, runtime = new_run()
    page = sources.fetch(f"{site.url}/a")
    sources.keep("Permits.", kind=SnapshotKind.PAGE, source="caselaw", url=f"{site.url}/judgment")
    sources.keep("Permits.", kind=SnapshotKind.RECORD, source="crossref", url=f"{site.url}/work")
    assert earlier() == []
    complete(runtime)
    assert earlier() == [FACT]

    site.routes["/a"] = "<p>It issued 60 permits.</p>"
    sources, runtime = new_run()
    sources.live(page)
    assert earlier() == [FACT]
    complete(runtime)
    assert earlier() == ["It issued 60 permits."]
