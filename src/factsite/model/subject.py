"""Whether a passage is about the same people, places and things as a claim."""

import re

from msgspec import Struct

from factsite.model.claim import leans_on_title
from factsite.model.names import Name, find_names, mentions
from factsite.model.quantities.numerals import ORDINAL
from factsite.model.words import STOP_WORDS, terms

_PLACING = frozenset({"in", "at", "of", "by", "from", "across", "near", "for", "to", "as"})
_REPORTING = frozenset(terms("said says found finds showed shows notes noted stated"))
_REPORTER = re.compile(r"\b(?:Service|Agency|Office|Bureau|Ministry|Department|Survey|Institute)\b")
# What only one can have done, or be.
_AUTHORSHIP = frozenset(
    terms("invented wrote designed founded discovered painted composed directed coined authored")
)
_ONLY_ONE = re.compile(
    rf"\bthe ((?:only|last|most|\w+est|capital|author|architect|inventor|founder|{ORDINAL})"
    r"\b[^,;.]*)"
)
_QUALIFIERS = 4  # the words after "the first" that say the first of what


class Subject(Struct, frozen=True):
    """How the names in a claim fare in a passage."""

    named: tuple[Name, ...]  # the passage or its setting has them
    missing: tuple[Name, ...]  # neither has them, or they are displaced
    displaced: tuple[tuple[Name, Name], ...]  # the passage has another name in the same role
    topic_changed: bool  # the claim's first name is missing, and the source names others
    misattributed: bool  # the passage gives to another what only one can have done, or be

    @property
    def elsewhere(self) -> bool:
        """The source names others, and none of those that the claim names."""
        return self.topic_changed and not self.named and self.missing[0].certain


def subject_of(statement: str, passage: str, frame: str = "", setting: str = "") -> Subject:
    """`frame` is the source's title and heading. `setting` is all that a reader knows by then."""
    claimed = find_names(statement)
    strangers = _strangers(statement, passage)
    absent = [name for name in claimed if not mentions(passage, name)]
    displaced = {
        name: rival
        for name in absent
        for rival in reversed(strangers)
        if _same_role(
            name, rival, known=mentions(setting, name), anchored=len(absent) < len(claimed)
        )
    }
    missing = [name for name in absent if name in displaced or not mentions(setting, name)]
    others = strangers or _strangers(statement, frame)
    return Subject(
        named=tuple(name for name in claimed if name not in missing),
        missing=tuple(missing),
        displaced=tuple(displaced.items()),
        topic_changed=bool(others and missing) and missing[0] is claimed[0],
        misattributed=len(missing) == 1
        and bool(strangers)
        and _only_one(statement, missing[0], passage),
    )


def names_a_stranger(statement: str, essay_name: str, passage: str) -> bool:
    """Whether the claim says only "the city", and the passage names one not in the title."""
    if not essay_name or not leans_on_title(statement):
        return False
    leading = [name for name in find_names(passage) if name.leads and name.certain]
    return bool(leading) and not any(mentions(essay_name, name) for name in leading)


def _strangers(statement: str, text: str) -> list[Name]:
    return [
        name
        for name in find_names(text)
        if not (
            mentions(statement, name) or name.after in _REPORTING or _REPORTER.search(name.text)
        )
    ]


def _same_role(name: Name, rival: Name, *, known: bool, anchored: bool) -> bool:
    """When the setting has the name (`known`), it takes more to show that the subject changed,
    and more still when the passage has another of the claim's names (`anchored`)."""
    same_next = name.after == rival.after != "" and name.after not in STOP_WORDS
    if not (name.certain and rival.certain):
        return same_next and name.leads and rival.leads
    same_place = name.before == rival.before in _PLACING and name.definite == rival.definite
    both_lead = (
        name.leads and rival.leads and (name.before in _PLACING) == (rival.before in _PLACING)
    )
    if known and anchored:
        return same_next
    if known:
        return (
            same_next
            or (same_place and name.before == "in")
            or (both_lead and not name.before and not rival.before)
        )
    return same_next or same_place or both_lead or bool(name.parts & rival.parts)


def _only_one(statement: str, name: Name, passage: str) -> bool:
    found = set(terms(passage))
    rest = set(terms(statement)) - set(terms(name.text))
    credited = name.after in _AUTHORSHIP or (name.before == "by" and bool(rest & _AUTHORSHIP))
    if credited:
        return 2 * len(rest & found) >= len(rest)
    unique = _ONLY_ONE.search(statement)
    if not unique or (name.before in _PLACING and name.text in unique[1]):
        return False  # "the largest in Oregon" leaves room for the largest in Ohio
    return set(terms(unique[1])[:_QUALIFIERS]) & rest <= found
