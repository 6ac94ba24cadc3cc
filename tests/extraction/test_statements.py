"""A statement can be judged without its document."""

import pytest

from tests.extraction.extracting import drafts, statements

PROGRAM = "Halden launched the Green Lanes program in 2007."
PERSON = "Ada Okoro published The Patient City in 1961."


@pytest.mark.parametrize(
    ("before", "sentence", "statement"),
    [
        (PROGRAM, "It has built 200 planters.", "The Green Lanes program has built 200 planters."),
        (PROGRAM, "The policy ended in 2015.", "The Green Lanes program ended in 2015."),
        (PROGRAM, "Its cost rose in 2012.", "The Green Lanes program's cost rose in 2012."),
        (PROGRAM, "In 2015 it won a prize.", "In 2015 the Green Lanes program won a prize."),
        (PERSON, "She died in 2006.", "Ada Okoro died in 2006."),
        (PERSON, "The book has sold 9,000 copies.", "The Patient City has sold 9,000 copies."),
        (
            "The Linden Center opened in 2013.",
            "The six-storey building cost $30 million.",
            "The Linden Center cost $30 million.",
        ),
        (
            "Halden has a population of 31,000.",
            "The city banned plastic bags in 2012.",
            "Halden banned plastic bags in 2012.",
        ),
        (
            "Halden owns 2,000 flats.",
            "Roughly half of its residents live in them.",
            "Roughly half of Halden's residents live in them.",
        ),
        (
            "Okoro et al. (2017) tested 520 students.",
            "They found that noise cut recall by 10%.",
            "Okoro et al. (2017) found that noise cut recall by 10%.",
        ),
    ],
)
@pytest.mark.parametrize("gap", [" ", "\n\n"])
def test_the_subject_is_named(before, gap, sentence, statement):
    last = drafts(before + gap + sentence)[-1]
    assert (last.text, last.statement) == (sentence, statement)


@pytest.mark.parametrize(
    ("before", "sentence"),
    [
        (PROGRAM, "It takes 20 years for an oak to shade a street."),
        (PROGRAM, "In Tarnby, the city planted 400 oaks."),
        ("Ada Okoro married Ben Lund in 1950.", "He died in 1990."),
        ("Ada Okoro moved to Halden in 1968.", "The city banned plastic bags in 2012."),
        (f"{PROGRAM}\n\n## Another matter\n", "It has 200 members."),
    ],
)
def test_a_doubtful_subject_is_left_alone(before, sentence):
    assert statements(f"{before}\n{sentence}")[-1] == sentence


@pytest.mark.parametrize(
    ("sentence", "parts"),
    [
        (
            "Halden has 31,000 residents; Tarnby has 12,000 residents.",
            ["Halden has 31,000 residents.", "Tarnby has 12,000 residents."],
        ),
        (
            "Ada Okoro was born in 1898, and served as mayor from 1939.",
            ["Ada Okoro was born in 1898.", "Ada Okoro served as mayor from 1939."],
        ),
        (
            "The Linden Hall, built in 1990, seats 300 people.",
            ["The Linden Hall was built in 1990.", "The Linden Hall seats 300 people."],
        ),
        (
            "In 1990, the mill employed 300 people, and the dock employed 90.",
            ["In 1990, the mill employed 300 people.", "In 1990, the dock employed 90."],
        ),
    ],
)
def test_a_compound_sentence_is_split(sentence, parts):
    assert statements(sentence) == parts


@pytest.mark.parametrize(
    "sentence",
    [
        "The council found that rents rose by 9%, and vacancies fell by 2%.",
        "Linden Hall has 300 seats, two stages, and a kitchen built in 1990.",
    ],
)
def test_a_finding_or_a_list_stays_whole(sentence):
    assert statements(sentence) == [sentence]


def test_the_quote_keeps_its_markdown_and_the_statement_loses_it():
    sentence = "However, the [flood](https://example.org/f) killed **over 600 people** in 2013."
    [draft] = drafts(sentence)
    assert (draft.text, draft.statement) == (sentence, "The flood killed over 600 people in 2013.")


def test_a_list_entry_takes_its_lead_in():
    assert statements("The town's mayors were:\n\n- Ada Okoro (1939-1951)") == [
        "The town's mayors included Ada Okoro (1939-1951)."
    ]


def test_a_table_row_takes_its_column_names():
    table = "| Town | Population | Founded |\n|---|---|---|\n| Halden | 31,000 | 1665 |"
    assert statements(table) == ["Halden: Population 31,000; Founded 1665."]


@pytest.mark.parametrize(
    ("before", "sentence", "statement"),
    [
        (PROGRAM, "That year, Halden built 300 homes.", "In 2007, Halden built 300 homes."),
        (PROGRAM, "Halden built 300 homes the next year.", "Halden built 300 homes in 2008."),
        (PROGRAM, "Halden had 300 homes by that year.", "Halden had 300 homes by 2007."),
        ("Halden grew in 1990 and 1995.", "Halden built 300 homes that year.", None),
        ("Ada Marsh, born in 1950, became mayor.", "Halden built 300 homes that year.", None),
        ("It closed a ferry that had run since 1820.", "Halden built 300 homes that year.", None),
        ("Halden grew in the 1990s.", "Halden built 300 homes that year.", None),
        (f"{PROGRAM}\n\n", "Halden built 300 homes that year.", None),
        (PROGRAM, "Halden built 300 homes in the same year as Moss did.", None),
    ],
)
def test_that_year_is_named_when_only_one_can_be_meant(before, sentence, statement):
    assert statements(f"{before} {sentence}")[-1] == (statement or sentence)
