"""What `build` says when the site is written."""

from collections import Counter
from collections.abc import Iterator, Sequence

from factsite.checks.publishing.standings import Standings
from factsite.checks.run import Run
from factsite.files import shortest
from factsite.model.check import Verdict
from factsite.model.document import Document
from factsite.model.scoring import UNCHECKED
from factsite.report import json_report
from factsite.report.plain import counted, printable
from factsite.report.wording import run_line
from factsite.store.notes import NoteKind


class BuildReport:
    """Reads each document's standings and not its results, so an idle build stays quick."""

    def __init__(self, run: Run, documents: Sequence[Document], unfinished_audits: int) -> None:
        self._run = run
        self._ids = [document.id for document in documents]
        self._standings = run.store.notes.many(NoteKind.STANDINGS, self._ids, Standings).values()
        self.unfinished: Counter[str] = Counter()
        for standings in self._standings:
            self.unfinished.update(standings.unfinished)
        if unfinished_audits:
            self.unfinished["an outage left an audit incomplete"] = unfinished_audits

    def render(self, output: str) -> str | Iterator[str]:
        return self._json() if output == "json" else "\n".join(map(printable, self._terminal()))

    def _json(self) -> Iterator[str]:
        results = self._run.store.results
        report = json_report.batch_json(list(map(results.pattern, self._ids)), results.conflicts())
        return json_report.in_pieces({**report, "run": json_report.run_json(self._run.record)})

    def _terminal(self) -> list[str]:
        record = self._run.record
        totals: Counter[str] = Counter()
        for standings in self._standings:
            totals.update(standings.totals)
        size = f"{counted(len(self._ids), 'pattern')}, {counted(totals.total(), 'claim')}"
        verdicts = [f"{totals[v]:,} {v.lower()}" for v in (*Verdict, UNCHECKED) if totals[v]]
        lines = [f"{size}: {', '.join(verdicts)}." if verdicts else f"{size}."]
        if moves := Counter(change.kind for change in record.changes):
            lines.append(f"Findings: {', '.join(f'{n:,} {kind}' for kind, n in moves.items())}.")
        lines += [f"Unchecked ({n:,}): {cause}" for cause, n in self.unfinished.most_common(5)]
        if record.finished_at:
            lines.append(run_line(record))
        if self._run.stopped:
            lines.append(f"The run stopped early: {self._run.stopped}")
        return [*lines, f"Site written: {shortest(self._run.settings.site_dir / 'index.html')}"]
