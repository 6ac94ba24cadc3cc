"""Whose words a quotation is. A brief quotes its opponent and its papers as freely as the court."""

import re
from enum import Enum, auto

from factsite.checks.audit.parsing.statements import MENTION, M
from factsite.checks.audit.parsing.wording import COURT, JUDGE, OTHER_SPEAKER, REPORTS, SIGNAL


class Speaker(Enum):
    COURT = auto()
    OTHER = auto()
    UNCLEAR = auto()


_ARGUMENT = r"(?:argument|submission|contention|suggestion|assertion|allegation|complaint|plea)s?"
_WORDING = rf"(?:{_ARGUMENT}|(?:reference|description|label|phrase|expression|word|term)s?)"
_OWNS = r"\w(?:['’]s|s['’]) "
_OFFICE = r"Master(?: of the Rolls)?|Chancellor|Chief Justice|Upper Tribunal|House of Lords"
_COURT_SPEAKS = re.compile(
    rf"(?:{COURT}|{_OFFICE}|{M}|\b(?i:s?he|it|judge))[^;:]{{0,40}}?\b{REPORTS}\b"
    rf"|(?:{COURT}|of Appeal|{M}|\bjudge)['’]s? (?:\w+ )?(?:{_WORDING}\b)?"
    rf"|(?:{COURT}|\bjudge) (?:used|coined|adopted|dismissed|rejected|treated|regarded)\b"
    rf"|\b(?:[Aa]ccording to|words of) (?:the )?(?:\w+ )?(?:{COURT}|{M})"
)
# Signs of another speaker that has no verb of its own: "the Respondent's suggestion that".
_SOMEONES_WORDS = re.compile(rf"{_OWNS}(?:\w+ )?{_WORDING}\b")
_PERHAPS_ANOTHERS = re.compile(
    rf"\b(?i:the|an?|any|this) (?:{_ARGUMENT}\b|{_WORDING} $)"
    r"|\b(?:[Tt]he \w+|[A-Z]\w+)['’]s? $|\b(?:means?|meant) by\b|\b[Aa]ccording to\b"
    r"|(?<!\bwas)(?<!\bwere)(?<!\bis)(?<!\bbeen) (?:says|said|thinks|thought|writes|wrote"
    r"|(?:characteri[sz]|describ|accus|promis)e[sd]|(?:call|complain|insist|regard)(?:s|ed))\b"
    r"|\b(?:told|claim(?:s|ed) (?:that|to))\b"
    r"|\b(?:answer|wrong|right|enough|open to \w+ \w+) to \w+ that\b"
    r"|\b(?:ET|FTT|(?<!Appeal )(?<!Upper )Tribunal|[Tt]he tribunal)"
    r" (?:\w+ed|held|found|was|had)\b"
)
_NEW_CLAUSE = re.compile(r";|\b(?:but|yet|whereas|so)\b|, and\b(?! that)")
_COURT_NAMED = re.compile(rf"{COURT}|{M}|\b(?i:judge|judgment|s?he|it)\b")
_COURT_ANSWERS = re.compile(rf"\b(?:but|yet|whereas) (?:in {M}|(?:the )?(?:[A-Z]\w+ )?{COURT})")
_DENIES = re.compile(
    rf"\b(?:not|never|nowhere)\b(?: \w+){{0,2}} (?:say|hold|use|state|{REPORTS})\b"
)
# With no speaker named, only its place beside the citation gives a quotation to the court.
_SOURCE_FOLLOWS = re.compile(
    rf"(?:^|[:;(\[–—]| - |\b(?i:see|per)\b)\W*(?:(?:(?i:{SIGNAL}|in|at)|{JUDGE})\W+)*{M}"
    rf"|\b(?:appears?|found|comes?|taken) (?:in|at|from) {M}"
    rf"|(?:{COURT}|\bas|\bit|\bjudge)\b[^;:]{{0,30}}?\b{REPORTS}\b|\b{REPORTS} (?:the )?{COURT}"
)
_SOURCE_LEADS = re.compile(
    rf"^\W*(?:In|Per) (?:{JUDGE} in )?{M}|{M}(?: \([^()]*\))?(?:\s?[:–—,(]| -| \w+(?: an?)?)?\s*$"
    rf"|{M} \w+(?: \w+ for the \w+)? that\b|{COURT}"
)
# The case is set against the quotation, or is cited for a later clause.
_SET_APART = re.compile(
    rf"\b(?i:but see|cf|compare|contrast)\W+{M}|(?:;|, (?:but|yet|whereas))(?: \w+){{3}}[^;]*{M}"
)


def speaker_of(before: str, after: str) -> Speaker:
    """For a quotation between these words. The last speaker named is taken to be its author."""
    defines_term = re.search(r"\w \((?:the |together,? )?$", before) and after.startswith(")")
    # In 'Acme promised "...", but the court held', the court speaks only after the turn.
    answered = _COURT_ANSWERS.search(after) and before.strip() and not _COURT_NAMED.search(before)
    if defines_term or answered or _DENIES.search(before) or re.match(rf" {_ARGUMENT}\b", after):
        return Speaker.OTHER
    court, other = _end_of_last(_COURT_SPEAKS, before), _end_of_last(OTHER_SPEAKER, before)
    if other and other >= court:
        return Speaker.OTHER
    # In 'she called the tenant's argument "..."' the court is still speaking.
    turn = _NEW_CLAUSE.search(before, court)
    since = 0 if not court else turn.end() if turn else len(before)
    if _SOMEONES_WORDS.search(before, since):
        return Speaker.OTHER
    if _PERHAPS_ANOTHERS.search(before, since):
        return Speaker.UNCLEAR
    if court:
        return Speaker.COURT
    placed = _SOURCE_FOLLOWS.search(after) or _SOURCE_LEADS.search(before)
    # Words with no citation among them have already been found to be about the case.
    if (placed and not _SET_APART.search(_to_citation(after))) or not MENTION.search(
        before + after
    ):
        return Speaker.COURT
    return Speaker.UNCLEAR


def _end_of_last(pattern: re.Pattern[str], text: str) -> int:
    return max((found.end() for found in pattern.finditer(text)), default=0)


def _to_citation(text: str) -> str:
    cited = MENTION.search(text)
    return text[: cited.end()] if cited else ""
