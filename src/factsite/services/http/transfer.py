"""What every request shares: the user agent, caps on the reply, and failures in plain words."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

import httpx2

from factsite import __version__
from factsite.errors import Outage
from factsite.services.http.pacing import Passing

MAX_REDIRECTS = 10
MAX_BYTES = 50 * 2**20


class TooLarge(Outage):
    pass


def user_agent(contact: str) -> str:
    printable = "".join(c for c in contact if c.isascii() and c.isprintable() and c not in "()")
    return f"factsite/{__version__} ({printable.strip() or 'fact-checking tool'})"


def copy_body(reply: httpx2.Response, into: IO[bytes], limit: int, deadline: float) -> None:
    """The limit applies after decompression, which the client does a megabyte at a time."""
    for chunk in reply.iter_bytes():
        into.write(chunk)
        if into.tell() > limit:
            raise TooLarge(f"the reply is larger than the limit of {limit / 2**20:g} MB")
        if time.monotonic() > deadline:
            raise httpx2.ReadTimeout("the reply took too long")


@contextmanager
def plain_failures(name: str) -> Iterator[None]:
    # The client's own messages can quote a header or an address, and so a key.
    try:
        yield
    except httpx2.TimeoutException:
        raise Outage(f"{name} timed out") from None
    except httpx2.ConnectError as error:
        raise Passing(f"{name} could not be reached ({error})") from None
    except (httpx2.LocalProtocolError, httpx2.InvalidURL, UnicodeError):
        raise Outage(f"a request to {name} has a character that HTTP does not allow") from None
    except httpx2.HTTPError as error:
        raise Passing(f"{name} sent a broken reply ({type(error).__name__})") from None
