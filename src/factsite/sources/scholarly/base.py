"""What every index of scholarly works does."""

import html
import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from msgspec import Struct

from factsite.errors import Outage
from factsite.model.citations.reference import Reference, Work
from factsite.services.runtime import Runtime

if TYPE_CHECKING:
    from factsite.services.http import Response

PROBE_DOI = "10.1073/pnas.1414271111"
CANDIDATES = 20
_BLOCK_TAG = re.compile(r"</?(?:jats:)?(?:p|sec|title|br|li|list-item)\b[^<>]*>")
_TAG = re.compile(r"</?[A-Za-z][\w:-]*(?: [^<>=]+=[^<>]*)?/?>")


class Lookup(Struct, frozen=True):
    """One request, which can be logged before it is made."""

    label: str  # what is sought, for the search log
    path: str
    params: dict[str, str] = {}
    single: bool = False  # it names one work, so that 404 means "not held"


class Index(ABC):
    name: ClassVar[str]
    knows_retractions: ClassVar[bool] = True

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime

    @abstractmethod
    def by_doi(self, doi: str) -> Lookup: ...

    @abstractmethod
    def by_reference(self, reference: Reference, topic: Sequence[str]) -> list[Lookup]:
        """Searches for a cited work, most promising first."""

    @abstractmethod
    def by_topic(self, query: str, limit: int) -> Lookup: ...

    @abstractmethod
    def _read(self, lookup: Lookup, reply: "Response") -> list[Work]: ...

    def _headers(self) -> dict[str, str]:
        return {}

    def _params(self) -> dict[str, str]:
        return {}

    def works(self, lookup: Lookup) -> list[Work]:
        """An empty list means that the index answered. A failure raises Outage."""
        inputs = self._runtime.settings.base_url(self.name), lookup.path, lookup.params
        return self._runtime.once(self.name, inputs, list[Work], lambda: self._ask(lookup))

    def probe(self) -> None:
        self._ask(self.by_doi(PROBE_DOI))

    def _ask(self, lookup: Lookup) -> list[Work]:
        def read(reply: "Response") -> list[Work]:
            if reply.status < 400:
                return self._read(lookup, reply)
            if lookup.single:
                return []
            raise Outage(f"{self.name} answered {reply.status} to a search; check its base_url")

        params = {**lookup.params, **self._params()} or None
        return self._runtime.http.ask(
            self.name, lookup.path, read, params=params, headers=self._headers()
        )


def plain(marked_up: str | None) -> str:
    """A field without the JATS or HTML that publishers deposit in it."""
    text = re.sub(r"<(?:jats:)?sup>", "^", marked_up or "")
    text = _TAG.sub("", _BLOCK_TAG.sub("\0", html.unescape(text)))
    blocks = (" ".join(html.unescape(block).split()) for block in text.split("\0"))
    return "\n\n".join(block for block in blocks if block and block.lower() != "abstract")


def distinct(values: Sequence[str | None]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(plain, values))))
