"""Whether a passage is about the same people, places and things as a claim."""

import re

from msgspec import Struct

from factsite.model.names import Name, find_names, mentions
from factsite.model.words import STOP_WORDS, stem

_PLACING = frozenset({"in", "at", "of", "by", "from", "across", "near", "for", "to", "as"})
_REPORTING = frozenset(
    map(stem, "said says found finds showed shows wrote writes notes noted states stated".split())
)
_REPORTER = re.compile(r"\b(?:Service|Agency|Office|Bureau|Ministry|Department|Survey|Institute)\b")


class Subject(Struct, frozen=True):
    """How the names in a claim fare in a passage."""

    named: tuple[Name, ...]  # the passage or its setting has them
    missing: tuple[Name, ...]  # neither has them
    displaced: tuple[tuple[Name, Name], ...]  # the passage has another name in the same role
    strangers: tuple[Name, ...]  # the passage's own names, which the claim lacks


def subject_of(statement: str, passage: str, setting: str) -> Subject:
    """`setting` is what a reader knows by then: the title, the heading and the text before."""
    claimed = find_names(statement)
    strangers = [
        name
        for name in find_names(passage)
        if not mentions(statement, name) and not _is_reporter(name)
    ]
    absent = [name for name in claimed if not mentions(passage, name)]
    displaced = {
        name: rival
        for name in absent
        for rival in reversed(strangers)
        if _same_role(name, rival, known=mentions(setting, name))
    }
    missing = [name for name in absent if name in displaced or not mentions(setting, name)]
    return Subject(
        named=tuple(name for name in claimed if name not in missing),
        missing=tuple(missing),
        displaced=tuple(displaced.items()),
        strangers=tuple(strangers),
    )


def _is_reporter(name: Name) -> bool:
    return name.after in _REPORTING or _REPORTER.search(name.text) is not None


def _same_role(name: Name, rival: Name, *, known: bool) -> bool:
    """When the setting has the name (`known`), it takes more to show that the subject changed."""
    same_next = name.after == rival.after != "" and name.after not in STOP_WORDS
    if not (name.certain or rival.certain):
        return same_next or (name.after == rival.after and not known)
    same_place = name.before == rival.before and name.before in _PLACING
    both_lead = name.leads and rival.leads
    if known:
        return (
            rival.certain
            and (same_next or (same_place and name.before == "in"))
            or (both_lead and same_next)
        )
    return (
        same_next
        or same_place
        or (both_lead and name.certain and rival.certain)
        or bool(name.parts & rival.parts)
    )
