"""The clients against replies recorded from the real services."""

import json
from contextlib import contextmanager

import pytest

from factsite.errors import Outage
from factsite.model.citations.matching import best_match
from factsite.model.citations.reference import Form, Reference
from factsite.sources.scholarly import indexes
from factsite.sources.scholarly.base import plain
from tests.fakes.scholarly import SERVICES
from tests.fakes.server import FakeServer, Reply

PNAS = "10.1073/pnas.1414271111"


class _Canned(FakeServer):
    reply = None

    def respond(self, request):
        return self.reply


@pytest.fixture
def answering(open_runtime):
    @contextmanager
    def opened(service, reply):
        with _Canned() as server:
            server.reply = reply
            toml = f'[services.{service}]\nbase_url = "{server.url}"\n'
            toml += '[fetch]\nretries = 0\ncontact = "editor@example.org"'
            with open_runtime(toml, sources=(service,)) as runtime:
                yield indexes(runtime)[service], server

    return opened


@pytest.fixture
def replay(shared, answering):
    def ask(service, name, lookup):
        folder = shared / "services/recorded" / service
        status = json.loads((folder / "_index.json").read_text())[name]["status"] or 200
        with answering(service, Reply((folder / name).read_bytes(), status)) as (index, _):
            return lookup(index)

    return ask


def by_doi(index):
    return index.works(index.by_doi(PNAS))


def search(index):
    return index.works(index.by_topic("anything", 5))


def match(index):
    return index.works(index.by_reference(Reference(title="Any title"), [])[0])


@pytest.mark.parametrize(
    ("service", "name"),
    [("openalex", "work_by_doi.json"), ("semanticscholar", "paper_by_doi.json")],
)
def test_two_indexes_describe_one_work_alike(replay, service, name):
    [work] = replay(service, name, by_doi)
    assert (work.doi, work.year, work.form) == (PNAS, 2014, Form.ARTICLE)
    assert work.venue == "Proceedings of the National Academy of Sciences"
    assert work.authors[0] == "Eleftherios Makris"
    assert work.open_url.startswith("https://")


def test_an_inverted_abstract_is_put_back_in_order(replay):
    [work] = replay("openalex", "work_by_doi.json", by_doi)
    assert work.abstract.startswith("Significance The inadequate mechanical")


@pytest.mark.parametrize(
    ("service", "name", "lookup", "retracted"),
    [
        ("crossref", "work_retracted_excerpt.json", by_doi, True),
        ("crossref", "work_with_correction.json", by_doi, False),
        ("crossref", "work_sparse.json", by_doi, False),
        ("openalex", "retracted_excerpt.json", search, True),
        ("openalex", "work_null_title.json", by_doi, False),
    ],
)
def test_retractions(replay, service, name, lookup, retracted):
    assert [work.retracted for work in replay(service, name, lookup)] == [retracted]


@pytest.mark.parametrize(
    ("service", "name", "lookup", "found"),
    [
        ("crossref", "search.json", search, True),
        ("crossref", "search_empty.json", search, False),
        ("crossref", "error_404.txt", by_doi, False),
        ("openalex", "search.json", search, True),
        ("openalex", "error_404.html", by_doi, False),
        ("semanticscholar", "search.json", search, True),
        ("semanticscholar", "search_empty.json", search, False),
        ("semanticscholar", "match_title.json", match, True),
        ("semanticscholar", "error_404_match.json", match, False),
        ("semanticscholar", "error_404.json", by_doi, False),
    ],
)
def test_answers(replay, service, name, lookup, found):
    assert any(work.title for work in replay(service, name, lookup)) is found


@pytest.mark.parametrize(
    ("service", "name"),
    [
        ("crossref", "error_400.json"),
        ("crossref", "error_404.txt"),
        ("openalex", "error_400_filter.json"),
        ("openalex", "error_401.json"),
        ("semanticscholar", "error_400_field.json"),
    ],
)
def test_a_refused_search_is_an_outage(replay, service, name):
    with pytest.raises(Outage):
        replay(service, name, search)


def test_the_wrong_top_hit_is_not_taken(replay):
    cited = Reference(
        title="Attention is All you Need", authors=("Vaswani", "Uszkoreit"), year=2017
    )
    assert best_match(cited, replay("crossref", "search_wrong_top_hit.json", search)) is None


def test_the_register_knows_a_doi_of_any_agency(replay):
    found = replay("doi", "handle_found.json", lambda doi: doi.look_up("10.48550/arxiv.1706.03762"))
    assert (found.known, found.target) == (True, "https://arxiv.org/abs/1706.03762")


@pytest.mark.parametrize("service", SERVICES[:3])
@pytest.mark.parametrize("body", ["<html>Maintenance</html>", {}, [], {"message": "Slow down"}])
def test_a_reply_of_another_shape_is_an_outage(answering, service, body):
    with answering(service, Reply(body)) as (index, _), pytest.raises(Outage):
        search(index)


@pytest.mark.parametrize("reply", [Reply("Not found", 404), Reply({"responseCode": 2})])
def test_only_the_registers_own_code_makes_a_doi_unknown(answering, reply):
    with answering("doi", reply) as (register, _), pytest.raises(Outage):
        register.look_up(PNAS)


@pytest.mark.parametrize(
    ("service", "sent"),
    [
        ("crossref", lambda request: request.query["mailto"] == "editor@example.org"),
        ("openalex", lambda request: request.headers["authorization"] == "Bearer alex"),
        ("semanticscholar", lambda request: request.headers["x-api-key"] == "scholar"),
    ],
)
def test_each_service_gets_its_own_credentials(answering, monkeypatch, service, sent):
    monkeypatch.setenv("OPENALEX_API_KEY", "alex")
    monkeypatch.setenv("SEMANTIC_SCHOLAR_API_KEY", "scholar")
    with answering(service, Reply("", 404)) as (index, server):
        index.probe()
    assert sent(server.requests[0])


def test_deposited_markup_is_removed_without_joining_figures():
    deposited = "<jats:title>Abstract</jats:title><jats:p>10<jats:sup>6</jats:sup> &amp;amp; p < 1"
    assert plain(deposited) == "10^6 & p < 1"


def test_semantic_scholar_is_asked_again_without_a_field_that_it_refuses(answering):
    def respond(request):
        if "publicationTypes" in request.query["fields"]:
            return Reply({"error": "Unrecognized or unsupported fields: [publicationTypes]"}, 400)
        return Reply({"paperId": "1", "title": "Shade", "venue": "Cities"})

    with answering("semanticscholar", None) as (index, server):
        server.respond = respond
        [work] = index.works(index.by_doi(PNAS))
    assert (work.title, work.form) == ("Shade", Form.ARTICLE)
