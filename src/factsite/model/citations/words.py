"""The words of names and titles, and those with which prose cites a work."""

import re

from factsite.model.words import STOP_WORDS, fold, stem

_UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_STEM_LETTERS = 6


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Words that say a work exists, and nothing of what is in it.
CITING_WORDS = word_set(
    "study studies paper papers article articles review research researcher researchers work "
    "book report essay chapter analysis published publish publication publishes appeared appears "
    "wrote written authored author authors co coauthored titled entitled called journal volume "
    "vol issue pp pages doi et al colleagues exists exist see cited according conducted peer "
    "reviewed real academic scholarly scientific identifier available https http org source"
)
FINDING_WORDS = word_set(
    "found find finds finding showed show shows shown showing demonstrated demonstrate "
    "demonstrates demonstrating reported reports documented documents concluded conclude "
    "concludes observed observes argued argue argues estimated estimates confirmed confirms "
    "established suggested suggest suggests noted notes revealed reveals discovered proved "
    "determined indicated indicates claimed claims"
)
STUDYING_WORDS = word_set(
    "studied studying examined examines examining measured measures measuring tested analysed "
    "analyzed reviewed surveyed compared investigated tracked followed proposed proposes "
    "described describes identified introduced linked calculated evaluated published wrote"
)
_NO_TOPIC = STOP_WORDS | CITING_WORDS | FINDING_WORDS | STUDYING_WORDS


def words(text: str) -> list[str]:
    """In lower case, without accents, apostrophes or punctuation."""
    return re.findall(r"[^\W_]+", re.sub("['’]", "", fold(text).translate(_UNACCENTED)))


def spaced(text: str) -> str:
    """Only the words, as written: nothing that a search could take for an operator."""
    return " ".join(re.findall(r"[^\W_]+(?:['’][^\W_]+)?", text))


def keywords(text: str) -> list[str]:
    """The words that say what a text is about, once each and in order."""
    kept = (w for w in words(text) if len(w) > 2 and w not in _NO_TOPIC and not w.isdigit())
    return list(dict.fromkeys(kept))


def stems(text: str) -> set[str]:
    return {stem(word)[:_STEM_LETTERS] for word in keywords(text)}
