"""Calls to the configured services, each at its own pace."""

import io
import time
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar, overload
from urllib.parse import quote_plus

import httpx2
import msgspec

from factsite.errors import Outage
from factsite.services.http.pacing import Pacer
from factsite.services.http.transfer import (
    MAX_BYTES,
    MAX_REDIRECTS,
    copy_body,
    plain_failures,
    user_agent,
)
from factsite.settings import KEY_VARIABLES, Settings
from factsite.settings.online import BASE_URLS

if TYPE_CHECKING:
    from factsite.services.runtime import Runtime

T = TypeVar("T")


class Refused(Outage):
    """The service understood the request and turned it down."""

    def __init__(self, reason: str, status: int) -> None:
        self.status = status
        super().__init__(reason)


class Response(msgspec.Struct, frozen=True):
    service: str
    url: str  # without any key
    status: int
    headers: Mapping[str, str]
    content: bytes

    @property
    def text(self) -> str:
        return self.content.decode(errors="replace")

    @overload
    def json(self) -> Any: ...
    @overload
    def json(self, shape: type[T]) -> T: ...
    def json(self, shape: Any = Any) -> Any:
        try:
            return msgspec.json.decode(self.content, type=shape)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise Outage(
                f"{self.service} answered {self.status}, but not with the JSON expected ({error})"
            ) from None


class Http:
    """Replies of 2xx, 404 and 410 are returned. Anything else, after retries, is an Outage."""

    def __init__(self, runtime: "Runtime") -> None:
        self._settings = runtime.settings
        self._health = runtime.health
        self._pacers = {service: _pacer(service, runtime.settings) for service in BASE_URLS}
        self._client = httpx2.Client(
            headers={"user-agent": user_agent(self._settings.fetch.contact)},
            timeout=self._settings.fetch.timeout,
        )

    def get(
        self,
        service: str,
        path: str,
        params: Mapping[str, Any] | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> Response:
        return self.ask(service, path, lambda reply: reply, params=params, headers=headers)

    def post(
        self, service: str, path: str, json: object, headers: Mapping[str, str] | None = None
    ) -> Response:
        return self.ask(service, path, lambda reply: reply, json=json, headers=headers)

    def ask(
        self,
        service: str,
        path: str,
        read: Callable[[Response], T],
        *,
        params: Mapping[str, Any] | None = None,
        json: object = None,
        headers: Mapping[str, str] | None = None,
    ) -> T:
        """GET, or POST `json`. An Outage that `read` raises counts against the service too."""
        base_url = self._settings.base_url(service)
        if not base_url:
            self._health.give_up(
                service,
                f"{service} has no address: set base_url under [services.{service}] "
                "in factsite.toml, or leave it out of --sources",
            )
        with self._health.watch(service):
            with plain_failures(service):
                method = "GET" if json is None else "POST"
                request = self._client.build_request(
                    method, base_url + path, params=params, json=json, headers=headers
                )
            return read(self._accepted(self._follow(service, request)))

    def close(self) -> None:
        self._client.close()

    def _follow(self, service: str, request: httpx2.Request) -> Response:
        for _ in range(MAX_REDIRECTS):
            reply, onward = self._send(service, request)
            if onward is None:
                return reply
            if not _same_server(request.url, onward.url):
                raise Outage(
                    f"{service} redirects to another server, {onward.url.host}, which is not "
                    f"followed; if it has moved, set base_url under [services.{service}]"
                )
            request = onward
        raise Outage(f"{service} redirects in a loop")

    def _send(
        self, service: str, request: httpx2.Request
    ) -> tuple[Response, httpx2.Request | None]:
        pacer = self._pacers[service]

        def attempt() -> tuple[Response, httpx2.Request | None]:
            body = io.BytesIO()
            deadline = time.monotonic() + self._settings.fetch.timeout
            with plain_failures(service):
                reply = self._client.send(request, stream=True)
                try:
                    pacer.observe(reply.status_code, reply.headers)
                    copy_body(reply, body, MAX_BYTES, deadline)
                finally:
                    reply.close()
            url = self.without_keys(str(reply.url.copy_with(userinfo=b"")))
            response = Response(service, url, reply.status_code, reply.headers, body.getvalue())
            return response, reply.next_request

        return pacer.send(attempt, self._settings.fetch.retries)

    def _accepted(self, reply: Response) -> Response:
        service, status = reply.service, reply.status
        if 200 <= status < 300 or status in (404, 410):
            return reply
        said = " ".join(self.without_keys(reply.text).split())[:200]
        reason = f"{service} answered {status}" + (f": {said}" if said[:1] not in "<" else "")
        if status == 401 and service in KEY_VARIABLES:
            reason = f"{service} refused the key; check {KEY_VARIABLES[service]}"
        elif status == 402:
            reason = f"{service} has no credit left; add some, or leave it out of --sources"
        if status in (401, 402):
            self._health.give_up(service, reason)
        raise Refused(reason, status)

    def without_keys(self, text: str) -> str:
        for key in filter(None, map(self._settings.key, KEY_VARIABLES)):
            text = text.replace(key, "...").replace(quote_plus(key), "...")
        return text


def _same_server(asked: httpx2.URL, target: httpx2.URL) -> bool:
    upgraded = asked.scheme == "http" and target.scheme == "https" and not target.port
    same_port = (asked.scheme, asked.port) == (target.scheme, target.port)
    return asked.host == target.host and (same_port or upgraded)


def _pacer(service: str, settings: Settings) -> Pacer:
    """Starts from the service's published limits, which its headers may then change."""
    connections, per_second = {
        "crossref": (3, 3) if "@" in settings.fetch.contact else (1, 1),
        "wikipedia": (3, 3),
        "semanticscholar": (1, 1),
        "openalex": (8, 50),
        "exa": (10, 10),
        "caselaw": (1, 3),
        "wayback": (2, 1),
    }.get(service, (4, 10))
    # The published rates are those of the public service, not of a mirror or one's own server.
    public = settings.base_url(service) == BASE_URLS[service]
    gap = 1 / per_second if public else 0.0
    return Pacer(service, connections=connections, gap=gap, max_wait=settings.fetch.max_wait)
