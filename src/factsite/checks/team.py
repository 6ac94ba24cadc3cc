"""The files that colleagues share through version control: decisions and the ledger."""

from collections.abc import Iterator
from contextlib import contextmanager

from factsite.checks.ledger import Ledger
from factsite.checks.reviews import load_decisions
from factsite.checks.run import Run
from factsite.errors import InputError


def read_shared(run: Run) -> list[InputError]:
    """Bring the database up to date with them, and return their problems."""
    problems = load_decisions(run.store, run.settings.reviews)
    if run.settings.ledger:
        Ledger(run, run.settings.ledger).read()
    return problems


@contextmanager
def shared_results(run: Run) -> Iterator[list[InputError]]:
    """Read them before the work, and write the ledger after it."""
    yield read_shared(run)
    if run.settings.ledger:
        Ledger(run, run.settings.ledger).write()
