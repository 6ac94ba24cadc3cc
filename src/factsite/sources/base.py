"""What every search source does."""

import re
from typing import Protocol

from msgspec import Struct


class Hit(Struct, frozen=True, kw_only=True, omit_defaults=True):
    url: str
    title: str = ""
    published: str = ""
    author: str = ""
    extract: str = ""  # the service's own text for the page, used when it cannot be fetched
    complete: bool = False  # the extract is the whole page, so there is nothing to fetch


class SearchSource(Protocol):
    name: str

    def search(self, query: str) -> list[Hit]:
        """Hits, best first. An empty list means that it answered; a failure raises Outage."""
        ...

    def probe(self) -> None:
        """Make the smallest call that shows the service works, past any cache. Raises Outage."""
        ...


def plain_query(query: str, max_chars: int = 300) -> str:
    """Words and figures only, since quotes, signs and AND are syntax to a search engine."""
    words = re.findall(r"\w+(?:[-.,'’&]\w+)*%?", query)
    text = " ".join(word.lower() if word in ("AND", "OR", "NOT") else word for word in words)
    return text if len(text) <= max_chars else text[: max_chars + 1].rpartition(" ")[0]
