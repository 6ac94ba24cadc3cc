"""Searching the panel's sources, and what the indexes know of each result."""

import re

from msgspec import Struct
from msgspec.structs import replace

from factsite.checks.citations.log import SearchLog
from factsite.checks.run import Run
from factsite.documents.fields import Fields
from factsite.documents.front_matter import split_front_matter
from factsite.errors import InputError
from factsite.files import read_text
from factsite.model.citations.matching import best_match
from factsite.model.citations.reference import Reference, Work
from factsite.model.citations.titles import marked_retracted
from factsite.model.evidence import Snapshot
from factsite.sources.base import Hit
from factsite.sources.hosts import doi_of, publisher_of
from factsite.sources.scholarly import catalogues
from factsite.sources.tiers import Kind, rate

RESEARCH_SOURCES = ("library", "openalex", "semanticscholar", "exa")
RESULTS = 5  # of each search
_LIBRARY_CHUNKS = 20
_SCHOLARLY = (Kind.REVIEW, Kind.JOURNAL, Kind.PREPRINT, Kind.WORKING_PAPER)


class Find(Struct, frozen=True):
    work: Work
    page: Snapshot | None = None  # None for an index's record


def research_sources(run: Run) -> list[str]:
    active = [name for name in RESEARCH_SOURCES if name in run.settings.active_sources]
    return [name for name in active if name != "library" or len(run.sources.library)]


def search(run: Run, log: SearchLog, words: str, sentence: str) -> list[Find]:
    """The indexes need few `words`; Exa and the library do better with the whole `sentence`."""
    sources, finds = research_sources(run), []
    if "library" in sources:
        finds += log.ask("library", sentence, lambda: _in_library(run, sentence))
    for index in catalogues(run.runtime):
        if index.name in sources:
            finds += map(Find, log.works(index, index.by_topic(words, RESULTS))[:RESULTS])
    if "exa" in sources:
        for hit in log.ask("exa", sentence, lambda: run.sources.searches["exa"].search(sentence)):
            finds += _page(run, log, hit)
    return finds


def index_records(run: Run, log: SearchLog, works: list[Work]) -> list[Work]:
    """What the indexes add to these copies of one work: above all, whether it was retracted."""
    registers = [index for index in reversed(catalogues(run.runtime)) if index.knows_retractions]
    if any(index.name == work.index for index in registers for work in works):
        return []
    doi = next((work.doi for work in works if work.doi), "")
    titled = Reference(title=works[0].title, authors=works[0].authors)
    may_be_indexed = not works[0].index and rate(works[0].url, {}).kind in _SCHOLARLY
    for index in registers:
        if doi and (records := log.works(index, index.by_doi(doi))):
            return records
        if not doi and may_be_indexed and titled.title:
            lookup = index.by_reference(titled, [])[0]
            if match := best_match(titled, log.works(index, lookup)):
                return [match.work]
    return []


def _in_library(run: Run, query: str) -> list[Find]:
    chunks = run.sources.library.search(query, _LIBRARY_CHUNKS)
    files = list({chunk.snapshot.path: chunk.snapshot for chunk in chunks}.values())[:RESULTS]
    return [Find(_work(file, _declared_author(run, file)), file) for file in files]


def _declared_author(run: Run, file: Snapshot) -> str:
    path = run.settings.library / file.path
    try:
        return Fields(split_front_matter(read_text(path), path)[0]).text("author", "authors")
    except InputError:
        return ""  # not a text file


def _page(run: Run, log: SearchLog, hit: Hit) -> list[Find]:
    pages = log.ask("fetch", hit.url, lambda: [run.sources.read(hit, "exa")], quietly=True)
    titled = (replace(page, title=hit.title or page.title) for page in pages)
    return [Find(_work(page, hit.author), page) for page in titled]


def _work(page: Snapshot, byline: str) -> Work:
    authors = [name.strip() for name in re.split(r"[,;]| and ", byline) if name.strip()]
    if len(authors) == 2 and " " not in authors[0]:
        authors = [byline]  # one name, surname first
    return Work(
        index="",
        url=page.url,
        title=page.title or page.path or page.url,
        authors=tuple(authors),
        years=(int(page.published[:4]),) if page.published else (),
        publisher=page.publisher or publisher_of(page.url),
        doi=doi_of(page.url).lower(),
        retracted=marked_retracted(page.title),
    )
