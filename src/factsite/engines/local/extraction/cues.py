"""Words and shapes that say what kind of sentence this is."""

import re


def _words(alternatives: str, flags: int = re.IGNORECASE) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(alternatives.split())})\b".replace("_", " "), flags)


YEAR = re.compile(
    r"(?<![\d,.$-])\b(?:1\d|20)\d\ds?\b(?![,.]\d|%)|[a-z\d]{2}[ -]century\b|\d ?(?:BCE?|CE|AD)\b"
)
FIGURE = re.compile(
    r"(?<![A-Za-z\d.,])(?!(?:1\d|20)\d\ds?\b(?![,.]\d))\d|\b(?:two|three|four|five|six|seven|eight"
    r"|nine|ten|eleven|twelve|[a-z]+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundreds?"
    r"|thousands?|[mb]illions?|dozens?|percent|half|twice|doubled?s?|tripled?s?)\b",
    re.IGNORECASE,
)
UNIT = re.compile(
    r"\d ?(?:°|dB|[mck]?m\b|k?Wh?\b|lux|k?Pa\b|kg\b|ft\b)|\bR-\d"
    r"|\b(?:met(?:er|re)s?|[a-z]+met(?:er|re)s?|feet|foot|inch(?:es)?|degrees|lit(?:er|re)s|watts)\b"
)
SHARE = re.compile(r"%|[$€£]|\bper ?cent\b|\b(?:times|people|million|billion)\b")
NAME = re.compile(r"(?<=[a-z,] )[\"“(]?(?!I\b)[A-Z][\w-]+|^[A-Z][\w-]+(?:['’]s| [A-Z])")
QUOTATION = re.compile(r"[\"“][^\"“”]{25,}[\"”]")
PINPOINT = re.compile(r"\bat (?:para(?:graph)?s? )?\[\d+\]|\bibid\b", re.IGNORECASE)

RESEARCH = _words(
    r"""stud(?:y|ies|ied) research(?:ers?)? surveys? papers? journal experiments? trials? evidence
    meta-analys[ie]s analysis scientists measurements data monitoring"""
)
REPORTING = _words(
    r"""found finds show(?:s|ed|n) report(?:s|ed) estimat(?:es|ed) documented demonstrat(?:es|ed)
    measured confirm(?:s|ed) according_to recommend(?:s|ed) require[sd] mandate[sd] specifie[sd]
    permits declared announced said wrote argue[sd] identifie[sd] recorded suggests"""
)
PROGRAM = _words(
    r"""program(?:me)?s? polic(?:y|ies) by-?laws? laws? (?-i:Act|Plan|Code|Standards?) ordinances?
    legislation initiatives? regulations? zoning treaty legali[sz]ed banned mandate[sd] scheme
    building_codes?"""
)
ORGANIZATION = _words(
    r"""Association Institute? Agency Council Organi[sz]ation Trust Department Bureau Commission
    Society Foundation Corporation University Laboratory Cent(?:er|re)s? Ministry Administration
    Authority Guild Company company Press Group Inc Ltd Surgeon_General (?:The_)?[A-Z]{3,5}(?=_[a-z]+s\b)""",
    re.NOFLAG,
)
COMPARISON = _words(
    r"""than largest smallest oldest first only deadliest highest lowest tallest longest leading
    reduces? increases? causes? lasts? costs?"""
)

PATTERN_REFERENCE = re.compile(
    r"\b[Pp]atterns? (?:#|[Nn]o\. ?|number )?\d{1,3}\b|[a-zA-Z)\"”] \((?:[A-Z][a-z]+ )?\d{1,3}\)"
    r"|\b(?:[Tt]his|[Hh]is|[Tt]hese) (?:original )?patterns?\b|\b[A-Z][a-z]+ \d{1,3}\)"
)
ADVICE = _words(
    r"""should must ought needs?_to it(?:_is|['’]s)_(?:\w+_)?(?:important|essential|crucial|best
    |advisable|vital|wise|a_good_idea)_to the_test"""
)
ADDRESS = _words(
    r"(?-i:I)(?:['’]\w+|_(?:am|do|have|hope|can|cannot|think|would|believe|apologi[sz]e)) you your"
)
OPINION = _words(
    r"""beautiful(?:ly)? wonderful fascinating amazing remarkable interesting elegant ugly lovely
    delightful inviting feels? charming terrible in_my_(?:view|opinion) we_(?:believe|think)"""
)
HEDGE = _words("may might could perhaps possibl[ey] potential(?:ly)? can_help")
