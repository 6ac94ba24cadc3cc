"""Recognising the people and bodies that a text is about."""

import re
from collections.abc import Sequence

from factsite.model.citations.names import same_person, surname
from factsite.model.citations.patterns import is_organisation
from factsite.model.citations.reference import Work
from factsite.model.citations.words import words

BYLINE_CHARS = 400
_BYLINE = re.compile(
    r"(?im)(?:^\W*|\b(?:written|statement|remarks|speech|posted) )(?:by|authors?:) (.+)"
)
_SPOKEN = re.compile(
    r"(?i)\b(?:statement|remarks|speech|address|letter) (?:by|from) ((?:\S+ ?){1,4})"
)
_TITLES = re.compile(
    r"(?i)^(?:(?:the|governor|gov|senator|sen|president|mayor|minister|secretary|rep"
    r"|representative|councillor|mr|mrs|ms|dr|prof|professor)\.? )+"
)
_COMPANY = re.compile(r"(?i),? (?:inc|ltd|llc|plc|corp|corporation|company|co)\.?$")


def bare_name(subject: str) -> str:
    return _COMPANY.sub("", _TITLES.sub("", subject.strip()))


def names(text: str, subject: str) -> bool:
    """Whether the text names the subject, in full or by surname."""
    name = bare_name(subject)
    if _within(name, text):
        return True
    is_person = " " in name and not is_organisation(name)
    return is_person and bool(re.search(rf"\b{re.escape(surname(name))}\b", text))


def subject_behind(work: Work, opening: str, subjects: Sequence[str]) -> str | None:
    """The subject who wrote or published the work, or who employs one of its authors."""
    bylines = _BYLINE.findall(opening[:BYLINE_CHARS])
    bylines += [] if work.index else _SPOKEN.findall(work.title)
    speaker = work.title.partition(": ")[0] if ": " in work.title and not work.index else ""
    bodies = [work.publisher, *work.affiliations.values(), *work.authors, *bylines]
    for subject in subjects:
        name = bare_name(subject)
        wrote = any(same_person(name, author) for author in (*work.authors, bare_name(speaker)))
        site = "".join(words(name)) in words(work.publisher)
        if (wrote and not is_organisation(name)) or site or any(_within(name, b) for b in bodies):
            return subject
    return None


def _within(name: str, text: str) -> bool:
    wanted = " ".join(words(name))
    return bool(wanted) and f" {wanted} " in f" {' '.join(words(text))} "
