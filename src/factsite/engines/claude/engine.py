"""The engine that has Claude extract and judge."""

from collections.abc import Sequence

from factsite.engines.base import Judgement
from factsite.engines.claude import extraction, judging
from factsite.errors import Outage
from factsite.model.check import EngineName
from factsite.model.claim import Claim, Draft
from factsite.model.document import Document, Span
from factsite.model.evidence import Passage
from factsite.services.runtime import Runtime


class ClaudeEngine:
    name = EngineName.CLAUDE

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self.model = runtime.settings.claude.judge_model

    def extract(self, document: Document, paragraphs: Sequence[Span]) -> list[list[Draft] | Outage]:
        model = self._runtime.settings.claude.extract_model
        return extraction.extract(self._runtime.claude, model, document, paragraphs)

    def judge(self, claim: Claim, passages: Sequence[Passage]) -> Judgement:
        return judging.judge(self._runtime.claude, self.model, claim, passages)
