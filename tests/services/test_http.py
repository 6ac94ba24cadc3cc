import threading
import time
from concurrent.futures import ThreadPoolExecutor
from email.utils import formatdate

import pytest

from factsite.errors import Outage
from factsite.services.http import Refused, pacing
from factsite.services.http.guard import is_allowed, is_public
from factsite.services.http.pacing import Pacer, Passing
from tests.fakes.server import FakeServer, Reply

KEY = "secret/key"


@pytest.fixture
def server():
    with FakeServer() as fake:
        yield fake


@pytest.fixture
def get(server, open_runtime, monkeypatch):
    monkeypatch.setattr(pacing, "FIRST_BACKOFF", 0)
    monkeypatch.setenv("OPENALEX_API_KEY", KEY)
    with open_runtime(f'[services.openalex]\nbase_url = "{server.url}/v1/"') as runtime:
        yield lambda: runtime.http.get("openalex", "/a", {"api_key": KEY}, {"x-api-key": KEY})


def script(server, *replies):
    waiting = iter(replies)
    server.routes["/v1/a"] = lambda _: next(waiting, replies[-1])


@pytest.mark.parametrize("status", [200, 404, 410])
def test_answers_are_returned_without_the_key(server, get, status):
    script(server, Reply({"n": 1}, status))
    reply = get()
    assert (reply.status, reply.json()) == (status, {"n": 1})
    assert reply.url == f"{server.url}/v1/a?api_key=..."
    assert server.requests[0].query == {"api_key": KEY}


def test_passing_failures_are_retried(server, get):
    script(server, None, Reply("", 503), {"n": 1})
    assert get().json() == {"n": 1}


def test_being_told_to_come_back_earns_more_tries(server, get):
    script(server, *[Reply("", 429, {"retry-after": 0})] * 4, {"n": 1})
    assert get().json() == {"n": 1}


@pytest.mark.parametrize(
    ("reply", "message", "requests"),
    [
        (Reply("", 500), "answered 500", 6),
        (Reply("", 429, {"retry-after": 3600}), "no more requests for 3[56]", 1),
        (Reply("", 429, {"x-ratelimit-remaining": 0, "x-ratelimit-reset": 7200}), "no more", 1),
        (Reply({"error": "bad key"}, 401), "check OPENALEX_API_KEY", 1),
        (Reply({}, 402), "no credit", 1),
        (Reply("", 302, {"location": "/v1/a"}), "loop", 20),
    ],
)
def test_failures_are_outages(server, get, reply, message, requests):
    script(server, reply)
    for _ in range(2):
        with pytest.raises(Outage, match=message):
            get()
    assert len(server.requests) == requests


def test_a_refusal_quotes_the_service_but_not_the_key(server, get):
    script(server, Reply({"error": f"{KEY} may not filter"}, 400))
    with pytest.raises(Refused) as raised:
        get()
    assert str(raised.value) == 'openalex answered 400: {"error": "... may not filter"}'


def test_a_redirect_is_followed_on_the_same_server_only(server, get):
    server.routes["/v1/b"] = {"n": 1}
    with FakeServer() as other:
        script(server, *(Reply("", 301, {"location": to}) for to in ("/v1/b", f"{other.url}/b")))
        assert get().json() == {"n": 1}
        with pytest.raises(Outage, match="redirects to another server"):
            get()
        assert other.requests == []


@pytest.mark.parametrize(
    ("status", "headers", "wait"),
    [
        (429, lambda: {"retry-after": "500"}, 500),
        (503, lambda: {"retry-after": formatdate(time.time() + 500, usegmt=True)}, 500),
        (429, lambda: {"ratelimit-remaining": "0", "ratelimit-reset": "500"}, 500),
        (
            200,
            lambda: {"x-ratelimit-remaining": "0", "x-ratelimit-reset": f"{time.time() + 500}"},
            500,
        ),
        (200, lambda: {"x-rate-limit-limit": "2", "x-rate-limit-interval": "1000s"}, 500),
        (200, lambda: {"x-ratelimit-remaining": "1", "x-ratelimit-reset": "500"}, 0),
        (429, lambda: {"retry-after": "soon"}, 0),
        (429, lambda: {"retry-after": "inf"}, 0),
    ],
)
def test_the_next_request_waits_as_the_headers_ask(monkeypatch, status, headers, wait):
    clock = [0.0]
    monkeypatch.setattr(pacing, "time", _Clock(clock))
    monkeypatch.setattr(threading.Condition, "wait", lambda _, s: clock.append(clock[-1] + s))
    pacer = Pacer("service", connections=1, gap=0, max_wait=1000)
    if status == 200:
        pacer.observe(status, headers())
    else:
        with pytest.raises(Passing):
            pacer.observe(status, headers())
    assert pacer.send(lambda: clock[-1], retries=0) == pytest.approx(wait, abs=30)


class _Clock:
    time = staticmethod(time.time)

    def __init__(self, readings):
        self.monotonic = lambda: readings[-1]


def test_fewer_connections_are_used_once_a_service_is_crowded():
    pacer = Pacer("service", connections=4, gap=0, max_wait=60)
    with pytest.raises(Passing):
        pacer.observe(429, {})

    def meet(count, patience):
        barrier = threading.Barrier(count)
        with ThreadPoolExecutor(count) as pool:
            turns = pool.map(lambda _: pacer.send(lambda: barrier.wait(patience), 0), range(count))
            return sorted(turns)

    with pytest.raises(threading.BrokenBarrierError):
        meet(2, patience=0.1)
    for _ in range(3):
        pacer.observe(200, {})
    assert meet(4, patience=10) == [0, 1, 2, 3]


@pytest.mark.parametrize(
    "address",
    """
    127.0.0.1 10.0.0.1 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 0.0.0.0 224.0.0.1 192.0.0.100
    255.255.255.255 ::1 :: fe80::1%eth0 fc00::1 fec0::1 ff02::1 ::ffff:10.0.0.1 ::127.0.0.1
    64:ff9b::10.0.0.1 2002:a00:1::
    """.split(),
)
def test_addresses_that_are_not_public(address):
    assert not is_public(address)


@pytest.mark.parametrize("address", ["93.184.216.34", "2606:4700::1", "64:ff9b::93.184.216.34"])
def test_public_addresses(address):
    assert is_public(address)


@pytest.mark.parametrize(
    ("entry", "host", "allowed"),
    [
        ("Wiki.lan", "wiki.lan", True),
        ("wiki.lan:80", "wiki.lan", True),
        ("http://wiki.lan/", "wiki.lan", True),
        ("::1", "::1", True),
        ("[::1]:80", "::1", True),
        ("wiki.lan:81", "wiki.lan", False),
        ("wiki.lan", "a.wiki.lan", False),
        ("wiki.lan:x", "wiki.lan", False),
    ],
)
def test_allow_hosts(entry, host, allowed):
    assert is_allowed(host, 80, [entry]) is allowed
