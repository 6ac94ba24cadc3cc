"""When a thing was built, founded, passed or published."""

import re
from collections.abc import Iterable, Iterator
from typing import Self

from factsite.checks.conflicts.mentions import Mention, Sentence, compatible, same_topic
from factsite.checks.conflicts.names import (
    MONTH,
    NAME,
    NOUN,
    is_coined,
    key_of,
    name_terms,
    split_owner,
)
from factsite.model.words import terms

# Verbs under one event date the same moment. A verb may serve several.
_EVENTS = {
    "building": "built completed constructed finished erected opened inaugurated dedicated planted",
    "start": """founded established launched created started began begun formed opened introduced
        implemented operating operated running inaugurated incorporated planted dates dating""",
    "law": "adopted passed enacted approved signed ratified introduced implemented established",
    "publication": "published released issued written premiered",
    "design": "developed designed invented created",
    "birth": "born",
    "end": "closed demolished repealed dissolved abolished destroyed ended died",
}
_VERBS = sorted({verb for verbs in _EVENTS.values() for verb in verbs.split()})

YEAR = r"(?P<year>(?:1\d|20)\d\d)(?![\d%s–-]|[,.]\d)"
_VERB = rf"(?P<verb>(?i:{'|'.join(_VERBS)}))"
_WHEN = rf"(?:in|on|since|from|to) (?:(?:early|late|\d\d?) )?(?:{MONTH} (?:\d\d?, )?)?{YEAR}"
_HOW = r"(?: (?:its doors|operations?|(?:by|in|at|to|as|on) (?:[^\s,;()—]+ ){0,5}?[^\s,;()—]+))?"
_HELPERS = r"(?:(?:which|that|was|were|has|have|had|been|first|originally|officially|finally) )*"
_ASIDE = r"(?:(?:,| —) [^;()—]{1,90}?(?=,| —| and)| \([^()]{1,60}\))??"
_WORK = r"(?:study|paper|report|survey|analysis|review|book|essay|article|research|work|trial)"
_PLACE = rf"(?: (?:in|at|near) (?:[a-z]+ )?(?P<place>{NAME}(?:, {NAME})?))?"

_THING = re.compile(rf"(?P<name>{NAME})(?P<kind>(?: {NOUN}){{0,3}})[\"”]?{_PLACE}")
# What may follow the name of a thing, and what may come before it.
_AFTER = tuple(
    re.compile(form)
    for form in (
        rf" \((?:{_VERB} (?:in )?|[^()]{{1,40}}, )?{YEAR}(?:\)|, )",
        rf"{_ASIDE}(?:,| —| and)? \(?{_HELPERS}{_VERB}{_HOW} {_WHEN}",
        rf"(?:(?<=Act)|(?<=Law)|(?<=Treaty))(?: of)? {YEAR}",
    )
)
_BEFORE = tuple(
    re.compile(rf"\b{form}[\"“]?$")
    for form in (
        rf"{_VERB}{_HOW} {_WHEN}, (?:the )?",
        rf"(?:[Tt]he|[Hh]is|[Hh]er|[Tt]heir|[Ii]ts|s) {YEAR} (?:{_WORK} )?",
    )
)
_AROUND = tuple(
    (re.compile(rf"\b{before}(?:the )?[\"“]?$"), re.compile(after))
    for before, after in (
        (rf"(?i:{_WHEN}),? ", rf" {_HELPERS}{_VERB}(?![\w ]{{0,3}} (?:a|an|the|its|\d))\b"),
        (rf"{_VERB} ", rf" {_WHEN}"),
        (rf"(?i:{_WHEN}), [^,;]{{1,50}} {_VERB} ", r""),
    )
)
_CITED = tuple(
    re.compile(form)
    for form in (
        rf"(?P<name>{NAME})(?: and {NAME})? et al\.?(?:['’]s)?,? \(?{YEAR}",
        rf"(?P<name>{NAME})(?<=['’]s) (?:[a-z]+ )?{YEAR} (?:[a-z]+ )?{_WORK}",
        rf"{YEAR} (?:[a-z]+ )?{_WORK} (?:by|from) (?:the )?(?P<name>{NAME})",
        rf"{YEAR} (?P<name>{NAME}) {_WORK}",
        rf"(?P<name>{NAME}) \({YEAR}\),? (?:[a-z]+ed|found|shows?|argues?|reports?) that",
        rf"\((?P<name>{NAME}),? {YEAR}\)",
    )
)
_HAS_YEAR = re.compile(YEAR)
_RECURRING = re.compile(
    r"\b(?:codes?|standards?|survey|census|report|guidelines|plan|edition|games|cup|prix|"
    r"conference|election|budget|manual|handbook|season|index|prize|awards?)\b",
    re.IGNORECASE,
)


