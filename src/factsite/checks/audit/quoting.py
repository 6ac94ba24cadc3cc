"""Whether a quotation is in the judgment, and where the brief says that it is."""

import re
from collections.abc import Callable
from functools import cache

from factsite.checks.audit.conclusions import correct, error, excerpt, listed, unverifiable
from factsite.checks.audit.context import out_of_context
from factsite.model.audit.judgment import Judgment
from factsite.model.audit.quotations import Match
from factsite.model.audit.reference import Authority, Pinpoint, Quotation
from factsite.model.audit.report import Category, Conclusion, Confidence, Gate
from factsite.model.evidence import Stance

# A shorter phrase in quotation marks may be a label or a term of art.
FEWEST_WORDS = 4
_OWN_NUMBER = re.compile(r"(?:^|(?<=… ))\[?\d{1,3}[.\]]\s")
_EDITORIAL = re.compile(r"\((sic|(?:\w+ ){0,2}(?:emphasis(?: \w+){0,2}|omitted))\)", re.IGNORECASE)


def check_quotation(
    quotation: Quotation,
    judgment: Judgment,
    pinpoints: tuple[Pinpoint, ...],
    retrieve: Callable[[Authority], Judgment | None],
) -> Conclusion | None:
    """None when the quotation has no bearing on this citation."""
    words = _EDITORIAL.sub(r"[\1]", _OWN_NUMBER.sub("", quotation.text))
    length = len(re.findall(r"\w[\w'’-]*", re.sub(r"\[[^\]]*\]", "", words)))
    matches = judgment.haystack.find(words)
    pinned = [
        m
        for m in matches
        if any(p.covers(n) for p in pinpoints for n in judgment.numbers_in(m.span))
    ]
    if pinned or (matches and length >= FEWEST_WORDS):
        places = sorted(
            pinned or matches,
            key=lambda m: (m.reverses, not judgment.numbers_in(m.span), m.span.end - m.span.start),
        )
        if length < FEWEST_WORDS and not places[0].reverses:
            return None
        claimed = () if pinned or not (quotation.pinned and quotation.attributed) else pinpoints
        # A judgment may first recite the words and then adopt them, so any fair place will do.
        misuse = cache(lambda span: out_of_context(quotation, span, judgment))
        match = next((m for m in places if not (m.reverses or misuse(m.span))), places[0])
        found = _found(match, judgment, claimed)
        return (found.gate is Gate.CORRECT and misuse(match.span)) or found
    if matches or length < 2 or (length < FEWEST_WORDS and not quotation.attributed):
        return None
    rivals = [retrieve(authority) for authority in quotation.rivals]
    if any(rival and rival.haystack.find(words) for rival in rivals):
        return None
    near = judgment.haystack.nearest(words)
    shown = [excerpt(judgment, near.span, Stance.PARTIAL, "near", near.similarity)] if near else []
    missing = f"The words “{_shortened(quotation.text)}” are not in the judgment"
    if near and near.slight:
        return unverifiable(f"{missing} exactly, though very similar words are.", *shown)
    if not (quotation.attributed or quotation.unclear or near):
        return None
    if not quotation.attributed or length < FEWEST_WORDS or None in rivals:
        return unverifiable(f"{missing}, but the brief may be quoting something else.", *shown)
    if not judgment.complete:
        return unverifiable(f"{missing} as stored, but that copy may not be complete.", *shown)
    if near:
        shown = [excerpt(judgment, near.span, Stance.CONTRADICTS, "near", near.similarity)]
        missing += (
            f"; its nearest words are at {listed(judgment.numbers_in(near.span)) or 'its head'}"
        )
    return error(Category.QUOTATION, f"{missing}.", Confidence.HIGH, *shown, absent_from=judgment)


def _found(match: Match, judgment: Judgment, wrong_pinpoints: tuple[Pinpoint, ...]) -> Conclusion:
    place = listed(judgment.numbers_in(match.span))
    against = excerpt(judgment, match.span, Stance.CONTRADICTS, "exact")
    if any(pinpoint.sure for pinpoint in wrong_pinpoints):
        where = f"at {place}" if place else "outside the numbered paragraphs"
        notes = f"The quotation is {where}, not at {listed(wrong_pinpoints)}."
        if place and judgment.complete:
            return error(Category.PARAGRAPH, notes, Confidence.HIGH, against)
        return unverifiable(notes, excerpt(judgment, match.span, Stance.PARTIAL, "exact"))
    if match.reverses:
        notes = "An ellipsis or bracket in the quotation adds or removes a negative."
        return error(Category.DISTORTION, notes, Confidence.MEDIUM, against)
    notes = f"The quotation is at {place}." if place else "The quotation is in the judgment."
    return correct(notes, Confidence.HIGH, excerpt(judgment, match.span, Stance.SUPPORTS, "exact"))


def _shortened(text: str, most: int = 25) -> str:
    words = text.split()
    return " ".join(words[:most]) + " …" * (len(words) > most)
