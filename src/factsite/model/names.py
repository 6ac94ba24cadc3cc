"""Proper names in a sentence, and whether another text means the same ones."""

import re
from functools import lru_cache
from itertools import takewhile

from msgspec import Struct

from factsite.model.words import STOP_WORDS, fold, stem, words

_CAPITALISED = r"(?:(?:[A-Z]\.){2,}|[A-ZÀ-ÖØ-ÞĀ-Ž][^\W_]*(?:-\d+)?)"
_NAME = re.compile(
    rf"(?<![\w°]){_CAPITALISED}(?:(?:[ -]|(?<=\b[A-Z])\. ){_CAPITALISED})*"
    r"(?: \d{1,3}(?![\w%]|[.,]\d| (?:per|people|[a-z]+s\b)))?"
)
_SENTENCE_END = re.compile(r"(?<=\w[\w)”\"][.!?])\s+(?=[A-Z])|\n")
_OPENS = re.compile(r"(?:^|[.!?:;|\n])[\s\"'“‘(`]*$")
_CALENDAR = """january february march april may june july august september october november december
jan feb mar apr jun jul aug sep sept oct nov dec monday tuesday wednesday thursday friday saturday
sunday ad bce ce usd eur gbp cad aud jpy cny inr chf dkk nok sek"""
# Words that say what kind of thing is named, and not which.
_KINDS = """mr mrs ms dr sir saint st prof professor president justice judge king queen general
prime minister senator governor mayor jr sr city county state states province river lake mount
island university college institute department company inc ltd corp corporation co group act"""
_CALENDAR_AND_MONEY = frozenset(_CALENDAR.split())
_GENERIC = frozenset(_KINDS.split())
_ALIASES = (
    (
        r"\b(?:U\.?S\.?A?\.?(?!\w)|United States(?: of America)?"
        r"|(?<!th )(?<!Latin )America(?:ns?)?\b)",
        "USA",
    ),
    (r"\b(?:U\.?K\.?(?!\w)|United Kingdom|(?:Great )?Britain|British(?! Col))", "UK"),
    (r"\b(?:Dutch|Holland)\b", "Netherlands"),
    (r"(?i)\b(?:covid(?:-19)?|coronavirus)\b", "Covid"),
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
_ORDINARY = re.compile(
    r"(?:[^aiuo]s|ed|(?<=.{4})(?:ly|al|ic|nce|ure|age)|(?<!j)ing|tion|sion|ment|ity|ness|ive|ous"
    r"|ism|ship|ogy)$"
)
# Only a name, or a noun like these, can stand bare before a verb.
_UNCOUNTED = """heat cold water air noise light daylight sunlight shade wood timber concrete steel
glass brick stone clay ice snow rain wind fire smoke soil food rice wheat milk sugar salt coffee
tea oil gas coal carbon oxygen nitrogen hydrogen radon lead iron gold copper energy power fuel waste
research data work labour labor growth demand supply use rent income wealth poverty crime health
sleep stress cancer exercise life death time space land nature weather climate money trade travel
transit transport industry history people men women children everyone nobody nothing something
one two three four five six seven eight nine ten half today later next first overall instead due"""
_COMMON_NOUNS = frozenset(_UNCOUNTED.split())
_VERB_NEXT = re.compile(
    r"['’]s\b| (?:is|was|has|had|did|will|\w+ed|became|began|built|saw|won|wrote|made|took|spent"
    r"|grew|cut|lost|led|got|gave|sold|held|lies)\b"
)
LEADING_WORDS = 4


class Name(Struct, frozen=True):
    text: str
    parts: frozenset[str]  # the roots of the words that tell it from others of its kind
    initials: str
    before: str  # the word before it, other than "the"
    definite: bool  # it takes "the"
    after: str  # the root of the word after it
    leads: bool  # it is the first name in its sentence, and comes early
    certain: bool  # false when the start of a sentence may be all that explains its capital


@lru_cache(maxsize=4096)
def find_names(text: str) -> tuple[Name, ...]:
    names: list[Name] = []
    for sentence in _SENTENCE_END.split(text):
        first = len(names)
        for match in _NAME.finditer(sentence):
            if name := _name(match, is_first=len(names) == first):
                names.append(name)
    return tuple(names)


def _name(match: re.Match[str], *, is_first: bool) -> Name | None:
    before, after = match.string[: match.start()][-200:], match.string[match.end() :][:30]
    tokens = match[0].split()
    skipped = list(takewhile(_is_ordinary_word, tokens))
    named = tokens[len(skipped) :]
    proper = re.findall(r"\w+", _with_one_name_each(" ".join(named)).replace(".", ""))
    telling = [t for t in proper if not (_is_ordinary_word(t) or fold(t) in _GENERIC)]
    parts = frozenset(roots(" ".join(t for t in telling if len(t) > 1 or t.isdigit())))
    if not any(part.isalpha() for part in parts):
        return None
    certain = len(tokens) > 1 or not (_OPENS.search(before) and tokens[0].istitle())
    if not certain:
        if _ORDINARY.search(match[0]) or fold(match[0]) in _COMMON_NOUNS:
            return None
        certain = _VERB_NEXT.match(after) is not None
    lead_in = words(" ".join([before, *skipped]))
    definite = lead_in[-1:] == ["the"]
    lead_in = [word for word in lead_in if word != "the"]
    following = [word for word in words(after) if word != "s"]
    return Name(
        text=" ".join(named),
        parts=parts,
        initials=fold("".join(token[0] for token in named)),
        before=lead_in[-1] if lead_in else "",
        definite=definite,
        after=stem(following[0]) if following else "",
        leads=is_first and len(lead_in) <= LEADING_WORDS,
        certain=certain,
    )


def _is_ordinary_word(token: str) -> bool:
    """ "WHO" and "US" are names. "Who", "March" and "USD" are not."""
    word = fold(token)
    return word.replace("days", "day") in _CALENDAR_AND_MONEY or (
        word in STOP_WORDS and not (token.isupper() and token[1:])
    )


def mentions(text: str, name: Name) -> bool:
    """In full, by part ("Douglas"), or by initials. "Ming Gong" does not mention Ming Zhou."""
    if name.parts <= _vocabulary(text) or (" " in name.text and fold(name.text) in fold(text)):
        return True
    if any(
        other.parts <= name.parts and (other.certain or len(other.text) > 3)
        for other in find_names(text)
    ):
        return True
    if len(name.initials) > 1 and name.initials in _acronyms(text):
        return True
    return name.text.isupper() and len(name.text) > 1 and fold(name.text) in _initials(text)


def is_scattered(text: str, name: Name) -> bool:
    """The text has each word of the name, but not as a name: "an American press for fantasy"."""
    return (
        len(name.parts) > 1
        and name.parts <= _vocabulary(text)
        and fold(name.text) not in fold(text)
        and not any(n.parts <= name.parts or name.parts <= n.parts for n in find_names(text))
    )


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
