"""What a reading amounts to."""

from factsite.engines.local.reading import SURE, Reading
from factsite.model.rulings import Ruling, rule_on


def stance_of(reading: Reading) -> Ruling | None:
    return rule_on(reading.matches) if reading.entails >= SURE else None