class Dated(Mention, frozen=True, kw_only=True):
    events: frozenset[str]  # empty for a bare year, which dates any kind of beginning
    where: frozenset[str]  # its place or owner
    repeatable: bool  # the name may stand for several editions, or several works of one author
    topic: frozenset[str]

    def clashes(self, other: Self) -> bool:
        if self.value == other.value or ("end" in self.events) != ("end" in other.events):
            return False
        if not compatible(self.events, other.events) or not compatible(self.where, other.where):
            return False
        if (self.repeatable and not other.events) or (other.repeatable and not self.events):
            return same_topic(self.topic, other.topic, least=3, share=0.4)
        return True


def read_dates(sentences: Iterable[Sentence]) -> Iterator[Dated]:
    for sentence in sentences:
        if _HAS_YEAR.search(sentence.plain):
            cited = list(_works(sentence))
            yield from cited
            years = {work.value for work in cited}
            yield from (t for t in _things(sentence) if t.events or t.value not in years)


def _works(sentence: Sentence) -> Iterator[Dated]:
    for form in _CITED:
        for match in form.finditer(sentence.plain):
            author = re.sub(r"['’]s$", "", match["name"])
            yield Dated(
                span=sentence.span,
                subject=f"The work by {author}",
                value=match["year"],
                keys=(f"by {key_of(author.split()[-1])}",),
                events=frozenset(),
                where=frozenset(),
                repeatable=True,
                topic=_topic(sentence, author),
            )


def _things(sentence: Sentence) -> Iterator[Dated]:
    for thing in _THING.finditer(sentence.plain):
        before = sentence.plain[max(0, thing.start() - 90) : thing.start()]
        if not (found := _dating(before, sentence.plain, thing.end())):
            continue
        verb = (found.get("verb") or "").lower()
        subject = thing["name"] + thing["kind"]
        owner, own_name = split_owner(thing["name"])
        keys = {key_of(subject)}
        if len(name_terms(own_name)) > 1 or is_coined(own_name):
            keys.add(key_of(own_name + thing["kind"]))
        yield Dated(
            span=sentence.span,
            subject=subject,
            value=found["year"],
            keys=tuple(sorted(keys)),
            events=frozenset(event for event, verbs in _EVENTS.items() if verb in verbs.split()),
            where=name_terms(thing["place"] or ""),
            repeatable=not verb
            and bool(_RECURRING.search(subject) or thing["kind"] or before.endswith(" by ")),
            topic=_topic(sentence, subject),
        )


def _dating(before: str, text: str, end: int) -> dict[str, str] | None:
    """The year, and any verb, that the words on either side give to a thing."""
    for form in _AFTER:
        if match := form.match(text, end):
            return match.groupdict()
    if not _HAS_YEAR.search(before + text[end : end + 30]):
        return None
    for form in _BEFORE:
        if match := form.search(before):
            return match.groupdict()
    for left, right in _AROUND:
        if (closing := right.match(text, end)) and (opening := left.search(before)):
            return opening.groupdict() | closing.groupdict()
    return None


def _topic(sentence: Sentence, subject: str) -> frozenset[str]:
    return frozenset(terms(sentence.plain)).difference(terms(subject))
