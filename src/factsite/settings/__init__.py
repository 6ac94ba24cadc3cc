"""Every setting, declared once with its type and default. docs/settings.md explains them."""

import os
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct

from factsite.model.check import Depth, EngineName, Strength
from factsite.settings.claude import ClaudeSettings
from factsite.settings.local import LocalSettings
from factsite.settings.online import BASE_URLS, FetchSettings, ServiceSettings

SEARCH_SOURCES = ("library", "web", "wikipedia", "exa", "searxng")
SCHOLARLY_SOURCES = ("crossref", "openalex", "semanticscholar", "doi")
SOURCES = (*SEARCH_SOURCES, *SCHOLARLY_SOURCES, "caselaw")

KEY_VARIABLES = {
    "anthropic": "ANTHROPIC_API_KEY",
    "exa": "EXA_API_KEY",
    "openalex": "OPENALEX_API_KEY",
    "semanticscholar": "SEMANTIC_SCHOLAR_API_KEY",
}


class GateSettings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    editorial_command: tuple[str, ...] = ()
    timeout: Annotated[float, Meta(gt=0)] = 900


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Paths are absolute once `load_settings` has resolved them."""

    root: Path = Path()  # the folder of the settings file, else the working folder
    documents: tuple[Path, ...] = (Path("data/patterns"),)
    catalogue: Path = Path("data/patterns.json")
    audits: tuple[Path, ...] = ()
    library: Path = Path("data/library")
    db: Path = Path("data/factsite.db")
    reviews: Path = Path("data/reviews.toml")
    ledger: Path | None = None
    site_dir: Path = Path("site")
    templates: Path | None = None  # a folder whose templates override the built-in ones

    engine: Literal["auto", "claude", "local"] = "auto"
    sources: tuple[str, ...] | None = None
    depth: Depth = Depth.QUICK
    concurrency: Annotated[int, Meta(ge=1, le=256)] = 8
    budget: Annotated[float, Meta(ge=0)] = 5.0
    batch_api: bool = False

    tiers: dict[str, Annotated[int, Meta(ge=1, le=5)]] = {}  # by host
    claude: ClaudeSettings = ClaudeSettings()
    local: LocalSettings = LocalSettings()
    fetch: FetchSettings = FetchSettings()
    gate: GateSettings = GateSettings()
    services: dict[str, ServiceSettings] = {}

    def key(self, service: str) -> str:
        """A service's API key. Keys stay in the environment, so no setting can leak one."""
        return os.environ.get(KEY_VARIABLES[service], "").strip()

    def base_url(self, service: str) -> str:
        configured = self.services.get(service, ServiceSettings()).base_url
        return (configured or BASE_URLS[service]).rstrip("/")

    @property
    def engine_name(self) -> EngineName:
        if self.engine == "auto":
            return EngineName.CLAUDE if self.key("anthropic") else EngineName.LOCAL
        return EngineName(self.engine)

    @property
    def active_sources(self) -> tuple[str, ...]:
        """The sources that are on, in a fixed order."""
        if self.sources is not None:
            wanted = set(self.sources)
        elif self.engine_name is EngineName.LOCAL:
            wanted = {"library"}
        else:
            wanted = {"library", "web", "wikipedia", *SCHOLARLY_SOURCES}
            wanted.update(name for name in ("searxng", "caselaw") if name in self.services)
            if self.key("exa"):
                wanted.add("exa")
        return tuple(name for name in SOURCES if name in wanted)

    @property
    def online(self) -> bool:
        return any(name != "library" for name in self.active_sources)

    @property
    def strength(self) -> Strength:
        return Strength(self.engine_name, self.depth, self.active_sources)
