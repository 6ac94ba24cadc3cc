"""Just enough grammar to find a clause's subject and verb. When unsure, it finds nothing."""

import re
from collections.abc import Iterator

from msgspec import Struct

from factsite.engines.local.extraction.lexicon import (
    ADVERBS,
    AUXILIARIES,
    DETERMINERS,
    IRREGULAR_PAST,
    ORDER_VERBS,
    PREPOSITIONS,
    PRONOUNS,
    SUBORDINATORS,
    VERBS,
)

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
)
MAX_SUBJECT_WORDS = 14


def third_person(verb: str) -> str:
    return re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(s|sh|ch|x|o)$", r"\1e", verb)) + "s"


_THIRD_PERSON = frozenset(map(third_person, VERBS))


class Clause(Struct, frozen=True):
    """A statement's parts, as offsets: opening phrase, subject, and the rest from its verb."""

    text: str
    subject_start: int
    verb_start: int

    @property
    def subject(self) -> str:
        """Without asides or adverbs: "Ada Lovelace, a writer, also" gives "Ada Lovelace"."""
        words = self.text[self.subject_start : self.verb_start]
        head = re.split(r" \(| —|, (?=[a-z])", words, maxsplit=1)[0].rstrip(", ").split()
        while len(head) > 1 and _is_adverb(head[-1]):
            head.pop()
        return " ".join(head)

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
    return word in AUXILIARIES or word in _THIRD_PERSON or (word.islower() and is_past(word))


def _is_adverb(word: str) -> bool:
    return word in ADVERBS or (word.islower() and word.endswith("ly") and word[-3:] != "ily")


def finite_verbs(text: str) -> Iterator[re.Match[str]]:
    """The words that look like a clause's verb, outside brackets and quotations."""
    tokens = list(_TOKEN.finditer(masked(text)))
    words = [token[0].replace("’", "'") for token in tokens] + [""]
    previous = ""
    for index, token in enumerate(tokens):
        if _is_verb(previous, words[index], words[index + 1]):
            yield token
        if not _is_adverb(words[index]):
            previous = words[index]


def _is_verb(previous: str, word: str, following: str) -> bool:
    if word in AUXILIARIES:
        return previous.lower() not in AUXILIARIES | {"to", ""}
    if previous.lower() in _BEFORE_NO_VERB or previous.endswith("'s") or not word.islower():
        return False
    if is_past(word):
        describes_noun = following in ("by", "as") or (
            previous == "," and following in PREPOSITIONS
        )
        return not describes_noun or previous.lower() in PRONOUNS or following == "as"
    if following == "of" and not word.startswith("consist"):
        return False
    if word in _THIRD_PERSON:
        return not is_finite(following) and following not in (",", "and", "")
    plural = previous.lower() in ("they", "people", "children") or re.search(r"[^su']s$", previous)
    return word in VERBS and bool(plural) and not is_finite(following)


def parse(text: str) -> Clause | None:
    """The main clause of a statement that has the plain order of subject, then verb."""
    opening = _OPENING.match(masked(text))
    start = opening.end() if opening else 0
    rest = text[start:]
    for verb in finite_verbs(rest):
        before = masked(rest)[: verb.start()]
        # A verb inside an aside that is still open belongs to the aside.
        if re.search(r", (?:which|who|whose|where|a|an|one|[a-z]+(?:ed|ing))\b[^,]*$", before):
            continue
        clause = Clause(text, start, start + verb.start())
        words = clause.subject.lower().split()
        plain_subject = 0 < len(words) <= MAX_SUBJECT_WORDS and SUBORDINATORS.isdisjoint(words)
        return clause if plain_subject and not re.search("[;:]", before) else None
    return None


def has_verb(text: str) -> bool:
    return next(finite_verbs(text), None) is not None


def is_order(text: str) -> bool:
    """Whether it tells the reader to do something, at once or after an opening phrase."""
    text = masked(text)
    first = text.split(" ", 1)[0].lower()
    if first in PREPOSITIONS | SUBORDINATORS or first.endswith((",", ":")):
        starts = [mark.end() for mark in re.finditer(r"(?:[,:]| —) ", text)]
    else:
        starts = [0]
    for start in starts[:5]:
        if _opens_with_order(text[start:]):
            return True
        if parse(text[start:].split(",")[0]):
            break
    return False


def _opens_with_order(text: str) -> bool:
    words = [w for w in _TOKEN.findall(text[:120]) if not _is_adverb(w.lower())][:5]
    if len(words) < 2 or words[0].lower().replace("’", "'") not in ORDER_VERBS:
        return False
    if words[1] in DETERMINERS or words[1] in ("it", "them", "that"):
        return True
    # "Plant roots absorb water" and "Test results from Ohio showed" open with nouns.
    return words[1] not in ("of", ",") and not (
        (clause := parse(text)) and not re.search(r"\b(?:to|so|and|with)\b|[,—]", clause.subject)
    )
