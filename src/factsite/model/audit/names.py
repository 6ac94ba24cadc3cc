"""Whether a case name is the name of a judgment."""

import re
from difflib import get_close_matches
from enum import Enum, auto
from itertools import pairwise

from factsite.model.words import fold


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_VERSUS = re.compile(r"\s-?(?:v|vs|versus)\.?-?\s", re.IGNORECASE)
# Words that say nothing about who a party is.
_FILLER = word_set(
    """a an and anor another appellant appellants application behalf between by claimant co company
    corp defendant defendants dr ex for her his in inc limited llc llp lord ltd majesty
    majestys matter miss mr mrs ms no of on or ors other others p parte plc queen king r re
    regina respondent respondents rex s sir the v vs oao et al case judgment decision appeal"""
)
# Words shared by the names of so many cases that they identify none.
_COMMON = word_set(
    """agency association attorney authority bank board borough british chief child children city
    college commission commissioner commissioners constable council county court crown
    customs department director district england foundation general government group health
    healthcare high hmrc holdings home hospital hospitals house insurance international
    justice kingdom london management minister ministry national nhs office party pensions
    police prosecutions public revenue school secretary service services sshd state supreme
    tribunal trust trustees uk united university wales work"""
)
_BRACKETED = re.compile(r"\([^()]*\)")
_OTHER_NAME = re.compile(r"(?i)\b(?:t/a|trading as|formerly|aka|known as|by|of)\b")
_CONTRACTIONS = {
    short: word
    for word, *shorts in map(
        str.split,
        (
            "association assn assoc",
            "attorney att",
            "authority auth",
            "commissioner comr commr cmr",
            "commissioners comrs commrs cmrs",
            "department dept dep",
            "general gen",
            "government govt",
            "international intl",
            "secretary sec secy",
            "university univ",
        ),
    )
    for short in shorts
}
_INITIALS = re.compile(r"\b[A-Z][A-Zo]{0,5}[A-Z]\b")
_SHORT_FORMS = {"hmrc": "revenue customs", "sshd": "secretary state home department"}


class Likeness(Enum):
    SAME = auto()
    DOUBTFUL = auto()
    DIFFERENT = auto()


def name_words(name: str) -> list[str]:
    letters = re.sub(r"['’]s\b|['’.]", "", fold(name))
    found = re.findall(r"[^\W\d_]\w*", letters)
    return [_CONTRACTIONS.get(word, word) for word in found if word not in _FILLER]


def distinctive(name: str) -> list[str]:
    return [word for word in name_words(name) if word not in _COMMON]


def sides(name: str) -> list[str]:
    return [_BRACKETED.sub(_unless_a_label, side) for side in _VERSUS.split(name, maxsplit=1)]


def _unless_a_label(bracket: re.Match[str]) -> str:
    """After a party's name, "(Syria)" or "(Liberty intervening)" is no party. "R (Smith)" is."""
    follows_name = name_words(re.split(r"[(,]", bracket.string[: bracket.start()])[-1])
    return "" if follows_name and not _OTHER_NAME.search(bracket[0]) else bracket[0]


def search_words(name: str) -> list[str]:
    """The word most likely to be each party's own."""
    chosen = [max(distinctive(side), key=len, default="") for side in sides(name)]
    return [word for word in chosen if word] or name_words(name)[:1]


def compare(name: str, parties: str, judgment: str) -> Likeness:
    """Allows for short names, initials, swapped sides and any party to a joined appeal."""
    known = name_words(parties)
    known += [word for short in known for word in _SHORT_FORMS.get(short, "").split()]
    strangers = [side for side in sides(name) if not _is_among(side, known)]
    if not strangers:
        return Likeness.SAME
    foreign = [word for side in strangers for word in distinctive(side)]
    anonymous = not any(len(word) > 3 for word in distinctive(parties))
    if not foreign or not _VERSUS.search(parties) or anonymous:
        return Likeness.DOUBTFUL
    recognised = any(distinctive(side) and side not in strangers for side in sides(name))
    # One party is right, and the other is initials, such as MoD, that could stand for anything.
    if recognised and set(foreign) <= set(name_words(" ".join(_INITIALS.findall(name)))):
        return Likeness.DOUBTFUL
    if len(sides(name)) == 1 or recognised:
        # A nickname, or a party that the cover leaves out, would appear in the text.
        mentioned = set(name_words(judgment))
        if all(word in mentioned for word in foreign):
            return Likeness.DOUBTFUL
    return Likeness.DIFFERENT


def _is_among(side: str, known: list[str]) -> bool:
    if own := distinctive(side):
        joined = {first + second for first, second in pairwise(known)}
        initials = "".join(word[0] for word in known)
        capitals = name_words(" ".join(re.findall(r"\b[A-Z]{3,7}\b", side)))
        return any(
            word in known
            or word in joined
            or (len(word) > 4 and bool(get_close_matches(word, known, 1, 0.84)))
            or (word in capitals and word in initials)
            for word in own
        )
    words = [word for short in name_words(side) for word in _SHORT_FORMS.get(short, short).split()]
    return 2 * sum(word in known for word in words) >= len(words)
