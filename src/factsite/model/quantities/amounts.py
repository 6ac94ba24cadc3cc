"""Finding amounts: counts, measures, money, shares, multiples and ranks."""

import re

from msgspec.structs import replace

from factsite.model.document import Span
from factsite.model.quantities import units
from factsite.model.quantities.changes import FROM_A_LEVEL, change_or_level
from factsite.model.quantities.figure import Amount, Bound
from factsite.model.quantities.numerals import (
    CARDINAL,
    IN_DIGITS,
    IN_WORDS,
    ORDINAL,
    ORDINALS,
    PLURAL,
    SCALE,
    SCALES,
    read_number,
)
from factsite.model.words import STOP_WORDS, stem

_BOUNDS = {
    Bound.AT_LEAST: r"at least|not? (?:less|fewer) than|(?:a )?minimum of|≥",
    Bound.AT_MOST: r"at most|up to|not? more than|as (?:many|much|high) as|(?:a )?maximum of|≤",
    Bound.NEARLY: r"nearly|almost|just (?:under|below|short of|shy of)",
    Bound.OVER: r"(?:(?:just|well) )?(?:(?<!averaged )(?<!spread )over|above)"
    r"|(?:more|greater|higher|larger|longer) than"
    r"|in excess of|upwards? of|>",
    Bound.UNDER: r"under|below|(?:less|fewer|lower|smaller|shorter) than|<",
    Bound.ABOUT: r"about|around|approx(?:imately|\.)?|roughly|some|an estimated|close to"
    r"|circa|[~≈]",
}
_BOUND = re.compile(
    r"(?<!\w)(?:{})(?: an?)? ?$".format("|".join(f"({b})" for b in _BOUNDS.values())), re.I
)
_EXCEEDS = re.compile(r"\b(?:exceed|surpass|topp)(?:s|es|ed|ing)? $")
_OR_MORE = re.compile(
    r"(\+(?!\d)|-plus| or (?:more|higher|above))|( or (?:less|fewer|lower|below))"
)
_MULTIPLES = {"once": 1, "twice": 2, "doubl": 2, "tripl": 3, "trebl": 3, "quadr": 4}
_PARTS = {"half": 2, "halve": 2, "quarter": 4, **{w: n for w, n in ORDINALS.items() if 2 < n <= 10}}
_SYMBOL = "|".join(symbol for symbol, _ in units.CURRENCIES.values())
_NUMBER = rf"{IN_DIGITS}|(?i:{IN_WORDS})"
_AMOUNT = re.compile(
    rf"(?<!\w)(?<!\d\.)"
    rf"(?:(?P<multiple>(?i:once(?=[.,]|$)(?<!at once)|twice"
    rf"|(?:doubl|tripl|trebl|quadrupl)(?:ed|es|ing|e(?= the)))\b)"
    rf"|(?P<fraction>(?i:(?:(?P<parts>an?|{CARDINAL})[ -])?(?P<part>{'|'.join(_PARTS)})[sd]?\b"
    rf"(?! an? {SCALE})))"
    rf"|(?P<rank>(?i:{ORDINAL}))"
    rf"|(?P<minus>(?<![^\s(])[-−](?=\d)|minus )?(?:(?P<symbol>{_SYMBOL}) ?)?"
    rf"(?P<number>{_NUMBER}|(?i:{CARDINAL}(?=fold)|a(?= (?:decade|century)\b))))"
)
_SCALE = re.compile(rf"[ -]?({SCALE})s?\b", re.I)
_SHORT_SCALE = re.compile(r" ?(bn|mn|tn)\b|(k|K|M)\b")
_MONEY_SCALE = re.compile(r" ?(bn|mn|tn|[kmbt])\b", re.I)
_SHORT_SCALES = {"k": 1e3, "m": 1e6, "b": 1e9, "t": 1e12}
_OUT_OF = re.compile(rf"(?: ?/ ?| out of (?:every )?|(?P<in> in (?:every )?))(?P<whole>{_NUMBER})")
_RUNNING = re.compile(
    r" (?:(?:non-?)?consecutive|straight|full|whole|more|further)(?= (?:day|week|month|year)s\b)"
)
_NEXT_WORD = re.compile(r"[ -]([^\W\d_]+)")
_CODE_BEFORE = re.compile(r"\b(?:[A-Z][A-Za-z]*-|(?:Vol|pp?) ?\. ?)$")
_NAME_BEFORE = re.compile(r"\b([A-Z][A-Za-z]+|season|chapter|episode|part|phase|section|version) $")
_COUNTED = re.compile(rf" (?:of\b|(?:[a-z]+ )?{PLURAL})")
_SHARE_CUE = re.compile(
    r"\b(?:by|than|nearly|almost|about|around|roughly|over|under|least) $", re.I
)
_PLURAL_NEXT = re.compile(rf" {PLURAL}")
_TOP = re.compile(r"\b(?:in|into|among|within|inside) the top[ -]$", re.I)
_BETTER_RANK = re.compile(r"\b(?:(above|(?:higher|better) than)|below|(?:lower|worse) than) $")


