"""The gate's one report: the editorial reviews, then the verification."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from factsite.checks.editorial import FAILING, Review
from factsite.model.document import Document
from factsite.report import json_report
from factsite.report.github import annotation
from factsite.report.json_report import Json
from factsite.report.plain import markdown_text, printable
from factsite.report.terminal.layout import banner, coloured
from factsite.report.verification import VerificationReport
from factsite.report.wording import title

NOT_CONFIGURED = "No editorial command is configured, so only verification was run."


@dataclass(frozen=True)
class GateReport:
    reviews: Sequence[tuple[Document, Review]] | None  # None when no command is configured
    research: VerificationReport

    @property
    def editorial_failed(self) -> bool:
        return any(review.verdict == FAILING for _, review in self.reviews or ())

    @property
    def editorial_incomplete(self) -> bool:
        return any(review.error for _, review in self.reviews or ())

    @property
    def exit_code(self) -> int:
        failures = self.editorial_failed + 2 * self.research.failed
        return failures or 4 * (self.editorial_incomplete or self.research.incomplete)

    def render(self, output: str) -> str | Iterator[str]:
        if output == "json":
            return json_report.in_pieces(self._json())
        research = self.research.text(output)
        if output == "github":
            return "\n".join([*self._annotations(), research, self._conclusion()])
        if output == "markdown":
            reviews = [f"- {markdown_text(line)}" for line in self._review_lines()]
            return "\n".join(["# Quality gate", "", self._conclusion(), "", *reviews, "", research])
        colour = {0: "CLEAN", 4: "INCOMPLETE"}.get(self.exit_code, "FAIL")
        closing = banner(coloured(self._conclusion(), colour))
        reviews = [*banner("EDITORIAL REVIEW"), "", *map(printable, self._review_lines())]
        return "\n".join([*reviews, "", research, "", *closing])

    def _outcomes(self) -> tuple[str, str]:
        editorial = _outcome(self.editorial_failed, self.editorial_incomplete)
        research = _outcome(self.research.failed, self.research.incomplete)
        if self.research.extract_only and research == "PASS":
            research = "NOT RUN"
        return "NOT CONFIGURED" if self.reviews is None else editorial, research

    def _conclusion(self) -> str:
        editorial, research = self._outcomes()
        overall = _outcome(self.exit_code in (1, 2, 3), self.exit_code == 4)
        return (
            f"QUALITY GATE: {overall} — editorial {editorial.lower()}, research {research.lower()}"
        )

    def _review_lines(self) -> list[str]:
        if self.reviews is None:
            return [NOT_CONFIGURED]
        return [
            f"{title(document)}: {review.verdict or f'not completed ({review.error})'}"
            for document, review in self.reviews
        ]

    def _annotations(self) -> list[str]:
        levels = {FAILING: "error", None: "error", "REVISE": "warning"}
        return [
            annotation(level, document, 0, "Editorial review", review.verdict or str(review.error))
            for document, review in self.reviews or ()
            if (level := levels.get(review.verdict))
        ]

    def _json(self) -> Json:
        editorial, research = self._outcomes()
        reviews = [
            {
                "patternId": json_report.pattern_id(document.id),
                "verdict": review.verdict,
                "error": review.error,
                "reply": review.reply,
            }
            for document, review in self.reviews or ()
        ]
        gate = {"exitCode": self.exit_code, "editorial": editorial, "research": research}
        return {**self.research.json(), "editorial": reviews, "gate": gate}


def _outcome(failed: bool, incomplete: bool) -> str:
    return "FAIL" if failed else "INCOMPLETE" if incomplete else "PASS"
