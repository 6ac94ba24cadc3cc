"""Numbers as people write them, in digits or in words."""

import re

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_RANKS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""

CARDINALS = {word: value for value, word in enumerate(_SMALL.split())} | {
    word: 10 * value for value, word in enumerate(_TENS.split(), 2)
}
ORDINALS = {word: value for value, word in enumerate(_RANKS.split(), 1)}
SCALES = {
    "dozen": 12,
    "hundred": 100,
    "thousand": 1e3,
    "lakh": 1e5,
    "million": 1e6,
    "crore": 1e7,
    "billion": 1e9,
    "trillion": 1e12,
}


def any_of(words: dict[str, int] | dict[str, float]) -> str:
    return "(?:{})".format("|".join(sorted(words, key=len, reverse=True)))


CARDINAL, SCALE = any_of(CARDINALS), any_of(SCALES)
_TEN = "(?:{})".format(_TENS.replace(" ", "|"))
_BELOW_100 = rf"(?:{_TEN}[ -](?:{'|'.join(_SMALL.split()[1:10])})\b|{CARDINAL}\b)"
ORDINAL = rf"(?:\d{{1,4}}(?:st|nd|rd|th)|(?:{_TEN}[ -])?{any_of(ORDINALS)})\b"
IN_DIGITS = (
    r"(?:\d{1,3}(?:,\d\d){0,3}(?:[,\u00a0\u202f\u2009]\d{3}){1,5}(?!\d)|\d{1,3}(?: \d00){1,3}\b"
    r"|\d{1,18})"
    r"(?:\.\d{1,12}|,\d\d?(?= ?(?:%|[ckm]?m\b|kg\b|[mb]illion))| ?[¼½¾])?|\.\d{1,12}"
)
PLURAL = r"(?:people|men|women|children|(?!(?:was|has|does)\b)[a-z]{2,}[^\Wisu]s)\b"
IN_WORDS = (
    rf"(?:{_BELOW_100}(?: and a half)?|(?:half )?an?(?= {SCALE}))"
    rf"(?:[ -]{SCALE}\b(?:(?: and)? {_BELOW_100})?){{0,6}}"
)
_PARTS = {"¼": ".25", "½": ".5", "¾": ".75"}


def read_number(text: str) -> tuple[float, float]:
    """The value of a numeral or ordinal, and that of one step in its last place."""
    if text[0].isalpha():
        return _from_words(text.lower())
    text = re.sub(r",(?=\d\d?$)", ".", text)
    digits = re.sub(r"[^\d.]", "", "".join(_PARTS.get(mark, mark) for mark in text))
    return float(digits), 10.0 ** -len(digits.partition(".")[2])


def _from_words(text: str) -> tuple[float, float]:
    total, group, step = 0.0, 0.0, 1.0
    for word in re.findall(r"[a-z]+", text):
        if scale := SCALES.get(word):
            group, step = (group or 1) * scale, scale
            if scale > 100:
                total, group = total + group, 0
        elif word not in ("a", "an", "and"):
            group, step = group + (CARDINALS | ORDINALS).get(word, 0.5), 1
    return total + group, step / 10 if "half" in text else step
