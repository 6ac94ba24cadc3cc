"""The MkDocs plugin: `mkdocs build`, `serve` and `gh-deploy` give the whole site."""

from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from mkdocs.config import Config, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import Files
from msgspec.structs import replace

from factsite.errors import FactsiteError
from factsite.report.site import material
from factsite.report.site.build import build_site
from factsite.settings import Settings
from factsite.settings.loading import load_settings
from factsite.store.database import open_store


class PluginConfig(Config):  # type: ignore[no-untyped-call]
    config = config_options.Optional(config_options.File(exists=True))


class FactsitePlugin(BasePlugin[PluginConfig]):  # type: ignore[no-untyped-call]
    def __init__(self) -> None:
        self._settings: Settings
        self._receive: Callable[[material.Shell], None] | None = None

    def divert(self, settings: Settings, receive: Callable[[material.Shell], None]) -> None:
        """Build only the shell, and hand it to `receive`."""
        self._settings, self._receive = settings, receive

    def on_config(self, config: MkDocsConfig) -> None:
        with _as_plugin_errors():
            if self._receive is None:
                self._settings = self._load_settings(config)
                watched = self._settings.db, self._settings.templates
                config.watch += [str(path) for path in watched if path and path.exists()]
            material.configure(config, self._settings)
        # MkDocs empties its folder before it builds, so it gets one of its own.
        self._site_dir, self._scratch = config.site_dir, TemporaryDirectory(prefix="factsite-")
        config.site_dir = self._scratch.name

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        with _as_plugin_errors():
            material.add_files(files, config, self._settings)

    @event_priority(-200)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        with self._scratch:
            shell = material.read_shell(Path(config.site_dir))
        config.site_dir = self._site_dir
        if self._receive:
            self._receive(shell)
            return
        settings = replace(self._settings, site_dir=Path(self._site_dir))
        with _as_plugin_errors(), open_store(settings.db, exclusive=True) as store:
            build_site(settings, store, shell)

    def on_build_error(self, *, error: Exception) -> None:
        if hasattr(self, "_scratch"):
            self._scratch.cleanup()

    def _load_settings(self, config: MkDocsConfig) -> Settings:
        with chdir(Path(config.config_file_path).absolute().parent):
            return load_settings(Path(self.config.config) if self.config.config else None)


@contextmanager
def _as_plugin_errors() -> Iterator[None]:
    try:
        yield
    except FactsiteError as error:
        raise PluginError(str(error)) from error
