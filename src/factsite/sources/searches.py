"""The online search sources that are on, each behind the step cache."""

from importlib import import_module

from factsite.services.runtime import Runtime
from factsite.sources.base import Hit, SearchSource
from factsite.sources.hosts import is_web_address

_CLASSES = {"web": "WebSearch", "wikipedia": "Wikipedia", "exa": "Exa", "searxng": "Searxng"}


def open_searches(runtime: Runtime) -> dict[str, SearchSource]:
    active = runtime.settings.active_sources
    return {name: _Cached(runtime, name) for name in active if name in _CLASSES}


class _Cached:
    """Loads the source only when a query is new."""

    def __init__(self, runtime: Runtime, name: str) -> None:
        self.name = name
        self._runtime = runtime
        self._loaded: SearchSource | None = None

    def search(self, query: str) -> list[Hit]:
        def ask() -> list[Hit]:
            return [hit for hit in self._source().search(query) if is_web_address(hit.url)]

        inputs = self.name, self._runtime.settings.base_url(self.name), query.casefold().split()
        return self._runtime.once("search", inputs, list[Hit], ask)

    def probe(self) -> None:
        self._source().probe()

    def _source(self) -> SearchSource:
        with self._runtime.exclusively(f"source {self.name}"):
            if self._loaded is None:
                module = import_module(f"factsite.sources.{self.name}")
                self._loaded = getattr(module, _CLASSES[self.name])(self._runtime)
            return self._loaded
