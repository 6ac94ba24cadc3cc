"""What a pronoun may stand for. `earlier` holds the sentences before it, nearest first."""

import re
from collections.abc import Sequence

from factsite.engines.local.extraction.grammar import (
    NAME,
    is_plural,
    mid_sentence,
    noun_head,
    parse,
)
from factsite.engines.local.extraction.lexicon import DETERMINERS, PREPOSITIONS, PRONOUNS

PRONOUN = re.compile(r"(?:he|she|it|they|(?P<owner>his|her|its|their))(?= )", re.IGNORECASE)
DEFINITE = re.compile(
    r"(?:[Tt]he|[Tt]his) (?:\w+-stor\w+ )?(?P<noun>[\w-]+)(?:(?P<owner>['’]s)|(?=$|,| \())"
)
MAX_WORDS = 12

# General nouns, and the others that they can stand for: "the building" may follow "Ash Tower".
_PROGRAMS = "program|programme|policy|initiative|project|scheme|plan"
_KINDS = {
    _PROGRAMS: "movement|campaign|system|network|district|restoration|development",
    "law|act|ordinance|bylaw|legislation": "by-law|code|regulation|bill",
    "building|structure|facility": "house|tower|hall|center|centre|museum|library|school",
    "study|paper|research|researchers|authors": "report|survey|trial|analysis|review|article",
    "company|firm|organization|organisation": "group|agency|institute|association|press",
}
_A_KIND = re.compile(rf"(?i)\b(?:{'|'.join([*_KINDS, *_KINDS.values()])}|university)\b")
_PLACES = frozenset({"city", "town", "county", "state", "province", "country", "region", "island"})
_FUNCTION_WORDS = DETERMINERS | PREPOSITIONS | PRONOUNS

_SAID_TO_BE = re.compile(rf"\b(?:is|was) [\"“]?({NAME})[\"”]?(?:\.?$|,| \(| by )")
_SETTING = re.compile(
    r"(?!(?:In )?(?:The (?!city)|(?:Jan|Febr)uary|March|April|May|Ju(?:ne|ly)|August|\w+[mo]ber\b))"
    rf"(?:(?:In|The [Cc]ity of) ({NAME})\b|({NAME})['’]s [a-z\d])"
)
_CIVIC = re.compile(
    r"(?:has |had )?(?:banned|legali[sz]ed|mandated|rezoned|enacted|a population"
    r"|[\d,.]+ (?:million )?(?:residents|inhabitants))\b"
    r"|(?:is|was) (?:an?|the) (?:\w+ )?(?:city|town)\b"
)
_CITED = re.compile(r"[A-Z][\w-]+ (?:et al\.|(?:and|&) [A-Z][\w-]+) \(\d{4}\)")
_PERSON_AS_OBJECT = re.compile(r"(?:married|met|succeeded|defeated|hired|taught|appointed) [A-Z]")
_MAKES = re.compile(
    r"(?:has |had )?(?:built|opened|launched|started|created|founded|introduced|adopted|passed"
    r"|published|established|began|runs|operates) (?:(?P<article>its|their|an?|the) )?"
    r"(?P<thing>(?:[\w-]+,? ){0,7}?[\w-]+)"
    r"(?= (?:in|on|at|for|to|that|which|with) | and [a-z]|[.;]?$|, [a-z])"
)


def person(earlier: Sequence[str]) -> str | None:
    for sentence in earlier:
        named = _subject(sentence) or sentence
        # Past any description, as in "The Dutch architect Jan Smit", up to any "'s".
        match = re.search(rf"(?:^|(?<=[a-z] ))({NAME})(?:$|,| et al|(?<=['’]s) )", named)
        if not match or _A_KIND.search(match[1]):
            continue
        if not _FUNCTION_WORDS.isdisjoint(match[1].lower().split()):
            continue
        if (clause := parse(sentence)) and _PERSON_AS_OBJECT.match(clause.predicate):
            return None  # it could be either of them
        if _FUNCTION_WORDS.isdisjoint(named[: match.start()].lower().split()[1:]):
            return re.split(r"['’]s\b", match[1])[0]
    return None


