"""Named, ordered schema changes. A released migration is never edited: add another."""

import sqlite3
from importlib import import_module

NAMES = ("m001_results", "m002_sources", "m003_batches")


def applied(connection: sqlite3.Connection) -> set[str]:
    if not connection.execute(
        "SELECT 1 FROM sqlite_master WHERE name = '_sqlite_migrations'"
    ).fetchone():
        return set()
    return {name for (name,) in connection.execute("SELECT name FROM _sqlite_migrations")}


def migrate(connection: sqlite3.Connection) -> None:
    # Imported here because it loads NumPy, which would double the time of an idle build.
    from sqlite_utils import Database, Migrations

    migrations = Migrations("factsite")
    for name in NAMES:
        migrations(name=name)(import_module(f"{__name__}.{name}").apply)
    migrations.apply(Database(connection, execute_plugins=False))
