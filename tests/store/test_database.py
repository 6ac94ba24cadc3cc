"""Nothing is lost: damage, newer releases, two runs at once, a full disk, and backups."""

import sqlite3
import tarfile
import threading
from contextlib import closing

import pytest

from factsite.errors import StorageError
from factsite.store.database import open_store
from tests.project import BRIDGE, FILLER


@pytest.fixture
def checked(project):
    project.essay("town", BRIDGE, FILLER)
    project.source("bridge", BRIDGE)
    project.first = project.verify()
    project.db = project.folder / "data/factsite.db"
    return project


def execute(path, sql):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(sql)


def overwrite_middle(path):
    data = path.read_bytes()
    middle = len(data) // 8192 * 4096
    path.write_bytes(data[:middle] + b"\xff" * 8192 + data[middle + 8192 :])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_text("Not a database. " * 20), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "damaged"),
        (overwrite_middle, "damaged"),
        (lambda path: execute(path, "DROP TABLE _sqlite_migrations"), "another program"),
        (lambda path: execute(path, "PRAGMA user_version = 99"), "newer factsite"),
        (
            lambda path: execute(
                path, "UPDATE _sqlite_migrations SET name = 'm099' WHERE name LIKE 'm003%'"
            ),
            "newer factsite",
        ),
    ],
)
def test_a_database_that_cannot_be_trusted_is_left_untouched(checked, spoil, cause):
    spoil(checked.db)
    before = checked.db.read_bytes()
    outcome = checked.run("verify")
    assert outcome.code == 64 and cause in outcome.err and "factsite.db" in outcome.err
    assert checked.db.read_bytes() == before


def test_a_second_run_waits_for_the_first(tmp_path):
    order, told = [], threading.Event()

    def second():
        with open_store(tmp_path / "a.db", exclusive=True, notify=lambda _: told.set()):
            order.append("second")

    thread = threading.Thread(target=second)
    with open_store(tmp_path / "a.db", exclusive=True):
        thread.start()
        assert told.wait(30)
        order.append("first")
    thread.join()
    assert order == ["first", "second"]


def test_a_full_disk_is_a_plain_error_and_keeps_finished_work(tmp_path):
    with open_store(tmp_path / "a.db") as store:
        store.steps.put("done", "test", "kept")
        store.db.execute("PRAGMA max_page_count = 1")
        with pytest.raises(StorageError, match="make room"):
            store.steps.put("next", "test", "x" * 100_000)
    with open_store(tmp_path / "a.db") as store:
        assert [store.steps.get(key, str) for key in ("done", "next")] == ["kept", None]


def test_a_backup_made_during_a_run_restores(checked):
    checked.run("review", checked.first["Alder"]["claim"]["id"], "--confirm")
    expected = checked.verify().results
    with open_store(checked.db, exclusive=True) as running:
        running.steps.put("committed", "test", 1)
        with running.db.transaction():
            running.steps.put("in progress", "test", 1)
            outcome = checked.run("backup")
    assert outcome.code == 0
    for file in [*checked.db.parent.glob("factsite.db*"), checked.db.with_name("reviews.toml")]:
        file.unlink()

    with tarfile.open(outcome.out.strip()) as archive:
        archive.extractall(checked.db.parent, filter="data")
    checked.calls()
    assert (checked.verify().results, checked.calls()) == (expected, [])
    with open_store(checked.db) as store:
        assert [store.steps.get(key, int) for key in ("committed", "in progress")] == [1, None]
        assert BRIDGE in store.snapshots.text(expected[0]["evidence"][0]["sha256"])


def test_there_is_no_backup_of_nothing(factsite, tmp_path):
    assert factsite("backup").code == 64
    assert list(tmp_path.iterdir()) == []
