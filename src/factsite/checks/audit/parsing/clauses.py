"""Which words and quotations of a statement belong to which of its citations."""

import re
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from factsite.checks.audit.parsing.mentions import Form, Mention
from factsite.checks.audit.parsing.propositions import read_proposition
from factsite.checks.audit.parsing.speakers import Speaker, speaker_of
from factsite.checks.audit.parsing.statements import MENTION, QUOTE, M, Statements
from factsite.checks.audit.parsing.wording import (
    ASIDE,
    JUDGE,
    OTHER_SPEAKER,
    REPORTS,
    SIGNAL,
)
from factsite.model.audit.reference import Proposition, Quotation

# Past either of these, a sentence is a table of authorities and asserts nothing.
MOST_CITATIONS, LONGEST_SENTENCE = 25, 3000
_COMMENT = re.compile(rf"({M})\s?\(((?:(?!{M})[^()]|\([^()]*\))*)\)")
_LINKING = re.compile(rf"{JUDGE}|\([^()]*\)|\b(?i:{SIGNAL}|or|in|both|at|by)\b")
_BEFORE_SOURCE = re.compile(
    rf"(?:[:(–—]|\b(?i:see))[\s,.]*(?:(?i:{SIGNAL})\b[\s,.]*|{JUDGE} in )*$"
)
_BREAK = re.compile(
    r";|,? \b(?:whereas|while|whilst|but|although|though|yet|just as)\b|,? and (?=in\b)|, and\b"
)
# After a citation, these bring in what the writer draws from it.
_APPLIED = re.compile(
    rf"{_BREAK.pattern}|, (?:so|hence|whatever|with the result|(?:well|long) (?:before|after))\b"
)


class Use(Struct):
    """What one mention is cited for."""

    mention: Mention
    quotations: list[Quotation] = []
    proposition: Proposition | None = None


def uses_in(text: str, statements: Statements) -> list[Use]:
    listed = statements.mentions_in(text)
    if len(listed) > MOST_CITATIONS or len(text) > LONGEST_SENTENCE:
        return [Use(mention) for mention in listed]
    comments = {
        token: comment
        for token, comment in _COMMENT.findall(text)
        if (QUOTE.search(comment) or len(comment.split()) > 2) and not MENTION.search(comment)
    }
    text = _COMMENT.sub(lambda found: found[1] if found[1] in comments else found[0], text)
    uses = []
    for clause in _clauses(_without_repeats(text, statements)):
        for token in MENTION.finditer(clause):
            use = _use(clause, token, statements)
            if comment := comments.get(token[0]):
                use.quotations += quotations_in(comment, statements)
                if re.match(rf"(?:where|in which|{REPORTS})\b", comment):
                    held = re.sub("^(?:where|in which) ", "", comment)
                    use.proposition = proposition_in(held, statements)
            uses.append(use)
    return uses


def quotations_in(text: str, statements: Statements) -> list[Quotation]:
    quotations = []
    for quote in QUOTE.finditer(text):
        before, after = text[: quote.start()], text[quote.end() :]
        speaker = speaker_of(before, after)
        quotations.append(
            Quotation(
                text=statements.spelt_out(quote[0]),
                attributed=speaker is Speaker.COURT,
                unclear=speaker is Speaker.UNCLEAR,
                before=statements.spelt_out(MENTION.sub("", before)),
                after=statements.spelt_out(MENTION.sub("", after)),
            )
        )
    return quotations


def proposition_in(text: str, statements: Statements, asserted: bool = True) -> Proposition | None:
    quotes = {quote[0]: statements.spelt_out(quote[0]) for quote in QUOTE.finditer(text)}
    return read_proposition(text, quotes, asserted=asserted)


def _substance(text: str) -> int:
    """How many words say something. A quotation counts as several."""
    words = re.findall(r"\w+", _LINKING.sub(" ", MENTION.sub("", text)))
    return len(words) + 4 * len(QUOTE.findall(text))


