import json

import pytest
from msgspec.structs import replace

from factsite.checks.evaluation.references import predict
from factsite.errors import FactsiteError
from factsite.model.citations.matching import best_match
from factsite.model.citations.names import same_person
from factsite.model.citations.reference import Form, Reference, Work
from factsite.model.citations.venues import same_venue

WORK = Work(
    index="crossref",
    url="https://doi.org/10.5555/shade",
    doi="10.5555/shade",
    title="Shade Trees Cool Summer Streets: A Field Experiment",
    authors=("Ada B. Okafor", "Kim Lindström", "Jun Sato"),
    years=(2017, 2016),
    venues=("Journal of Urban Climate",),
    form=Form.ARTICLE,
)
CITED = Reference(
    title="Shade trees cool summer streets: a field experiment",
    authors=("A. Okafor", "K. Lindstrom", "J. Sato"),
    year=2017,
    venue="J. Urban Clim.",
)
TOPIC = "shade trees cool streets"


def differences(reference, *works, topic=""):
    match = best_match(reference, works or [WORK], topic)
    return match and sorted(match.differences)


@pytest.mark.parametrize(
    ("change", "wrong"),
    [
        ({}, []),
        ({"year": 2016}, []),
        ({"title": "Shade trees cool summer streets"}, []),
        ({"authors": ("Okafor",), "et_al": True}, []),
        ({"year": 2018}, ["year"]),
        ({"venue": "Journal of Rural Climate"}, ["venue"]),
        ({"authors": ("A. Okafor", "K. Lindstrom", "P. Novak")}, ["authors"]),
        ({"authors": ("Paul Okafor", "K. Lindstrom", "J. Sato")}, ["authors"]),
        ({"authors": ("A. Okafor", "J. Sato")}, ["authors"]),
        ({"authors": ("Sato",), "et_al": True}, ["authors"]),
        ({"authors": ("P. Novak",)}, ["authors"]),
        ({"title": "Shade trees cool winter streets: a field experiment"}, ["title"]),
        ({"doi": "10.5555/other"}, ["DOI"]),
        ({"title": "Rain gardens and runoff"}, None),
        ({"title": "Rain gardens", "authors": ("P. Novak",), "doi": WORK.doi}, None),
    ],
)
def test_every_detail_is_compared(change, wrong):
    assert differences(replace(CITED, **change)) == wrong


@pytest.mark.parametrize("prefix", ["Correction: ", "Review of “", "Comment on ", "Erratum to: "])
def test_a_notice_about_a_work_is_not_the_work(prefix):
    assert differences(CITED, replace(WORK, title=prefix + WORK.title)) is None


def test_a_review_of_a_book_is_not_the_book():
    book = Reference(title="Streets for Shade", authors=("Ada Okafor",), year=1994)
    review = replace(WORK, title="Streets for Shade", authors=("Pat Novak",), years=(1994,))
    assert differences(book, review) is None


def test_the_version_cited_is_preferred_to_the_top_hit():
    preprint = replace(WORK, doi="10.5555/pre", years=(2015,), venues=(), form=Form.PREPRINT)
    assert best_match(CITED, [preprint, WORK]).work is WORK
    assert differences(CITED, preprint) == []


@pytest.mark.parametrize(
    ("change", "topic", "wrong"),
    [
        ({}, TOPIC, []),
        ({}, "forest walks raise immunity", None),
        ({"venue": "Journal of Urban Climate"}, "", []),
        ({"year": 2013}, TOPIC, ["year"]),
        ({"year": 2013}, "forest walks raise immunity", None),
        ({"venue": "Nature"}, TOPIC, ["venue"]),
        ({"authors": ("Novak",), "venue": "Journal of Urban Climate"}, TOPIC, ["authors"]),
        ({"authors": ("Novak",)}, TOPIC, None),
    ],
)
def test_without_a_title_the_topic_tells_works_apart(change, topic, wrong):
    cited = replace(Reference(authors=("Okafor",), et_al=True, year=2017), **change)
    assert differences(cited, topic=topic) == wrong


@pytest.mark.parametrize(
    ("cited", "listed", "same"),
    [
        ("Mueller", "Hans Müller", True),
        ("Cline Knopfli", "Céline Knopfli", True),
        ("Bill van der Berg", "William Van Der Berg", True),
        ("Rojas", "Juan Rojas-Fernández", True),
        ("Wang Li", "Li Wang", True),
        ("Okafor, Ada", "AB Okafor", True),
        ("Li", "Li Wang", False),
        ("Jane Newsom", "Gavin Newsom", False),
    ],
)
def test_names(cited, listed, same):
    assert same_person(cited, listed) is same


@pytest.mark.parametrize(
    ("cited", "listed", "same"),
    [
        ("PNAS", "Proceedings of the National Academy of Sciences", True),
        ("Proc. Natl. Acad. Sci.", "Proceedings of the National Academy of Sciences", True),
        ("Lancet", "The Lancet", True),
        ("British Medical Journal", "BMJ", True),
        ("Environmental Science and Technology", "Environmental Science & Technology", True),
        ("Nature", "Nature Medicine", False),
        ("Science", "Psychological Science", False),
        ("Journal of Consumer Research", "Journal of the Association for Consumer Research", False),
        ("Journal of Urban Economics", "Journal of Urban Ecology", False),
    ],
)
def test_venues(cited, listed, same):
    assert same_venue(cited, listed) is same


def test_accuracy_on_the_labelled_references(shared):
    lines = (shared / "eval/references.jsonl").read_text().splitlines()
    rows = [json.loads(line) for line in lines]
    pairs = list(zip((row["label"] for row in rows), predict(None, rows), strict=True))
    correct = [predicted for label, predicted in pairs if label == "found"]
    assert sum(label == predicted for label, predicted in pairs) / len(pairs) >= 0.95
    assert 1 - correct.count("found") / len(correct) <= 0.02


def test_a_row_that_is_no_reference_is_named():
    with pytest.raises(FactsiteError, match="row r1 is not a reference"):
        predict(None, [{"id": "r1", "reference": {"title": 3}}])