def thing(earlier: Sequence[str], *, plural: bool) -> str | None:
    """The nearest subject, if it is a name or agrees in number."""
    for index, sentence in enumerate(earlier):
        if plural and (cited := _CITED.match(sentence)):
            return cited[0]
        subject = _subject(sentence)
        if PRONOUN.match(f"{subject} "):
            continue
        if (made := _made_in(sentence)) and plural == is_plural(made):
            return made
        if bare := DEFINITE.fullmatch(subject):
            subject = described(bare["noun"], earlier[index + 1 :]) or subject
        words = subject.lower().split()
        if not 0 < len(words) <= MAX_WORDS or words[0] in PRONOUNS | {"this", "these", "that"}:
            return None
        named = re.fullmatch(rf"(?:the )?{NAME}", subject)
        return subject if named or plural == is_plural(subject) else None
    return None


def described(noun: str, earlier: Sequence[str]) -> str | None:
    """The named thing that "the <noun>" stands for."""
    if noun in _PLACES:
        return _place(earlier)
    if noun in ("study", "paper") and (
        cited := next(filter(None, map(_CITED.match, earlier)), None)
    ):
        return f"The {noun} by {cited[0]}"
    general = next((nouns for nouns in _KINDS if noun in nouns.split("|")), None)
    kind = f"(?i:{general}|{_KINDS[general]})" if general else f"(?i:{re.escape(noun)})"
    for sentence in earlier:
        if made := _made_in(sentence):
            last = made.split()[-1]
            only_named = (
                (general == _PROGRAMS or noun == "book")
                and last.istitle()
                and not _A_KIND.match(last)
            )
            if only_named or re.fullmatch(kind, last):
                return made
        if name := _of_kind(kind, sentence, common=noun.islower()):
            wrote_it = noun in ("researchers", "authors")
            return f"The {noun} of {mid_sentence(name)}" if wrote_it else name
    return None


def _place(earlier: Sequence[str]) -> str | None:
    """The place that the nearest sentence is set in, or that it shows governing itself."""
    for sentence in earlier:
        if setting := _SETTING.match(sentence):
            return setting[1] or setting[2]
        clause = parse(sentence)
        if clause and re.fullmatch(NAME, clause.subject) and _CIVIC.match(clause.predicate):
            plain = _has_name(clause.subject) and not _A_KIND.search(clause.subject)
            return clause.subject if plain else None
    return None


def _of_kind(kind: str, sentence: str, *, common: bool) -> str | None:
    clause, subject = parse(sentence), _subject(sentence)
    if clause and _has_name(subject) and len(subject.split()) <= MAX_WORDS:
        # The noun must head the subject: "Tests at the Ash Center" are not "the center".
        heads = re.search(rf"\b{kind}(?: \S*\d)?$", noun_head(clause.subject))
        is_one = re.match(rf"(?:is|was) an? (?:[\w-]+ ){{0,4}}{kind}(?![\w-])", clause.predicate)
        if heads or (is_one and common):
            return re.sub(r"^An? ", "The ", subject)
    inner = re.search(rf"\bthe {NAME}(?: [a-z]+)?? {kind}(?![\w-])", sentence)
    return inner[0] if inner else None


def _subject(sentence: str) -> str:
    """The subject, or the name that it is said to be: "The oldest judge was Ann Lee"."""
    clause = parse(sentence)
    subject = clause.subject if clause else ""
    said = _SAID_TO_BE.match(clause.predicate) if clause else _SAID_TO_BE.search(sentence)
    return said[1] if said and not re.fullmatch(NAME, subject) else subject


def _made_in(sentence: str) -> str | None:
    """What a named subject brought about: "Oslo built a library" gives "Oslo's library"."""
    clause = parse(sentence)
    if not clause or not _has_name(clause.subject) or not (made := _MAKES.match(clause.predicate)):
        return None
    if made["thing"][0].isupper():
        return f"The {made['thing']}" if made["article"] == "the" else made["thing"]
    return f"{clause.subject}'s {made['thing']}" if made["article"] else None


def _has_name(subject: str) -> bool:
    first, *others = subject.split()
    if not others:
        return first.lower() not in _FUNCTION_WORDS
    return first.endswith(("'s", "’s")) or any(word[0].isupper() for word in others)
