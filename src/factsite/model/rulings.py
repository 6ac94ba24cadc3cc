"""What a passage's figures and names make of a claim whose other words the passage bears out."""

import re
from collections.abc import Sequence

from msgspec import Struct

from factsite.model.evidence import Difference, Stance
from factsite.model.quantities.figure import Amount, Bound, Date, Relation
from factsite.model.quantities.matching import Match
from factsite.model.quantities.units import PERCENT, POINTS
from factsite.model.subject import Subject

# What happened in one year may have happened in another as well.
_RECURS = re.compile(
    r"\b(?:won|wins?|lost|beat|hosted|held|visited|toured|played|performed|competed|hit|struck"
    r"|flooded|erupted|rose|fell|grew|increased|decreased|declined|dropped|elected|nominated"
    r"|met|spoke|ran|appeared|renovated|revised|updated|amended)\b"
)


class Ruling(Struct, frozen=True):
    stance: Stance
    note: str = ""
    differences: tuple[Difference, ...] = ()


def is_about_another(statement: str, matches: Sequence[Match]) -> bool:
    """Whether the figures show that the passage is about another measure, or another time."""
    if any(match.relation is Relation.UNLIKE for match in matches):
        return True
    dates = [m for m in matches if isinstance(m.claimed, Date) and m.differs]
    if any(isinstance(m.claimed, Amount) and m.differs for m in matches):
        return any(_in_other_years(match) for match in dates)
    far = any(m.relation is Relation.FAR and m.claimed.bound is Bound.EXACT for m in dates)
    return far and _RECURS.search(statement) is not None


def _in_other_years(match: Match) -> bool:
    years = {figure.year for figure in (match.claimed, match.found) if isinstance(figure, Date)}
    return len(years - {None}) > 1


def rule_on(matches: Sequence[Match]) -> Ruling:
    faults = [match for match in matches if match.relation is not Relation.AGREES]
    if not faults:
        return Ruling(Stance.SUPPORTS)
    # When an amount is borne out, a wrong date beside it is a detail.
    amount_holds = any(isinstance(m.claimed, Amount) and m not in faults for m in matches)
    # A count taken on another day may well differ.
    same_day = not any(isinstance(m.claimed, Date) and m.relation is Relation.NEAR for m in faults)
    wrong = same_day and any(
        match.relation is Relation.FAR and not (amount_holds and isinstance(match.claimed, Date))
        for match in faults
    )
    return Ruling(
        Stance.CONTRADICTS if wrong else Stance.PARTIAL,
        " ".join(map(_account, faults)),
        tuple(_difference(m.claimed, m.found) for m in faults if m.found and m.differs),
    )


def rule_on_names(subject: Subject) -> Ruling:
    """For a passage that bears out a claim, except for some of its names."""
    rivals = dict(subject.displaced)
    notes = (
        _contrast(Difference(name.text, rivals[name].text))
        if name in rivals
        else f"The source does not name “{name.text}”."
        for name in subject.missing
    )
    differences = tuple(Difference(name.text, rival.text) for name, rival in subject.displaced)
    return Ruling(Stance.PARTIAL, " ".join(notes), differences)


def rule_on_rival(difference: Difference) -> Ruling:
    """For a passage that says the same of something slightly else."""
    return Ruling(Stance.PARTIAL, _contrast(difference), (difference,))


def _contrast(difference: Difference) -> str:
    return f"The claim says “{difference.claimed}”; the source says “{difference.found}”."


def _difference(claimed: Amount | Date, found: Amount | Date) -> Difference:
    if isinstance(claimed, Amount) and isinstance(found, Amount) and claimed.crosses(found):
        return Difference(claimed.phrase, found.phrase)
    return Difference(claimed.text, found.text)


def _account(match: Match) -> str:
    claimed, found = match.claimed, match.found
    if found is None:
        return f"The source does not give “{claimed.text}”."
    if match.relation is Relation.VAGUER:
        return f"The claim says “{claimed.text}”; the source says only “{found.text}”."
    account = _contrast(_difference(claimed, found))
    if {getattr(figure, "unit", "") for figure in (claimed, found)} == {PERCENT, POINTS}:
        return f"{account} A percentage is not a percentage point."
    return account
