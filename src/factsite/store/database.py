"""Opening the database safely, and the groups of queries on it."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from factsite.errors import InputError
from factsite.store import migrations
from factsite.store.checks import Checks
from factsite.store.connection import Connection, damaged, plain_errors
from factsite.store.extractions import Extractions
from factsite.store.library_files import LibraryFiles
from factsite.store.notes import Notes
from factsite.store.published import Published
from factsite.store.results import Results
from factsite.store.runs import Runs
from factsite.store.snapshots import Snapshots
from factsite.store.steps import Steps
from factsite.store.text_index import TextIndex


class Store:
    def __init__(self, db: Connection) -> None:
        self.db = db
        self.steps = Steps(db)
        self.snapshots = Snapshots(db)
        self.library_files = LibraryFiles(db)
        self.library_index = TextIndex(db, self.snapshots, "library")
        self.page_index = TextIndex(db, self.snapshots, "page")
        self.extractions = Extractions(db)
        self.checks = Checks(db, self.snapshots.text)
        self.notes = Notes(db)
        self.runs = Runs(db)
        self.published = Published(db)
        self.results = Results(db, self.checks, self.notes, self.published)


@contextmanager
def open_store(
    path: Path, *, exclusive: bool = False, notify: Callable[[str], None] = lambda _: None
) -> Iterator[Store]:
    """Open or create the database. With `exclusive`, first wait for any other run to end."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(path, f"its folder cannot be made ({error.strerror})") from error
    with ExitStack() as stack:
        if exclusive:
            stack.enter_context(_run_lock(path, notify))
        known_sound = _seal(path) == _read_seal(path)
        with closing(Connection(path)) as db:
            _prepare(db, known_sound)
            yield Store(db)
        if exclusive:
            with suppress(OSError):
                _beside(path, "seal").write_text(_seal(path))


def _prepare(db: Connection, known_sound: bool) -> None:
    with plain_errors(db.path):
        applied = migrations.applied(db.raw)
        if applied - set(migrations.NAMES) or db.value("PRAGMA user_version") > len(
            migrations.NAMES
        ):
            raise InputError(
                db.path, "was written by a newer factsite. It was left untouched: upgrade factsite"
            )
        if not applied and db.value(
            "SELECT count(*) FROM sqlite_master WHERE tbl_name != '_sqlite_migrations'"
        ):
            raise damaged(db.path, "it holds another program's tables")
        if not known_sound and (problem := db.value("PRAGMA quick_check(1)")) != "ok":
            raise damaged(db.path, " ".join(problem.split()))
        # In WAL mode this survives a killed process, and a power cut loses only the last steps.
        db.execute("PRAGMA synchronous = NORMAL")
        if applied != set(migrations.NAMES):
            db.execute("PRAGMA journal_mode = WAL")
            migrations.migrate(db.raw)
            db.execute(f"PRAGMA user_version = {len(migrations.NAMES)}")


def _beside(path: Path, suffix: str) -> Path:
    return path.with_name(f"{path.name}.{suffix}")


def _seal(path: Path) -> str:
    """Changes whenever anything writes the file. Only then is a full integrity check needed."""
    with suppress(OSError):
        status = path.stat()
        return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
    return ""


def _read_seal(path: Path) -> str | None:
    with suppress(OSError, ValueError):
        return _beside(path, "seal").read_text()
    return None


@contextmanager
def _run_lock(path: Path, notify: Callable[[str], None]) -> Iterator[None]:
    # An empty database makes a portable lock that the system frees if the process is killed.
    with plain_errors(path):
        lock = sqlite3.connect(_beside(path, "lock"), timeout=0.25, isolation_level=None)
    with closing(lock):
        waiting = False
        while not _acquire(lock, path):
            if not waiting:
                notify(f"Another run is using {path}; waiting for it to finish.")
            waiting = True
        yield


def _acquire(lock: sqlite3.Connection, path: Path) -> bool:
    with plain_errors(path):
        try:
            lock.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            return False
    return True
