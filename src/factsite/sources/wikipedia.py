"""Wikipedia, through the MediaWiki API."""

import re
from typing import TYPE_CHECKING
from urllib.parse import quote, unquote

from msgspec import Struct

from factsite.errors import Outage, Unreadable
from factsite.services.runtime import Runtime
from factsite.sources.base import Hit, plain_query
from factsite.sources.text.blocks import Block, SourceText, joined, squeezed

if TYPE_CHECKING:
    from factsite.services.http import Response

MAX_HITS = 3  # each article is a request of its own


class _Page(Struct):
    title: str = ""
    extract: str | None = None
    missing: bool | str | None = None
    invalid: bool | str | None = None


class _Query(Struct):
    search: list[_Page] | None = None
    pages: list[_Page] | dict[str, _Page] = []  # older wikis key them by id


class _Error(Struct):
    code: str = ""
    info: str = ""


class _Reply(Struct):
    query: _Query | None = None
    error: _Error | None = None


class Wikipedia:
    name = "wikipedia"

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._articles = f"{runtime.settings.base_url(self.name)}/wiki/"

    def search(self, query: str) -> list[Hit]:
        if not (words := plain_query(query)):
            return []
        found = self._ask(list="search", srsearch=words, srlimit=MAX_HITS, srprop="").search
        if found is None:
            raise Outage("wikipedia's reply holds no search results")
        return [Hit(url=self._url(page.title), title=page.title) for page in found[:MAX_HITS]]

    def probe(self) -> None:
        self.search("Wikipedia")

    def holds(self, url: str) -> bool:
        return url.startswith(self._articles)

    def article(self, url: str) -> SourceText:
        """Raises Outage, or Unreadable if there is no such article."""
        title = unquote(url.removeprefix(self._articles)).replace("_", " ")
        pages = self._ask(prop="extracts", explaintext=1, redirects=1, titles=title).pages
        page = next(iter(pages.values() if isinstance(pages, dict) else pages), _Page())
        if page.missing is not None or page.invalid is not None:
            raise Unreadable("Wikipedia has no such article", gone=True)
        if page.extract is None:
            raise Outage("wikipedia's reply holds no text for the article")
        if not (text := joined(map(_block, page.extract.splitlines()))):
            raise Unreadable("it has no text")
        return SourceText(text=text, title=page.title)

    def _url(self, title: str) -> str:
        return self._articles + quote(title.replace(" ", "_"), safe="/:,()'!")

    def _ask(self, **params: str | int) -> _Query:
        params = {"action": "query", "format": "json", "formatversion": 2, **params}
        return self._runtime.http.ask(self.name, "/w/api.php", _query, params=params)


def _query(response: "Response") -> _Query:
    reply = response.json(_Reply)
    if reply.error:
        raise Outage(f"wikipedia reported an error: {reply.error.code}: {reply.error.info[:200]}")
    if reply.query is None:
        raise Outage(f"wikipedia answered {response.status} without a result")
    return reply.query


def _block(line: str) -> Block:
    heading = re.fullmatch(r"(={2,6}) (.{1,300}) \1", line := squeezed(line))
    return Block(heading[2], len(heading[1])) if heading else Block(line)
