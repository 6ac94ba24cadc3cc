"""Which words and quotations of a statement belong to which of its citations."""

import re

from msgspec import Struct
from msgspec.structs import replace

from factsite.checks.audit.parsing.mentions import Form, Mention
from factsite.checks.audit.parsing.propositions import read_proposition
from factsite.checks.audit.parsing.statements import MENTION, QUOTE, M, Statements
from factsite.checks.audit.parsing.wording import (
    ASIDE,
    COURT,
    JUDGE,
    OTHER_SPEAKER,
    REPORTS,
    SIGNAL,
)
from factsite.model.audit.reference import Proposition, Quotation

_COMMENT = re.compile(rf"({M})\s?\(((?:[^()\ue000]|\([^()\ue000]*\))*)\)")
_LINKING = re.compile(rf"{JUDGE}|\([^()]*\)|\b(?i:{SIGNAL}|or|in|both|at|by)\b|[^\w\ue002]")
_CLOSES_CLAUSE = re.compile(
    rf"(?:[:(–—]|\b(?i:see))[\s,.]*(?:(?i:{SIGNAL})\b[\s,.]*|{JUDGE} in )*$"
)
_BREAK = re.compile(
    r";|,? \b(?:whereas|while|whilst|but|although|though|yet|just as)\b|,? and (?=in\b)|, and\b"
)
_COURT_SPEAKS = re.compile(rf"(?:{COURT}|{M}|\b(?:[Hh]e|[Ss]he|[Ii]t))[^;:]{{0,40}}?\b{REPORTS}\b")


class Use(Struct):
    """What one mention is cited for."""

    mention: Mention
    quotations: list[Quotation] = []
    proposition: Proposition | None = None


def uses_in(text: str, statements: Statements) -> list[Use]:
    comments = {token: comment for token, comment in _COMMENT.findall(text) if _explains(comment)}
    text = _COMMENT.sub(lambda found: found[1] if found[1] in comments else found[0], text)
    text = _without_repeats(text, statements)
    uses = []
    for clause in _clauses(text):
        tokens = list(MENTION.finditer(clause))
        for token in tokens:
            use = _use(clause, token, tokens, statements)
            if comment := comments.get(token[0]):
                use.quotations += quotations_in(comment, statements)
                if re.match(rf"(?:where|in which|{REPORTS})\b", comment):
                    use.proposition = proposition_in(
                        re.sub("^(where|in which) ", "", comment), statements
                    )
            uses.append(use)
    return uses


def quotations_in(text: str, statements: Statements) -> list[Quotation]:
    return [
        Quotation(text=statements.spelt_out(quote[0]), attributed=_is_the_courts(text, quote))
        for quote in QUOTE.finditer(text)
    ]


def proposition_in(
    text: str, statements: Statements, *, asserted: bool = True
) -> Proposition | None:
    quotes = {quote[0]: statements.spelt_out(quote[0]) for quote in QUOTE.finditer(text)}
    return read_proposition(text, quotes, asserted=asserted)


def _explains(comment: str) -> bool:
    return bool(QUOTE.search(comment)) or len(comment.split()) > 2


def _without_repeats(text: str, statements: Statements) -> str:
    """A bare name is no separate citation when its sentence also cites that case."""
    mentions = statements.mentions_in(text)

    def kept(token: re.Match[str]) -> str:
        mention = statements.mentions[int(token[1])]
        for other in mentions:
            if (
                mention.form is Form.NAME
                and other.form is not Form.NAME
                and set(other.authorities) & set(mention.authorities)
            ):
                other.pinpoints += mention.pinpoints
                return "that case"
        return token[0]

    return MENTION.sub(kept, text)


def _clauses(text: str) -> list[str]:
    tokens = list(MENTION.finditer(text))
    cuts, opener = [0], 0
    for index, (left, right) in enumerate(zip(tokens, tokens[1:], strict=False)):
        gap = text[left.end() : right.start()]
        if not _LINKING.sub("", ASIDE.sub("", gap)):
            continue
        before = text[cuts[-1] : tokens[opener].start()]
        breaks = [found.start() for found in _BREAK.finditer(gap)]
        if (
            _CLOSES_CLAUSE.search(before)
            and len(_LINKING.sub(" ", before).split()) + before.count("\ue002") > 1
            and not re.search(r"\b(?:in|In) [^,]*\($", before)
        ):
            cuts.append(left.end() + (breaks[0] if breaks and breaks[0] < 30 else 0))
        elif breaks and (";" in gap or not _CLOSES_CLAUSE.search(gap)):
            cuts.append(left.end() + (gap.index(";") if ";" in gap else breaks[-1]))
        else:
            continue
        opener = index + 1
    clauses = [text[start:end] for start, end in zip(cuts, [*cuts[1:], len(text)], strict=True)]
    return [_own_part(clause) for clause in clauses]


def _own_part(clause: str) -> str:
    """Less what follows a closing citation, which the citation is not offered for."""
    tokens = list(MENTION.finditer(clause))
    if tokens and _CLOSES_CLAUSE.search(clause[: tokens[0].start()]):
        before = _LINKING.sub(" ", clause[: tokens[0].start()])
        if (more := _BREAK.search(clause, tokens[-1].end())) and len(
            before.split()
        ) + 4 * before.count("\ue002") > 4:
            return clause[: more.start()]
    return clause


def _use(
    clause: str, token: re.Match[str], tokens: list[re.Match[str]], statements: Statements
) -> Use:
    def is_aside(other: re.Match[str]) -> bool:
        return bool(ASIDE.search(clause[max(0, other.start() - 60) : other.start()].rstrip("( ")))

    mention = statements.mentions[int(token[1])]
    leads = token is tokens[0] and not (is_aside(token) and token.start() > 12)
    rivals = tuple(
        authority
        for other in tokens
        if other is not token and not is_aside(other)
        for authority in statements.mentions[int(other[1])].authorities
    )
    shared = any(other is not token and not is_aside(other) for other in tokens)
    quotations = [
        replace(
            quotation,
            attributed=quotation.attributed and leads,
            pinned=leads and not shared,
            rivals=rivals,
        )
        for quotation in quotations_in(clause, statements)
    ]
    return Use(mention, quotations, proposition_in(clause, statements, asserted=leads))


def _is_the_courts(text: str, quote: re.Match[str]) -> bool:
    """The last speaker named before a quotation is taken to be its author."""
    before = text[: quote.start()]
    if (
        re.search(r"\((?:the |together,? )?$", before)
        and text[quote.end() :].startswith(")")
        and not MENTION.search(before[-12:])
        and before != "("
    ):
        return False  # a defined term
    others = [found.end() for found in OTHER_SPEAKER.finditer(before)]
    court = [found.end() for found in _COURT_SPEAKS.finditer(before)]
    denied = re.search(
        rf"\b(?:not|never|nowhere)\b(?: \w+){{0,2}} (?:say|hold|use|state|{REPORTS})\b", before
    )
    return not denied and (not others or max(court, default=0) > others[-1])
