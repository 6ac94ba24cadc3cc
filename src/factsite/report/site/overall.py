"""The whole corpus at a glance: what the dashboard, the indexes and the downloads draw on."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec import Struct

from factsite.model.claim import Importance
from factsite.model.results import RunRecord
from factsite.report.site.summary import ClaimRow, PatternSummary, Urgency

Entry = tuple[PatternSummary, ClaimRow]


class ReportLink(Struct, frozen=True):
    kind: str  # "Audit" or "Panel"
    title: str
    summary: str
    url: str


class Overall:
    def __init__(
        self,
        summaries: Sequence[PatternSummary],
        runs: Sequence[RunRecord],
        reports: Sequence[ReportLink],
    ) -> None:
        self.patterns = [summary for summary in summaries if not summary.retired_at]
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
        wanting = [entry for entry in self.entries() if entry[1].urgency is not Urgency.NONE]
        return sorted(wanting, key=lambda entry: queue_rank(entry[1]))

    @cached_property
    def changed(self) -> dict[str, str]:
        """How the last build moved each claim that it moved."""
        changes = self.builds[-1].changes if self.builds else ()
        return {change.claim_id: change.kind for change in changes}


def queue_rank(claim: ClaimRow) -> int:
    return 2 * claim.urgency + (claim.importance != Importance.HIGH)
