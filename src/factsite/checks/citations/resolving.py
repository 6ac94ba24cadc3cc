"""Finding the work that a reference means, or showing that there is none."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from factsite import clock
from factsite.checks.citations.log import SearchLog
from factsite.model.citations import absence
from factsite.model.citations.doi import doi_url, without_tail
from factsite.model.citations.matching import Match, best_match, compare
from factsite.model.citations.reference import Form, Reference, Work
from factsite.model.citations.words import keywords
from factsite.model.evidence import Difference, Record, RecordKind
from factsite.services.runtime import Runtime
from factsite.sources.scholarly import catalogues, register
from factsite.sources.scholarly.base import Index, Lookup
from factsite.sources.scholarly.crossref import Crossref
from factsite.sources.scholarly.doi import Registration

TOPIC_WORDS = 8


class Resolution(Struct, frozen=True, kw_only=True):
    reference: Reference
    works: tuple[Work, ...] = ()  # each index's record of the one work
    differences: dict[str, Difference] = {}
    registration: Registration | None = None  # when no index holds the DOI and doi.org answered
    doi_leads_to: Work | None = None  # when that is another work
    invention: Record | None = None


def resolve(runtime: Runtime, log: SearchLog, reference: Reference, topic: str) -> Resolution:
    indexes = catalogues(runtime)
    seen: list[Work] = []
    match = None
    for index, lookup in _lookups(indexes, reference, topic):
        seen += log.works(index, lookup)
        match = best_match(reference, seen, topic)
        if match and _is_certain(reference, match):
            break
    if match:
        works = _records_of(match.work, indexes, log)
        return Resolution(reference=reference, works=works, differences=_agreed(reference, works))

    other = next((work for work in seen if reference.doi and work.doi == reference.doi), None)
    registration = None if other else _registration(runtime, log, reference.doi)
    if registration and not registration.known:
        shorter = without_tail(reference.doi)
        if (meant := _registration(runtime, log, shorter)) and meant.known:
            return resolve(runtime, log, replace(reference, doi=shorter), topic)
    invention = None
    if not (reference.book or log.failures):
        if registration and not registration.known:
            invention = _unregistered(reference, searched=bool(indexes))
        elif not registration and Crossref.name in runtime.settings.active_sources:
            invention = _not_in_journal(Crossref(runtime), log, reference, seen)
    return Resolution(
        reference=reference,
        registration=registration,
        doi_leads_to=other,
        invention=None if log.failures else invention,
    )


def _lookups(
    indexes: list[Index], reference: Reference, topic: str
) -> Iterator[tuple[Index, Lookup]]:
    if reference.doi:
        yield from ((index, index.by_doi(reference.doi)) for index in indexes)
    if reference.title or reference.authors:
        about = keywords(topic)[:TOPIC_WORDS]
        for index in indexes:
            yield from ((index, lookup) for lookup in index.by_reference(reference, about))


def _is_certain(reference: Reference, match: Match) -> bool:
    """Until then, another search may find a work that the reference gets right."""
    if reference.doi and reference.doi == match.work.doi:
        return "title" not in match.differences
    return not match.differences and (match.work.form is not Form.PREPRINT or not reference.venue)


def _records_of(work: Work, indexes: list[Index], log: SearchLog) -> tuple[Work, ...]:
    """One index may know of a retraction, or hold an abstract, that another lacks."""
    works = [work]
    for index in indexes:
        may_add = index.knows_retractions or not any(known.abstract for known in works)
        if work.doi and index.name != work.index and may_add:
            works += log.works(index, index.by_doi(work.doi))
    return tuple(works)


def _agreed(reference: Reference, works: tuple[Work, ...]) -> dict[str, Difference]:
    """Indexes differ in details, so a detail is wrong only if no record bears it out."""
    stated = {"title": "title", "authors": "authors", "year": "years", "venue": "venues"}
    return {
        detail: difference
        for detail, difference in compare(reference, works[0]).items()
        if all(
            detail in compare(reference, work) or not getattr(work, stated.get(detail, "doi"))
            for work in works[1:]
        )
    }


def _registration(runtime: Runtime, log: SearchLog, doi: str) -> Registration | None:
    doi_org = register(runtime)
    if not doi or doi_org is None:
        return None
    answers = []

    def registered() -> list[str]:
        answers.append(doi_org.look_up(doi))
        return [doi] if answers[0].known else []

    log.ask(doi_org.name, doi, registered)
    return answers[0] if answers else None


def _unregistered(reference: Reference, *, searched: bool) -> Record | None:
    described = bool(reference.title or reference.authors)
    if described and not searched:
        return None  # it may be a real work with a mistyped DOI
    statement = f"doi.org does not know the DOI {reference.doi}"
    if described:
        statement += f", and no index holds {replace(reference, doi='')}"
    return _invented(f"{statement}.", doi_url(reference.doi))


def _not_in_journal(
    crossref: Crossref, log: SearchLog, reference: Reference, seen: list[Work]
) -> Record | None:
    """The journal is indexed for that year, and has nothing by the authors in any year."""
    if not (reference.authors and reference.year and reference.venue):
        return None
    volume = log.works(crossref, crossref.by_journal(reference.venue, reference.year))
    sample = next((w for w in volume if absence.shows_journal_is_indexed(reference, w)), None)
    if sample is None:
        return None
    author = reference.authors[0]
    theirs = log.works(crossref, crossref.by_author(author, sample))
    if absence.has_published_there(reference, (*seen, *volume, *theirs)):
        return None
    if absence.may_be_no_person(reference):
        employed = log.works(crossref, crossref.by_affiliation(author))
        if absence.names_a_body_or_place(author, (*seen, *employed)):
            return None
    return _invented(
        f"Crossref indexes {sample.venue} for {reference.year}, and lists no such work in it, "
        f"nor any by {author} in any year.",
        f"https://api.crossref.org/journals/{sample.issn}" if sample.issn else "",
    )


def _invented(statement: str, url: str) -> Record:
    return Record(kind=RecordKind.INVENTED, statement=statement, checked_at=clock.now(), url=url)
