"""The whole corpus at a glance: what the dashboard, the indexes and the downloads draw on."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec import Struct

from factsite.model.results import RunRecord
from factsite.report.site.summary import ClaimRow, PatternPart, PatternSummary

Entry = tuple[PatternSummary, ClaimRow]


class ReportLink(Struct, frozen=True):
    kind: str  # "Audit" or "Panel"
    title: str
    summary: str
    url: str


class Overall:
    def __init__(
        self,
        parts: Sequence[PatternPart],
        runs: Sequence[RunRecord],
        reports: Sequence[ReportLink],
    ) -> None:
        summaries = [part.summary for part in parts]
        self.parts = [part for part in parts if not part.summary.retired_at]
        self.patterns = [part.summary for part in self.parts]
        self.retired = [summary for summary in summaries if summary.retired_at]
        self.by_id = {summary.overview.id: summary for summary in summaries}
        self.runs = runs
        self.builds = [run for run in runs if run.totals]
        self.reports = reports

    def entries(self) -> Iterator[Entry]:
        return ((pattern, claim) for pattern in self.patterns for claim in pattern.claims)

    @cached_property
    def totals(self) -> Counter[str]:
        return Counter(claim.verdict for pattern in self.patterns for claim in pattern.claims)

    @cached_property
    def queue(self) -> list[Entry]:
        """What to fix, worst and most important first."""
        return sorted((e for e in self.entries() if e[1].urgency), key=lambda e: e[1].rank)

    @cached_property
    def changed(self) -> dict[str, str]:
        """How the last build moved each claim that it moved."""
        changes = self.builds[-1].changes if self.builds else ()
        return {change.claim_id: change.kind for change in changes}
