"""Getting the site to readers: its folder, MkDocs, overrides and `serve`."""

import shutil
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest
from click.testing import CliRunner
from mkdocs.__main__ import cli as mkdocs_cli

from factsite.report.site import downloads
from tests.report.site.reading import broken_links, contents, differences, parse, words

SITE = Path("site")


def mkdocs(*arguments):
    return CliRunner().invoke(mkdocs_cli, arguments)


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


@pytest.fixture
def build(factsite):
    write("wall.md", "# The Wall\n\nIt is long.")
    return lambda *flags: factsite("build", "--no-verify", "wall.md", *flags)


def test_an_empty_folder_needs_no_settings(build, tmp_path):
    assert build().code == 0
    assert "It is long." in words(parse(SITE / "patterns/wall/index.html"))
    assert not [path for path, data in contents(SITE).items() if bytes(tmp_path) in data]


def test_plain_mkdocs_gives_the_same_site_after_init(factsite, tmp_path):
    factsite("init")
    write("templates/pages/house-style.md", "# House style\n\nSee [the guide](guide.md).")
    assert factsite("build", "--no-verify").code == 0
    ours = contents(SITE)
    assert "House style" in words(parse(SITE / "index.html").find_class("tabs")[0])
    shutil.rmtree(SITE)
    outcome = mkdocs("build", "--strict")
    assert outcome.exit_code == 0, outcome.output
    assert differences(ours, contents(SITE)) == []
    assert broken_links(tmp_path / SITE) == []


def test_gh_deploy_pushes_the_whole_site(factsite):
    def git(*arguments):
        return subprocess.run(["git", *arguments], check=True, capture_output=True).stdout

    factsite("init")
    factsite("build", "--no-verify")
    git("init")
    git("init", "--bare", "remote.git")
    git("remote", "add", "origin", "remote.git")
    git("config", "user.name", "Test")
    git("config", "user.email", "test@example.org")
    outcome = mkdocs("gh-deploy")
    assert outcome.exit_code == 0, outcome.output
    pushed = git("-C", "remote.git", "ls-tree", "-r", "--name-only", "gh-pages").decode().split()
    assert set(pushed) - {".nojekyll"} == contents(SITE).keys()
    assert "patterns/1/index.html" in pushed


def test_a_folder_of_someone_elses_files_is_left_alone(build, factsite):
    write("site/thesis.txt", "Years of work")
    outcome = build()
    assert outcome.code == 64 and "thesis.txt" in outcome.err
    factsite("init")
    assert mkdocs("build").exit_code == 1
    assert contents(SITE) == {"thesis.txt": b"Years of work"}


def test_files_added_to_a_site_are_kept(build):
    build()
    write("site/CNAME", "checks.example")
    write("wall.md", "# The Wall\n\nIt is short.")
    assert build().code == 0
    assert (SITE / "CNAME").read_text() == "checks.example"


def test_a_failed_build_leaves_the_previous_site(build, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    build()
    before = contents(SITE)
    write("wall.md", "# The Wall\n\nIt is short.")
    with monkeypatch.context() as patch:
        patch.setattr(downloads, "feed", full_disk)
        assert "No space left" in build().err
    assert differences(before, contents(SITE)) == []
    build()
    assert "It is short." in words(parse(SITE / "patterns/wall/index.html"))


def test_a_template_can_be_extended_and_a_mistake_in_it_is_named(build):
    extends = '{% extends "factsite/pattern.html" %}\n'
    write("factsite.toml", 'templates = "own"')
    write("own/css/house.css", "body { --accent: teal; }")
    write("own/pattern.html", extends + "{% block table %}Desk: {{ document.name }}{% endblock %}")
    build()
    assert "It is long." in (page := words(parse(SITE / "patterns/wall/index.html")))
    assert "Desk: The Wall" in page
    assert next(SITE.glob("assets/factsite.*.css")).read_text("utf-8").endswith("teal; }")

    before = contents(SITE)
    for mistake in ("{% block table %}{{ nonesuch }}{% endblock %}", "{% block %}"):
        write("own/pattern.html", extends + mistake)
        outcome = build()
        assert outcome.code == 64 and "pattern.html:2" in outcome.err
    assert differences(before, contents(SITE)) == []


def test_serve_serves_the_site(build, factsite):
    assert "run `factsite build` first" in factsite("serve").err
    build()
    command = [sys.executable, "-m", "factsite", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().split()[4]
            with build_opener(ProxyHandler({})).open(f"{address}patterns/wall/") as reply:
                assert b"It is long." in reply.read()
            taken = factsite("serve", "--port", address.rstrip("/").rpartition(":")[2])
            assert "try another --port" in taken.err
        finally:
            server.terminate()
