"""Words, paragraphs and pleas that a brief does not give to the court cannot be its errors."""

import pytest

from tests.audit.reading import ALDER, CEDAR, references, target

WORDS = '"the orchard is a castle keep"'
A = "[2021] UKSC 7"


@pytest.mark.parametrize(
    "text",
    [
        f"The landlord's suggestion that {WORDS} is answered by {ALDER}.",
        f"The notice's reference to {WORDS} cannot survive {ALDER}.",
        f"{ALDER} disposes of the {WORDS} advanced in Ground 2.",
        f"The label {WORDS} in the lease settles nothing: {ALDER}.",
        f"The Tribunal directed itself that {WORDS}, which is contrary to {ALDER}.",
        f"The FTT was wrong to say that {WORDS}: see {ALDER}.",
        f"The surveyor thought that {WORDS}; that is no test: {ALDER}.",
        f"My learned friend insists that {WORDS}, yet rent is due: {ALDER}.",
        f"Rent is due monthly ({ALDER}), whatever Birch means by {WORDS}.",
        f"Lady Elm held that rent is due ({ALDER}), so the tenant's {WORDS} argument fails.",
        f"In {ALDER} Lady Elm held that rent is due, and Birch's assertion that {WORDS} is bad.",
    ],
)
def test_words_not_given_to_the_court_are_no_fabrication(audit, text):
    assert audit(text).outcomes in (["correct"], ["unverifiable"])


@pytest.mark.parametrize(
    "text",
    [
        f"Lady Elm called the tenant's argument {WORDS}: {ALDER}.",
        f"The court dismissed the submission as {WORDS}: {ALDER}.",
        f"In the words of Lady Elm, {WORDS}: {ALDER}.",
        f"Lady Elm's phrase {WORDS} has stuck ({ALDER}).",
        f"The Master of the Rolls said that {WORDS}: {ALDER}.",
        f"The tribunal must ask whether {WORDS}: {ALDER}.",
        f"The dictum that {WORDS} appears in {ALDER}.",
        f"{ALDER} requires {WORDS}.",
        f"{ALDER} at [3]: {WORDS}.",
        f"{WORDS}, said the court in {ALDER}.",
    ],
)
def test_words_given_to_the_court_still_are(audit, text):
    assert audit(text).outcomes == ["QUOTATION_FABRICATION"]


def test_missing_words_of_no_clear_author_are_left_to_be_checked(audit):
    assert audit(f"It is no answer to say that {WORDS}: {ALDER}.").outcomes == ["unverifiable"]


def test_a_pinpoint_is_for_the_quotation_that_it_introduces(audit):
    rent, entry = '"due on the first day"', '"enters without notice commits a trespass"'
    audited = audit(
        f"Having noted that rent is {rent}, Lady Elm held in {ALDER} at [4] that one who {entry}."
        f"\n\nLady Elm said that rent is {rent} and held that one who {entry}: *Alder* at [4]."
    )
    assert audited.outcomes == ["correct", "PARAGRAPH_HALLUCINATION"]


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("See paragraph 40 of the judgment of Lady Elm in *Alder*.", f"{A} [40]"),
        ("See paragraph 40 of Lady Elm's judgment in *Alder*.", f"{A} [40]"),
        ("See paras 40 to 42 of the Supreme Court's decision in *Alder*.", f"{A} [40]–[42]"),
        ("The Supreme Court in *Alder* at [40] agreed.", f"{A} [40]"),
        ("In *Alder*, reversing the Court of Appeal, Lady Elm said so at [40].", f"{A} [40]"),
        ("See paragraph 40 of the Court of Appeal's judgment in *Alder*.", f"{A}? [40]"),
        ("*Alder* at [2] sums up the Court of Appeal's reasoning at [40].", f"{A} [2] [40]?"),
        ("The Court of Appeal in *Alder* at [40] disagreed.", f"{A}? [40]"),
        ("See *Alder* at [2], [312] of the authorities bundle.", f"{A} [2]"),
        ("See *Alder*, paras 2 and 31 of our skeleton.", f"{A} [2]"),
    ],
)
def test_whose_paragraph_a_pinpoint_is(text, last):
    assert target(references(f"See {ALDER}. See {CEDAR}.\n\n{text}")[-1]) == last


def test_what_the_writer_asks_for_is_not_a_report_of_who_won(audit):
    audited = audit(
        f"The appeal must be allowed: {ALDER} at [6].\n\n"
        "The court held that the appeal must be allowed: *Alder* at [6]."
    )
    assert audited.outcomes == ["unverifiable", "PARAPHRASE_DISTORTION"]


@pytest.mark.parametrize(
    "text",
    [
        f"Rent is due monthly in 2020 ({ALDER}), well before our client left.",
        f"Rent is due monthly in 2020 ({ALDER}), so the claim is bad.",
        f"Rent is due monthly in 2020: {ALDER} at [3] [AB/12/345].",
        f"Rent is due monthly in 2020 [tab 7]: {ALDER}.",
    ],
)
def test_a_proposition_leaves_out_the_writers_own_case(text):
    [reference] = references(text)
    assert reference.proposition.text == "Rent is due monthly in 2020."
