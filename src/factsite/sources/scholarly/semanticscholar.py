"""Semantic Scholar, which also holds preprints and conference papers that have no DOI."""

from collections.abc import Sequence
from http import HTTPStatus
from typing import TYPE_CHECKING

from msgspec import Struct, field
from msgspec.structs import replace

from factsite.errors import Outage
from factsite.model.citations.doi import doi_path, doi_url
from factsite.model.citations.names import surname
from factsite.model.citations.reference import Form, Reference, Work
from factsite.model.citations.titles import marked_retracted
from factsite.model.citations.venues import is_preprint_server
from factsite.model.citations.words import spaced
from factsite.sources.scholarly.base import CANDIDATES, Index, Lookup, distinct, plain

if TYPE_CHECKING:
    from factsite.services.http import Response

TOPIC_WORDS = 4
_PAPER = "/graph/v1/paper"
_NEEDED = "title,abstract,authors,year,venue,journal,url,citationCount,externalIds,openAccessPdf"
_FIELDS = {"fields": f"{_NEEDED},publicationTypes"}
_FORMS = {  # the first that applies
    **dict.fromkeys(("Editorial", "LettersAndComments", "News"), Form.OPINION),
    "Conference": Form.PROCEEDINGS,
    "JournalArticle": Form.ARTICLE,
    **dict.fromkeys(("Book", "BookSection"), Form.BOOK),
}


class _Named(Struct):
    name: str | None = None


class _Ids(Struct):
    doi: str | None = field(name="DOI", default=None)


class _Link(Struct):
    url: str | None = None


class _Paper(Struct, rename="camel"):
    paper_id: str | None = None
    external_ids: _Ids | None = None
    url: str | None = None
    title: str | None = None
    abstract: str | None = None
    authors: list[_Named] | None = None
    year: int | None = None
    venue: str | None = None
    journal: _Named | None = None
    citation_count: int | None = None
    open_access_pdf: _Link | None = None
    publication_types: list[str] | None = None


class _Results(Struct):
    total: int | None = None
    data: list[_Paper] | None = None


class SemanticScholar(Index):
    name = "semanticscholar"
    knows_retractions = False

    def by_doi(self, doi: str) -> Lookup:
        return Lookup(doi, f"{_PAPER}/DOI:{doi_path(doi)}", _FIELDS, single=True)

    def by_reference(self, reference: Reference, topic: Sequence[str]) -> list[Lookup]:
        if reference.title:
            search = self.by_topic(reference.title, CANDIDATES)
            query = {"query": search.label, **_FIELDS}
            return [Lookup(reference.title, f"{search.path}/match", query, single=True), search]
        names = [surname(author) for author in reference.authors[:3]]
        dated = [str(reference.year or ""), reference.venue]
        about = [topic[:TOPIC_WORDS], dated] if topic else [dated]
        return [self.by_topic(" ".join([*names, *words]), CANDIDATES) for words in about]

    def by_topic(self, query: str, limit: int) -> Lookup:
        words = spaced(query)  # a hyphenated word finds nothing
        return Lookup(words, f"{_PAPER}/search", {"query": words, "limit": str(limit), **_FIELDS})

    def _ask(self, lookup: Lookup) -> list[Work]:
        from factsite.services.http import Refused

        try:
            return super()._ask(lookup)
        except Refused as refusal:
            if refusal.status != HTTPStatus.BAD_REQUEST:
                raise
        # One unknown field fails the whole request, and a work's kind can be told without it.
        return super()._ask(replace(lookup, params=lookup.params | {"fields": _NEEDED}))

    def _headers(self) -> dict[str, str]:
        key = self._runtime.settings.key(self.name)
        return {"x-api-key": key} if key else {}

    def _read(self, lookup: Lookup, reply: "Response") -> list[Work]:
        if "query" not in lookup.params:
            return [_work(reply.json(_Paper))]
        results = reply.json(_Results)
        if results.data is None and results.total != 0:  # only an empty search omits `data`
            raise Outage(f"{self.name} answered without results or a count")
        return [_work(paper) for paper in results.data or []]


def _work(paper: _Paper) -> Work:
    doi = ((paper.external_ids or _Ids()).doi or "").lower()
    venues = distinct([(paper.journal or _Named()).name, paper.venue])
    published_in = tuple(venue for venue in venues if not is_preprint_server(venue))
    kinds = [form for kind, form in _FORMS.items() if kind in (paper.publication_types or [])]
    form = kinds[0] if kinds else Form.ARTICLE if venues else Form.OTHER
    page = paper.url or f"https://www.semanticscholar.org/paper/{paper.paper_id}"
    return Work(
        index=SemanticScholar.name,
        url=doi_url(doi) if doi else page,
        title=plain(paper.title),
        authors=tuple(plain(author.name) for author in paper.authors or [] if author.name),
        years=(paper.year,) if paper.year else (),
        venues=published_in or venues,
        doi=doi,
        form=Form.PREPRINT if venues and not published_in else form,
        abstract=plain(paper.abstract),
        open_url=(paper.open_access_pdf or _Link()).url or "",
        retracted=marked_retracted(paper.title or ""),
        cited_by=paper.citation_count,
    )
