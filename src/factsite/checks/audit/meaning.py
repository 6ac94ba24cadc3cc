"""Whether a judgment says what it is cited for."""

from factsite.checks.assess import assess
from factsite.checks.audit.conclusions import correct, error, excerpt, span_of, unverifiable
from factsite.checks.passages import select_passages
from factsite.engines.base import Engine
from factsite.model.audit.judgment import Judgment
from factsite.model.audit.reference import Pinpoint, Proposition
from factsite.model.audit.report import Category, Conclusion, Confidence
from factsite.model.claim import Claim, ClaimType, Importance
from factsite.model.document import Span
from factsite.model.evidence import Passage, Stance


def check_proposition(
    engine: Engine, proposition: Proposition, judgment: Judgment, pinpoints: tuple[Pinpoint, ...]
) -> Conclusion:
    """Raises Outage."""
    text = proposition.text
    claim = Claim(
        id="", text=text, statement=text, type=ClaimType.CITATION, importance=Importance.HIGH
    )
    spans = [span for n, span in judgment.paragraphs.items() if any(p.covers(n) for p in pinpoints)]
    scope = [Passage(judgment.snapshot, s) for s in spans or [Span(0, len(judgment.snapshot.text))]]
    evidence = assess(engine, claim, select_passages(claim, scope)).evidence
    found = {
        item.stance: excerpt(
            judgment, span_of(item, judgment), item.stance, "paraphrase", item.score
        )
        for item in reversed(evidence)
    }
    if Stance.SUPPORTS in found:
        return correct(
            "The judgment bears out the proposition.", Confidence.MEDIUM, found[Stance.SUPPORTS]
        )
    if Stance.CONTRADICTS in found and proposition.asserted:
        return error(
            Category.DISTORTION,
            "The judgment says otherwise.",
            Confidence.MEDIUM,
            found[Stance.CONTRADICTS],
        )
    return unverifiable("No passage was found that confirms or contradicts the proposition.")
