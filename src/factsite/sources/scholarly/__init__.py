"""The scholarly indexes, and the register of DOIs."""

from factsite.services.runtime import Runtime
from factsite.sources.scholarly.base import Index
from factsite.sources.scholarly.crossref import Crossref
from factsite.sources.scholarly.doi import DoiRegister
from factsite.sources.scholarly.openalex import OpenAlex
from factsite.sources.scholarly.semanticscholar import SemanticScholar


def catalogues(runtime: Runtime) -> list[Index]:
    """The indexes of works that are on, in the order in which they are asked."""
    every = (Crossref(runtime), OpenAlex(runtime), SemanticScholar(runtime))
    return [index for index in every if index.name in runtime.settings.active_sources]


def register(runtime: Runtime) -> DoiRegister | None:
    return DoiRegister(runtime) if DoiRegister.name in runtime.settings.active_sources else None


def indexes(runtime: Runtime) -> dict[str, Index | DoiRegister]:
    every: list[Index | DoiRegister | None] = [*catalogues(runtime), register(runtime)]
    return {index.name: index for index in every if index}
