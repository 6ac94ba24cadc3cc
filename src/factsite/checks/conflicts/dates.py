"""When a thing was built, founded, passed or published."""

import re
from collections.abc import Iterator
from typing import Self

from factsite.checks.conflicts.mentions import OfThing, compatible
from factsite.checks.conflicts.names import (
    CAPITALS,
    MONTH,
    NAME,
    NOUN,
    PLACE,
    key_of,
    keys_of,
    name_terms,
    owner_of,
)
from factsite.model.words import terms

# Verbs under one event date the same moment. A verb may serve several.
_EVENTS = {
    "building": """built completed completion constructed dates dedicated erected finished
        inaugurated opened opening planted""",
    "start": """began begun created dates dating established formed founded founding implemented
        inaugurated incorporated introduced launch launched opened opening operated operating
        planted running since started""",
    "law": """adopted approved enacted established implemented introduced legalised legalized
        passed ratified signed""",
    "publication": "issued premiered published released written",
    "design": "created designed developed invented",
    "birth": "born",
    "end": "abolished banned closed demolished destroyed died dissolved eliminated ended repealed",
}
EVENTS_OF = {
    verb: frozenset(event for event, verbs in _EVENTS.items() if verb in verbs.split())
    for verb in " ".join(_EVENTS.values()).split()
}

YEAR = r"(?P<year>(?:1\d|20)\d\d)(?![\d%s–-]|[,.]\d)"
_VERB = rf"(?P<verb>(?i:{'|'.join(sorted(EVENTS_OF))}))"
_WHEN = rf"(?:in|on|since|from|to) (?:(?:early|late|\d\d?) )?(?:{MONTH} (?:\d\d?, )?)?{YEAR}"
_HOW = r"(?: (?:its doors|operations?|(?:by|in|at|to|as|on) (?:[^\s,;()—]+ ){0,5}?[^\s,;()—]+))?"
_HELPERS = r"(?:(?:which|that|was|were|has|have|had|been|first|originally|officially|finally) )*"
_ASIDE = r"(?:(?:,| —) [^;()—]{1,90}?(?=,| —| and)| \([^()]{1,60}\))??"
_WORK = r"(?:study|paper|report|survey|analysis|review|book|essay|article|research|work|trial)"

# A word in -s after a name is its verb, unless a verb or an aside comes next.
_KIND = rf"(?: {NOUN}(?:(?<![^s]s)|(?=,| \(| were | \w+ed\b))){{0,3}}"
_THING = re.compile(rf"(?P<name>{NAME})(?P<kind>{_KIND})[\"”]?{PLACE}")
# "Leeds launched its bus scheme in 2001" dates Leeds's bus scheme.
_DEED = re.compile(rf" {_VERB}(?: its| an?| the)?(?P<kind>(?: {NOUN}){{2,4}}) {_WHEN}")
# What may follow the name of a thing, and what may come before it.
_AFTER = tuple(
    re.compile(form)
    for form in (
        rf" \((?:{_VERB} (?:in )?|[^()]{{1,40}}, )?{YEAR}(?:\)|, )",
        rf"{_ASIDE}(?:,| —| and)? \(?{_HELPERS}{_VERB}{_HOW} {_WHEN}",
        rf" ha(?:s|ve) been \w+ing (?:\w+ ){{0,2}}?(?P<verb>since) {YEAR}",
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
        (rf"{_VERB} (?:The [A-Z]\w+ and )?", rf" {_WHEN}"),
        (rf"(?i:{_WHEN}), [^,;]{{1,50}} {_VERB} ", r""),
    )
)
_SURNAME = r"\b(?P<name>[A-Z][\w-]+)"
_CITED = tuple(
    re.compile(form)
    for form in (
        rf"{_SURNAME} et al\.?(?:['’]s)?,? \(?{YEAR}",
        rf"{_SURNAME}['’]s (?:[a-z]+ )?{YEAR} (?:[a-z]+ )?{_WORK}",
        rf"{_SURNAME} \({YEAR}\),? (?:[a-z]+ed|found|shows?|argues?|reports?) that",
        rf"{YEAR} (?:[a-z]+ )?{_WORK} (?:by|from) (?:the )?(?P<name>{CAPITALS})",
        rf"{YEAR} (?P<name>{CAPITALS}) {_WORK}",
        rf"\((?P<name>{CAPITALS}),? {YEAR}\)",
    )
)
_HAS_YEAR = re.compile(YEAR)
_RECURRING = re.compile(
    r"\b(?:codes?|standards?|survey|census|report|guidelines|plan|edition|games|cup|prix|"
    r"conference|election|budget|manual|handbook|season|index|prize|awards?)\b",
    re.IGNORECASE,
)


class Dated(OfThing, frozen=True, kw_only=True):
    events: frozenset[str]  # empty for a bare year, which dates any kind of beginning
    repeatable: bool  # the name may stand for several editions, or several works of one author

    def clashes(self, other: Self) -> bool:
        if ("end" in self.events) != ("end" in other.events):
            return False
        if not compatible(self.events, other.events) or not self.may_be(other):
            return False
        if (self.repeatable and not other.events) or (other.repeatable and not self.events):
            return self.shares_topic(other, least=3, share=0.4)
        return True


def read_dates(sentence: str) -> Iterator[Dated]:
    if _HAS_YEAR.search(sentence):
        cited = list(_works(sentence))
        yield from cited
        years = {work.value for work in cited}
        yield from (t for t in _things(sentence) if t.events or t.value not in years)


def _works(sentence: str) -> Iterator[Dated]:
    for form in _CITED:
        for match in form.finditer(sentence):
            author = match["name"]
            yield Dated(
                subject=f"The work by {author}",
                value=match["year"],
                keys=(f"by {key_of(author.split()[-1])}",),
                events=frozenset(),
                repeatable=True,
                topic=_topic(sentence, author),
            )


def _things(sentence: str) -> Iterator[Dated]:
    for thing in _THING.finditer(sentence):
        before = sentence[max(0, thing.start() - 90) : thing.start()]
        name, kind = thing["name"], thing["kind"]
        if not kind and (deed := _DEED.match(sentence, thing.end())):
            found, name, kind = deed.groupdict(), f"{name}'s", deed["kind"]
        elif not (found := _dating(before, sentence, thing.end())):
            continue
        verb = (found.get("verb") or "").lower()
        subject = name + kind
        yield Dated(
            subject=subject,
            value=found["year"],
            keys=keys_of(name, kind),
            events=EVENTS_OF.get(verb, frozenset()),
            owner=owner_of(name),
            where=name_terms(thing["place"] or ""),
            repeatable=not verb
            and bool(_RECURRING.search(subject) or kind or before.endswith(" by ")),
            topic=_topic(sentence, subject),
        )


def _dating(before: str, text: str, end: int) -> dict[str, str]:
    """The year, and any verb, that the words on either side give to a thing."""
    for form in _AFTER:
        if match := form.match(text, end):
            return match.groupdict()
    if not _HAS_YEAR.search(before + text[end : end + 30]):
        return {}
    for form in _BEFORE:
        if match := form.search(before):
            return match.groupdict()
    for left, right in _AROUND:
        if (closing := right.match(text, end)) and (opening := left.search(before)):
            return opening.groupdict() | closing.groupdict()
    return {}


def _topic(sentence: str, subject: str) -> frozenset[str]:
    return frozenset(terms(sentence)).difference(terms(subject))
