"""What the model's readings of one source amount to.

The model alone is sure of much that a source does not say, so a stance also needs the source to
have enough of the claim's words, and its names.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from factsite.engines.local.reading import SURE, Reading
from factsite.model.coverage import Wording
from factsite.model.evidence import Stance
from factsite.model.rulings import Ruling, rule_on, rule_on_names

LIKELY = 0.5
COVERED = 0.5  # of the claim's wording
COVERED_BY_FIGURES = 0.3  # when the source also has a figure for each one claimed
WELL_COVERED = 0.6
RESTATED = 0.7
DOUBTED = 0.8
NEAR_FIGURE = 0.2


def borne_out(reading: Reading) -> Ruling | None:
    """When the source bears out the claim's words, its figures and names decide the rest."""
    ruling = rule_on(reading.matches)
    if not _entails(reading):
        differs = reading.entails >= NEAR_FIGURE and reading.coverage >= COVERED
        return replace(ruling, stance=Stance.PARTIAL) if differs and ruling.differences else None
    if any(name.certain for name in reading.subject.missing):
        if ruling.stance is Stance.SUPPORTS:
            return rule_on_names(reading.subject)
        return replace(ruling, stance=Stance.PARTIAL)
    if ruling.stance is Stance.CONTRADICTS and (
        reading.entails < SURE or reading.coverage < COVERED
    ):
        return replace(ruling, stance=Stance.PARTIAL)
    return ruling


def _entails(reading: Reading) -> bool:
    if reading.entails >= SURE:
        measured = reading.matches and all(match.found for match in reading.matches)
        return reading.coverage >= (COVERED_BY_FIGURES if measured else COVERED)
    # The model is less sure of itself when the support is spread over a long text.
    return reading.in_context and reading.entails >= LIKELY and reading.coverage >= WELL_COVERED


def contradicted(readings: Sequence[Reading]) -> Ruling | None:
    """The passage must contradict the claim both alone and in its context."""
    subject = readings[0].subject
    if subject.missing and not subject.misattributed:
        return None
    sure = all(r.contradicts >= SURE and r.coverage >= RESTATED for r in readings)
    return Ruling(Stance.CONTRADICTS) if sure else None


def doubted(statement: str, readings: Sequence[Reading]) -> Ruling | None:
    """A source on the same matter seems to differ, though not surely enough to dispute."""
    if readings[0].subject.topic_changed and not readings[0].subject.misattributed:
        return None
    if not all(r.contradicts >= DOUBTED and r.coverage >= COVERED for r in readings):
        return None
    account = rule_on(readings[0].matches).note or Wording(statement).account(readings[0].text)
    return Ruling(Stance.PARTIAL, f"It seems to differ. {account}")
