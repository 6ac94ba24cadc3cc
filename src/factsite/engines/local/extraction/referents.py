"""Putting a name in place of "it", "she" or "the program"."""

import re
from collections.abc import Sequence

from factsite.engines.local.extraction.grammar import Clause, parse, third_person
from factsite.engines.local.extraction.lexicon import (
    DETERMINERS,
    NOUN_VERBS,
    PREPOSITIONS,
    PRONOUNS,
    VERBS,
)

_CAPITAL = r"(?:[A-Z]\.(?:[A-Z]\.)*|(?:Dr|Mrs?|Ms|St|Prof)\.|[A-ZÀ-Þ][\w&'’-]*)"
NAME = rf"{_CAPITAL}(?: (?:(?:of the|of|for|de|van|von) )?{_CAPITAL}){{0,7}}"

_PRONOUN = re.compile(r"(?P<word>he|she|it|they)(?= )|(?P<owner>his|her|its|their)(?= )", re.I)
_DEFINITE = re.compile(
    r"(?:[Tt]he|[Tt]his) (?P<noun>[\w-]+)(?P<owner>['’]s)?(?(owner)|(?=$|,| \())"
)
_EMPTY_IT = re.compile(
    r"it (?:\w+ ){0,2}?(?:is|was|be|been|seems|appears|becomes|remains) (?:\w+ ){0,2}?"
    r"(?:that\b|whether\b|(?:\w+(?:ble|ant|ult|ary|ial|ful)|easy|hard|best|time) (?:to|for)\b)"
    r"|it (?:is|was) (?:not )?(?:in|on|until) \S+ that\b|it (?:\w+ )?(?:takes|took|depends|turns out|follows|rain(?:s|ed)|snow(?:s|ed))\b",
    re.IGNORECASE,
)
_PLACES = frozenset({"city", "town", "county", "state", "province", "country", "region", "island"})
# Nouns that stand for one another: "the program" may follow "Leeds's housing policy".
_KINDS = tuple(
    frozenset(kind.split())
    for kind in (
        "program programme policy initiative project scheme plan movement campaign system network",
        "law act ordinance bylaw by-law code standard regulation bill rule",
        "building house tower hall center centre museum library school structure facility campus",
        "study paper report survey trial research analysis review book article researchers authors",
        "company firm organization organisation group agency institute association band team",
    )
)
_NOUNS = frozenset().union(*_KINDS)
_NOT_A_PERSON = re.compile(rf"(?i)\b(?:the|of|for|university|{'|'.join(sorted(_NOUNS))})\b")
_NOT_A_PLACE = re.compile(
    r"(?:The|January|February|March|April|May|June|July|August|September|October|November|December)\b"
)
_AUTHORS = ("researchers", "authors")
_SAID_TO_BE = re.compile(rf"\b(?:is|was) [\"“]?({NAME})[\"”]?(?:\.?$|,| \(| by )")
_PERSON_AS_OBJECT = re.compile(r"(?:married|met|succeeded|defeated|hired|taught|appointed) [A-Z]")
_MAKES = re.compile(
    r"(?:has |had )?(?:built|opened|launched|started|created|founded|introduced|adopted|passed"
    r"|published|established|began|runs|operates) (?:(?P<article>its|their|an?|the) )?"
    r"(?P<thing>(?:[\w-]+,? ){0,6}?[\w-]+)(?= (?:in|on|at|for|to|that|which|with|and) |[.;]?$|, [a-z])"
)
_AFTER_HEAD = re.compile(r" (?:of|in|at|for|with|from|on|by) ")
_FUNCTION_WORDS = DETERMINERS | PREPOSITIONS | PRONOUNS
MAX_WORDS = 12


def resolve(statement: str, earlier: Sequence[str]) -> str:
    """The statement with its subject named. `earlier` runs from the nearest sentence back."""
    clause = parse(statement)
    if not clause:
        return statement
    start = clause.subject_start
    if _EMPTY_IT.match(statement, start):
        return statement
    if match := _PRONOUN.match(statement, start):
        word = match[0].lower()
        if word in ("he", "she", "his", "her"):
            name = _person(earlier)
        else:
            name = (
                None if start and not _is_dateline(clause) else _thing(earlier, word[:3] == "the")
            )
    elif match := _DEFINITE.match(statement[: start + len(clause.subject)], start):
        name = _described(match["noun"], earlier, statement[:start])
    else:
        return statement
    if not name or (match["owner"] and re.search(r"['’]s [a-z ]+$", name)):
        return statement
    rest = statement[match.end() :]
    if match["owner"]:
        name = re.sub(r" in [A-Z].*", "", name)
        name += "'" if name.endswith("s") and name.split()[-1].islower() else "'s"
    elif match[0].lower() == "they" and not _is_plural(name):
        rest = _singular(rest)
    return statement[:start] + (mid_sentence(name) if start else name) + rest


def _is_dateline(clause: Clause) -> bool:
    """After any longer opening phrase, "it" is likely to mean something in that phrase."""
    return len(clause.opening.split()) <= 4


