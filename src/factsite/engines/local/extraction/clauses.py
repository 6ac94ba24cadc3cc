"""Splitting a compound sentence into statements that can be judged one by one."""

import re
from collections.abc import Callable

from msgspec import Struct

from factsite.engines.local.extraction import cues
from factsite.engines.local.extraction.grammar import (
    NAME,
    Clause,
    finite_verbs,
    is_finite,
    is_past,
    masked,
    mid_sentence,
    parse,
)
from factsite.engines.local.extraction.lexicon import (
    AUXILIARIES,
    DETERMINERS,
    DONE_TO_THINGS,
    NOUN_VERBS,
    PREPOSITIONS,
)

MIN_WORDS = 4
MAX_PARTS = 5
MAX_SETTING_WORDS = 5
LONG_SENTENCE = 30  # words; a shorter one with no name or figure is judged better whole

_JOINT = re.compile(
    r"[;:] (?:and |but )?| — (?:and |but )?|, (?:and|but|while|whereas|yet|so) "
    r"|(?<=\b(?:19|20)\d\d) (?:and|but|while) (?=[A-Z])"
)
_LIST_COMMA = re.compile(r",(?! ?\d)")
_SECOND_VERB = re.compile(r",? (?:and|but) (?=(?:(?:also|later|then|now|\w+ly) )?(\w+) (\w+))")
_LATER = re.compile(r"\b(?:later|then|now|since|today|still|eventually|subsequently|soon)\b")
_DATED_ASIDE = re.compile(
    r"(?P<subject>[^,;:—]{3,80}), (?:which (?:was|were) )?"
    r"(?P<event>(?P<verb>[a-z]+) (?:(?:by|in) [^,;]{1,50} )?in \d{4}), "
)
_RELATIVE = re.compile(
    rf"\b(?P<before>[a-z]+) (?P<name>(?:the )?{NAME})(?: _+)?, (?:which|who) (?=\w)"
)
_OPEN_SCOPE = re.compile(r"\b(?:that|if|when|unless|whether|because|although|not)\b", re.IGNORECASE)


class Part(Struct, frozen=True):
    words: str  # as they stand in the sentence
    statement: str


def split(sentence: str) -> list[Part]:
    """The sentence's statements in order; the sentence itself if no split is safe."""
    parts: list[Part] = []
    pending = [Part(sentence, sentence)]
    particular = any(cue.search(sentence) for cue in (cues.YEAR, cues.FIGURE, cues.NAME))
    if not particular and len(sentence.split()) <= LONG_SENTENCE:
        return pending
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
    if min(len(left.split()), len(f"{subject} {right}".split())) < MIN_WORDS:
        return None
    # A part may have gained a subject, so its words are matched from the end.
    words = part.words.removesuffix(part.statement[end:])
    left += ":" * part.statement.startswith(":", end)  # it marks a clause that only introduces
    return [Part(words, left), Part(right, _in_setting(f"{subject} {right}".lstrip(), left))]


def _in_setting(second: str, first: str) -> str:
    """An opening such as "In 1990," holds for both clauses, unless the second has its own."""
    clause, own = parse(first), parse(second)
    if not clause or not own or own.opening or cues.YEAR.search(second) or _LATER.search(second):
        return second
    if len(clause.opening.split()) > MAX_SETTING_WORDS:
        return second
    elsewhere = own.subject != clause.subject and cues.NAME.search(f"so {second}")
    if cues.YEAR.search(clause.opening) or (cues.NAME.search(clause.opening) and not elsewhere):
        return clause.opening + mid_sentence(second)
    return second


def _at_joint(part: Part) -> list[Part] | None:
    """Two clauses, each with its own subject."""
    text = part.statement
    mask = masked(text)
    for joint in _JOINT.finditer(mask):
        first, second = parse(text[: joint.start()]), parse(text[joint.end() :])
        if not first or not second or not _stands_alone(second):
            continue
        left = mask[: joint.start()]
        if joint[0] == ": " and cues.REPORTING.search(left):
            return None  # what follows is the finding, and stays with its source
        if ":" in left or (joint[0] == " — " and mask.count("—") > 1):
            continue
        # In "found that A, and B" or "has A, B, and C", the last part is no clause of its own.
        bound = _OPEN_SCOPE.search(left) or _LIST_COMMA.search(left, first.verb_start)
        if bound and not re.search("[;:—]", joint[0]):
            continue
        if halves := _cut(part, joint.start(), joint.end()):
            return halves
    return None


