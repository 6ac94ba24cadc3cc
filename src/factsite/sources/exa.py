"""Exa, a paid search service that also returns the text of the pages it finds."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from factsite.errors import Outage
from factsite.model.results import Usage
from factsite.services.runtime import Runtime
from factsite.sources.base import Hit
from factsite.sources.text.dates import read_date

if TYPE_CHECKING:
    from factsite.services.http import Response

LIST_PRICE = 0.007  # dollars a search, for a reply that does not say what it cost
MOST_PER_RESULT = 0.002
MAX_EXTRACT_CHARS = 10_000
_NO_KEY = "exa needs EXA_API_KEY, in the environment or in .env; or leave it out of --sources"


class _Result(Struct, rename="camel"):
    url: str
    title: str | None = None
    published_date: str | None = None
    author: str | None = None
    text: str | None = None
    highlights: list[str] | None = None


class _Cost(Struct):
    total: float = LIST_PRICE


class _Reply(Struct, rename="camel"):
    results: list[_Result] | None = None
    error: Any = None
    cost_dollars: _Cost | None = None


class Exa:
    name = "exa"

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime

    def search(
        self,
        query: str,
        *,
        results: int = 5,
        include_domains: Sequence[str] = (),
        exclude_domains: Sequence[str] = (),
        category: str = "",
    ) -> list[Hit]:
        from factsite.services.http import Refused

        runtime = self._runtime
        if not (key := runtime.settings.key(self.name)):
            runtime.health.give_up(self.name, _NO_KEY)
            raise Outage(_NO_KEY)
        request = {
            "query": query,
            "type": "auto",
            "numResults": results,
            "contents": {"text": {"maxCharacters": MAX_EXTRACT_CHARS}},
            "includeDomains": list(include_domains),
            "excludeDomains": list(exclude_domains),
            "category": category,
        }
        request = {name: value for name, value in request.items() if value}
        try:
            with runtime.meter.reserve(LIST_PRICE + results * MOST_PER_RESULT):
                return runtime.http.ask(
                    self.name, "/search", self._hits, json=request, headers={"x-api-key": key}
                )
        except Refused as refusal:
            # Exa answers a bad key with 400 as well as with 401.
            if "api-key" not in str(refusal):
                raise
            reason = "exa refused the key; check EXA_API_KEY"
            runtime.health.give_up(self.name, reason)
            raise Outage(reason) from None

    def probe(self) -> None:
        self.search("fact checking", results=1)

    def _hits(self, response: "Response") -> list[Hit]:
        reply = response.json(_Reply)
        if reply.error or reply.results is None:
            said = self._runtime.http.without_keys(str(reply.error or "no results"))[:200]
            raise Outage(f"exa reported an error: {said}")
        cost = (reply.cost_dollars or _Cost()).total
        self._runtime.meter.spend(Usage(searches=1, dollars=max(0.0, cost)))
        return [
            Hit(
                url=result.url,
                title=result.title or "",
                published=read_date(result.published_date or ""),
                author=result.author or "",
                extract=result.text or "\n\n".join(result.highlights or ()),
            )
            for result in reply.results
        ]
