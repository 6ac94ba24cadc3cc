"""Putting a name in place of "it", "she" or "the program"."""

import re
from collections.abc import Iterable, Iterator

from factsite.engines.local.extraction.grammar import Clause, parse, third_person
from factsite.engines.local.extraction.lexicon import DETERMINERS, PREPOSITIONS, PRONOUNS, VERBS

_CAPITAL = r"(?:[A-Z]\.(?:[A-Z]\.)*|(?:Dr|Mrs?|Ms|St|Prof)\.|[A-ZÀ-Þ][\w&'’-]*)"
NAME = rf"{_CAPITAL}(?: (?:(?:of the|of|for|de|van|von) )?{_CAPITAL}){{0,7}}"

_PRONOUN = re.compile(r"(?P<word>he|she|it|they)(?= )|(?P<owner>his|her|its|their)(?= )", re.I)
_DEFINITE = re.compile(
    r"(?:[Tt]he|[Tt]his) (?P<noun>[\w-]+)(?P<owner>['’]s)?(?(owner)|(?=$|,| \())"
)
_EMPTY_IT = re.compile(
    r"it (?:\w+ ){0,2}?(?:is|was|be|been|seems|appears|becomes|remains) (?:\w+ ){0,2}?"
    r"(?:that\b|whether\b|(?:\w+(?:ble|ant|ult|ary|ial|ful)|easy|hard|best|time) (?:to|for)\b)"
    r"|it (?:\w+ )?(?:takes|took|depends|turns out|follows)\b",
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
_NOT_A_PERSON = re.compile(
    rf"(?i)\b(?:the|of|for|university|{'|'.join(frozenset().union(*_KINDS))})\b"
)
_FUNCTION_WORDS = DETERMINERS | PREPOSITIONS | PRONOUNS
MAX_WORDS = 12


def resolve(statement: str, earlier: Iterable[str]) -> str:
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
            name = None if start and not _is_dateline(clause) else _thing(earlier, word)
    elif match := _DEFINITE.match(statement[: start + len(clause.subject)], start):
        name = _described(match["noun"], earlier, statement[:start])
    else:
        return statement
    if not name:
        return statement
    rest = statement[match.end() :]
    if match["owner"]:
        name += "'" if name.endswith("s") and name.split()[-1].islower() else "'s"
    elif match[0].lower() == "they" and not _is_plural(name):
        rest = _singular(rest)
    return statement[:start] + (_mid_sentence(name) if start else name) + rest


def _is_dateline(clause: Clause) -> bool:
    """After any longer opening phrase, "it" is likely to mean something in that phrase."""
    return len(clause.text[: clause.subject_start].split()) <= 4


def _subjects(earlier: Iterable[str]) -> Iterator[Clause | None]:
    """Earlier clauses, less those that themselves only refer back."""
    for sentence in earlier:
        clause = parse(sentence)
        if not clause or not (_PRONOUN.match(f"{clause.subject} ")):
            yield clause


def _named_by(clause: Clause) -> str:
    """The subject, or the name that it is said to be: "The oldest judge was Ann Lee"."""
    match = re.match(rf"(?:is|was) [\"“]?({NAME})[\"”]?(?:\.?$|,| \()", clause.predicate)
    return match[1] if match and not re.fullmatch(NAME, clause.subject) else clause.subject


def _person(earlier: Iterable[str]) -> str | None:
    for sentence in earlier:
        clause = parse(sentence)
        named = _named_by(clause) if clause else sentence
        # Past any description, as in "The Dutch architect Jan Smit", up to any "'s".
        match = re.search(rf"(?:^|(?<=[a-z] ))({NAME}?)(?:['’]s\b|$|,| et al)", named)
        if not match or match[1].lower() in _FUNCTION_WORDS or _NOT_A_PERSON.search(match[1]):
            continue
        if _FUNCTION_WORDS.isdisjoint(named[: match.start()].lower().split()[1:]):
            return re.split(r"['’]s\b", match[1])[0]
    return None


def _thing(earlier: Iterable[str], pronoun: str) -> str | None:
    for clause in _subjects(earlier):
        if not clause:
            return None
        subject = _named_by(clause)
        if (bare := _DEFINITE.fullmatch(subject)) and bare["noun"] not in _PLACES:
            return _described(bare["noun"], earlier, "") or None
        first, plural = subject.split()[0].lower(), _is_plural(subject)
        if len(subject.split()) > MAX_WORDS or first in PRONOUNS | {"this", "these", "that"}:
            return None
        named = bool(re.fullmatch(rf"(?:The |the )?{NAME}", subject))
        return subject if named or plural == pronoun.startswith("the") else None
    return None


def _described(noun: str, earlier: Iterable[str], opening: str) -> str | None:
    """The named thing that "the <noun>" stands for."""
    kind = next((kind for kind in _KINDS if noun in kind), frozenset({noun.lower()}))
    if noun in _PLACES:
        return None if re.search(r" [A-Z]", opening) else _place(earlier)
    for clause in _subjects(earlier):
        if not clause or not _has_name(subject := _named_by(clause)):
            continue
        said_to_be = re.match(r"(?:is|was) an? ((?:[\w-]+ ?){1,5})", clause.predicate)
        words = f"{subject} {said_to_be[1] if said_to_be else ''}".lower().split()
        if not kind.isdisjoint(words) and len(subject.split()) <= MAX_WORDS:
            if noun in ("researchers", "authors"):
                return f"The {noun} of {_mid_sentence(subject)}"
            return re.sub(r"^An? ", "The ", subject)
    return None


def _place(earlier: Iterable[str]) -> str | None:
    for sentence in earlier:
        if match := re.match(
            rf"(?:In |The [Cc]ity of )({NAME})\b|([A-Z][\w ]+?)['’]s [a-z\d]", sentence
        ):
            name = match[1] or match[2]
            return name if re.fullmatch(NAME, name) and not name.startswith("The ") else None
    return None


def _has_name(subject: str) -> bool:
    first, *others = subject.split()
    return first.endswith(("'s", "’s")) or any(word[0].isupper() for word in others) or not others


def _is_plural(subject: str) -> bool:
    head = re.split(r" (?:of|in|at|for|with|from|on|by) ", subject)[0]
    return " and " in head or bool(re.search(r"(?:[^sui']s|people|children)$", head))


def _singular(predicate: str) -> str:
    """ "They publish" becomes "The press publishes"."""
    match = re.match(r"( (?:also|now|still|\w+ly))? (\w+)", predicate)
    if not match:
        return predicate
    verb = match[2]
    irregular = {"are": "is", "were": "was", "have": "has", "do": "does"}
    verb = irregular.get(verb) or (third_person(verb) if verb in VERBS else verb)
    return predicate[: match.start(2)] + verb + predicate[match.end() :]


def _mid_sentence(name: str) -> str:
    first = name.split()[0]
    return first.lower() + name[len(first) :] if first.lower() in DETERMINERS else name
