"""Connections for addresses that nobody vouches for: public hosts only, and against the clock."""

import ipaddress
import socket
import ssl
import time
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any
from urllib.parse import urlsplit

import httpcore2
import httpx2

from factsite.errors import Outage, Unreadable

_GLOBAL_UNICAST = ipaddress.ip_network("2000::/3")
_NAT64 = ipaddress.ip_network("64:ff9b::/96")
_PROTOCOL_ASSIGNMENTS = ipaddress.ip_network("192.0.0.0/24")


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv4Address):
        return ip.is_global and not ip.is_multicast and ip not in _PROTOCOL_ASSIGNMENTS
    inner = ipaddress.IPv4Address(int(ip) & 0xFFFFFFFF) if ip in _NAT64 else None
    if inner := inner or ip.ipv4_mapped or ip.sixtofour:
        return is_public(str(inner))
    return ip.is_global and ip in _GLOBAL_UNICAST


def is_allowed(host: str, port: int, allow_hosts: Iterable[str]) -> bool:
    """Whether an entry names the host: alone, with this port, or in a pasted address."""
    for entry in allow_hosts:
        entry = entry.strip().lower()
        try:
            parts = urlsplit(entry if "//" in entry else f"//{entry}")
            if entry == host or (parts.hostname == host and parts.port in (None, port)):
                return True
        except ValueError:
            continue
    return False


def checked_addresses(host: str, port: int, allow_hosts: Iterable[str]) -> list[str]:
    """The host's addresses. Raises Unreadable unless all are public or the host is allowed."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        # A name that is gone looks just like a network that is down.
        raise Outage(f"{host} could not be looked up") from error
    addresses = list(dict.fromkeys(str(entry[4][0]) for entry in found))
    if not is_allowed(host, port, allow_hosts) and not all(map(is_public, addresses)):
        raise Unreadable(f"{host} is not a public host; to fetch it, list it in fetch.allow_hosts")
    return addresses


class PinnedTransport(httpx2.HTTPTransport):
    """Connects to the addresses given, whatever the name resolves to by then."""

    def __init__(self, addresses: Sequence[str], deadline: float) -> None:
        # The base class has no argument for a network backend.
        self._pool = httpcore2.ConnectionPool(
            ssl_context=_tls(), network_backend=_Backend(addresses, deadline)
        )


@cache
def _tls() -> ssl.SSLContext:
    return httpx2.create_ssl_context()


class _Backend(httpcore2.NetworkBackend):
    def __init__(self, addresses: Sequence[str], deadline: float) -> None:
        self._addresses = addresses
        self._deadline = deadline

    def connect_tcp(self, host: str, port: int, *_: Any, **__: Any) -> httpcore2.NetworkStream:
        *others, last = self._addresses
        for address in others:
            try:
                return self._connect(address, port, _left(self._deadline) / len(self._addresses))
            except (httpcore2.ConnectError, httpcore2.ConnectTimeout):
                continue
        return self._connect(last, port, _left(self._deadline))

    def _connect(self, address: str, port: int, timeout: float) -> httpcore2.NetworkStream:
        return _Stream(httpcore2.SyncBackend().connect_tcp(address, port, timeout), self._deadline)


class _Stream(httpcore2.NetworkStream):
    """Every wait is cut to the time left, so a server cannot drip its reply for ever."""

    def __init__(self, stream: httpcore2.NetworkStream, deadline: float) -> None:
        self._stream = stream
        self._deadline = deadline

    def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        return self._stream.read(max_bytes, _left(self._deadline))

    def write(self, buffer: bytes, timeout: float | None = None) -> None:
        self._stream.write(buffer, _left(self._deadline))

    def start_tls(
        self,
        ssl_context: ssl.SSLContext,
        server_hostname: str | None = None,
        timeout: float | None = None,
    ) -> httpcore2.NetworkStream:
        secured = self._stream.start_tls(ssl_context, server_hostname, _left(self._deadline))
        return _Stream(secured, self._deadline)

    def get_extra_info(self, info: str) -> Any:
        return self._stream.get_extra_info(info)

    def close(self) -> None:
        self._stream.close()


def _left(deadline: float) -> float:
    left = deadline - time.monotonic()
    if left <= 0:
        raise httpcore2.ReadTimeout
    return left