def find_amounts(text: str) -> list[Amount]:
    """`text` has its dates blanked out."""
    found: list[Amount] = []
    position = 0
    while match := _AMOUNT.search(text, position):
        position = match.end()
        if amount := _read(text, match):
            position = amount.span.end
            found[-1:] = _joined(text, found[-1], amount) if found else [amount]
    return [_qualified(text, amount) for amount in found]


def whole_of(share: Amount) -> Amount | None:
    """The 327 of "125 out of 327 cases", which is a count in its own right."""
    lead, link, whole = share.text.rpartition(" out of ")
    if not (link and share.numerator and share.noun):
        return None
    span = Span(share.span.start + len(lead + link), share.span.end)
    value = round(100 * share.numerator / share.value)
    return Amount(span=span, text=whole, value=value, noun=share.noun)


def _read(text: str, match: re.Match[str]) -> Amount | None:
    span = Span(*match.span())
    if word := match["multiple"]:
        return Amount(span=span, text="", value=_MULTIPLES[word[:5].lower()], unit=units.TIMES)
    if match["fraction"] and _is_fraction(text, match):
        parts = read_number(match["parts"] or "one")[0] or 1
        share = 100 * parts / _PARTS[match["part"].lower()]
        return Amount(span=span, text="", value=share, step=5, unit=units.PERCENT)
    if match["number"]:
        return _measured(text, match)
    rank = match["rank"] or match["part"]
    if not re.fullmatch(ORDINAL, rank, re.I) or text.startswith((" quarter", " half"), span.end):
        return None
    span = Span(span.end - len(rank), span.end)
    return Amount(span=span, text="", value=read_number(rank)[0], unit=units.RANK)


def _is_fraction(text: str, match: re.Match[str]) -> bool:
    """ "A third of homes" has one. "A third reason" and "the second half of 2020" have none."""
    before = text[max(0, match.start() - 12) : match.start()]
    if (match["parts"] or "a").lower() not in ("a", "an") or match[0].lower() == "halved":
        return True
    if not match["parts"] and (
        match["part"].lower() != "half" or re.search(r"(?:st|nd|er|he) $", before)
    ):
        return bool(_SHARE_CUE.search(before)) and match["part"] == "half"
    return bool(_SHARE_CUE.search(before)) or text.startswith(
        (" of ", " the ", " all "), match.end()
    )


def _measured(text: str, match: re.Match[str]) -> Amount | None:
    value, step = (1.0, 1.0) if match["number"] in "aA" else read_number(match["number"])
    scale, end = _scale_at(text, match.end(), money=bool(match["symbol"]))
    value, step = value * scale * (-1 if match["minus"] else 1), step * scale
    if running := _RUNNING.match(text, end):
        end = running.end()
    unit, end = units.unit_at(text, end)
    if match["symbol"]:
        unit = units.unit_at(match["symbol"], 0)[0]
    numerator = None
    if not unit and (ratio := _OUT_OF.match(text, end)):
        whole = read_number(ratio["whole"])[0]
        scale, after = _scale_at(text, ratio.end(), money=False)
        if 0 < value <= whole * scale and not (
            ratio["in"] and (value > 9 or units.unit_at(text, after)[0])
        ):
            numerator, unit, end = value, units.PERCENT, after
            value, step = 100 * value / (whole * scale), 100 * step / (whole * scale)
    if text[end : end + 1].isalnum():
        return None  # part of a word: "3D"
    return Amount(
        span=Span(match.start(), end),
        text="",
        value=value,
        step=step,
        unit=unit,
        numerator=numerator,
    )


