"""Just enough grammar to find a clause's subject and verb. When unsure, it finds nothing."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from factsite.engines.local.extraction.lexicon import (
    ADVERBS,
    AUXILIARIES,
    DETERMINERS,
    IRREGULAR_PAST,
    NOUN_VERBS,
    PREPOSITIONS,
    PRONOUNS,
    SUBORDINATORS,
    VERBS,
)

_CAPITAL = r"(?:[A-Z]\.(?:[A-Z]\.)*|(?:Dr|Mrs?|Ms|St|Prof)\.|[A-ZÀ-Þ][\w&'’-]*)"
NAME = rf"{_CAPITAL}(?: (?:(?:of the|of|for|de|van|von) )?{_CAPITAL}){{0,7}}"

_TOKEN = re.compile(r"\w+(?:[-'’.,]\w+)*|[,;:—]")
_ENCLOSED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\"[^\"]*\"|“[^“”\"]*[”\"]|(?<= — )[^—]*(?= — )")
_BEFORE_NO_VERB = (
    (DETERMINERS - {"this", "these", "both", "all"})
    | PREPOSITIONS
    | AUXILIARIES
    | {"", "be", "been", "being", "or", "well"}
)
# An opening phrase such as "In 1990," or "According to the city,", which is not the subject.
_OPENING = re.compile(
    rf"(?:(?:(?i:{'|'.join(sorted(PREPOSITIONS))}|today|later|then|more recently|based on)\b"
    r"|[A-Z][a-z]+ed (?:in|on|by)\b)"
    r"(?:[^,]|,(?=\d)|,(?= \d{4},| (?:[A-Z]\w+ ?){1,2},)){0,90}+, )+"
    # The comma is often left out after a date, or before a pronoun.
    r"|(?:In|By|On|Since|From) (?:[\w-]+,? ){0,2}\d{4} (?=(?:the|an?|its?|they|s?he) |[A-Z])"
    r"|(?:(?:In|By|On|At|During) (?:[\w-]+ ){1,3}|Today )(?=(?:it|they|s?he) )"
)
# An aside that has begun and not ended: its verb is not the clause's.
_ASIDE = re.compile(r", (?:which|who|whose|where|a|an|one|[a-z]+(?:ed|ing))\b[^,]*$")
# In "the best bottled water brand is", only nouns lie between a seeming verb and the real one.
_NEW_PHRASE = "|".join(sorted(SUBORDINATORS | PRONOUNS | DETERMINERS | {"and", "but", "to"}))
_BEFORE_AUXILIARY = re.compile(
    rf"\w+(?: (?!(?:{_NEW_PHRASE})\b)[\w-]+){{1,5}} (?:is|are|was|were|has|have)\b"
)
_SURE_PAIR = re.compile(
    r"\w+ \d|accounts? for|live in|(?:range|date)s? from|(?:lead|rise|fall|drop)s? to"
)
MAX_SUBJECT_WORDS = 14


def third_person(verb: str) -> str:
    return re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(s|sh|ch|x|o)$", r"\1e", verb)) + "s"


_THIRD_PERSON = frozenset(map(third_person, VERBS))
_MAY_BE_PLURAL = frozenset(map(third_person, NOUN_VERBS))
_OBJECT_OPENERS = DETERMINERS | {"that", "it", "them", "over", "about", "more", "less", "up"}


class Clause(Struct, frozen=True):
    """A statement's parts, as offsets: opening phrase, subject, and the rest from its verb."""

    text: str
    subject_start: int
    verb_start: int

    @property
    def opening(self) -> str:
        return self.text[: self.subject_start]

    @property
    def subject(self) -> str:
        """Without asides or adverbs: "Ada Lovelace, a writer, also" gives "Ada Lovelace"."""
        words = re.split(r" \(| —", self.text[self.subject_start : self.verb_start])[0].split()
        while len(words) > 1 and is_adverb(words[-1]):
            words.pop()
        subject = " ".join(words)
        return re.split(r", (?=[a-z])|,$", subject)[0] if subject.endswith(",") else subject

    @property
    def predicate(self) -> str:
        return self.text[self.verb_start :]


