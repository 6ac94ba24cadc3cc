"""Rules extract the claims, and an entailment model reads the passages."""

from collections.abc import Sequence

from factsite.engines.base import Judgement
from factsite.engines.local.models import Models
from factsite.errors import Outage
from factsite.model.check import EngineName
from factsite.model.claim import Claim, Draft
from factsite.model.document import Document, Span
from factsite.model.evidence import Passage, Stance, quote_from
from factsite.services.runtime import Runtime


class LocalEngine:
    name = EngineName.LOCAL

    def __init__(self, runtime: Runtime) -> None:
        self.model = runtime.settings.local.model
        self._models = Models(runtime)

    def extract(self, document: Document, paragraphs: Sequence[Span]) -> list[list[Draft] | Outage]:
        from factsite.engines.local.extraction import extract_claims

        return [extract_claims(document, paragraph) for paragraph in paragraphs]

    def judge(self, claim: Claim, passages: Sequence[Passage]) -> Judgement:
        evidence = []
        for passage in passages[:2]:
            odds = self._models.infer(passage.text, claim.statement)
            for score, stance in (
                (odds.entails, Stance.SUPPORTS),
                (odds.contradicts, Stance.CONTRADICTS),
            ):
                if score > 0.9:
                    evidence.append(quote_from(passage.snapshot, passage.span, stance, score=score))
        return Judgement(tuple(evidence))
