"""Pieces of regular expressions that citations in prose and in reference lists share."""

import re

from factsite.model.citations.words import word_set, words
from factsite.model.words import STOP_WORDS

UPPER = "[A-ZÀ-ÖØ-ÞĀĂĄĆČĎĐĒĘĚĞİŁŃŇŐŘŚŞŠŢŤŮŰŹŻŽ]"
_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f])"  # or an accent set apart from its letter
_PARTICLE = r"(?:(?:van|von|de|der|den|del|della|di|da|dos|du|le|la|ten|ter|al|el|bin) )"
WORD = rf"{_PARTICLE}{{0,3}}{UPPER}{_LETTER}{{0,30}}(?:(?:-|['’](?!s\b)){_LETTER}{{1,30}}){{0,3}}"
INITIAL = rf"{UPPER}\.(?:-{UPPER}\.)?"
NAME = rf"(?:{INITIAL} ?|{WORD} ){{0,3}}(?!{UPPER}\b(?!['’]\w\w)){WORD}\b"
YEAR = r"(?<![\d.$/–-])(?P<year>1[6-9]\d\d|20\d\d)[a-f]?\b(?![–-]\d|,\d|\.\d)"
WORK = (
    r"(?:stud(?:y|ies)|paper|article|review|(?:meta-)?analysis|experiments?|trial|survey"
    r"|research|book|essay|chapter|report)\b"
)
SOME_WORDS = r"(?:[a-z][\w-]* ){0,3}"
QUOTED = re.compile(
    r"[\"“](?P<double>[^\"“”]{3,400})[\"”]"
    r"|(?<!\w)['‘](?P<single>[A-Z\d](?:[^'‘’]|(?<=\w)['’](?=\w)){3,400})['’](?!\w)"
)
ITALIC = re.compile(r"(?<![\w*])([*_])(?P<text>[A-Z][^*_\n]{1,300})\1(?![\w*])")
LINK = re.compile(r"\[([^\[\]]{1,500})\]\((?:[^\s()]|\([^\s()]*\)){1,500}(?: \"[^\"]*\")?\)")
PERIODICAL_WORD = re.compile(
    r"\b(?:Journal|Reviews?|Proceedings|Letters|Quarterly|Transactions|Bulletin|Annals|Lancet"
    r"|PNAS|JAMA|BMJ|NEJM|PL[Oo]S)\b|^(?:Nature|Science)\b"
)
NOT_AN_ARTICLE = re.compile(
    r"(?i)\b(?:(?:hand|text|guide)?book|monograph|thesis|dissertation|manual|guidelines?|guide"
    r"|(?:white|working|technical|discussion) paper|(?-i:Press|Publish(?:ers|ing)|ISBN|ISO|Report)"
    r"|(?:the|a|its|their|his|her|['’]s|\d{4}|technical|annual) (?:report|standard)s?)\b"
)

_ORGANISATION = word_set(
    "university institute institution association society council centre center foundation "
    "department agency administration office bureau board commission committee organization "
    "organisation corporation company group network forum lab laboratory laboratories museum "
    "library church building tower house architects associates partners city county act plan "
    "code report survey study guide guidelines manual standard program programme project "
    "journal review press national international federal municipality government bank canada "
    "census ministry service services research school college hospital authority alliance "
    "consortium collaboration initiative team investigators harvard stanford yale princeton "
    "oxford cambridge berkeley caltech google microsoft deepmind gallup mckinsey deloitte"
)
_NOT_A_NAME = (STOP_WORDS - {"he", "so", "do", "may", "can", "more", "will", "per"}) | word_set(
    "see cf according however although though later recently similarly likewise indeed yet "
    "finally first second third today meanwhile moreover since because following building "
    "researchers researcher studies research psychologist psychologists economist economists "
    "professor dr source sources figure table chapter pattern january february march april june "
    "july august september october november december spring summer autumn winter"
)


def is_organisation(name: str) -> bool:
    return not _ORGANISATION.isdisjoint(words(name))


def person(written: str) -> str:
    """The name without the capitalised words that lead up to it. Empty if it is no person's."""
    parts = written.split()
    while parts and parts[0].lower() in _NOT_A_NAME:
        del parts[0]
    if not parts or parts[-1].isupper() or is_organisation(" ".join(parts)):
        return ""
    return " ".join(parts)
