"""A judge's reading, held to what code can check: the figures, and the subject.

Any judge may call 595 "over 600", or let a fact about Oregon settle a claim about Minneapolis.
"""

import re
from collections.abc import Sequence

from msgspec.structs import asdict, replace

from factsite.engines.base import Engine, Judgement
from factsite.engines.excerpts import Excerpt, excerpt_of, joined
from factsite.model.claim import Claim
from factsite.model.coverage import Wording
from factsite.model.document import Span
from factsite.model.evidence import Evidence, Passage, Stance
from factsite.model.quantities.figure import Amount, Relation
from factsite.model.quantities.matching import Match, pairings, restated
from factsite.model.rulings import Ruling, is_about_another, rule_on, rule_on_names, rule_on_rival
from factsite.model.scope import is_instalment, is_undated, other_extent, other_group
from factsite.model.subject import names_a_stranger, subject_of
from factsite.model.weighing import SURE
from factsite.model.words import terms

SAME_WORDS = 0.7  # of a claim's wording: a passage with this much differs only in its figures
SAME_THING = 0.5  # the least fit at which code, unprompted, takes two figures to be for one thing
_NEGATION = re.compile(r"\b(?:no|not|never|none|neither|without)\b|n['’]t\b")


def assess(engine: Engine, claim: Claim, passages: Sequence[Passage]) -> Judgement:
    if not passages:
        return Judgement()
    judgement = engine.judge(claim, passages)
    proposed = {item: _excerpt(item, passages) for item in judgement.evidence}
    evidence = tuple(
        replace(item, **asdict(ruling))
        for item in proposed
        if not names_a_stranger(claim.statement, claim.context, proposed[item].text)
        and (ruling := _review(claim.statement, item, proposed))
    )
    # The judge's own account would mislead once it has been overruled.
    upheld = [item.stance for item in evidence] == [item.stance for item in proposed]
    return Judgement(evidence, judgement.explanation if upheld else "")


def _excerpt(item: Evidence, passages: Sequence[Passage]) -> Excerpt:
    for passage in passages:
        source = passage.snapshot
        if source.sha256 == item.sha256 and item.before + item.quote in source.text:
            start = source.text.index(item.before + item.quote) + len(item.before)
            return excerpt_of(source, Span(start, start + len(item.quote)))
    return Excerpt(item.quote, item.title, f"{item.title}\n{item.before}")


def _review(statement: str, item: Evidence, proposed: dict[Evidence, Excerpt]) -> Ruling | None:
    """None when the passage has no bearing on the claim after all."""
    allies = {other: text for other, text in proposed.items() if other.stance is item.stance}
    excerpt = joined([text for other, text in allies.items() if other.sha256 == item.sha256])
    if item.stance is Stance.SUPPORTS:
        return _review_support(statement, excerpt, joined(list(allies.values())))
    return _review_objection(statement, item, excerpt)


def _review_support(statement: str, excerpt: Excerpt, all_support: Excerpt) -> Ruling | None:
    options = pairings(statement, excerpt.text, excerpt.setting)
    if not any(match.differs for match in options[0]):
        options += pairings(statement, all_support.text, all_support.setting)
    matches = next((m for m in options if rule_on(m).stance is Stance.SUPPORTS), options[0])
    matches = [_if_same_thing(match) for match in matches]
    subject = subject_of(statement, excerpt.text, excerpt.frame, excerpt.setting)
    measured = any(isinstance(match.claimed, Amount) for match in matches)
    if is_about_another(statement, matches):
        return None
    if subject.displaced and (measured or subject.topic_changed):
        return None
    ruling = rule_on(matches)
    if subject.displaced or subject.elsewhere:
        return rule_on_names(subject) if ruling.stance is Stance.SUPPORTS else None
    if _may_differ_rightly(statement, excerpt, matches):
        return None
    if measured and ruling.stance is Stance.SUPPORTS:
        if extent := other_extent(statement, all_support.text):
            return rule_on_rival(extent)
        if group := _other_group(statement, excerpt, matches):
            return Ruling(Stance.PARTIAL, f"The source's figure is for “{group}”.")
    return ruling


def _may_differ_rightly(statement: str, excerpt: Excerpt, matches: Sequence[Match]) -> bool:
    """A figure for another place or group, or for what may be another time, is no objection."""
    differing = [match for match in matches if match.differs]
    return bool(differing) and bool(
        any(is_undated(statement, match.claimed.text) for match in differing)
        or other_extent(statement, excerpt.text)
        or _other_group(statement, excerpt, differing)
        or any(is_instalment(statement, excerpt.text, match) for match in differing)
    )


def _other_group(statement: str, excerpt: Excerpt, matches: Sequence[Match]) -> str:
    groups = (other_group(statement, excerpt.text, m.found.text) for m in matches if m.found)
    return next(filter(None, groups), "")


def _if_same_thing(match: Match) -> Match:
    """A far-off figure with nothing else in common is no reason to dispute: only not to verify."""
    unrelated = match.relation is Relation.FAR and match.fit < SAME_THING
    return Match(match.claimed, Relation.ABSENT) if unrelated else match


def _review_objection(statement: str, item: Evidence, excerpt: Excerpt) -> Ruling | None:
    ruling = Ruling(item.stance, item.note, item.differences)
    options = pairings(statement, excerpt.text, excerpt.setting)
    matches = next(
        (m for m in options if rule_on(m).differences == item.differences != ()), options[0]
    )
    subject = subject_of(statement, excerpt.text, excerpt.frame, excerpt.setting)
    figure_differs = any(match.differs or match.relation is Relation.UNLIKE for match in matches)
    if item.stance is Stance.CONTRADICTS or figure_differs:
        if is_about_another(statement, matches) and not item.denies_existence:
            return None
        if subject.displaced and figure_differs:
            return None
        if _may_differ_rightly(statement, excerpt, matches) and not item.denies_existence:
            return None
        if subject.topic_changed and not subject.misattributed:
            return None
    if (
        item.score >= SURE
        and not (subject.missing or item.denies_existence)
        and _is_about_figures(statement, item, excerpt, matches)
    ):
        by_code = rule_on(matches)
        if by_code.stance is not item.stance and not is_about_another(statement, matches):
            return by_code
    return ruling if ruling.note else _explained(statement, ruling, excerpt, matches)


def _is_about_figures(
    statement: str, item: Evidence, excerpt: Excerpt, matches: Sequence[Match]
) -> bool:
    """Whether the judge objects to nothing but figures that code has compared."""
    if not matches or any(match.found is None or match.fit < SAME_THING for match in matches):
        return False
    if item.differences:
        figures = {term for match in matches for term in terms(match.claimed.text)}
        return all(set() < set(terms(d.claimed)) <= figures for d in item.differences)
    wording = Wording(restated(statement, matches))
    return (
        any(match.differs for match in matches)
        and wording.share(wording.shared(excerpt.text)) >= SAME_WORDS
        and bool(_NEGATION.search(statement)) == bool(_NEGATION.search(excerpt.text))
    )


def _explained(
    statement: str, ruling: Ruling, excerpt: Excerpt, matches: Sequence[Match]
) -> Ruling:
    """A partial verdict always says what differs, even if the judge did not."""
    by_code = rule_on(matches)
    if by_code.note:
        return replace(by_code, stance=ruling.stance)
    if ruling.stance is Stance.PARTIAL:
        return replace(ruling, note=Wording(statement).account(excerpt.text))
    return ruling
