"""Sentences that tell the reader to do something."""

import re

from factsite.engines.local.extraction.grammar import is_adverb, is_past, masked, parse, tokens
from factsite.engines.local.extraction.lexicon import (
    AUXILIARIES,
    DETERMINERS,
    NOUN_VERBS,
    PREPOSITIONS,
    PRONOUNS,
    SUBORDINATORS,
    VERBS,
)

_NOT_AN_ORDER = (PREPOSITIONS | SUBORDINATORS | DETERMINERS | PRONOUNS | AUXILIARIES) - {
    "do",
    "don't",
}
_PAST_DATE = re.compile(r"\b(?:in|since) (?:1\d|20)\d\d\b")


def is_order(text: str) -> bool:
    """Whether it tells the reader to do something, at once or after an opening phrase."""
    mask = masked(text)
    first = mask.split(" ", 1)[0].lower()
    if first in PREPOSITIONS or first in SUBORDINATORS or first.endswith((",", ":")):
        marks = re.finditer(r"[,:] |(?<!_) — |^[^,:]*_ — ", mask)
        starts = [mark.end() for mark in marks]
    else:
        starts = []
    for start in [0, *starts[:5]]:
        if _opens_with_order(mask[start:]):
            return True
        if start and parse(mask[start:].split(",")[0]):
            break
    return False


def _opens_with_order(text: str) -> bool:
    words = [word for _, word in tokens(text[:120]) if not is_adverb(word.lower())]
    if len(words) < 2 or (verb := words[0].lower()) in _NOT_AN_ORDER:
        return False
    known = verb in VERBS or verb in NOUN_VERBS or verb in ("be", "do", "don't")
    if words[1] in ("the", "a", "an", "it", "them", "your", "every", "each", "all"):
        other_form = is_past(verb) or verb.endswith(("ing", "s", "en"))
        return known or (
            verb.isalpha() and not other_form and verb not in ("and", "or", "but", "so")
        )
    if not known or words[1] in ("of", ",", ":") or words[1].istitle():
        return False
    # "Plant roots absorb water" and "Test results from Ohio showed" open with nouns.
    if verb not in NOUN_VERBS:
        return True
    if words[1].isalpha() and words[1] not in PREPOSITIONS and _PAST_DATE.search(text):
        return False
    clause = parse(text)
    return not clause or bool(re.search(r"\b(?:to|so|and|with)\b|[,—]", text[: clause.verb_start]))
