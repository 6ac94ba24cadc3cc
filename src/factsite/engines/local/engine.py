"""Rules extract the claims, and an entailment model reads the passages."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from factsite.engines.base import Judgement
from factsite.errors import Outage
from factsite.model.check import EngineName
from factsite.model.claim import Claim, Draft
from factsite.model.document import Document, Span
from factsite.model.evidence import Passage, Stance, quote_from
from factsite.services.runtime import Runtime

if TYPE_CHECKING:
    from factsite.engines.local.classifier import Classifier


class LocalEngine:
    name = EngineName.LOCAL

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self.model = runtime.settings.local.model
        self._classifier: Classifier | None = None

    def extract(self, document: Document, paragraphs: Sequence[Span]) -> list[list[Draft] | Outage]:
        from factsite.engines.local.extraction import extract_claims

        return [extract_claims(document, paragraph) for paragraph in paragraphs]

    def judge(self, claim: Claim, passages: Sequence[Passage]) -> Judgement:
        with self._runtime.exclusively(self.model):
            if self._classifier is None:
                from factsite.engines.local.classifier import Classifier

                self._classifier = Classifier(self.model)
        evidence = []
        for passage in passages[:2]:
            odds = self._classifier.classify(passage.text, claim.statement)
            for label, stance in (
                ("entailment", Stance.SUPPORTS),
                ("contradiction", Stance.CONTRADICTS),
            ):
                if odds[label] > 0.9:
                    evidence.append(
                        quote_from(passage.snapshot, passage.span, stance, score=odds[label])
                    )
        return Judgement(tuple(evidence))