def _without_repeats(text: str, statements: Statements) -> str:
    """A bare name is no separate citation when its sentence also cites that case."""
    cited = [mention for mention in statements.mentions_in(text) if mention.form is not Form.NAME]

    def kept(token: re.Match[str]) -> str:
        mention = statements.mentions[int(token[1])]
        same = [other for other in cited if other.same_case(mention)]
        if mention.form is not Form.NAME or not same:
            return token[0]
        same[0].pinpoints += mention.pinpoints
        return "that case"

    return MENTION.sub(kept, text)


def _follows_its_clause(before: str) -> bool:
    """Whether a citation after these words gives their source, as in "Notice is due: Smith"."""
    ending = before[-200:]
    opens_story = re.search(r"\b[Ii]n (?!\d)[^,]*\($", ending)
    return bool(_BEFORE_SOURCE.search(ending)) and _substance(before) > 1 and not opens_story


def _clauses(text: str) -> list[str]:
    tokens = list(MENTION.finditer(text))
    cuts, first = [0], tokens[0].start() if tokens else 0
    for left, right in pairwise(tokens):
        gap = text[left.end() : right.start()]
        if not _substance(ASIDE.sub("", gap)):
            continue
        breaks = [found.start() for found in _BREAK.finditer(gap)]
        if _follows_its_clause(text[cuts[-1] : first]):
            cut = breaks[0] if breaks and breaks[0] < 30 else 0
        elif ";" in gap or (breaks and not _BEFORE_SOURCE.search(gap)):
            cut = gap.index(";") if ";" in gap else breaks[-1]
        else:
            continue
        cuts.append(left.end() + cut)
        first = right.start()
    return [_cited_part(text[start:end]) for start, end in pairwise([*cuts, len(text)])]


def _cited_part(clause: str) -> str:
    """Less the writer's own words around the part that a closing citation is offered for."""
    tokens = list(MENTION.finditer(clause))
    before = clause[: tokens[0].start()] if tokens else ""
    if not _follows_its_clause(before):
        return clause
    more = _APPLIED.search(clause, tokens[-1].end()) if _substance(before) > 3 else None
    turns = list(re.finditer(r"[,;] (?:but|yet|whereas) |; ", before))
    retold = turns and OTHER_SPEAKER.search(before, 0, turns[-1].start())
    return clause[turns[-1].end() if retold else 0 : more.start() if more else None]


def _use(clause: str, token: re.Match[str], statements: Statements) -> Use:
    def is_aside(other: re.Match[str]) -> bool:
        before = clause[: other.start()].rstrip("( ")
        return bool(ASIDE.search(before[-60:])) and len(before) > 12

    tokens = list(MENTION.finditer(clause))
    equals = [other for other in tokens if other.start() != token.start() and not is_aside(other)]
    leads = token.start() == tokens[0].start() and not is_aside(token)
    others = statements.mentions_in("".join(other[0] for other in equals))
    quotations = [
        replace(
            quotation,
            attributed=quotation.attributed and leads,
            unclear=quotation.unclear and leads,
            pinned=leads and not equals and pinned,
            rivals=tuple(authority for other in others for authority in other.authorities),
        )
        for quotation, pinned in zip(
            quotations_in(clause, statements), _pinned(clause, token), strict=True
        )
    ]
    mention = statements.mentions[int(token[1])]
    return Use(mention, quotations, proposition_in(clause, statements, asserted=leads))


def _pinned(clause: str, token: re.Match[str]) -> list[bool]:
    """In 'having noted "A", she held at [4] that "B"', the pinpoint is given only for B."""
    quotes = list(QUOTE.finditer(clause))
    if not QUOTE.search(clause, token.end()):
        return [True] * len(quotes)
    gaps = (clause[slice(*sorted((quote.start(), token.start())))] for quote in quotes)
    verbs = [len(re.findall(rf"\b{REPORTS}\b", gap)) for gap in gaps]
    return [count == min(verbs) for count in verbs]