def masked(text: str) -> str:
    """The text with brackets, quotations and dashed asides blanked out, at the same length."""
    return _ENCLOSED.sub(lambda match: "_" * len(match[0]), text)


def is_past(word: str) -> bool:
    return word in IRREGULAR_PAST or (
        len(word) > 3 and word.endswith("ed") and word.isalpha() and not word.endswith("eed")
    )


def is_finite(word: str) -> bool:
    """Whether the word is a verb that can follow a singular subject, and is seldom a noun."""
    return word in AUXILIARIES or word in _THIRD_PERSON or (word.islower() and is_past(word))


def is_adverb(word: str) -> bool:
    return word in ADVERBS or (word.islower() and bool(re.search(r"(?<![ipb])ly$|[ai]bly$", word)))


def tokens(text: str) -> list[tuple[int, str]]:
    """Words and clause marks with their offsets, less adverbs."""
    found = _TOKEN.finditer(masked(text).replace("’", "'"))
    return [(token.start(), token[0]) for token in found if not is_adverb(token[0])]


def finite_verbs(text: str) -> Iterator[tuple[int, str]]:
    """The words that look like a clause's verb, outside brackets and quotations."""
    found = tokens(text)
    words = ["", *(word for _, word in found), ""]
    for index, token in enumerate(found):
        if _is_verb(*words[index : index + 3]):
            yield token


def _is_verb(previous: str, word: str, following: str) -> bool:
    before = previous.lower()
    if word in AUXILIARIES:
        return before not in AUXILIARIES and before not in ("to", "")
    if before in _BEFORE_NO_VERB or before.endswith("'s") or not word.islower():
        return False
    if is_past(word):
        describes_noun = following == "by" or (previous == "," and following in PREPOSITIONS)
        return not describes_noun or before in PRONOUNS
    if is_finite(following) or (following == "of" and not word.startswith("consist")):
        return False
    has_object = following in _OBJECT_OPENERS or following.istitle()
    sure = has_object or before in PRONOUNS or bool(_SURE_PAIR.match(f"{word} {following}"))
    if word in _THIRD_PERSON or (word in _MAY_BE_PLURAL and (sure or previous.istitle())):
        return True
    if word == "cost" and following[:1].isdigit():
        return True  # its past tense has no ending
    plural = before in ("they", "people", "children") or bool(re.search(r"[^su']s$", before))
    return plural and (word in VERBS or (word in NOUN_VERBS and sure))


@lru_cache(maxsize=1024)
def parse(text: str) -> Clause | None:
    """The main clause of a statement that has the plain order of subject, then verb."""
    opening = _OPENING.match(masked(text))
    start = opening.end() if opening else 0
    mask = masked(text[start:])
    for offset, verb in finite_verbs(mask):
        before = mask[:offset]
        in_aside = _ASIDE.search(before) and not before.rstrip().endswith(",")
        if in_aside or (verb not in AUXILIARIES and _BEFORE_AUXILIARY.match(mask, offset)):
            continue
        clause = Clause(text, start, start + offset)
        words = clause.subject.lower().split()
        simple = 0 < len(words) <= MAX_SUBJECT_WORDS and SUBORDINATORS.isdisjoint(words)
        broken = re.search(r"[;:]| (?:and|or|but) $", before) or before.count("—") == 1
        return clause if simple and not broken else None
    return None


def has_verb(text: str) -> bool:
    return next(finite_verbs(text), None) is not None


def noun_head(phrase: str) -> str:
    """Up to the noun that the phrase is about: "the halls" in "the halls of Ash College"."""
    return re.split(r" (?:of|in|at|for|with|from|on|by) ", phrase)[0]


def is_plural(phrase: str) -> bool:
    head = noun_head(phrase)
    return " and " in head or bool(re.search(r"(?:[^sui']s|people|children)$", head))


def mid_sentence(phrase: str) -> str:
    first = phrase.split()[0]
    return first.lower() + phrase[len(first) :] if first.lower() in DETERMINERS else phrase
