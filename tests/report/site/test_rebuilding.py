"""An incremental build makes only what changed, and equals a clean one."""

import os
import random
import shutil

import pytest

from factsite.model.check import Verdict
from factsite.model.results import Action, Conflict, ConflictingText, Decision
from factsite.report.site import build, pattern_page
from factsite.store.notes import NoteKind
from tests.project import FILLER
from tests.report.site.reading import broken_links, contents, differences, write_site
from tests.report.site.stock import Stock

STATE = "data/factsite.db.site"


def assert_equals_a_clean_build(folder):
    clean = folder / "clean"
    shutil.copytree(folder, clean, ignore=shutil.ignore_patterns("site", "*.site", "clean"))
    write_site(clean)
    assert differences(contents(folder / "site"), contents(clean / "site")) == []
    shutil.rmtree(clean)


@pytest.fixture(scope="module")
def first_build(tmp_path_factory):
    def fill(store):
        stock = Stock(store)
        stock.publish("1", "One", "Text.", connections_down=("5",))
        for id_ in "235":
            stock.publish(id_, f"Number {id_}", "Text.")
        return stock.publish("7", "Seven", "It is 9 m.", ["It is 9 m"])[0]

    folder = tmp_path_factory.mktemp("rebuilding")
    return folder, write_site(folder, fill)


@pytest.fixture
def claim(first_build):
    return first_build[1]


@pytest.fixture
def rebuild(first_build, tmp_path, monkeypatch):
    """Build again after a change to the database, and say which patterns' pages were made."""
    shutil.copytree(first_build[0], tmp_path, dirs_exist_ok=True)
    made, real = [], pattern_page.write_pattern

    def counted(write, pages, pattern, *rest):
        made.append(pattern.document.id)
        return real(write, pages, pattern, *rest)

    def again(change=lambda stock: None):
        made.clear()
        write_site(tmp_path, lambda store: change(Stock(store)))
        return "".join(made)

    monkeypatch.setattr(pattern_page, "write_pattern", counted)
    return again


def test_with_nothing_to_do_no_file_is_touched(rebuild, tmp_path):
    def times():
        return {path: path.stat().st_mtime_ns for path in (tmp_path / "site").rglob("*")}

    before = times()
    assert (rebuild(), times()) == ("", before)


def test_an_edit_rebuilds_its_own_page(rebuild):
    assert rebuild(lambda stock: stock.publish("3", "Number 3", "Other text.")) == "3"


def test_a_new_name_rebuilds_the_pages_that_link_to_it(rebuild):
    assert rebuild(lambda stock: stock.publish("5", "Five", "Text.")) == "1357"


def test_a_new_pattern_rebuilds_its_neighbours(rebuild):
    assert rebuild(lambda stock: stock.publish("4", "Four", "Text.")) == "345"


def test_a_new_check_rebuilds_its_page(rebuild, claim):
    assert rebuild(lambda stock: stock.check(claim, Verdict.UNVERIFIED)) == "7"


def test_a_decision_rebuilds_its_page(rebuild, claim):
    made = Decision(claim_id=claim.id, action=Action.CONFIRM)
    assert rebuild(lambda stock: stock.store.notes.put(NoteKind.DECISION, claim.id, made)) == "7"


def test_a_conflict_rebuilds_both_pages(rebuild):
    sides = tuple(ConflictingText(pattern_id=id_, claim_id=None, text="Text.") for id_ in "27")
    found = [Conflict("Walls", sides)]
    assert rebuild(lambda stock: stock.store.notes.put(NoteKind.CONFLICTS, "", found)) == "27"


def test_a_new_run_rebuilds_only_the_dashboard(rebuild, tmp_path):
    assert rebuild(lambda stock: stock.build_run(1, {"UNCHECKED": 1}, dollars=3)) == ""
    assert "$3.00" in (tmp_path / "site/index.html").read_text("utf-8")


def test_a_missing_or_altered_page_is_made_again(rebuild, tmp_path):
    site = tmp_path / "site"
    before = contents(site)
    (site / "patterns/2/index.html").unlink()
    altered = site / "patterns/5/index.html"
    altered.write_bytes(altered.read_bytes().swapcase())
    os.utime(altered, (later := altered.stat().st_mtime + 1, later))
    assert (rebuild(), differences(before, contents(site))) == ("25", [])


