"""Passages that say outright that a cited work or named body does not exist.

An entailment model cannot tell this from any other disagreement, so code reads the wording.
"""

import re
from collections.abc import Sequence

from factsite.documents.segments import sentences
from factsite.model.citations.patterns import WORK, is_organisation
from factsite.model.claim import Claim
from factsite.model.coverage import Wording
from factsite.model.evidence import Evidence, Passage, Stance, quote_from
from factsite.model.names import find_names, mentions
from factsite.model.words import terms

SAME_MATTER = 0.5  # of the claim's wording, in a passage that does not name the thing in full
_LEAD_IN = r"(?:(?:In fact|However|But|Yet),? )?"
# Nothing may qualify it: "did not exist until 1990" and "does not exist any more" deny nothing.
_END = r"(?:[.;:!]|$|, and\b)"
_ABSENT = r"(?:does not|doesn['’]t|did not ever) exist|(?:has )?never existed"
_NAMED = re.compile(rf"{_LEAD_IN}(?P<thing>[^;:]+?),? (?:{_ABSENT}){_END}")
_NO_SUCH = re.compile(
    rf"(?i){_LEAD_IN}(?:there (?:is|was) no such (?P<kind>\w+)"
    rf"|no such (?P<subject>\w+) (?:exists|(?:has )?ever existed)){_END}"
)
_CITING = frozenset(terms("paper article study report cited often widely so-called titled et al"))
_DOUBTS_IT = re.compile(
    r"(?i)\b(?:exist\w*|fiction\w*|fictitious|hoax|myth\w*|fake\w*|fabricat\w+|propos\w+)\b"
)


def with_denials(
    claim: Claim, passages: Sequence[Passage], judged: Sequence[Evidence]
) -> list[Evidence]:
    """A source that denies the thing may repeat the claim first, so only its denial counts."""
    denials = [
        quote_from(passage.snapshot, passage.span, Stance.CONTRADICTS, denies_existence=True)
        for passage in passages
        if denies(passage.text, claim.statement)
    ]
    denying = {item.sha256 for item in denials}
    return [*denials, *(item for item in judged if item.sha256 not in denying)]


def denies(passage: str, statement: str) -> bool:
    folded = passage.casefold()
    if "exist" not in folded and "no such" not in folded:
        return False
    if _DOUBTS_IT.search(statement) or not (names := find_names(statement)):
        return False
    wording = Wording(statement)
    on_the_matter = wording.share(wording.shared(passage)) >= SAME_MATTER
    on_the_matter &= all(mentions(passage, name) for name in names)
    claimed = set(terms(statement))
    for span in sentences(passage):
        sentence = span.of(passage)
        if found := _NO_SUCH.match(sentence):
            kind = found["kind"] or found["subject"]
            if on_the_matter and _can_be_cited(kind) and {*terms(kind)} <= claimed | _CITING:
                return True
        elif (found := _NAMED.match(sentence)) and _can_be_cited(thing := found["thing"]):
            own = set(terms(thing)) - _CITING
            is_named = any(mentions(thing, name) for name in names)
            if is_named and own <= claimed and (len(own) > 1 or on_the_matter):
                return True
    return False


def _can_be_cited(thing: str) -> bool:
    return is_organisation(thing) or bool(re.search(rf"(?i)\b{WORK}|\bet al\b", thing))
