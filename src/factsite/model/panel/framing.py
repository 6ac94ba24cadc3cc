"""How each level of consensus is put to a reader."""

from msgspec.structs import replace

from factsite.model.check import Verdict
from factsite.model.panel.report import Direction, Framing, Level

_FRAMINGS = {
    Level.STRONG: Framing("✓", "Research clearly shows", "HIGH CONFIDENCE", Verdict.VERIFIED),
    Level.MODERATE: Framing("◐", "Most research suggests", "MODERATE CONFIDENCE", Verdict.VERIFIED),
    Level.DEBATE: Framing("⟷", "Experts disagree", "CONTESTED", Verdict.PARTIALLY),
    Level.INCONCLUSIVE: Framing(
        "?", "Research cannot determine", "INCONCLUSIVE", Verdict.UNVERIFIED
    ),
    Level.INSUFFICIENT: Framing("○", "Insufficient research", "UNKNOWN", Verdict.UNVERIFIED),
    Level.VALUES: Framing("⚖", "Values question", "NOT EMPIRICAL", Verdict.UNVERIFIED),
}


def framing(level: Level, direction: Direction | None = None) -> Framing:
    """A consensus can go against a claim, and must not then look like one for it."""
    plain = _FRAMINGS[level]
    if direction is Direction.REFUTES:
        header = f"{plain.header} this is wrong"
        return replace(plain, icon="✕", header=header, tone=Verdict.DISPUTED)
    return replace(plain, header=f"{plain.header} this holds") if direction else plain
