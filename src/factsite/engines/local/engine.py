"""Rules extract the claims, and an entailment model reads the passages."""

from collections.abc import Sequence
from pathlib import Path

from factsite.engines.base import Judgement
from factsite.engines.local.judging import judge
from factsite.engines.local.models import Models
from factsite.errors import Outage
from factsite.model.check import EngineName
from factsite.model.claim import Claim, Draft
from factsite.model.document import Document, Span
from factsite.model.evidence import Passage
from factsite.services.runtime import Runtime


class LocalEngine:
    name = EngineName.LOCAL

    def __init__(self, runtime: Runtime) -> None:
        model = Path(runtime.settings.local.model)
        # The name is published, and where a folder is kept is nobody else's business.
        self.model = model.name if model.is_absolute() else model.as_posix()
        self._models = Models(runtime)

    def extract(self, document: Document, paragraphs: Sequence[Span]) -> list[list[Draft] | Outage]:
        from factsite.engines.local.extraction import extract_claims

        return [extract_claims(document, paragraph) for paragraph in paragraphs]

    def judge(self, claim: Claim, passages: Sequence[Passage]) -> Judgement:
        return Judgement(tuple(judge(self._models, claim.statement, passages)))
