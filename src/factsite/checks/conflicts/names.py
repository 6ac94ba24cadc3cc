"""The ways essays name one thing, reduced to keys that match."""

import re

from factsite.model.words import STOP_WORDS, fold, stem

MONTH = r"(?:January|February|March|April|May|June|July|August|September|October|November|December)"
_STOP = "|".join(sorted(STOP_WORDS))
_CAPITAL = r"(?:[A-Z]\.(?:[A-Z]\.)*|St\.|[A-ZÀ-Þ][\w&-]*(?:['’]s\b)?)"
CAPITALS = rf"{_CAPITAL}(?: (?:(?:of the|of|for|de|du|van|von|&) )?{_CAPITAL}){{0,7}}"
# Capitals that are not explained by a unit, a month or the start of a sentence.
NAME = (
    rf"(?=[A-ZÀ-Þ])(?<![\w'’°-])(?![A-Z]-[a-z]|[A-Z]\b(?![.-])|[A-Z][a-z]+ed (?:in|by) |{MONTH}\b)"
    rf"(?!(?i:{_STOP}|according|unlike|like)\b(?![.-])){CAPITALS}"
)
NOUN = rf"(?!(?:{_STOP})\b|[a-z]+ed\b|built\b|began\b|ran\b|found\b)[a-z][a-z-]+\b"
PLACE = rf"(?: (?:in|at|near) (?:[a-z]+ )?(?P<place>(?!{MONTH}){CAPITALS}(?:, {CAPITALS})?))?"

# Words for a kind of thing, which writers swap freely: a program is also a plan or a policy.
_KINDS = """program programme plan policy project initiative scheme movement network system
development complex building experimental office city town"""
_INTERCHANGEABLE = frozenset(stem(word) for word in _KINDS.split())
_POSSESSIVE = re.compile(r"['’]s\b ?")
_TOKEN = re.compile(r"[^\W_]+")


def name_terms(phrase: str) -> frozenset[str]:
    """Unlike `terms`, this keeps a name such as "R2D2" whole."""
    tokens = _TOKEN.findall(fold(phrase))
    return frozenset(stem(t) if t.isalpha() else t for t in tokens if t not in STOP_WORDS)


def key_of(phrase: str) -> str:
    """The same for "Leeds's tool library" and "the Leeds Tool Library project"."""
    found = name_terms(phrase)
    telling = found - _INTERCHANGEABLE
    return " ".join(sorted(telling if len(telling) > 1 or is_coined(phrase) else found))


def owner_of(name: str) -> frozenset[str]:
    return name_terms(" ".join(_POSSESSIVE.split(name)[:-1]))


def is_coined(phrase: str) -> bool:
    """A word like "NEXT2" or "BedZed" names one thing without help."""
    return bool(re.search(r"[A-Za-z]-?\d|[a-z][A-Z]", phrase))


def keys_of(name: str, kind: str = "") -> tuple[str, ...]:
    """The whole name, and the name without its owner if that still tells: "Oslo's Opera House"."""
    own = _POSSESSIVE.split(name)[-1]
    tells = len(name_terms(own)) > 1 or is_coined(own)
    return tuple(sorted({key_of(name + kind), key_of((own if tells else name) + kind)}))
