"""The report of `verify`, in each of its forms."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from factsite.files import shortest, unused_name, write_atomic
from factsite.model.results import Conflict, PatternResult, RunRecord
from factsite.model.scoring import PatternVerdict, is_incomplete, pattern_verdict
from factsite.report import json_report
from factsite.report.github import pattern_annotations
from factsite.report.json_report import Json
from factsite.report.markdown_report import pattern_markdown
from factsite.report.terminal.batch import batch_report, conflicts_report, links_report
from factsite.report.terminal.layout import wrapped
from factsite.report.terminal.pattern import claims_report, pattern_report
from factsite.report.wording import run_line


@dataclass(frozen=True, kw_only=True)
class VerificationReport:
    patterns: Sequence[PatternResult]
    conflicts: Sequence[Conflict]
    run: RunRecord
    batch: bool
    strict: bool = False
    summary_only: bool = False
    extract_only: bool = False
    links_rechecked: bool = False

    @property
    def failed(self) -> bool:
        return not self.extract_only and any(
            pattern_verdict(pattern, strict=self.strict) is PatternVerdict.FAIL
            for pattern in self.patterns
        )

    @property
    def incomplete(self) -> bool:
        if self.extract_only:
            return any(pattern.extraction_error for pattern in self.patterns)
        return self.run.stopped is not None or any(map(is_incomplete, self.patterns))

    def render(self, output: str) -> str | Iterator[str]:
        return json_report.in_pieces(self.json()) if output == "json" else self.text(output)

    def text(self, output: str) -> str:
        forms = {"terminal": self._terminal, "markdown": self._markdown, "github": self._github}
        return "\n".join(forms[output]())

    def json(self) -> Json:
        if not self.extract_only:
            report = json_report.batch_json(self.patterns, self.conflicts, strict=self.strict)
        else:
            claims = sum(len(pattern.results) for pattern in self.patterns)
            report = {
                "summary": {"total": len(self.patterns), "totalClaims": claims},
                "results": [json_report.extraction_json(pattern) for pattern in self.patterns],
                "conflicts": json_report.conflicts_json(self.conflicts),
            }
        shown: Json = report if self.batch else report["results"][0]
        return {**shown, "run": json_report.run_json(self.run)}

    def save(self, folder: Path) -> str:
        """Keep the JSON, and say where."""
        path = unused_name(folder, "verify", ".json")
        write_atomic(path, chain(json_report.in_pieces(self.json()), "\n"))
        return f"Report saved: {shortest(path)}"

    def _terminal(self) -> list[str]:
        lines = []
        for pattern in () if self.batch and self.summary_only else self.patterns:
            if self.extract_only:
                lines += claims_report(pattern)
            else:
                lines += pattern_report(pattern, strict=self.strict, summary_only=self.summary_only)
            lines.append("")
        if self.batch and self.extract_only:
            claims = sum(len(pattern.results) for pattern in self.patterns)
            lines.append(f"Claims extracted from {len(self.patterns):,} patterns: {claims:,}")
        elif self.batch:
            lines += batch_report(self.patterns, strict=self.strict)
        lines += conflicts_report(self.conflicts)
        lines += links_report(self.patterns) if self.links_rechecked else []
        lines += [""] if lines[-1] else []
        stopped = (
            wrapped(f"The run stopped early: {self.run.stopped}", 0) if self.run.stopped else []
        )
        return [*lines, *wrapped(run_line(self.run), 0), *stopped]

    def _markdown(self) -> list[str]:
        pages = ("\n".join(pattern_markdown(p, strict=self.strict)) for p in self.patterns)
        return ["\n\n".join(pages)]

    def _github(self) -> list[str]:
        return [line for p in self.patterns for line in pattern_annotations(p, strict=self.strict)]
