"""What must hold before a work's absence from a journal shows that it was invented."""

import re
from collections.abc import Iterable

from rapidfuzz.fuzz import ratio

from factsite.model.citations.names import surname
from factsite.model.citations.reference import Form, Reference, Work
from factsite.model.citations.venues import is_that_journal, related_venue
from factsite.model.citations.words import words

NEAR_SPELLING = 80


def shows_journal_is_indexed(reference: Reference, work: Work) -> bool:
    """Whether the work is a signed article of the cited year in the very journal cited."""
    is_signed_article = work.form is Form.ARTICLE and bool(work.authors)
    in_journal = any(is_that_journal(reference.venue, venue) for venue in work.venues)
    return is_signed_article and in_journal and reference.year in work.years


def has_published_there(reference: Reference, works: Iterable[Work]) -> bool:
    """Errs towards yes: a namesake, a near spelling or a sister journal is enough."""
    surnames = [words(surname(author)) for author in reference.authors]
    cited = {"".join(parts) for parts in surnames} | {word for parts in surnames for word in parts}
    return any(
        ratio(name, word) >= NEAR_SPELLING
        for work in works
        if any(related_venue(reference.venue, venue) for venue in work.venues)
        for author in work.authors
        for word in words(author)
        for name in cited
    )


def may_be_no_person(reference: Reference) -> bool:
    """Prose credits a study to a town or a firm as it does to an author, but with no initials."""
    return not reference.et_al and not any(re.search(r"\b\w\.", a) for a in reference.authors)


def names_a_body_or_place(name: str, works: Iterable[Work]) -> bool:
    wanted = set(words(name))
    return any(
        wanted <= set(words(text))
        for work in works
        for text in (work.title, work.publisher, *work.funders, *work.affiliations.values())
    )
