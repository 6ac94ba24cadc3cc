"""Words as retrieval and the subject check compare them."""

import re
import unicodedata
from functools import lru_cache

_COMMON = """a about above after again against all also although am among an and another any are
around as at be because been before being below between both but by can could did do does doing
during each either even ever every few for from further had has have having he her here hers him
his how however i if in including into is it its itself just least less many may me might more
most much must my nearly neither no nor not now of off often on once only or other our out over own
per roughly s same shall she should since so some such than that the their them then there
therefore these they this those though through thus to too under until up upon us very was we well
were what when where whether which while who whom whose why will with within would yet you your
almost approximately"""
STOP_WORDS = frozenset(_COMMON.split())

# The commonest ways to say one thing, where no ending can be cut to show it.
_ALIKE = {
    word: family.split()[0]
    for family in (
        "death deaths die died dies dead kill killed kills killing fatality fatalities mortality",
        "people persons person individuals residents inhabitants",
        "child children",
        "woman women",
        "build built builds building constructed construction",
        "found founded founder established",
        "begin began begun begins started starts start",
        "rise rose risen rises rising grew grown increase increased increases",
        "fall fell fallen falls drop dropped declined decreased decrease decline",
        "win won wins winner winning",
        "write wrote written writes",
        "take took taken takes taking",
        "sell sold sells sales",
        "worldwide globally global",
        "covid coronavirus",
    )
    for word in family.split()
}
_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+")
_ENDING = re.compile(r"(?<=.{3})(?:ational|ations?|ions?|ments?|ings?|edly|ed|ly|ers?|ors?|al)$")


def fold(text: str) -> str:
    """Lower case, without accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def words(text: str) -> list[str]:
    return _WORD.findall(fold(text))


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """A rough root, the same for "locate", "located" and "locations"."""
    if word in _ALIKE:
        return _ALIKE[word]
    if word[0].isdigit():
        return word.replace(",", "")
    if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "is")):
        word = word[:-1]
    root = _ENDING.sub("", word)
    if len(root) > 3:
        root = root.rstrip("eiy") or root
        root = root[:-1] if root[-1] == root[-2:-1] else root
    return root.removesuffix("at") if len(root) > 5 else root


def terms(text: str) -> list[str]:
    """The roots of the words that carry meaning, in order."""
    return list(filter(None, map(_term, words(text))))


@lru_cache(maxsize=100_000)
def _term(word: str) -> str:
    return "" if word in STOP_WORDS else stem(word)
