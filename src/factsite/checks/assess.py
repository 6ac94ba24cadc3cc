"""A judge's reading of the passages."""

from collections.abc import Sequence

from factsite.engines.base import Engine, Judgement
from factsite.model.claim import Claim
from factsite.model.evidence import Passage


def assess(engine: Engine, claim: Claim, passages: Sequence[Passage]) -> Judgement:
    return engine.judge(claim, passages) if passages else Judgement()
