"""Asking sources so that every question is on record, answered or not."""

from collections.abc import Callable
from typing import TypeVar

from factsite.errors import Deferred, Outage, Unreadable
from factsite.model.citations.reference import Work
from factsite.model.evidence import Outcome, Search
from factsite.sources.scholarly.base import Index, Lookup

T = TypeVar("T")


class SearchLog:
    def __init__(self) -> None:
        self.searches: list[Search] = []

    @property
    def failures(self) -> list[Search]:
        return [search for search in self.searches if search.outcome is Outcome.FAILED]

    def ask(
        self, source: str, query: str, call: Callable[[], list[T]], *, quietly: bool = False
    ) -> list[T]:
        """What `call` finds. When it fails, the log says why and nothing is returned.

        With `quietly`, only a failure is logged.
        """
        found: list[T] = []
        outcome, note = Outcome.OK, ""
        try:
            found = call()
        except Deferred:
            raise
        except Outage as outage:
            outcome, note = Outcome.FAILED, str(outage)
        except Unreadable as refusal:
            outcome, note = Outcome.BLOCKED, str(refusal)
        search = Search(source=source, query=query, outcome=outcome, hits=len(found), note=note)
        if search not in self.searches and not (quietly and found):
            self.searches.append(search)
        return found

    def works(self, index: Index, lookup: Lookup) -> list[Work]:
        if any(search.source == index.name for search in self.failures):
            return []  # its retries are spent, and the log already shows the outage
        return self.ask(index.name, lookup.label, lambda: index.works(lookup))
