"""A consistent copy of the database and the decisions, which a run in progress does not spoil."""

import os
import sqlite3
import tarfile
import tempfile
from contextlib import closing
from pathlib import Path

from factsite.errors import InputError
from factsite.store.connection import plain_errors
from factsite.store.database import open_store


def write_backup(db: Path, reviews: Path, archive: Path) -> None:
    if not db.is_file():
        raise InputError(db, "there is no database to back up yet")
    if archive.resolve() in (db.resolve(), reviews.resolve()):
        raise InputError(archive, "is one of the files to back up: give the archive another name")
    archive.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=archive.parent, prefix=".backup-") as scratch:
        copy, partial = Path(scratch, "database"), Path(scratch, "archive")
        with open_store(db) as store, plain_errors(db), closing(sqlite3.connect(copy)) as target:
            store.db.raw.backup(target)
        with tarfile.open(partial, "w:gz", compresslevel=6, dereference=True) as tar:
            tar.add(copy, db.name)
            if reviews.is_file():
                tar.add(reviews, reviews.name)
        os.replace(partial, archive)
