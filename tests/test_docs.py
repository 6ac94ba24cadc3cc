"""The manual covers every command, option, setting and table, and its links resolve."""

import re
import sqlite3
from contextlib import closing

import click
import pytest
from msgspec import Struct

from factsite import cli
from factsite.settings import KEY_VARIABLES, Settings
from factsite.settings.loading import load_settings
from factsite.store.database import open_store
from tests.conftest import REPOSITORY

DOCS = REPOSITORY / "docs"
PAGES = [REPOSITORY / "README.md", REPOSITORY / "data/README.md", *sorted(DOCS.glob("*.md"))]


def read(path):
    return path.read_text(encoding="utf-8")


def anchors(path):
    headings = re.findall(r"^#+ (.+)", read(path), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def setting_names(settings):
    for name in settings.__struct_fields__:
        value = getattr(settings, name)
        if isinstance(value, Struct):
            yield from setting_names(value)
        elif name not in ("root", "services"):
            yield name


@pytest.mark.parametrize("name", cli.COMMANDS)
def test_each_command_and_option_has_help_and_is_documented(name):
    command = cli.cli.get_command(click.Context(cli.cli), name)
    options = [option for option in command.params if isinstance(option, click.Option)]
    manual = "\n".join(map(read, PAGES))
    assert command.help
    assert f"`factsite {name}" in read(DOCS / "commands.md")
    assert [option.name for option in options if not option.help] == []
    assert [flag for option in options for flag in option.opts if flag not in manual] == []


def test_each_setting_and_key_is_documented():
    page = read(DOCS / "settings.md")
    names = [*setting_names(Settings()), *KEY_VARIABLES.values()]
    assert [name for name in names if f"`{name}`" not in page] == []


def test_the_example_settings_load(tmp_path):
    (example,) = re.findall(r"```toml\n(.*?)```", read(DOCS / "settings.md"), re.DOTALL)
    (tmp_path / "factsite.toml").write_text(example)
    assert load_settings().budget == 20


def test_each_table_is_documented(tmp_path):
    with open_store(tmp_path / "new.db"), closing(sqlite3.connect(tmp_path / "new.db")) as db:
        tables = [name for (name,) in db.execute("SELECT tbl_name FROM sqlite_master")]
    ours = {name for name in tables if not re.search(r"^_?sqlite_|_index_", name)}
    assert "checks" in ours
    assert {name for name in ours if f"`{name}`" not in read(DOCS / "database.md")} == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(REPOSITORY)))
def test_links_resolve(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", read(page), flags=re.DOTALL)
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_lists_every_page():
    readme = read(REPOSITORY / "README.md")
    assert [page.name for page in DOCS.glob("*.md") if f"docs/{page.name}" not in readme] == []


def test_the_architecture_page_shows_the_real_layout():
    shown = set(re.findall(r"^  (\w+)(?:/|\.py) ", read(DOCS / "architecture.md"), re.MULTILINE))
    source = REPOSITORY / "src/factsite"
    real = {path.stem for path in source.glob("[!_]*") if path.is_dir() or path.suffix == ".py"}
    assert shown == real
