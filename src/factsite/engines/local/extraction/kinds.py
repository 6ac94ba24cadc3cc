"""A claim's type, and whether the argument depends on it."""

import re

from factsite.engines.local.extraction import cues
from factsite.engines.local.extraction.grammar import is_past, parse
from factsite.engines.local.extraction.worth import is_attributed
from factsite.model.claim import ClaimType, Importance

_RULE = re.compile(r"\b(?:standards?|codes?|limits?|minimum|maximum|rat(?:ed|ing))\b")
_COUNT = re.compile(r"\b(?:once|two|three|four|five|six|seven|eight|nine|ten)\b")


def type_of(statement: str) -> ClaimType:
    named, dated = cues.NAME.search(statement), cues.YEAR.search(statement)
    clause = parse(statement)
    subject, verb = (clause.subject, clause.predicate.split()[0]) if clause else ("", "")
    if cues.RESEARCH.search(statement) and cues.REPORTING.search(statement):
        return ClaimType.CITATION
    if cues.FOUNDING.search(statement):
        return ClaimType.HISTORICAL
    if cues.PROGRAM.search(statement) and (named or dated):
        return ClaimType.PROGRAM
    if cues.ORGANIZATION.search(subject) or (named and "company" in statement):
        return ClaimType.ORGANIZATION
    figure = cues.FIGURE.search(statement)
    if figure and cues.SHARE.search(statement):
        return ClaimType.STATISTIC
    # A unit marks a specification, unless it is the size of one named thing.
    of_named = cues.NAME.search(f"{subject} ") and not _RULE.search(statement)
    if figure and not (dated and named) and (of_named or not _is_specification(statement)):
        return ClaimType.STATISTIC
    if dated or (named and (is_past(verb) or verb in ("was", "were", "had"))):
        return ClaimType.HISTORICAL
    return ClaimType.TECHNICAL


def _is_specification(statement: str) -> bool:
    return bool(cues.UNIT.search(statement) or _RULE.search(statement))


def importance_of(statement: str, kind: ClaimType) -> Importance:
    """High for what is offered as evidence: a source, a measured result or a dated precedent."""
    named, figure = cues.NAME.search(statement), cues.FIGURE.search(statement)
    compares = cues.COMPARISON.search(statement)
    evidence = (
        kind is ClaimType.CITATION
        or is_attributed(statement)
        or cues.YEAR.search(statement)
        or (figure and (named or compares or figure[0].isdigit() or cues.SHARE.search(statement)))
        or (named and (compares or _COUNT.search(statement)))
    )
    return Importance.HIGH if evidence else Importance.LOW
