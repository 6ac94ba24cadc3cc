"""Proper names in a sentence, and whether another text means the same ones."""

import re
from functools import lru_cache

from msgspec import Struct

from factsite.model.words import STOP_WORDS, fold, stem, words

_CAPITALISED = r"(?:(?:[A-Z]\.){2,}|[A-ZÀ-ÖØ-ÞĀ-Ž][^\W_]*(?:-\d+)?)"
_NAME = re.compile(
    rf"(?<![\w°]){_CAPITALISED}(?:(?:[ -]|(?<=\b[A-Z])\. ){_CAPITALISED})*"
    r"(?: \d{1,3}(?![\w%]|[.,]\d| (?:per|people|[a-z]+s\b)))?"
)
_OPENS = re.compile(r"(?:^|[.!?:;|\n])[\s\"'“‘(`]*$")
_CALENDAR = """january february march april may june july august september october november december
jan feb mar apr jun jul aug sep sept oct nov dec monday tuesday wednesday thursday friday saturday
sunday ad bc bce ce"""
# Words that say what kind of thing is named, and not which.
_KINDS = """mr mrs ms dr sir saint st prof professor president justice judge king queen general prime
minister senator governor mayor jr sr city county state states province river lake mount island
university college institute department company inc ltd corp corporation co group act"""
_NOT_NAMES = frozenset(_CALENDAR.split()) - {"bc"} | STOP_WORDS
_GENERIC = frozenset(_KINDS.split())
_ALIASES = (
    (
        r"\b(?:U\.?S\.?A?\.?(?!\w)|United States(?: of America)?|(?<!th )(?<!Latin )America(?:ns?)?\b)",
        "USA",
    ),
    (r"\b(?:U\.?K\.?(?!\w)|United Kingdom|(?:Great )?Britain|British(?! Col))", "UK"),
    (r"\b(?:Dutch|Holland)\b", "Netherlands"),
    (r"\bFrench\b", "France"),
    (r"\bSwiss\b", "Switzerland"),
    (r"\bDanish\b", "Denmark"),
    (r"\bSpanish\b", "Spain"),
    (r"\bSwedish\b", "Sweden"),
    (r"\bNorwegian\b", "Norway"),
    (r"\bGreek\b", "Greece"),
    (r"\b(Fin|Po|Scot|Eng|Ir)[nlt]?ish\b", r"\1land"),
    (r"\bIrland\b", "Ireland"),
)
_PEOPLE_OF = re.compile(r"(?<=.{4})(?:ians?|ans?y?|ese|ia|[aeiosy])$")
_ORDINARY = re.compile(r"(?:[^aiuo]s|ing|ed|ly|tion|ment|ity|ness|nce|ive|ous|al|ic|ure|age|ism)$")


class Name(Struct, frozen=True):
    text: str
    parts: frozenset[str]  # the roots of the words that tell it from others of its kind
    initials: str
    before: str  # the word before it, and the root of the one after
    after: str
    leads: bool  # it is the first name in its sentence, and comes early
    certain: bool  # false when only the start of a sentence may explain its capital


@lru_cache(maxsize=4096)
def find_names(text: str) -> tuple[Name, ...]:
    names: list[Name] = []
    text = _with_one_name_each(text)
    previous = -1
    for match in _NAME.finditer(text):
        tokens = match[0].replace(".", "").replace("-", " ").split()
        opens = _OPENS.search(text[max(0, match.start() - 6) : match.start()]) is not None
        named = [t for t in tokens if (t.isupper() and len(t) > 1) or fold(t) not in _NOT_NAMES]
        parts = {
            root
            for t in named
            if fold(t) not in _GENERIC
            for root in roots(t)
            if len(t) > 1 or t.isdigit()
        }
        if not any(part.isalpha() for part in parts):
            continue
        certain = not opens or named != tokens or len(tokens) > 1 or not tokens[0].istitle()
        if not certain and (
            _ORDINARY.search(match[0]) or re.search(rf"\b{re.escape(match[0].lower())}\b", text)
        ):
            continue
        sentence = re.split(r"[.!?]\s|\n", text[max(0, match.start() - 200) : match.start()])[-1]
        dropped = [fold(t) for t in tokens[: tokens.index(named[0])]]
        lead_in = [word for word in (*words(sentence), *dropped) if word != "the"]
        following = [w for w in words(text[match.end() : match.end() + 30]) if w != "s"]
        names.append(
            Name(
                text=" ".join(named),
                parts=frozenset(parts),
                initials=fold("".join(token[0] for token in named)),
                before=lead_in[-1] if lead_in else "",
                after=stem(following[0]) if following else "",
                leads=len(lead_in) <= 4 and previous < match.start() - len(sentence),
                certain=certain,
            )
        )
        previous = match.start()
    return tuple(names)


def mentions(text: str, name: Name) -> bool:
    """In full, by part ("Douglas"), or by initials. "Ming Gong" does not mention Ming Zhou."""
    if name.parts <= _vocabulary(text):
        return True
    if any(
        other.parts <= name.parts and (other.certain or len(other.text) > 3)
        for other in find_names(text)
    ):
        return True
    if len(name.initials) > 1 and name.initials in _acronyms(text):
        return True
    return name.text.isupper() and len(name.text) > 1 and fold(name.text) in _initials(text)


def roots(text: str) -> list[str]:
    """The same for "Canada" and "Canadian", but not for "Austria" and "Australia"."""
    return [_PEOPLE_OF.sub("", word) for word in words(text)]


@lru_cache(maxsize=1024)
def _vocabulary(text: str) -> frozenset[str]:
    return frozenset(roots(_with_one_name_each(text)) + roots(text))


@lru_cache(maxsize=1024)
def _acronyms(text: str) -> set[str]:
    return {found.lower() for found in re.findall(r"\b[A-Z]{2,}\b", text.replace(".", ""))}


@lru_cache(maxsize=1024)
def _initials(text: str) -> str:
    joined = re.sub(r"\b(?:of|for|and|the|on) ", "", text)
    return "".join(
        word[0].lower() if word[0].isupper() else " " for word in re.findall(r"\w+", joined)
    )


def _with_one_name_each(text: str) -> str:
    for spellings, name in _ALIASES:
        text = re.sub(spellings, name, text)
    return text
