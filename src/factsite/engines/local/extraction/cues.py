"""Words and shapes that say what kind of sentence this is."""

import re


def _words(alternatives: str, flags: int = re.IGNORECASE) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(alternatives.split())})\b".replace("_", " "), flags)


YEAR = re.compile(
    r"(?<![\d,.$-])\b(?:1\d|20)\d\ds?\b(?![,.]\d|%)|[a-z\d]{2}[ -]century\b|\d ?(?:BCE?|CE|AD)\b"
)
# A small number in words is a figure only with a unit: "five years", but not "two sides".
FIGURE = re.compile(
    r"(?<![A-Za-z\d.,])(?!(?:1\d|20)\d\ds?\b(?![,.]\d))\d|\b(?:eleven|twelve|[a-z]+teen"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundreds?|thousands?|[mb]illions?|dozens?"
    r"|percent|half(?= of)|twice|tripled?s?"
    r"|(?:one|two|three|four|five|six|seven|eight|nine|ten)[ -]"
    r"(?:to|in|times|thirds?|quarters?|years?|decades|centuries|met(?:er|re)s?|feet|inch(?:es)?))\b",
    re.IGNORECASE,
)
UNIT = re.compile(
    r"\d ?(?:°|dB|[mck]?m\b|k?Wh?\b|lux|k?Pa\b|kg\b|ft\b)|\bR-\d"
    r"|\b(?:met(?:er|re)s?|[a-z]+met(?:er|re)s?|feet|foot|inch(?:es)?|degrees|lit(?:er|re)s|watts)\b"
)
SHARE = re.compile(r"%|[$€£]|\bper ?cent\b|\b(?:times|people|million|billion)\b")
# A sentence's first word is taken for a name only where a common noun would be unusual.
NAME = re.compile(
    r"(?<=[a-z,] )[\"“(]?(?!I\b)[A-Z][\w-]+"
    r"|^(?!(?:The|This|That|There|Here|It|They|S?[Hh]e|We|You|People|Each)\b)"
    r"[A-Z][\w-]+(?:['’]s| [A-Z]|(?<!s) [a-z]+ed\b|, [A-Z]|(?<!s)(?<!ing) (?:is|was) an? )"
    r"|^(?:[A-Z][a-z]{2,}(?:ish|ese|ian)|[A-Z]{2}\w*|[A-Z][a-z]+[A-Z]\w*) "
)
QUOTATION = re.compile(r"[\"“][^\"“”]{25,}(?:[\"”]|$)")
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
    r"""program(?:me)?s? polic(?:y|ies) by-?laws? laws? (?-i:Act|Bill_\d+|Plan|Code|Standards?)
    ordinances? legislation initiatives? regulations? zoning treaty legali[sz]ed banned mandate[sd]
    scheme building_codes? \d{4}_plan"""
)
ORGANIZATION = _words(
    r"""Association Institute? Agency Council Organi[sz]ation Trust Department Bureau Commission
    Society Foundation Corporation University Laboratory Cent(?:er|re)s? Ministry Administration
    Authority Guild Company company Press Group Inc Ltd Surgeon_General [A-Z]{3,5}$""",
    re.NOFLAG,
)
FOUNDING = re.compile(r"\b(?:was|were) (?:\w+ )?(?:founded|established|built|completed|born) ")
COMPARISON = _words(
    r"""than largest smallest oldest first only deadliest highest lowest tallest longest leading
    reduces? increases? causes? lasts? costs?"""
)

PATTERN_NUMBER = re.compile(r"(?<=[a-zA-Z\"”]) \((?:[A-Z][a-z]+ |#)?\d{1,3}\)")
PATTERN_REFERENCE = re.compile(
    rf"{PATTERN_NUMBER.pattern}|\b[Pp]atterns? (?:#|[Nn]o\. ?|number )?\d{{1,3}}\b"
    r"|\b(?:[Tt]his|[Hh]is|[Hh]er|[Tt]hese) (?:original )?patterns?\b(?:[^()]{1,50}\d\))?"
)
LIST_OPENING = re.compile(r"\b(?:include[sd]?|are|were)(?: the following| as follows)?:$")
ADVICE = _words(
    r"""should ought needs?_to (?:is_working|works|is_right|succeeds|passes)_(?:when|if)
    it(?:_is|['’]s)_(?:\w+_)?(?:important|essential|crucial|best|advisable|vital|wise)_to"""
)
NECESSITY = _words("must")
ADDRESS = _words(
    r"(?-i:I)(?:['’]\w+|_(?:am|do|have|hope|can|cannot|think|would|believe|apologi[sz]e)) you your"
)
DISCLAIMER = re.compile(
    r"I(?: (?:am|have|do|could))? ?(?:not|no|n['’]t|cannot|can['’]t|unable|sorry|apologi[sz]e)\b"
    r"|I['’]m (?:not|sorry|unable)\b|My (?:knowledge|training)\b"
)
OPINION = _words(
    r"""beautiful(?:ly)? wonderful fascinating amazing remarkable interesting elegant ugly lovely
    delightful inviting feels? charming terrible in_my_(?:view|opinion) we_(?:believe|think)"""
)
HEDGE = _words("may might could perhaps possibl[ey] potential(?:ly)? can_help")