def _named_by(sentence: str) -> str:
    """The subject, or the name that it is said to be: "The oldest judge was Ann Lee"."""
    clause = parse(sentence)
    subject = clause.subject if clause else ""
    said = _SAID_TO_BE.match(clause.predicate) if clause else _SAID_TO_BE.search(sentence)
    return said[1] if said and not re.fullmatch(NAME, subject) else subject


def _person(earlier: Sequence[str]) -> str | None:
    for sentence in earlier:
        named = _named_by(sentence) or sentence
        # Past any description, as in "The Dutch architect Jan Smit", up to any "'s".
        match = re.search(rf"(?:^|(?<=[a-z] ))({NAME})(?:$|,| et al|(?<=['’]s) )", named)
        if not match or match[1].lower() in _FUNCTION_WORDS or _NOT_A_PERSON.search(match[1]):
            continue
        if (clause := parse(sentence)) and _PERSON_AS_OBJECT.match(clause.predicate):
            return None  # it could be either of them
        if _FUNCTION_WORDS.isdisjoint(named[: match.start()].lower().split()[1:]):
            return re.split(r"['’]s\b", match[1])[0]
    return None


def _thing(earlier: Sequence[str], plural: bool) -> str | None:
    """The nearest subject, if it is a name or agrees in number."""
    for index, sentence in enumerate(earlier):
        subject = _named_by(sentence)
        if _PRONOUN.match(f"{subject} "):
            continue
        if (made := _made_in(sentence)) and plural == _is_plural(made):
            return made
        if bare := _DEFINITE.fullmatch(subject):
            subject = _described(bare["noun"], earlier[index + 1 :], "") or subject
        words = subject.lower().split()
        if not 0 < len(words) <= MAX_WORDS or words[0] in PRONOUNS | {"this", "these", "that"}:
            return None
        named = bool(re.fullmatch(rf"(?:The |the )?{NAME}", subject))
        return subject if named or plural == _is_plural(subject) else None
    return None


def _described(noun: str, earlier: Sequence[str], opening: str) -> str | None:
    """The named thing that "the <noun>" stands for."""
    if noun in _PLACES:
        return None if re.search(r" [A-Z]", opening) else _place(earlier)
    kind = "|".join(next((kind for kind in _KINDS if noun in kind), [re.escape(noun)]))
    for sentence in earlier:
        clause, subject = parse(sentence), _named_by(sentence)
        if made := _made_in(sentence):
            last = made.split()[-1]
            unlabelled_program = noun in _KINDS[0] and last.istitle() and last.lower() not in _NOUNS
            if unlabelled_program or re.fullmatch(rf"(?i){kind}", last):
                return made
        if not clause or not _has_name(subject):
            continue
        if re.match(rf"(?:is|was) an? (?:[\w-]+ ){{0,4}}(?i:{kind})\b", clause.predicate):
            return subject
        # The noun must head the subject: "Tests at the Ash Center" are not "the center".
        head = _AFTER_HEAD.split(clause.subject)[0]
        if re.search(rf"(?i)\b(?:{kind})(?: \S*\d)?$", head) and len(subject.split()) <= MAX_WORDS:
            name = re.sub(r"^An? ", "The ", subject)
            return f"The {noun} of {mid_sentence(name)}" if noun in _AUTHORS else name
        if inner := re.search(rf"\bthe {NAME}(?: [a-z]+)?? (?i:{kind})\b", sentence):
            return inner[0]
    return None


def _made_in(sentence: str) -> str | None:
    """What a named subject brought about: "Oslo built a library" gives "Oslo's library"."""
    clause = parse(sentence)
    made = _MAKES.match(clause.predicate) if clause and _has_name(clause.subject) else None
    if not clause or not made:
        return None
    thing = made["thing"]
    if thing[0].isupper():
        return f"The {thing}" if made["article"] == "the" else thing
    return f"{clause.subject}'s {thing}" if made["article"] else None


def _place(earlier: Sequence[str]) -> str | None:
    for sentence in earlier:
        if match := re.match(
            rf"(?:In |The [Cc]ity of )({NAME})\b|([A-Z][\w ]+?)['’]s [a-z\d]", sentence
        ):
            name = match[1] or match[2]
            if re.fullmatch(NAME, name) and not _NOT_A_PLACE.match(name):
                return name
    return None


def _has_name(subject: str) -> bool:
    first, *others = subject.split()
    if not others:
        return first.lower() not in _FUNCTION_WORDS
    return first.endswith(("'s", "’s")) or any(word[0].isupper() for word in others)


def _is_plural(subject: str) -> bool:
    head = _AFTER_HEAD.split(subject)[0]
    return " and " in head or bool(re.search(r"(?:[^sui']s|people|children)$", head))


def _singular(predicate: str) -> str:
    """ "They publish" becomes "The press publishes"."""
    match = re.match(r"( (?:also|now|still|\w+ly))? (\w+)", predicate)
    if not match:
        return predicate
    verb = match[2]
    irregular = {"are": "is", "were": "was", "have": "has", "do": "does"}
    verb = irregular.get(verb) or (third_person(verb) if verb in VERBS | NOUN_VERBS else verb)
    return predicate[: match.start(2)] + verb + predicate[match.end() :]


def mid_sentence(name: str) -> str:
    first = name.split()[0]
    return first.lower() + name[len(first) :] if first.lower() in DETERMINERS else name
