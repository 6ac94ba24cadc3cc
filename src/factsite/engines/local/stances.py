"""What the model's readings of one source amount to.

The model alone is sure of much that a source does not say, so a stance also needs the source to
have enough of the claim's words, and its names.
"""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from factsite.engines.local.cores import Core
from factsite.engines.local.reading import COVERED, SURE, Reading, is_measured
from factsite.model.coverage import Wording
from factsite.model.evidence import Stance
from factsite.model.names import is_scattered
from factsite.model.quantities.figure import Amount
from factsite.model.rulings import Ruling, rule_on, rule_on_names

# The model's probabilities.
CERTAIN = 0.97
FAIRLY_SURE = 0.8
PROBABLE = 0.7
LIKELY = 0.5
POSSIBLE = 0.2

# Shares of the claim's wording.
WELL_COVERED = 0.6
RESTATED = 0.7
REPEATED = 0.9

LONG_CHARS = 250

_CREDIT = re.compile(r"[Aa]ccording to |\(?[A-Z][^()]*\b\d{4}[a-z]?(?:, pp?\. ?[\d–-]+)?\)$")


def borne_out(reading: Reading) -> Ruling | None:
    """When the source bears out the claim's words, its figures and names decide the rest."""
    ruling = rule_on(reading.matches)
    softened = replace(ruling, stance=Stance.PARTIAL)
    if not _entails(reading):
        least = LIKELY if ruling.stance is Stance.CONTRADICTS else POSSIBLE
        differs = ruling.differences and reading.entails >= least and reading.coverage >= COVERED
        return softened if differs else None
    if ruling.stance is Stance.SUPPORTS and reading.unmatched:
        return Ruling(Stance.PARTIAL, f"The source does not bear out “{reading.unmatched}”.")
    if ruling.stance is Stance.SUPPORTS and reading.hedge:
        return Ruling(Stance.PARTIAL, f"The source says only “{reading.hedge}”.")
    if ruling.stance is Stance.SUPPORTS:
        return rule_on_names(reading.subject) if _lacks_a_name(reading) else ruling
    sure = reading.entails >= SURE and reading.coverage >= COVERED and not _lacks_a_name(reading)
    return ruling if sure and not reading.hedge else softened


def _entails(reading: Reading) -> bool:
    if reading.entails >= SURE:
        return True
    if any(match.working and isinstance(match.claimed, Amount) for match in reading.matches):
        return False  # some arithmetic fits by chance
    if is_measured(reading.matches) and reading.entails >= PROBABLE:
        return reading.coverage >= COVERED
    if is_measured(reading.matches) and reading.coverage >= REPEATED:
        return reading.entails >= LIKELY
    # The model is less sure of itself when the support is spread over a long text.
    least = LIKELY if reading.coverage >= WELL_COVERED else FAIRLY_SURE
    return (reading.in_context or len(reading.text) >= LONG_CHARS) and reading.entails >= least


def _lacks_a_name(reading: Reading) -> bool:
    """A name in passing, as in "the Italian region of Molise", may go without saying."""
    missing = [name for name in reading.subject.missing if name.certain]
    in_passing = len(missing) == 1 and not missing[0].leads and " " not in missing[0].text
    return bool(missing) and not (in_passing and reading.entails >= CERTAIN)


def stands_alone(reading: Reading, others: Sequence[Sequence[Reading]]) -> bool:
    """The best of several tries may be a fluke, when the other sources do not even lean its way."""
    silent = sum(
        any(r.coverage >= COVERED for r in source) and all(r.entails < LIKELY for r in source)
        for source in others
    )
    needed = (LIKELY, FAIRLY_SURE, CERTAIN)[min(silent, 2)]
    return reading.entails < needed and not is_measured(reading.matches)


def contradicted(readings: Sequence[Reading]) -> Ruling | None:
    """The passage must contradict the claim both alone and in its context."""
    subject = readings[0].subject
    if subject.missing and not subject.misattributed:
        return None
    if any(name.leads and is_scattered(readings[0].text, name) for name in subject.named):
        return None
    least = COVERED if subject.misattributed else RESTATED  # another's name is in place of its own
    sure = all(r.contradicts >= SURE and r.coverage >= least for r in readings)
    return Ruling(Stance.CONTRADICTS) if sure else None


def doubted(statement: str, readings: Sequence[Reading]) -> Ruling | None:
    """A source on the same matter seems to differ, though not surely enough to dispute."""
    first = readings[0]
    if first.subject.topic_changed and not first.subject.misattributed:
        return None
    if is_measured(first.matches) and first.coverage < RESTATED:
        return None  # the same figure, for another thing
    if not all(r.contradicts >= PROBABLE and r.coverage >= COVERED for r in readings):
        return None
    account = rule_on(first.matches).note or Wording(statement).account(first.text)
    return Ruling(Stance.PARTIAL, f"It seems to differ. {account}")


def in_part(reading: Reading, core: Core) -> Ruling | None:
    """`reading` is of the core alone."""
    if reading.entails < LIKELY or _lacks_a_name(reading):
        return None
    figures = rule_on(reading.matches)
    # Crediting a wrong figure to someone does not make it partly right.
    only_credit = all(map(_CREDIT.match, core.left_out))
    if only_credit and figures.stance is Stance.CONTRADICTS and borne_out(reading) == figures:
        return figures
    left_out = " or ".join(f"“{phrase}”" for phrase in core.left_out)
    note = f"{figures.note} The source was not found to bear out {left_out}."
    return Ruling(Stance.PARTIAL, note.strip(), figures.differences)