def test_a_template_or_its_setting_rebuilds_everything(rebuild, tmp_path):
    (tmp_path / "own").mkdir()
    for text in ("First", "Second"):
        (tmp_path / "own/pattern.html").write_text(text)
        (tmp_path / "factsite.toml").write_text('templates = "own"')
        assert rebuild() == "12357"
    (tmp_path / "factsite.toml").write_text("")
    assert rebuild() == "12357"


def test_the_mkdocs_settings_rebuild_everything(rebuild, tmp_path):
    (tmp_path / "mkdocs.yml").write_text("site_name: Desk\nplugins: [factsite]\n")
    assert rebuild() == "12357"
    assert "Seven - Desk" in (tmp_path / "site/patterns/7/index.html").read_text("utf-8")


def test_another_version_of_factsite_rebuilds_everything(rebuild, monkeypatch):
    monkeypatch.setattr(build, "fingerprint", lambda *_: "another")
    assert rebuild() == "12357"


def test_damaged_state_rebuilds_everything(rebuild, tmp_path):
    state = tmp_path / STATE
    state.write_bytes(state.read_bytes().replace(b"Seven", b"Eight"))
    assert rebuild() == "12357"


class Editor:
    """Does to a project what editors do."""

    def __init__(self, project, seed):
        self.project, self.random = project, random.Random(seed)
        self.essays = {}
        for _ in range(3):
            self.add()
        self.correct_source()

    def add(self):
        id_ = self.random.choice([id_ for id_ in map(str, range(1, 9)) if id_ not in self.essays])
        self.essays[id_] = {"name": f"Essay {id_}", "facts": [self._fact(), self._fact()]}

    def delete(self):
        del self.essays[self._any()]

    def move(self):
        self.essays[f"moved-{self.random.randrange(99)}"] = self.essays.pop(self._any())

    def retitle(self):
        self.essays[self._any()]["name"] += " revised"

    def reword(self):
        self.essays[self._any()]["facts"][0] = self._fact()

    def drop_claim(self):
        self.essays[self._any()]["facts"][-1] = FILLER

    def reuse_id(self):
        self.essays[self._any()] = {"name": "Quite another", "facts": ["Owls weigh 2 kilograms."]}

    def correct_source(self):
        self.project.source("archive", *(self._fact() for _ in range(4)))

    def dismiss(self):
        claim = self.random.choice(self.report.results)["claim"]["id"]
        self.project.write("data/reviews.toml", f'[[review]]\nclaim="{claim}"\ndecision="dismiss"')

    def build(self, *flags):
        shutil.rmtree(self.project.folder / "data/patterns", ignore_errors=True)
        for id_, essay in self.essays.items():
            self.project.essay(id_, *essay["facts"], name=essay["name"], connections_up="[1, 4]")
        self.report = self.project.build(*flags)

    def _any(self):
        return self.random.choice(sorted(self.essays))

    def _fact(self):
        tree, year = self.random.choice(["Alder", "Birch", "Cedar"]), self.random.choice([32, 57])
        return f"The {tree} Bridge was completed in 19{year}."


@pytest.mark.parametrize("seed", [1, 2])
def test_after_any_edits_it_equals_a_clean_build_and_no_shared_link_is_lost(project, seed):
    editor = Editor(project, seed)
    editor.build()
    edits = "add add delete move retitle reword drop_claim reuse_id correct_source dismiss".split()
    editor.random.shuffle(edits)
    shared = set()
    for number, edit in enumerate(edits):
        for pattern in editor.report.patterns:
            shared |= {(str(pattern["patternId"]), r["claim"]["id"]) for r in pattern["results"]}
        getattr(editor, edit)()
        editor.build(*["--no-verify"] * (editor.random.random() < 0.25))
        assert [link for link in shared if f'id="c-{link[1]}"' not in project.page(link[0])] == []
        if number % 2:
            assert_equals_a_clean_build(project.folder)
    assert broken_links(project.folder / "site") == []
