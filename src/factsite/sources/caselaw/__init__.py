"""Find Case Law, the National Archives' service. It is asked one thing at a time."""

from typing import TYPE_CHECKING
from urllib.parse import urlencode

from factsite.errors import Outage, Unreadable
from factsite.services.runtime import Runtime
from factsite.sources.caselaw.akoma import JudgmentText, read_judgment
from factsite.sources.safe_xml import local_name, parse_xml

if TYPE_CHECKING:
    from factsite.services.http import Response


class CaseLaw:
    name = "caselaw"

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime

    def url(self, path: str) -> str:
        return f"{self._runtime.settings.base_url(self.name)}/{path}"

    def search_url(self, words: list[str]) -> str:
        return self.url(f"atom.xml?{urlencode(_by_name(words))}")

    def judgment(self, path: str) -> JudgmentText | None:
        """None if nothing is at that path. Raises Outage, or Unreadable if it has no text."""
        response = self._get(f"/{path}/data.xml")
        if response.status == 404:
            return None
        if response.status == 410:
            raise Unreadable("it has been withdrawn", gone=True)
        try:
            judgment = read_judgment(response.content)
        except Unreadable as error:
            raise Outage(f"its reply could not be read: {error}") from error
        if not judgment.has_body:
            raise Unreadable("it is published only as a PDF")
        return judgment

    def search(self, words: list[str]) -> list[str]:
        """The name and citation of each judgment found for these words of a case's name."""
        return self._feed(_by_name(words))

    def probe(self) -> None:
        self._feed({"per_page": "1"})

    def _feed(self, params: dict[str, str]) -> list[str]:
        response = self._get("/atom.xml", params)
        try:
            feed = parse_xml(response.content)
        except Unreadable:
            feed = None
        if response.status != 200 or feed is None or local_name(feed) != "feed":
            raise Outage(f"Find Case Law's search gave no feed (HTTP {response.status})")
        fields = "{*}title", "{*}identifier[@type='ukncn']"
        return [
            " ".join(" ".join(entry.findtext(field) or "" for field in fields).split())
            for entry in feed.iterfind("{*}entry")
        ]

    def _get(self, path: str, params: dict[str, str] | None = None) -> "Response":
        with self._runtime.exclusively(self.name):
            return self._runtime.http.get(self.name, path, params)


def _by_name(words: list[str]) -> dict[str, str]:
    return {"query": " ".join(words), "party": words[0]}
