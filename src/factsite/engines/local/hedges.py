"""A source that says less than the claim: an aim for a result, or a link for a cause."""

import re

from factsite.engines.excerpts import excerpt_of
from factsite.model.evidence import Passage
from factsite.model.words import terms

_UNREALISED = (
    r"\b(?:(?:(?:aim|plan|hop|intend|expect|predict|seek|threaten)(?:e|s|es|n?ed|n?ing)?"
    r"|(?:project|propos|promis|pledg|attempt|schedul)ed|forecast|sought|tried|trying|set) to"
    r"|could|might|may|allegedly|(?:accused|suspected) of)"
)
_UNREALISED_DEED = re.compile(rf"{_UNREALISED}(?: (?:be|have|help|also|\w+ly))* ([a-z]+)\b")
_TENTATIVE = re.compile(
    rf"{_UNREALISED}\b|\b(?:will|would|can|should|scheduled|expected|planned|alleged|accused"
    r"|(?:goal|target|aim)s? (?:of|is|was))\b"
)
_INFINITIVE = re.compile(r"\bto (?:be )?[a-z]+")
_LINK = re.compile(r"\b(?:associated with|correlate[sd]? with|linked (?:to|with))\b")
_CAUSES = re.compile(r"\b(?:caus(?:e|es|ed|ing)|(?:leads?|led) to|result(?:s|ed)? in)\b")
_OTHER_CAUSE = re.compile(r"\b(?:causal\w*|because|due to|result\w*|responsible for)\b")
_MYTHS = re.compile(r"(?!.*\b(?:facts?|truths?|reality)\b).*\b(?:myths|misconceptions)\b", re.I)
_LIST_ITEM = re.compile(r"[ \t]*(?:[-*+•]|\d{1,2}[.)]) ")


def is_listed_myth(passage: Passage) -> bool:
    """An item in a list of myths is there to be denied."""
    text = passage.snapshot.text
    line = text.rfind("\n", 0, passage.span.start) + 1
    if not _LIST_ITEM.match(text, line):
        return False
    heading = excerpt_of(passage.snapshot, passage.span).frame.rpartition(". ")[2]
    return _MYTHS.match(heading) is not None


def hedge(statement: str, text: str) -> str:
    """The words with which the text holds back from what the claim says outright, if it does."""
    if _TENTATIVE.search(statement):
        return ""
    link = _LINK.search(text)
    if link and _CAUSES.search(statement):
        return "" if _CAUSES.search(text) or _OTHER_CAUSE.search(text) else link[0]
    # A verb that the text also uses plainly is one that it does vouch for.
    asserted = set(terms(_INFINITIVE.sub("", statement)))
    only_hedged = asserted - set(terms(_UNREALISED_DEED.sub("", text)))
    deeds = _UNREALISED_DEED.finditer(text)
    return next((deed[0] for deed in deeds if only_hedged.intersection(terms(deed[1]))), "")
