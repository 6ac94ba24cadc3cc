"""doi.org, the register of every agency's DOIs."""

from typing import TYPE_CHECKING, Any

from msgspec import Struct

from factsite.errors import Outage
from factsite.model.citations.doi import doi_path
from factsite.services.runtime import Runtime
from factsite.sources.scholarly.base import PROBE_DOI

if TYPE_CHECKING:
    from factsite.services.http import Response

_FOUND, _UNKNOWN, _NO_VALUES = 1, 100, 200


class Registration(Struct, frozen=True):
    known: bool
    target: str = ""


class _Value(Struct):
    type: str = ""
    data: dict[str, Any] = {}


class _Handle(Struct, rename="camel"):
    response_code: int
    values: list[_Value] = []


class DoiRegister:
    name = "doi"

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime

    def look_up(self, doi: str) -> Registration:
        inputs = self._runtime.settings.base_url(self.name), doi
        return self._runtime.once(self.name, inputs, Registration, lambda: self._ask(doi))

    def probe(self) -> None:
        self._ask(PROBE_DOI)

    def _ask(self, doi: str) -> Registration:
        return self._runtime.http.ask(self.name, f"/api/handles/{doi_path(doi)}", _read)


def _read(reply: "Response") -> Registration:
    """Only the register's own code says that a DOI is unknown: a bare 404 may be a proxy's."""
    handle = reply.json(_Handle)
    if handle.response_code not in (_FOUND, _UNKNOWN, _NO_VALUES):
        raise Outage(f"doi answered with error code {handle.response_code}")
    targets = [str(value.data.get("value", "")) for value in handle.values if value.type == "URL"]
    return Registration(handle.response_code != _UNKNOWN, targets[0] if targets else "")
