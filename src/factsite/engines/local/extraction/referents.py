"""Putting a name in place of "it", "she" or "the program"."""

import re
from collections.abc import Sequence

from factsite.engines.local.extraction.antecedents import (
    DEFINITE,
    PRONOUN,
    described,
    person,
    thing,
)
from factsite.engines.local.extraction.grammar import (
    Clause,
    is_plural,
    mid_sentence,
    parse,
    third_person,
)
from factsite.engines.local.extraction.lexicon import NOUN_VERBS, VERBS

MAX_OPENING_WORDS = 4  # after a longer opening phrase, "it" may mean something in that phrase

_EMPTY_IT = re.compile(
    r"it (?:\w+ ){0,2}?(?:is|was|be|been|seems|appears|becomes|remains) (?:\w+ ){0,2}?"
    r"(?:that\b|whether\b|(?:\w+(?:ble|ant|ult|ary|ial|ful)|easy|hard|best|time) (?:to|for)\b)"
    r"|it (?:\w+ )?(?:takes|took|depends|turns out|follows|rain(?:s|ed)|snow(?:s|ed))\b",
    re.IGNORECASE,
)
_SHARE_OF = re.compile(r"(?:[a-zA-Z\d][a-z\d.,%-]* ){1,3}of (?=(?:its|his|her) )")
_SINGULAR = {"are": "is", "were": "was", "have": "has", "do": "does"}


def resolve(statement: str, earlier: Sequence[str]) -> str:
    """The statement with its subject named. `earlier` runs from the nearest sentence back."""
    clause = parse(statement)
    if not clause or _EMPTY_IT.match(statement, clause.subject_start):
        return statement
    # In "half of its residents" the pronoun follows a share.
    share = _SHARE_OF.match(statement, clause.subject_start)
    start = share.end() if share else clause.subject_start
    match = PRONOUN.match(statement, start) or DEFINITE.match(
        statement, start, start + len(clause.subject)
    )
    if not match or not (name := _antecedent(match, clause, earlier)):
        return statement
    rest = statement[match.end() :]
    if match["owner"]:
        if re.search(r"['’]s [a-z ]+$", name):
            return statement  # "the hall's roof's tiles" helps nobody
        name = re.sub(r" in [A-Z].*", "", name)
        name += "'" if name.endswith("s") and name.split()[-1].islower() else "'s"
    elif match[0].lower() == "they" and not is_plural(name) and not name.endswith(")"):
        rest = _singular(rest)
    return statement[:start] + (mid_sentence(name) if start else name) + rest


def _antecedent(match: re.Match[str], clause: Clause, earlier: Sequence[str]) -> str | None:
    word = match[0].lower()
    if word in ("he", "she", "his", "her"):
        return person(earlier)
    if re.search(r" [A-Z]", clause.opening) and not re.search(r"\d", clause.opening):
        return None  # "In Oslo, the city ..." has its own
    if match.re is DEFINITE:
        return described(match["noun"], earlier)
    if len(clause.opening.split()) > MAX_OPENING_WORDS:
        return None
    return thing(earlier, plural=word in ("they", "their"))


def _singular(predicate: str) -> str:
    """For "They publish", said of one press."""
    match = re.match(r"(?: (?:also|now|still|\w+ly))? (\w+)", predicate)
    if not match:
        return predicate
    verb = match[1]
    verb = _SINGULAR.get(verb) or (third_person(verb) if verb in VERBS | NOUN_VERBS else verb)
    return predicate[: match.start(1)] + verb + predicate[match.end() :]
