"""Which of an index's records a reference means, and what it gets wrong about it."""

import re
from collections.abc import Iterable

from msgspec import Struct

from factsite.model.citations.names import same_person
from factsite.model.citations.patterns import is_organisation
from factsite.model.citations.reference import Form, Reference, Work
from factsite.model.citations.titles import Likeness, is_notice, likeness
from factsite.model.citations.venues import is_meeting, is_preprint_server, is_shorthand, same_venue
from factsite.model.citations.words import stems
from factsite.model.evidence import Difference

PREPRINT_LEAD = 2  # years by which a preprint may come before its article
LONG_AUTHOR_LIST = 6  # from here on, citation styles cut the list short
DISTINCTIVE_TITLE = 4  # keywords


class Match(Struct, frozen=True):
    work: Work
    differences: dict[str, Difference]  # by what differs: title, authors, year, venue or DOI


def best_match(reference: Reference, works: Iterable[Work], topic: str = "") -> Match | None:
    """`topic` is what the text says of the work. It tells an author's works apart."""
    about = stems(topic)
    matches = [
        match
        for work in works
        if _identifies(reference, match := Match(work, compare(reference, work)), about)
    ]

    def merit(match: Match) -> tuple[bool, int, bool, int]:
        work = match.work
        is_version_of_record = work.form is not Form.PREPRINT
        right_people = "authors" not in match.differences
        return right_people, -len(match.differences), is_version_of_record, _shared(about, work)

    return max(matches, key=merit, default=None)


def compare(reference: Reference, work: Work) -> dict[str, Difference]:
    """What the reference and the record both state, and state differently."""
    found = {}
    if reference.title and work.title and _likeness(reference, work) < Likeness.SHORTENED:
        found["title"] = Difference(reference.title, work.title)
    if reference.authors and work.authors and not _authors_agree(reference, work):
        cited = ", ".join(reference.authors) + (" et al." if reference.et_al else "")
        found["authors"] = Difference(cited, ", ".join(work.authors))
    if reference.year and work.years and not _year_agrees(reference, work):
        found["year"] = Difference(str(reference.year), str(work.year))
    if _venue_is_comparable(reference, work) and not in_venue(reference, work):
        found["venue"] = Difference(reference.venue, work.venue)
    if reference.doi and work.doi and reference.doi != work.doi:
        found["DOI"] = Difference(reference.doi, work.doi)
    return found


def in_venue(reference: Reference, work: Work) -> bool:
    return bool(reference.venue) and any(same_venue(reference.venue, v) for v in work.venues)


def named_authors(reference: Reference, work: Work) -> int:
    """How many of the cited authors the record lists."""
    return sum(any(same_person(c, name) for name in work.authors) for c in reference.authors)


def _identifies(reference: Reference, match: Match, about: set[str]) -> bool:
    work = match.work
    if reference.doi and reference.doi == work.doi:
        # An invented reference often borrows a real DOI.
        return "title" not in match.differences or named_authors(reference, work) > 0
    if (work.form is Form.NOTICE or is_notice(work.title)) and not is_notice(reference.title):
        return False
    if reference.title:
        return _identified_by_title(reference, match)
    return _identified_by_authors(reference, match, about)


def _identified_by_title(reference: Reference, match: Match) -> bool:
    work, close = match.work, _likeness(reference, match.work)
    same_year = bool(reference.year and work.years) and "year" not in match.differences
    if named_authors(reference, work) * 2 > min(len(reference.authors), len(work.authors)):
        return close >= Likeness.SHORTENED or (close is Likeness.REWORDED and same_year)
    if close is not Likeness.SAME:
        return False
    if reference.book and work.form not in (Form.BOOK, Form.REPORT):
        return False  # a review carries the title of its book
    distinctive = len(stems(reference.title)) >= DISTINCTIVE_TITLE
    if in_venue(reference, work):
        return same_year or distinctive
    if not reference.authors or not work.authors:
        return same_year or (distinctive and not reference.authors)
    may_be_review = work.form is Form.ARTICLE and len(work.authors) == 1
    return same_year and not may_be_review and (distinctive or "venue" not in match.differences)


def _identified_by_authors(reference: Reference, match: Match, about: set[str]) -> bool:
    """With no title to go by, each detail that is missing or wrong needs more of the topic."""
    work, wrong = match.work, match.differences
    if not reference.authors or not work.authors:
        return False
    shared = _shared(about, work)
    on_topic = shared >= min(3, max(2, len(about) // 2))
    same_year = bool(reference.year and work.years) and "year" not in wrong
    same_place = in_venue(reference, work)
    named = named_authors(reference, work)
    if not same_person(reference.authors[0], work.authors[0]) and named < 2:
        needed = 3 if named else max(4, len(about) * 0.6)
        return same_year and (same_place or named > 0) and shared >= needed
    clues = same_year + same_place + (named > 1)
    if "year" not in wrong and "venue" not in wrong:
        return clues >= 2 or (clues == 1 and on_topic) or _retells(about, work)
    if not about:
        return clues >= 2 or (same_place and _years_apart(reference, work) <= PREPRINT_LEAD)
    return (clues >= 2 and shared > 0) or (clues == 1 and on_topic) or _retells(about, work)


def _retells(about: set[str], work: Work) -> bool:
    return _shared(about, work) >= max(4, len(about) / 2)


def _shared(about: set[str], work: Work) -> int:
    return len(about & stems(f"{work.title} {work.abstract}")) if about else 0


def _likeness(reference: Reference, work: Work) -> Likeness:
    return likeness(reference.title, work.title)


def _authors_agree(reference: Reference, work: Work) -> bool:
    cited, listed = reference.authors, work.authors
    if len(cited) == 1 and not reference.et_al:
        return named_authors(reference, work) == 1  # prose often names just one of them
    if not same_person(cited[0], listed[0]):
        return False
    if len(listed) == 1 and " " not in listed[0]:
        return True  # a publisher that deposited only the first surname
    cut_short = reference.et_al or len(cited) >= LONG_AUTHOR_LIST
    people = {name for name in listed if not is_organisation(name)}
    return named_authors(reference, work) == len(cited) and (cut_short or len(cited) >= len(people))


def _year_agrees(reference: Reference, work: Work) -> bool:
    year = reference.year or 0
    # Proceedings can appear the year after the meeting that they are named for.
    named_for = re.findall(r"\b\d{4}\b", " ".join(work.venues))
    if year in work.years or str(year) in named_for:
        return True
    if is_preprint_server(reference.venue):
        return work.form is not Form.PREPRINT and 0 < work.years[0] - year <= PREPRINT_LEAD
    if reference.venue and work.form in (Form.PREPRINT, Form.REPORT):
        return 0 < year - work.years[0] <= PREPRINT_LEAD
    is_book = reference.book and work.form is not Form.ARTICLE
    return is_book and year < work.years[0]  # the indexes mostly hold later editions


def _years_apart(reference: Reference, work: Work) -> int:
    return abs(reference.year - work.year) if reference.year and work.year else 0


def _venue_is_comparable(reference: Reference, work: Work) -> bool:
    if not reference.venue or not work.venues or reference.book:
        return False
    if is_preprint_server(reference.venue) or work.form is Form.PREPRINT:
        return False
    if is_shorthand(reference.venue) and work.form in (Form.PROCEEDINGS, Form.BOOK):
        return False  # a meeting's acronym need not spell its name: WWW is The Web Conference
    # Proceedings printed as a book often bear another name than the meeting's.
    return not (is_meeting(reference.venue) and work.form is Form.BOOK)
