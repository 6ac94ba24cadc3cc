"""A claim's type, and whether the argument depends on it."""

from factsite.engines.local.extraction import cues
from factsite.engines.local.extraction.grammar import finite_verbs, is_past
from factsite.engines.local.extraction.worth import is_attributed
from factsite.model.claim import ClaimType, Importance


def type_of(statement: str) -> ClaimType:
    named, figure = cues.NAME.search(statement), cues.FIGURE.search(statement)
    if cues.RESEARCH.search(statement) and cues.REPORTING.search(statement):
        return ClaimType.CITATION
    if cues.PROGRAM.search(statement) and (named or cues.YEAR.search(statement)):
        return ClaimType.PROGRAM
    if cues.ORGANIZATION.search(statement) and not _is_past(statement):
        return ClaimType.ORGANIZATION
    if figure and cues.SHARE.search(statement):
        return ClaimType.STATISTIC
    if cues.YEAR.search(statement) or (named and _is_past(statement)):
        return ClaimType.HISTORICAL
    if figure and not cues.UNIT.search(statement):
        return ClaimType.STATISTIC
    return ClaimType.TECHNICAL


def importance_of(statement: str, kind: ClaimType) -> Importance:
    """High for what is offered as evidence: a source, a measured result or a dated precedent."""
    figure, named = cues.FIGURE.search(statement), cues.NAME.search(statement)
    evidence = (
        kind is ClaimType.CITATION
        or is_attributed(statement)
        or (figure and (named or cues.SHARE.search(statement) or cues.COMPARISON.search(statement)))
        or cues.YEAR.search(statement)
    )
    return Importance.HIGH if evidence else Importance.LOW


def _is_past(statement: str) -> bool:
    verb = next(finite_verbs(statement), None)
    return verb is not None and (is_past(verb[0]) or verb[0] in ("was", "were", "had"))
