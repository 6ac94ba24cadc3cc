"""Polite downloads: identified, within robots.txt, a few at a time, and from public hosts only."""

import io
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import lru_cache
from http.cookiejar import CookieJar
from typing import IO, NamedTuple

import httpx2
from protego import Protego

from factsite.errors import Outage, Unreadable
from factsite.services.http.guard import PinnedTransport, checked_addresses, is_allowed
from factsite.services.http.pacing import Pacer
from factsite.services.http.transfer import (
    MAX_BYTES,
    MAX_REDIRECTS,
    TooLarge,
    copy_body,
    plain_failures,
    user_agent,
)
from factsite.settings.online import FetchSettings
from factsite.sources.hosts import forbids_copies

ROBOT_NAME = "factsite"
MAX_ROBOTS_BYTES = 500 * 1024  # RFC 9309
ROBOTS_ATTEMPTS = 2
SECONDS_BETWEEN_REQUESTS = 0.5
SITES_REMEMBERED = 500
IN_MEMORY_BYTES = 2**20
_ACCEPT = "text/html,application/xhtml+xml,application/pdf,text/plain;q=0.9,*/*;q=0.1"


class Download(NamedTuple):
    url: str  # after redirects
    content_type: str
    body: IO[bytes]
    size: int


class _Site:
    def __init__(self, pacer: Pacer) -> None:
        self.pacer = pacer
        self.lock = threading.Lock()
        self.robots: Protego | None = None
        self.failures: list[str] = []


class Downloader:
    def __init__(self, settings: FetchSettings) -> None:
        self._settings = settings
        self._headers = {"user-agent": user_agent(settings.contact), "accept": _ACCEPT}
        self._lock = threading.Lock()
        self._sites = lru_cache(SITES_REMEMBERED)(self._new_site)

    @contextmanager
    def open(self, url: str) -> Iterator[Download]:
        """Raises Outage for a failure that may pass, and Unreadable for one that will not."""
        with tempfile.SpooledTemporaryFile(IN_MEMORY_BYTES) as body:
            try:
                reply = self._follow(url, body, MAX_BYTES, obey_robots=True)
            except TooLarge as error:
                raise Unreadable(str(error)) from None
            status = reply.status_code
            if status != 200:
                raise Unreadable(f"it answered {status}", gone=status in (404, 410))
            size = body.tell()
            body.seek(0)
            yield Download(str(reply.url), reply.headers.get("content-type", ""), body, size)

    def _follow(self, url: str, body: IO[bytes], limit: int, obey_robots: bool) -> httpx2.Response:
        cookies = CookieJar()  # some publishers redirect until theirs comes back
        target = _checked(url)
        for _ in range(MAX_REDIRECTS):
            port = target.port or (443 if target.scheme == "https" else 80)
            host = target.raw_host.decode()
            addresses = checked_addresses(host, port, self._settings.allow_hosts)
            with self._lock:
                site = self._sites(target.scheme, host, port)
            if obey_robots and not self._robots(site, target).can_fetch(str(target), ROBOT_NAME):
                raise Unreadable("robots.txt does not allow it to be fetched")
            reply = self._get(site, target, addresses, cookies, body, limit)
            if not reply.has_redirect_location:
                return reply
            target = _checked(reply.headers["location"], base=target)
        raise Unreadable("it redirects in a loop")

    def _get(
        self,
        site: _Site,
        url: httpx2.URL,
        addresses: list[str],
        cookies: CookieJar,
        body: IO[bytes],
        limit: int,
    ) -> httpx2.Response:
        def attempt() -> httpx2.Response:
            body.seek(0)
            body.truncate()
            deadline = time.monotonic() + self._settings.timeout
            request = httpx2.Request("GET", url, headers=self._headers, cookies=cookies)
            with (
                plain_failures(url.host),
                PinnedTransport(addresses, deadline) as transport,
                closing(transport.handle_request(request)) as reply,
            ):
                reply.request = request
                if reply.headers.get("cf-mitigated") == "challenge":
                    raise Unreadable("it is a bot check")
                site.pacer.observe(reply.status_code, reply.headers)
                if reply.status_code == 200:
                    copy_body(reply, body, limit, deadline)
                elif "set-cookie" in reply.headers:
                    httpx2.Cookies(cookies).extract_cookies(reply)
            return reply

        return site.pacer.send(attempt, self._settings.retries)

    def _robots(self, site: _Site, url: httpx2.URL) -> Protego:
        """By RFC 9309, a missing file allows everything, and a failing server nothing."""
        with site.lock:
            if site.robots is None:
                if len(site.failures) >= ROBOTS_ATTEMPTS:
                    raise Outage(site.failures[-1])
                try:
                    site.robots = Protego.parse(self._robots_text(url))
                except Outage as outage:
                    site.failures.append(str(outage))
                    raise
                site.pacer.gap = max(site.pacer.gap, site.robots.crawl_delay(ROBOT_NAME) or 0)
            return site.robots

    def _robots_text(self, url: httpx2.URL) -> str:
        body = io.BytesIO()
        with suppress(TooLarge, Unreadable):
            self._follow(str(url.join("/robots.txt")), body, MAX_ROBOTS_BYTES, obey_robots=False)
        return body.getvalue()[:MAX_ROBOTS_BYTES].decode("utf-8-sig", errors="replace")

    def _new_site(self, scheme: str, host: str, port: int) -> _Site:
        ones_own = is_allowed(host, port, self._settings.allow_hosts)
        return _Site(
            Pacer(
                host,
                connections=self._settings.connections_per_host,
                gap=0 if ones_own else SECONDS_BETWEEN_REQUESTS,
                max_wait=self._settings.max_wait,
            )
        )


def _checked(address: str, base: httpx2.URL | None = None) -> httpx2.URL:
    try:
        url = base.join(address) if base else httpx2.URL(address)
        if url.scheme not in ("http", "https") or not url.host or (url.port or 0) > 65535:
            raise Unreadable("it is not an http(s) address")
        if b"%" in url.raw_host:
            raise ValueError(url.host)
        url = url.copy_with(userinfo=b"", fragment=None)
    except (httpx2.InvalidURL, ValueError):
        raise Unreadable("it is not a valid address") from None
    if forbids_copies(str(url)):
        raise Unreadable("BAILII's terms do not allow its pages to be fetched")
    return url
