"""Whether an amount is the size of a change or a level: "fell by 40%" is not "fell to 40%"."""

import re

from factsite.model.document import Span

REACH = 80  # characters on either side of the amount

_CHANGED = (
    r"\b(?:r[io]s[ei]|f[ae]ll|gr[eo]w|[id][ne]creas|drop|declin|climb|jump|reduc|cut|rais|went|mov"
    r"|improv|expand|shr[aiu]nk|chang|lower|up\b|down\b)"
)
FROM_A_LEVEL = re.compile(rf"{_CHANGED}[^.;]*\bfrom $")
# Another verb in between takes the word for itself, as in "the cut was welcomed by".
_BY_OR_TO = re.compile(rf"{_CHANGED}\w*(?: (?!\w+ed\b|is\b|was\b)[\w'’%$£€-]+){{0,5}} (by|to) $")
_GAINED = re.compile(r"\b(?:gained|added) $")
_STATE = re.compile(r"\b(?:is|are|has|have) $")
_COMPARED = re.compile(r"(?: [a-z]+s)? (?:more|less|fewer|[a-z]+er)(?: [a-z]+){0,2} than\b")
_MAY_COMPARE = re.compile(
    rf"\b(?:more|less|[a-z]+er|than|above|below|over|under|extra|new|additional)\b|{_CHANGED}"
)


def change_or_level(text: str, amount: Span) -> tuple[bool | None, str]:
    """True for a change, false for a level, and the amount with the words that show it."""
    before = text[max(0, amount.start - REACH) : amount.start]
    after = text[amount.end : amount.end + REACH]
    words = amount.of(text)
    if before.endswith((" by ", " to ")) and (cue := _BY_OR_TO.search(before)):
        return cue[1] == "by", f"{cue[1]} {words}"
    if cue := _GAINED.search(before):
        return True, cue[0] + words
    if cue := _COMPARED.match(after):
        return True, words + cue[0]
    if _STATE.search(before) and not _MAY_COMPARE.search(after):
        return False, words
    return None, ""
