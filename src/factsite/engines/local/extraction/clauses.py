"""Splitting a compound sentence into statements that can be judged one by one."""

import re
from collections.abc import Callable

from msgspec import Struct

from factsite.engines.local.extraction.grammar import (
    finite_verbs,
    is_finite,
    is_past,
    masked,
    parse,
)
from factsite.engines.local.extraction.lexicon import AUXILIARIES, PREPOSITIONS
from factsite.engines.local.extraction.referents import NAME

MIN_WORDS = 4
MAX_PARTS = 5

_JOINT = re.compile(r"; (?:and |but )?|: | — (?:and |but )?|, (?:and|but|while|whereas|yet|so) ")
_SECOND_VERB = re.compile(r",? (?:and|but) (?=(?:(?:also|later|then|now|\w+ly) )?(\w+) (\w+))")
_DATED_ASIDE = re.compile(
    r"(?P<subject>[^,;:—]{3,80}), (?:which (?:was|were) )?"
    r"(?P<event>(?P<verb>[a-z]+) (?:(?:by|in) [^,;]{1,50} )?in \d{4}), (?=(?P<next>\w+))"
)
_RELATIVE = re.compile(rf"(?P<before>\w+) (?P<name>(?:the )?{NAME})(?: _+)?, (?:which|who) (?=\w)")
_OPEN_SCOPE = re.compile(r"\b(?:that|if|when|unless|whether|because|although|not)\b", re.IGNORECASE)


class Part(Struct, frozen=True):
    words: str  # as they stand in the sentence
    statement: str


def split(sentence: str) -> list[Part]:
    """The sentence's statements in order; the sentence itself if no split is safe."""
    parts, pending = [], [Part(sentence, sentence)]
    while pending:
        part = pending.pop(0)
        room = len(parts) + len(pending) + 2 <= MAX_PARTS
        halves = next((h for rule in _RULES if room and (h := rule(part))), None)
        if halves:
            pending[:0] = halves
        else:
            parts.append(part)
    return parts


def _cut(part: Part, end: int, resume: int, subject: str = "") -> list[Part] | None:
    left, right = part.statement[:end], part.statement[resume:]
    if min(len(left.split()), len(right.split())) < MIN_WORDS:
        return None
    # A part may have gained a subject, so its words are matched from the end.
    words = part.words.removesuffix(part.statement[end:])
    return [Part(words, left), Part(right, f"{subject} {right}".lstrip())]


def _at_joint(part: Part) -> list[Part] | None:
    """Two clauses, each with its own subject."""
    text = part.statement
    mask = masked(text)
    for joint in _JOINT.finditer(mask):
        left, right = mask[: joint.start()], text[joint.end() :]
        second = parse(right)
        if not second or not parse(text[: joint.start()]) or (":" in left and joint[0] != ": "):
            continue
        if joint[0].startswith(",") and _OPEN_SCOPE.search(left):
            continue  # "found that A, and B": B is part of the finding
        if joint[0] == " — " and ("—" in left or "—" in right):
            continue
        if "," in second.subject or re.match(r"\w+ing\b|not\b", right):
            continue
        if halves := _cut(part, joint.start(), joint.end()):
            return halves
    return None


def _at_second_verb(part: Part) -> list[Part] | None:
    """One subject with two verbs."""
    clause = parse(part.statement)
    if not clause or clause.subject.lower().startswith(("there", "no ", "neither", "few")):
        return None
    mask = masked(part.statement)
    for joint in _SECOND_VERB.finditer(mask, clause.verb_start):
        first = mask[clause.verb_start : joint.start()]
        if _OPEN_SCOPE.search(first) or len(list(finite_verbs(f"it {first}"))) > 1:
            return None
        if len(first.split()) > 2 and _continues(first.split(), joint[1], joint[2]):
            return _cut(part, joint.start(), joint.end(), clause.subject)
    return None


def _continues(first: list[str], verb: str, following: str) -> bool:
    """Whether `verb` can follow the subject alone, as the first predicate does."""
    if verb in AUXILIARIES:
        return True
    if first[0] in AUXILIARIES and first[1] != "born":
        return False  # in "was built in 1990 and sold in 1995", "was" serves both
    takes_object = following in PREPOSITIONS | {"a", "an", "the", "its", "his", "her"}
    same_tense = is_past(verb) == (is_past(first[0]) or first[0] == "was")
    return is_finite(verb) and same_tense and (takes_object or following.isdigit())


def _at_dated_aside(part: Part) -> list[Part] | None:
    """ "The hall, built in 1990, seats 300" gives a date and a figure."""
    match = _DATED_ASIDE.match(part.statement)
    if not match or not is_past(match["verb"]) or not is_finite(match["next"]):
        return None
    subject = match["subject"]
    if part.words != part.statement or parse(subject) or subject.split()[0].lower() in PREPOSITIONS:
        return None
    plural = match["next"] in ("are", "were", "have") or re.search(r" [a-z]+[^s]s$", subject)
    rest = part.statement[match.end() :]
    dated = f"{subject} {'were' if plural else 'was'} {match['event']}"
    return [Part(match[0].rstrip(", "), dated), Part(rest, f"{subject} {rest}")]


def _at_relative(part: Part) -> list[Part] | None:
    """A closing "which" clause about a name."""
    mask = masked(part.statement)
    match = _RELATIVE.search(mask)
    # After "in" or "of" the clause may be about an earlier noun.
    if not match or match["before"] in PREPOSITIONS - {"by"} | {"and", "or"}:
        return None
    end = mask.rindex(",", 0, match.end())
    if not parse(mask[:end]) or not is_finite(mask[match.end() :].split()[0]):
        return None
    return _cut(part, end, match.end(), match["name"])


_RULES: tuple[Callable[[Part], list[Part] | None], ...] = (
    _at_joint,
    _at_dated_aside,
    _at_second_verb,
    _at_relative,
)
