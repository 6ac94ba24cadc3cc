"""SearXNG, a search front end that one runs oneself."""

from typing import TYPE_CHECKING, Any

from msgspec import Struct

from factsite.errors import Outage
from factsite.services.runtime import Runtime
from factsite.sources.base import Hit, plain_query
from factsite.sources.text.dates import read_date

if TYPE_CHECKING:
    from factsite.services.http import Response

MAX_HITS = 5
_JSON_IS_OFF = "searxng refuses to answer in JSON; add json to search.formats in its settings.yml"


class _Result(Struct, rename={"published": "publishedDate"}):
    url: str = ""
    title: str | None = None
    content: str | None = None
    published: str | None = None


class _Reply(Struct):
    results: list[_Result]
    unresponsive_engines: list[Any] = []


class Searxng:
    name = "searxng"

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime

    def search(self, query: str) -> list[Hit]:
        from factsite.services.http import Refused

        if not (words := plain_query(query)):
            return []
        try:
            params = {"q": words, "format": "json"}
            return self._runtime.http.ask(self.name, "/search", _hits, params=params)
        except Refused as refusal:
            if refusal.status != 403:
                raise
            self._runtime.health.give_up(self.name, _JSON_IS_OFF)
            raise Outage(_JSON_IS_OFF) from None

    def probe(self) -> None:
        self.search("fact checking")


def _hits(response: "Response") -> list[Hit]:
    reply = response.json(_Reply)
    if not reply.results and reply.unresponsive_engines:
        engines = "; ".join(
            ": ".join(map(str, engine)) if isinstance(engine, list) else str(engine)
            for engine in reply.unresponsive_engines
        )
        raise Outage(f"searxng's engines did not answer ({engines[:200]})")
    return [
        Hit(
            url=result.url,
            title=result.title or "",
            published=read_date(result.published or ""),
            extract=result.content or "",
        )
        for result in reply.results
        if result.url
    ][:MAX_HITS]
