"""Units as people spell them, and conversion between them."""

import re
import threading
from functools import cache
from typing import Any

PERCENT, POINTS, TIMES, RANK, DEGREES = "%", "percentage points", "times", "rank", "degrees"
HOUSEHOLD = "household"
CURRENCIES = {  # each with its symbols and its names
    "dollar": (r"(?:US|U\.S\.|CA?|AU?|NZ|HK|S) ?\$|\$|USD|CAD|AUD", r"(?:US |U\.S\. )?dollars?"),
    "euro": ("€|EUR", "[Ee]uros?"),
    "sterling": ("£|GBP", "pounds sterling"),
    "yen": ("¥|JPY", "yen"),
    "yuan": ("CNY|RMB", "yuan"),
    "rupee": (r"₹|INR|Rs\.?", "rupees?"),
    "franc": ("CHF", "francs?"),
    "krone": ("DKK|NOK|SEK", "kron(?:er?|or|a)"),
}
_METRE = r"met(?:er|re)s?"
_LENGTHS = {
    "kilometer": rf"km|kms|kilo{_METRE}",
    "centimeter": rf"cm|centi{_METRE}",
    "millimeter": rf"mm|milli{_METRE}",
    "meter": rf"m|{_METRE}",
    "mile": r"mi|miles?",
    "foot": r"ft|foot|feet",
    "inch": r"inch(?:es)?",
    "yard": r"yd|yards?",
}
DURATIONS = {
    "second": r"secs?|seconds?|s",
    "minute": r"mins?|minutes?",
    "hour": r"h|hrs?|hours?",
    "day": r"days?",
    "week": r"weeks?",
    "month": r"months?",
    "year": r"yrs?|years?|annum",
    "decade": r"decades?",
    "century": r"century|centuries",
}
_DEGREE = r"(?:[°º] ?|degrees? )"
_PREFIXES = {"k": "kilo", "M": "mega", "G": "giga", "T": "tera"}
# Each name is pint's, where pint has one. Longer spellings come before those that begin them.
_SPELLINGS = {
    POINTS: r"(?:percentage|percent|%)[ -]points?|pp|p\.p\.",
    "basis points": r"basis points?|bps",
    PERCENT: r"%|per ?cent|pct",
    TIMES: r"times|fold|[x×](?! ?\d)",
    **{name: "|".join(spellings) for name, spellings in CURRENCIES.items()},
    **{
        f"{name}**{power}": rf"{word}[ -]?(?:{spelling})|(?:{spelling})(?:\^?{power}|{raised})"
        for power, word, raised in ((2, r"(?:square|sq\.?)", "²"), (3, r"(?:cubic|cu\.?)", "³"))
        for name, spelling in _LENGTHS.items()
    },
    "mile/hour": r"mph|miles (?:per|an) hour",
    "kilometer/hour": rf"km/h|kph|(?:km|kilo{_METRE}) (?:per|an) hour",
    "meter/second": rf"m/s|{_METRE} (?:per|a) second",
    **_LENGTHS,
    "hectare": r"ha|hectares?",
    "acre": r"acres?",
    "liter": r"[lL]|lit(?:er|re)s?",
    "milliliter": r"m[lL]|millilit(?:er|re)s?",
    "gallon": r"gal|gallons?",
    "kilogram": r"kg|kilos?|kilograms?",
    "gram": r"g|grams?",
    "milligram": r"mg|milligrams?",
    "microgram": r"[µμu]g|micrograms?",
    "pound": r"lbs?|pounds?",
    "ounce": r"oz|ounces?",
    "tonne": r"tonnes?|(?:(?:metric|long|short) )?tons?|t",
    "degC": rf"{_DEGREE}(?i:c|celsius|centigrade)|℃|C|Celsius",
    "degF": rf"{_DEGREE}(?i:f|fahrenheit)|℉|F|Fahrenheit",
    "kelvin": r"kelvins?",
    DEGREES: r"[°º]|degrees?",
    **{f"{p}Wh": rf"{p}Wh|{word}watt[ -]hours?" for p, word in _PREFIXES.items()},
    **{f"{p}W": rf"{p}W|{word}watts?" for p, word in _PREFIXES.items()},
    **{f"{p}J": rf"{p}J|{word}joules?" for p, word in _PREFIXES.items()},
    **{f"{p}B": rf"{p.upper()}B|{word}bytes?" for p, word in _PREFIXES.items()},
    "watt": r"W|watts?",
    "decibels": r"dBA?|decibels?",
    "lux": r"lx|lux",
    "ppm": r"ppm|parts per million",
    "ppb": r"ppb|parts per billion",
    **DURATIONS,
}
_NAMES = list(_SPELLINGS)
_UNIT = re.compile(
    r"[ \u00a0\u202f-]?(?:{})(?![^\W\d])".format("|".join(f"({s})" for s in _SPELLINGS.values()))
)
_PER = re.compile(r" ?/| per| (?:an?|each|every)(?= (?:hour|day|week|month|year)\b)")
_HEADS = re.compile(r" ?(\d[\d,]*0|capita|person|head|resident|inhabitant)\b")
_HOMES = re.compile(r" (?:household|home|dwelling|family)\b")
_FACTORS = {("basis points", POINTS): 0.01, (POINTS, "basis points"): 100, ("pound", "sterling"): 1}
_lock = threading.Lock()


def unit_at(text: str, position: int) -> tuple[str, int]:
    """The unit written there, if any, and where it ends."""
    match = _UNIT.match(text, position)
    return (_NAMES[(match.lastindex or 0) - 1], match.end()) if match else ("", position)


def rate_at(text: str, position: int) -> tuple[str, int]:
    """What follows "per", as in "per year", "/m²" or "per 100,000", and where it ends."""
    if per := _PER.match(text, position):
        unit, end = unit_at(text, per.end())
        if unit:
            return unit, end
        if per[0] == " per" and (heads := _HEADS.match(text, per.end())):
            return re.sub(r"\D", "", heads[1]) or "1", heads.end()
        if per[0] == " per" and (homes := _HOMES.match(text, per.end())):
            return HOUSEHOLD, homes.end()
    return "", position


def convert(value: float, source: str, target: str, *, change: bool = False) -> float | None:
    """None if they measure different things. A `change` of 1 °C is 1.8 °F, and not 33.8 °F."""
    if source == target or {source, target} in ({DEGREES, "degC"}, {DEGREES, "degF"}):
        return value
    if source.isdigit() and target.isdigit():
        return value * int(source) / int(target) if int(target) else None
    if factor := _FACTORS.get((source, target)):
        return value * factor
    if any(not _is_physical(unit) for unit in (source, target)):
        return None
    if not (line := _conversion(source, target)):
        return None
    slope, offset = line
    return value * slope + (0 if change else offset)


def _is_physical(unit: str) -> bool:
    others = (PERCENT, POINTS, TIMES, DEGREES, "basis points", "decibels", *CURRENCIES)
    return unit in _SPELLINGS and unit not in others


@cache
def _conversion(source: str, target: str) -> tuple[float, float] | None:
    with _lock:
        registry = _registry()
        if registry.get_dimensionality(source) != registry.get_dimensionality(target):
            return None
        zero, one = (registry.convert(value, source, target) for value in (0.0, 1.0))
    return one - zero, zero


@cache
def _registry() -> Any:
    import pint

    registry: Any = pint.UnitRegistry(on_redefinition="ignore")
    registry.define("decade = 10 * year")  # pint's own is a factor of ten
    registry.define("ppb = 1e-9")
    return registry
