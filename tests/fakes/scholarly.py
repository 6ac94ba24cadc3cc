"""Crossref, OpenAlex, Semantic Scholar and doi.org on loopback, over one list of papers."""

import re
from dataclasses import dataclass

from tests.fakes.server import FakeServer, Reply

SERVICES = ("crossref", "openalex", "semanticscholar", "doi")
_SCHOLAR_FIELDS = {"title", "abstract", "authors", "year", "venue", "journal", "url"}
_SCHOLAR_FIELDS |= {"citationCount", "externalIds", "openAccessPdf", "publicationTypes"}


@dataclass(frozen=True)
class Paper:
    title: str
    authors: tuple
    year: int
    venue: str
    doi: str
    abstract: str = ""
    retracted: bool = False
    open_url: str = ""
    funder: str = ""
    affiliation: str = ""
    kind: str = "article"  # in OpenAlex's terms
    held_by: tuple = SERVICES

    @property
    def issn(self):
        return f"0000-{sum(self.venue.encode()):04}"


class FakeScholarly(FakeServer):
    """Each service lives under its own name. Add one to `down` to make it answer 503."""

    def __init__(self, papers=()):
        super().__init__()
        self.papers = list(papers)
        self.down = set()

    @property
    def settings(self):
        tables = (f'[services.{name}]\nbase_url = "{self.url}/{name}"\n' for name in SERVICES)
        return '[fetch]\nretries = 0\nallow_hosts = ["127.0.0.1"]\n' + "".join(tables)

    def asked(self, service):
        return [request for request in self.requests if request.path.startswith(f"/{service}/")]

    def respond(self, request):
        _, service, path = [*request.path.split("/", 2), ""][:3]
        if request.path in self.routes or service not in SERVICES:
            return super().respond(request)
        if service in self.down:
            return Reply("Service unavailable", 503)
        held = [paper for paper in self.papers if service in paper.held_by]
        answer = _ANSWERS[service](held, path, request.query)
        return answer if isinstance(answer, Reply) else Reply(answer)


def _words(*texts):
    return set(re.findall(r"\w+", " ".join(map(str, texts)).lower()))


def _by_doi(papers, doi):
    return next((paper for paper in papers if paper.doi == doi.lower()), None)


def _filters(query):
    return [part.split(":", 1) for part in query.get("filter", "").split(",") if part]


def _ranked(papers, query, text_of):
    """Any shared word makes a hit, so the first is often another work."""
    scores = {paper: len(_words(query) & _words(*text_of(paper))) for paper in papers}
    return sorted(filter(scores.get, papers), key=scores.get, reverse=True)


def _crossref(papers, path, query):
    if path != "works":
        paper = _by_doi(papers, path.removeprefix("works/"))
        missing = Reply("Resource not found.", 404, {"content-type": "text/plain"})
        return {"status": "ok", "message": _crossref_item(paper)} if paper else missing
    tests = {
        "issn": lambda paper, value: paper.issn == value,
        "from-pub-date": lambda paper, value: paper.year >= int(value),
        "until-pub-date": lambda paper, value: paper.year <= int(value),
    }
    papers = [p for p in papers if all(tests[name](p, value) for name, value in _filters(query))]
    if "query.author" in query:
        papers = _ranked(papers, query["query.author"], lambda p: p.authors)
    if "query.affiliation" in query:
        hits = _ranked(papers, query["query.affiliation"], lambda p: [p.affiliation])
    else:
        wanted = query["query.bibliographic"]
        hits = _ranked(papers, wanted, lambda p: (p.title, *p.authors, p.year, p.venue))
    items = [_crossref_item(paper) for paper in hits[: int(query["rows"])]]
    return {"status": "ok", "message": {"total-results": len(hits), "items": items}}


