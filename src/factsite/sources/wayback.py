"""The Wayback Machine's copies of pages that have changed or gone."""

from msgspec import Struct

from factsite.services.runtime import Runtime
from factsite.sources.hosts import is_web_address


class _Capture(Struct):
    url: str
    available: bool = False
    status: str | int = "200"


class _Reply(Struct):
    archived_snapshots: dict[str, _Capture]


def archived_copy(runtime: Runtime, url: str, when: str) -> str:
    """The address of the copy closest to an ISO date, or "". Raises Outage."""
    # A miss is never cached, because the service also reports one during its outages.
    params = {"url": url, "timestamp": when[:10].replace("-", "")}
    reply = runtime.http.ask(
        "wayback", "/wayback/available", lambda response: response.json(_Reply), params=params
    )
    capture = reply.archived_snapshots.get("closest")
    usable = capture and capture.available and str(capture.status) == "200"
    return capture.url if capture and usable and is_web_address(capture.url) else ""
