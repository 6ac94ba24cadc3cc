"""Everything that depends on Material for MkDocs. Its markup is in templates/theme/."""

import io
import re
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from factsite.errors import InputError
from factsite.files import read_text, shipped
from factsite.report.site.frame import CONTENT, ROOT, TITLE
from factsite.report.site.templates import bundle, fingerprint, template_folders
from factsite.settings import Settings

if TYPE_CHECKING:
    from mkdocs.config.defaults import MkDocsConfig
    from mkdocs.structure.files import Files

_DEFAULT_CONFIG = "site_name: factsite\ntheme: {name: material}\nplugins: [factsite]\n"
# The frame is built so deep that its way back to the top can be told from anything else in it.
_FRAME_DEPTH = 9
_FRAME = "frame/" * _FRAME_DEPTH + "index"
_UNUSED = re.compile(
    r"assets/(javascripts/|images/favicon\.png$|stylesheets/(palette|.*\.map$))|sitemap\.xml$"
)
_USES_PLUGIN = re.compile(r"^(plugins:.*|[ \t]+|[ \t]*-[ \t]+)['\"]?\bfactsite\b", re.MULTILINE)
_FOLDER_SETTING = re.compile(r"\b(docs_dir|custom_dir):[ \t]*['\"]?([^'\"#,}\n]+)")


class Shell(Struct, frozen=True):
    """What MkDocs built: an empty page to stamp others into, and the files around it."""

    frame: str
    files: dict[str, bytes]


def shell_inputs(settings: Settings) -> object:
    """All that the shell is made from, apart from templates, without importing MkDocs."""
    theme = find_spec("material")
    release = read_text(Path(theme.origin)) if theme and theme.origin else ""
    config = _own_config(settings)
    return release, config, fingerprint(_named_folders(settings, config).values() if config else ())


def _named_folders(settings: Settings, config: str) -> dict[str, Path]:
    named = {"docs_dir": "docs"} | dict(_FOLDER_SETTING.findall(config))
    return {setting: settings.root / name.strip() for setting, name in named.items()}


def build_shell(settings: Settings) -> Shell:
    """Run MkDocs, with the project's mkdocs.yml if that uses the factsite plugin."""
    from mkdocs.commands.build import build
    from mkdocs.config import load_config
    from mkdocs.exceptions import MkDocsException

    path, shells = settings.root / "mkdocs.yml", list[Shell]()
    try:
        pages = str(shipped("templates") / "pages")
        if own := _own_config(settings):
            # MkDocs insists on a folder of pages, which a project need not have.
            stand_in = None if _named_folders(settings, own)["docs_dir"].is_dir() else pages
            config = load_config(io.StringIO(own), config_file_path=str(path), docs_dir=stand_in)
        else:
            config = load_config(io.StringIO(_DEFAULT_CONFIG), docs_dir=pages)
        config.plugins["factsite"].divert(settings, shells.append)  # type: ignore[attr-defined]
        build(config)
    except MkDocsException as error:
        raise InputError(path, f"cannot be used by MkDocs: {error.message}") from error
    return shells[0]


def _own_config(settings: Settings) -> str:
    path = settings.root / "mkdocs.yml"
    text = read_text(path) if path.is_file() else ""
    return text if _USES_PLUGIN.search(text) else ""


def configure(config: "MkDocsConfig", settings: Settings) -> None:
    """Make the theme work from file:// and a sub-path, with no other host and no build time."""
    from mkdocs.theme import Theme

    if config.theme.name != "material":
        config.theme = Theme("material")
    config.theme.dirs[:0] = [str(folder / "theme") for folder in template_folders(settings)]
    config.theme.static_templates.clear()
    config.theme["font"] = False
    config.theme["palette"] = None
    if config.theme["favicon"] == "assets/images/favicon.png":
        config.theme["favicon"] = "assets/favicon.svg"
    config.use_directory_urls = False
    config.repo_url = None


def add_files(files: "Files", config: "MkDocsConfig", settings: Settings) -> None:
    from mkdocs.structure.files import File, InclusionLevel

    for file in list(files):
        if _UNUSED.match(file.src_uri) or file.dest_uri == "index.html":  # the dashboard's address
            files.remove(file)
    for folder in template_folders(settings):
        for page in sorted((folder / "pages").glob("*.md")):
            if not files.get_file_from_path(page.name):
                files.append(File.generated(config, page.name, content=read_text(page)))
    for kind in ("css", "js"):
        address, text = bundle(settings, kind)
        config.extra[f"factsite_{kind}"] = address
        files.append(File.generated(config, address, content=text))
    source = f"---\ntitle: {TITLE}\nstamped: {CONTENT}\n---\n"
    hidden = InclusionLevel.NOT_IN_NAV
    files.append(File.generated(config, f"{_FRAME}.md", content=source, inclusion=hidden))


def read_shell(folder: Path) -> Shell:
    files = {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.is_file()
    }
    frame = files.pop(f"{_FRAME}.html").decode()
    frame = re.sub(r'<link rel="canonical".*?>', "", frame)
    frame = frame.replace("/".join([".."] * _FRAME_DEPTH), ROOT)
    return Shell(re.sub(r"\n\s+", "\n", frame), files)
