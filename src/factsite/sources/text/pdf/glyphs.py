"""Letters that a font gives only by name, such as old-style figures and ligatures."""

import re
from string import ascii_letters
from typing import Any

_DIGITS = "zero one two three four five six seven eight nine".split()
_BY_NAME = {
    **{name: str(digit) for digit, name in enumerate(_DIGITS)},
    **{letter: letter for letter in ascii_letters},
    "period": ".",
    "comma": ",",
    "hyphen": "-",
    "endash": "–",
    "percent": "%",
    "dollar": "$",
    "sterling": "£",
    "Euro": "€",
    "parenleft": "(",
    "parenright": ")",
    "quotesingle": "'",
    "quoteright": "’",
}


def with_named_glyphs(text: str, font: Any) -> str:
    """pypdf leaves a variant's name in the text: 1993 as "/one.osf/nine.osf/nine.osf/three.osf"."""
    if "/" not in text or not isinstance(font, dict) or "/Encoding" not in font:
        return text
    encoding = font["/Encoding"]
    if not isinstance(encoding, dict) or "/Differences" not in encoding:
        return text
    names = {name for name in encoding["/Differences"] if isinstance(name, str) and name in text}
    for name in sorted(names, key=len, reverse=True):
        parts = name[1:].partition(".")[0].split("_")
        if re.search(r"[._]", name) and all(part in _BY_NAME for part in parts):
            text = text.replace(name, "".join(_BY_NAME[part] for part in parts))
    return text
