"""A claim against one source, by the steps that `verify` takes once it has found the source."""

from collections.abc import Sequence

from factsite.checks.assess import assess
from factsite.checks.evaluation.rows import Row
from factsite.checks.passages import select_passages
from factsite.checks.run import Run
from factsite.errors import Outage
from factsite.model.check import Finding
from factsite.model.claim import Claim, ClaimType, Importance
from factsite.model.document import Span
from factsite.model.evidence import Passage, Snapshot, SnapshotKind
from factsite.model.hashing import sha256
from factsite.model.weighing import weigh


def predict(run: Run, rows: Sequence[Row]) -> list[str | Outage]:
    def verdict(row: Row) -> str | Outage:
        try:
            return str(judge_row(run, row).verdict)
        except Outage as outage:
            return outage

    return run.until_settled(lambda: run.each("Judging", rows, verdict))


def judge_row(run: Run, row: Row) -> Finding:
    claim = Claim(
        id=str(row["id"]),
        text=row["claim"],
        statement=row["claim"],
        type=ClaimType.TECHNICAL,
        importance=Importance.HIGH,
    )
    source = Snapshot(
        text=row["evidence"],
        title=str(row.get("title", "")),
        sha256=sha256(row["evidence"]),
        kind=SnapshotKind.LIBRARY,
        source="library",
        retrieved_at=run.record.started_at,
    )
    passages = select_passages(claim, [Passage(source, Span(0, len(source.text)))])
    judgement = assess(run.engine, claim, passages)
    return weigh(claim, judgement.evidence, judgement.explanation)