def _crossref_item(paper):
    updates = ["correction", "retraction"] if paper.retracted else []
    names = [name.rsplit(" ", 1) for name in paper.authors]
    places = [{"name": paper.affiliation}] if paper.affiliation else []
    item = {
        "DOI": paper.doi,
        "ISSN": [paper.issn],
        "type": "book" if paper.kind == "book" else "journal-article",
        "title": [paper.title],
        "author": [
            {"given": given, "family": family, "affiliation": places} for given, family in names
        ],
        "container-title": [paper.venue] if paper.venue else [],
        "issued": {"date-parts": [[paper.year]]},
        "abstract": paper.abstract and f"<jats:p>{paper.abstract}</jats:p>",
        "updated-by": [{"type": kind} for kind in updates],
    }
    return {name: value for name, value in item.items() if value}


def _openalex(papers, path, query):
    if path != "works":
        paper = _by_doi(papers, path.removeprefix("works/https://doi.org/"))
        return _openalex_item(paper) if paper else Reply("<h1>Not Found</h1>", 404)
    if re.search(r"[*?]", query.get("search", "")):
        return Reply({"error": "Invalid query parameters error."}, 400)
    tests = {
        "raw_author_name.search": lambda paper, value: _words(value) <= _words(*paper.authors),
        "publication_year": lambda paper, value: paper.year == int(value),
    }
    hits = [
        paper
        for paper in papers
        if _words(query.get("search", "")) <= _words(paper.title, paper.abstract)
        and all(tests[name](paper, value) for name, value in _filters(query))
    ]
    results = [_openalex_item(paper) for paper in hits[: int(query["per_page"])]]
    return {"meta": {"count": len(hits)}, "results": results}


def _openalex_item(paper):
    positions = {}
    for position, word in enumerate(paper.abstract.split()):
        positions.setdefault(word, []).append(position)
    places = [{"display_name": paper.affiliation}] if paper.affiliation else []
    return {
        "id": f"https://openalex.org/W{sum(paper.doi.encode())}",
        "doi": f"https://doi.org/{paper.doi}",
        "title": paper.title,
        "type": paper.kind,
        "publication_year": paper.year,
        "authorships": [
            {"author": {"display_name": name}, "institutions": places} for name in paper.authors
        ],
        "primary_location": {"source": {"display_name": paper.venue} if paper.venue else None},
        "open_access": {"oa_url": paper.open_url or None},
        "abstract_inverted_index": positions or None,
        "is_retracted": paper.retracted,
        "cited_by_count": len(paper.title),
        "funders": [{"display_name": paper.funder}] if paper.funder else [],
    }


def _semanticscholar(papers, path, query):
    if unknown := set(query["fields"].split(",")) - _SCHOLAR_FIELDS:
        return Reply({"error": f"Unrecognized or unsupported fields: {sorted(unknown)}"}, 400)
    path = path.removeprefix("graph/v1/paper/")
    if path.startswith("DOI:"):
        paper = _by_doi(papers, path.removeprefix("DOI:"))
        return _scholar_item(paper) if paper else Reply({"error": "Paper not found"}, 404)
    if path == "search/match":
        hits = [_scholar_item(p) for p in papers if _words(query["query"]) <= _words(p.title)]
        return {"data": hits[:1]} if hits else Reply({"error": "Title match not found"}, 404)
    hits = _ranked(papers, query["query"], lambda p: (p.title, p.abstract, *p.authors))
    data = {"data": [_scholar_item(p) for p in hits[: int(query["limit"])]]} if hits else {}
    return {"total": len(hits), "offset": 0, **data}


def _scholar_item(paper):
    return {
        "paperId": paper.doi.encode().hex(),
        "externalIds": {"DOI": paper.doi, "CorpusId": 1},
        "title": paper.title,
        "abstract": paper.abstract or None,
        "authors": [{"name": name} for name in paper.authors],
        "year": paper.year,
        "venue": paper.venue,
        "journal": None,
        "openAccessPdf": {"url": paper.open_url},
    }


def _doi(papers, path, _query):
    doi = path.removeprefix("api/handles/")
    if not _by_doi(papers, doi):
        return Reply({"responseCode": 100, "handle": doi}, 404)
    address = {"type": "URL", "data": {"format": "string", "value": f"https://example.org/{doi}"}}
    return {"responseCode": 1, "handle": doi, "values": [address]}


_ANSWERS = dict(zip(SERVICES, (_crossref, _openalex, _semanticscholar, _doi), strict=True))
