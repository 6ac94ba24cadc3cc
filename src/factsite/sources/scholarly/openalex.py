"""OpenAlex, which has most abstracts and knows where a work is open to read."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from factsite.model.citations.doi import doi_url, find_dois
from factsite.model.citations.names import surname
from factsite.model.citations.reference import Form, Reference, Work
from factsite.model.citations.titles import marked_retracted
from factsite.model.citations.words import spaced
from factsite.sources.scholarly.base import CANDIDATES, Index, Lookup, distinct, plain

if TYPE_CHECKING:
    from factsite.services.http import Response

TOPIC_WORDS = 3  # a work must have every word of a search
AUTHOR_ROWS = 50
_FORMS = {
    **dict.fromkeys(("article", "review"), Form.ARTICLE),
    "conference-paper": Form.PROCEEDINGS,
    "preprint": Form.PREPRINT,
    **dict.fromkeys(("book", "book-chapter"), Form.BOOK),
    **dict.fromkeys(("report", "standard", "dissertation"), Form.REPORT),
    **dict.fromkeys(("editorial", "letter"), Form.OPINION),
    **dict.fromkeys(
        ("erratum", "retraction", "peer-review", "book-review", "paratext"), Form.NOTICE
    ),
}


class _Named(Struct):
    display_name: str | None = None


class _Source(_Named):
    type: str | None = None
    host_organization_name: str | None = None


class _Location(Struct):
    source: _Source | None = None
    pdf_url: str | None = None


class _Access(Struct):
    oa_url: str | None = None


class _Authorship(Struct):
    author: _Named | None = None
    raw_author_name: str | None = None
    institutions: list[_Named] | None = None


class _Grant(Struct):
    funder_display_name: str | None = None


class _Item(Struct):
    id: str
    doi: str | None = None
    title: str | None = None
    type: str | None = None
    publication_year: int | None = None
    authorships: list[_Authorship] | None = None
    primary_location: _Location | None = None
    best_oa_location: _Location | None = None
    open_access: _Access | None = None
    abstract_inverted_index: dict[str, list[int]] | None = None
    is_retracted: bool | None = None
    cited_by_count: int | None = None
    funders: list[_Named] | None = None
    grants: list[_Grant] | None = None


class _Results(Struct):
    results: list[_Item]


class OpenAlex(Index):
    name = "openalex"

    def by_doi(self, doi: str) -> Lookup:
        return Lookup(doi, f"/works/{doi_url(doi)}", single=True)

    def by_reference(self, reference: Reference, topic: Sequence[str]) -> list[Lookup]:
        if reference.title:
            return [self.by_topic(reference.title, CANDIDATES)]
        # `search` reads titles and texts, so authors need a filter.
        names = [spaced(surname(author)) for author in reference.authors[:2]]
        by = ",".join(f"raw_author_name.search:{name}" for name in names)
        lookups = []
        if topic:
            search = self.by_topic(" ".join(topic[:TOPIC_WORDS]), CANDIDATES)
            label = " ".join([*names, search.label])
            lookups.append(Lookup(label, "/works", search.params | {"filter": by}))
        dated = f"{by},publication_year:{reference.year}" if reference.year else by
        label = " ".join([*names, str(reference.year or "")]).strip()
        return [*lookups, Lookup(label, "/works", {"filter": dated, "per_page": str(AUTHOR_ROWS)})]

    def by_topic(self, query: str, limit: int) -> Lookup:
        words = spaced(query).lower()  # wildcards are refused, and capital AND or NOT are obeyed
        return Lookup(words, "/works", {"search": words, "per_page": str(limit)})

    def _headers(self) -> dict[str, str]:
        key = self._runtime.settings.key(self.name)
        return {"authorization": f"Bearer {key}"} if key else {}

    def _read(self, lookup: Lookup, reply: "Response") -> list[Work]:
        items = [reply.json(_Item)] if lookup.single else reply.json(_Results).results
        return [_work(item) for item in items]


def _work(item: _Item) -> Work:
    doi = next((doi for _, doi in find_dois(item.doi or "")), "")
    source = (item.primary_location or _Location()).source or _Source()
    people = [(_name(entry), entry.institutions) for entry in item.authorships or []]
    funders = [funder.display_name for funder in item.funders or []]
    open_copy = item.best_oa_location or _Location()
    form = _FORMS.get(item.type or "", Form.OTHER)
    if form is Form.ARTICLE and source.type == "repository":
        form = Form.PREPRINT
    return Work(
        index=OpenAlex.name,
        url=doi_url(doi) if doi else item.id,
        title=plain(item.title),
        authors=tuple(name for name, _ in people if name),
        years=(item.publication_year,) if item.publication_year else (),
        venues=distinct([source.display_name]),
        publisher=plain(source.host_organization_name),
        doi=doi,
        form=form,
        abstract=plain(_abstract(item.abstract_inverted_index or {})),
        open_url=open_copy.pdf_url or (item.open_access or _Access()).oa_url or "",
        retracted=bool(item.is_retracted) or marked_retracted(item.title or ""),
        cited_by=item.cited_by_count,
        funders=distinct([*funders, *(grant.funder_display_name for grant in item.grants or [])]),
        affiliations={name: plain(at[0].display_name) for name, at in people if at},
    )


def _name(entry: _Authorship) -> str:
    return plain((entry.author or _Named()).display_name or entry.raw_author_name)


def _abstract(positions: dict[str, list[int]]) -> str:
    placed = sorted((place, word) for word, places in positions.items() for place in places)
    return " ".join(word for _, word in placed)
