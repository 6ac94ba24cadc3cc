"""Crossref, where publishers register their own works."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Generic, TypeVar

from msgspec import Struct, field

from factsite.model.citations.doi import doi_path, doi_url
from factsite.model.citations.names import surname
from factsite.model.citations.reference import Form, Reference, Work
from factsite.model.citations.titles import marked_retracted
from factsite.model.citations.venues import is_preprint_server
from factsite.sources.scholarly.base import CANDIDATES, Index, Lookup, distinct, plain

if TYPE_CHECKING:
    from factsite.services.http import Response

T = TypeVar("T")

AUTHOR_ROWS = 100
_FORMS = {
    "journal-article": Form.ARTICLE,
    "proceedings-article": Form.PROCEEDINGS,
    "posted-content": Form.PREPRINT,
    **dict.fromkeys(("book", "monograph", "edited-book", "book-chapter"), Form.BOOK),
    **dict.fromkeys(("report", "standard", "dissertation"), Form.REPORT),
    **dict.fromkeys(("peer-review", "component"), Form.NOTICE),
}
_WITHDRAWALS = ("retraction", "withdrawal", "removal")


class _Named(Struct):
    name: str | None = None


class _Author(_Named):
    given: str | None = None
    family: str | None = None
    affiliation: list[_Named] | None = None


class _Date(Struct, rename="kebab"):
    date_parts: list[list[int | None]] = []


class _Update(Struct):
    type: str = ""


class Item(Struct, rename="kebab"):
    doi: str = field(name="DOI", default="")
    issn: list[str] | None = field(name="ISSN", default=None)
    type: str | None = None
    title: list[str] | None = None
    subtitle: list[str] | None = None
    author: list[_Author] | None = None
    container_title: list[str] | None = None
    short_container_title: list[str] | None = None
    event: _Named | None = None
    publisher: str | None = None
    published_print: _Date | None = None
    issued: _Date | None = None
    published: _Date | None = None
    published_online: _Date | None = None
    abstract: str | None = None
    updated_by: list[_Update] | None = None
    funder: list[_Named] | None = None
    is_referenced_by_count: int | None = None


class _Items(Struct):
    items: list[Item]


class _Reply(Struct, Generic[T]):
    message: T


class Crossref(Index):
    name = "crossref"

    def by_doi(self, doi: str) -> Lookup:
        return Lookup(doi, f"/works/{doi_path(doi)}", single=True)

    def by_reference(self, reference: Reference, topic: Sequence[str]) -> list[Lookup]:
        names = " ".join(map(surname, reference.authors[:4]))
        year = str(reference.year or "")
        if reference.title:
            queries = [(reference.title, names, year), (reference.title,)]
        else:
            queries = [(names, year, reference.venue, *topic), (names, year, reference.venue)]
        texts = dict.fromkeys(" ".join(filter(None, query)) for query in queries)
        return [self.by_topic(text, CANDIDATES) for text in texts]

    def by_topic(self, query: str, limit: int) -> Lookup:
        return Lookup(query, "/works", {"query.bibliographic": query, "rows": str(limit)})

    def by_journal(self, journal: str, year: int) -> Lookup:
        search = self.by_topic(f"{journal} {year}", CANDIDATES)
        dates = f"from-pub-date:{year},until-pub-date:{year}"
        narrowed = {"query.container-title": journal, "filter": dates}
        return Lookup(search.label, search.path, search.params | narrowed)

    def by_author(self, author: str, in_journal_of: Work) -> Lookup:
        """The author's works in that journal, of any year."""
        journal, issn = in_journal_of.venue, in_journal_of.issn
        search = self.by_topic(f"{surname(author)} {journal}", AUTHOR_ROWS)
        place = {"filter": f"issn:{issn}"} if issn else {"query.container-title": journal}
        params = {**search.params, "query.author": surname(author), **place}
        return Lookup(search.label, search.path, params)

    def by_affiliation(self, name: str) -> Lookup:
        params = {"query.affiliation": name, "rows": str(CANDIDATES)}
        return Lookup(f"{name} as an affiliation", "/works", params)

    def _params(self) -> dict[str, str]:
        contact = self._runtime.settings.fetch.contact
        return {"mailto": contact.removeprefix("mailto:")} if "@" in contact else {}

    def _read(self, lookup: Lookup, reply: "Response") -> list[Work]:
        if lookup.single:
            return [read_item(reply.json(_Reply[Item]).message)]
        return [read_item(item) for item in reply.json(_Reply[_Items]).message.items]


def read_item(item: Item) -> Work:
    title = ": ".join(distinct([*(item.title or [])[:1], *(item.subtitle or [])[:1]]))
    people = {_name(author): author for author in item.author or []}
    dates = (item.published_print, item.issued, item.published, item.published_online)
    years = (parts[0] for date in dates if date for parts in date.date_parts if parts)
    venues = [*(item.container_title or []), *(item.short_container_title or [])]
    updates = {update.type for update in item.updated_by or []}
    form = _FORMS.get(item.type or "", Form.OTHER)
    return Work(
        index=Crossref.name,
        url=doi_url(item.doi.lower()),
        title=title,
        authors=tuple(filter(None, map(_name, item.author or []))),
        years=tuple(dict.fromkeys(filter(None, years))),
        venues=distinct([*venues, item.event.name if item.event else None]),
        issn=item.issn[0] if item.issn else "",
        publisher=plain(item.publisher),
        doi=item.doi.lower(),
        form=Form.PREPRINT if any(map(is_preprint_server, venues)) else form,
        abstract=plain(item.abstract),
        retracted=marked_retracted(title) or bool(updates.intersection(_WITHDRAWALS)),
        cited_by=item.is_referenced_by_count,
        funders=distinct([funder.name for funder in item.funder or []]),
        affiliations={n: plain(a.affiliation[0].name) for n, a in people.items() if a.affiliation},
    )


def _name(author: _Author) -> str:
    return plain(" ".join(filter(None, (author.given, author.family))) or author.name)