def _stands_alone(clause: Clause) -> bool:
    """Not a list or a phrase such as "a wall faced with brick"."""
    verb, _, rest = clause.predicate.partition(" ")
    lead = masked(clause.text)[clause.subject_start : clause.verb_start]
    if _LIST_COMMA.search(lead) or re.match(r"\w+ing\b|not\b|\d\S* \S+ ?$", clause.text):
        return False
    if verb.endswith("ed") and rest.split(" ")[0] in PREPOSITIONS:
        return bool(re.fullmatch(rf"(?:the )?{NAME}|he|she|it|they", clause.subject))
    return True


def _at_second_verb(part: Part) -> list[Part] | None:
    """One subject with two verbs."""
    clause = parse(part.statement)
    if not clause or clause.subject.lower().startswith(("there", "no ", "neither", "few")):
        return None
    mask = masked(part.statement)
    for joint in _SECOND_VERB.finditer(mask, clause.verb_start):
        first = mask[clause.verb_start : joint.start()]
        crowded = _LIST_COMMA.search(first) or len(list(finite_verbs(f"it {first}"))) > 1
        if crowded or _OPEN_SCOPE.search(first):
            return None
        words = first.split()
        if len(words) < 3:
            continue
        if words[0] in ("was", "were") and joint[1] in DONE_TO_THINGS and joint[2] in PREPOSITIONS:
            return _cut(part, joint.start(), joint.end(), f"{clause.subject} {words[0]}")
        if _continues(words, joint[1], joint[2]):
            return _cut(part, joint.start(), joint.end(), clause.subject)
    return None


def _continues(first: list[str], verb: str, following: str) -> bool:
    """Whether `verb` can follow the subject alone, as the first predicate does."""
    if verb in AUXILIARIES:
        return True
    if first[0] in AUXILIARIES and first[1] != "born" and is_past(verb):
        return False  # in "has grown and spread", "has" serves both
    if verb.endswith("ed") and following not in PREPOSITIONS | DETERMINERS:
        return following.isdigit()  # else it may be an adjective: "and heated floors"
    return is_finite(verb) or (following.isdigit() and verb.removesuffix("s") in NOUN_VERBS)


def _at_dated_aside(part: Part) -> list[Part] | None:
    """A date and a figure, as in "The hall, built in 1990, seats 300"."""
    match = _DATED_ASIDE.match(part.statement)
    clause = parse(part.statement)
    if not match or not clause or not is_past(match["verb"]):
        return None
    subject = match["subject"]
    if part.words != part.statement or clause.subject != subject:
        return None
    rest = part.statement[match.end() :]
    if "," in rest[: clause.verb_start - match.end()]:
        return None
    plural = rest.startswith(("are ", "were ", "have ")) or re.search(r" [a-z]+[^s]s$", subject)
    dated = f"{subject} {'were' if plural else 'was'} {match['event']}"
    return [Part(match[0].rstrip(", "), dated), Part(rest, f"{subject} {rest}")]


def _at_relative(part: Part) -> list[Part] | None:
    """A closing "which" clause about a name."""
    mask = masked(part.statement)
    match = _RELATIVE.search(mask)
    # After "in" or "of" the clause may be about an earlier noun.
    if not match or match["before"] in PREPOSITIONS - {"by"} | {"and", "or", "the"}:
        return None
    end = mask.rindex(",", 0, match.end())
    rest = mask[match.end() :]
    if not parse(mask[:end]) or not is_finite(rest.split()[0]) or re.search(", (?:and|but) ", rest):
        return None
    return _cut(part, end, match.end(), match["name"])


_RULES: tuple[Callable[[Part], list[Part] | None], ...] = (
    _at_joint,
    _at_dated_aside,
    _at_second_verb,
    _at_relative,
)