def _scale_at(text: str, position: int, *, money: bool) -> tuple[float, int]:
    if match := _SCALE.match(text, position):
        return SCALES[match[1].lower()], match.end()
    if match := (_MONEY_SCALE if money else _SHORT_SCALE).match(text, position):
        return _SHORT_SCALES[match[0].strip()[0].lower()], match.end()
    return 1, position


def _joined(text: str, first: Amount, second: Amount) -> list[Amount]:
    """Two amounts as they are, or as one range. In "5 to 7 million tonnes" both are millions."""
    link = text[first.span.end : second.span.start].strip(" ")
    before = text[max(0, first.span.start - 80) : first.span.start]
    linked = link in ("-", "–", "—", "to", "-to-") or (link == "and" and before.endswith("etween "))
    if not linked or first.high or units.RANK in (first.unit, second.unit):
        return [first, second]
    if first.unit and second.unit and first.unit != second.unit:
        return [first, second]
    scale = _SCALE.search(second.span.of(text))
    if scale and not _SCALE.search(first.span.of(text)) and first.value < 1000:
        factor = SCALES[scale[1].lower()]
        if first.value * factor < 10 * second.value:
            first = replace(first, value=first.value * factor, step=first.step * factor)
    first = replace(first, unit=first.unit or second.unit)
    if first.value >= second.value or FROM_A_LEVEL.search(before):
        return [first, replace(second, unit=first.unit)]
    opening = re.search(r"\b(?:[Bb]etween|from) $", before)
    start = first.span.start - len(opening[0] if opening else "")
    return [replace(first, high=second.value, span=Span(start, second.span.end))]


def _qualified(text: str, amount: Amount) -> Amount:
    """With what the words around it add: its bound, its rate and what it counts."""
    start, end = amount.span.start, amount.span.end
    before = text[max(0, start - 24) : start]
    if placing := _placing(text, amount, before):
        return placing
    bound = Bound.OVER if _EXCEEDS.search(before) else Bound.EXACT
    if match := _BOUND.search(before):
        bound, start = list(_BOUNDS)[(match.lastindex or 0) - 1], start - len(match[0])
    elif match := _OR_MORE.match(text, end):
        bound, end = Bound.AT_LEAST if match[1] else Bound.AT_MOST, match.end()
    per, end = units.rate_at(text, end)
    following = _NEXT_WORD.match(text, end)
    noun = following[1].lower() if following and following[1].lower() not in STOP_WORDS else ""
    if following and noun and not per:
        per = units.rate_at(text, following.end())[0]
    plain = not amount.unit and bound is Bound.EXACT and _is_label(text[start:end])
    is_change, phrase = change_or_level(text, Span(start, end))
    return replace(
        amount,
        span=Span(start, end),
        text=text[start:end],
        bound=bound,
        per=per,
        noun=noun and stem(noun),
        in_name=plain and _is_in_name(before, text[end : end + 40]),
        is_change=is_change,
        phrase=phrase,
    )


def _placing(text: str, amount: Amount, before: str) -> Amount | None:
    """A bound on a rank runs the other way: "above 40th" is a number under 40."""
    counts = amount.unit or _PLURAL_NEXT.match(text, amount.span.end)
    if not counts and (cue := _TOP.search(before)):
        bound = Bound.AT_MOST
    elif amount.unit == units.RANK and (cue := _BETTER_RANK.search(before)):
        bound = Bound.UNDER if cue[1] else Bound.OVER
    elif amount.unit == units.RANK and amount.span.of(text).isalpha():
        # "Longer than first planned" and "won over second place" bound nothing.
        return replace(amount, text=amount.span.of(text)) if _BOUND.search(before) else None
    else:
        return None
    span = Span(amount.span.start - len(cue[0]), amount.span.end)
    return replace(amount, span=span, text=span.of(text), bound=bound, unit=units.RANK)


def _is_label(number: str) -> bool:
    return number.isdigit() or (number.isalpha() and number.istitle())


def _is_in_name(before: str, after: str) -> bool:
    """ "Apollo 11 landed" and "COVID-19" hold no amount. "In Phoenix 645 people died" does."""
    if name := _NAME_BEFORE.search(before):
        return name[1].islower() or not (name[1].lower() in STOP_WORDS or _COUNTED.match(after))
    return _CODE_BEFORE.search(before) is not None
