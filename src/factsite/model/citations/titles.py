"""How close a cited title is to a recorded one."""

import re
from enum import IntEnum

from rapidfuzz.fuzz import ratio

from factsite.model.citations.words import words

_WITHDRAWN = re.compile(r"(?i)^\W*(?:retracted|withdrawn)(?: article| paper)?\s*[:\]–—-]\s*")
_NOTICE = re.compile(
    r"(?i)^\W*(?:(?:author |publisher )?correction(?::| to| for)|errat(?:um|a)|corrigend"
    r"|retraction(?: note| notice)?(?::| of| to| for)|expression of concern|addendum"
    r"|(?:book )?reviews?(?::| (?:of|for) [\"“'‘])|book review|comments? on|commentary[: ]"
    r"|(?:reply|response) to|re:|(?:an )?online appendix|supplement(?:al|ary)|decision letter"
    r"|author response|faculty opinions)"
)
_NUMBERING = re.compile(r"\d+|[ivx]+")


class Likeness(IntEnum):
    DIFFERENT = 0
    REWORDED = 1
    SHORTENED = 2  # one lacks the other's subtitle
    SAME = 3


def marked_retracted(title: str) -> bool:
    return bool(_WITHDRAWN.match(title))


def is_notice(title: str) -> bool:
    """Whether the title is that of something written about another work."""
    return bool(_NOTICE.match(title))


def title_key(title: str) -> str:
    return "".join(_words(title))


def likeness(cited: str, listed: str) -> Likeness:
    mine, theirs = title_key(cited), title_key(listed)
    if not mine or not theirs:
        return Likeness.DIFFERENT
    if mine == theirs:
        return Likeness.SAME
    if mine in _halves(listed) or theirs in _halves(cited):
        return Likeness.SHORTENED
    changed = set(_words(cited)) ^ set(_words(listed))
    if any(_NUMBERING.fullmatch(word) for word in changed):
        return Likeness.DIFFERENT  # another part or edition
    closeness = ratio(mine, theirs)
    if closeness >= 97:
        return Likeness.SAME
    return Likeness.REWORDED if closeness >= 85 else Likeness.DIFFERENT


def _words(title: str) -> list[str]:
    found = words(_WITHDRAWN.sub("", title).replace("&", " and "))
    return found[1:] if found[1:] and found[0] in ("the", "a", "an") else found


def _halves(title: str) -> list[str]:
    halves = re.split(r"[:?.] | ?[–—] ?| - ", _WITHDRAWN.sub("", title), maxsplit=1)
    return [title_key(half) for half in halves]
