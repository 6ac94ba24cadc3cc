"""The ways essays name one thing, reduced to keys that match."""

import re

from factsite.model.words import STOP_WORDS, fold, stem

MONTH = r"(?:January|February|March|April|May|June|July|August|September|October|November|December)"
_STOP = "|".join(sorted(STOP_WORDS))
_CAPITAL = r"(?:[A-Z]\.(?:[A-Z]\.)*|St\.|[A-ZÀ-Þ][\w&-]*(?:['’]s\b)?)"
NAME = (
    rf"(?<![\w'’-])(?!(?i:{_STOP}|according|after|unlike|like)\b(?![.-])|{MONTH}\b)"
    rf"{_CAPITAL}(?: (?:(?:of the|of|for|de|du|van|von|&) )?{_CAPITAL}){{0,7}}"
)
NOUN = rf"(?!(?:{_STOP})\b|[a-z]+ed\b|built\b|began\b|ran\b|found\b)[a-z][a-z-]+\b"

# Words for a kind of thing, which writers swap freely: a program is also a plan or a policy.
_KINDS = """program programme plan policy project initiative scheme movement network system
development complex building experimental office city town"""
_INTERCHANGEABLE = frozenset(stem(word) for word in _KINDS.split())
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


def is_coined(phrase: str) -> bool:
    """A word like "NEXT2" or "BedZed" names one thing without help."""
    return bool(re.search(r"[A-Za-z]-?\d|[a-z][A-Z]", phrase))


def split_owner(name: str) -> tuple[str, str]:
    """ "Oslo's Opera House" is ("Oslo", "Opera House")."""
    parts = re.split(r"['’]s\b ?", name)
    return (" ".join(parts[:-1]), parts[-1])
