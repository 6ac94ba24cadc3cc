import pytest

from tests.audit.reading import ALDER, CEDAR, references, target

A, C = "[2021] UKSC 7", "[2020] EWCA Civ 12"


@pytest.mark.parametrize(
    ("written", "pins"),
    [
        (" at [45]", "[45]"),
        (", para 45", "[45]"),
        (" para. 45", "[45]"),
        (", at paragraph 45", "[45]"),
        (" [45]", "[45]"),
        (" (at [45])", "[45]"),
        (" §45", "[45]"),
        (" at [45](b)", "[45]"),
        (" [45]-[47]", "[45]–[47]"),
        (" at [45]–[47]", "[45]–[47]"),
        (" at [45] to [47]", "[45]–[47]"),
        (", paras 145-7", "[145]–[147]"),
        (" at [45], [50] and [52]", "[45] [50] [52]"),
        (", paras 45 and 50", "[45] [50]"),
        (", per Lord Elm at [45]", "[45]"),
        (", [2021] 1 WLR 900 at [45]", "[45]"),
        (" at [45]; [2021] 1 WLR 900", "[45]"),
        (", [2021] 1 WLR 900 at 905", ""),
        (" at 45", "[45]?"),
    ],
)
def test_pinpoints(written, pins):
    [reference] = references(f"Rent is due monthly: {ALDER}{written}.")
    assert target(reference) == f"{A} {pins}".strip()


@pytest.mark.parametrize(
    ("text", "last"),
    [
        (f"See {ALDER}. Rent is due: ibid at [4].", f"{A} [4]"),
        (f"See {ALDER} at [3]. Rent is due (ibid).", f"{A} [3]?"),
        (f"See {ALDER}. See {CEDAR}. Rent is due: Ibid., para 4.", f"{C} [4]"),
        (f"See {ALDER}. See {CEDAR}. Rent is due: *Alder* at [4].", f"{A} [4]"),
        (f"See {ALDER}. See {CEDAR}. Rent is due: Birch, para 4.", f"{A} [4]"),
        (f"See {ALDER}. See {CEDAR}. Rent is due: *Alder* (above) [4].", f"{A} [4]"),
        (f"See {ALDER}. See {CEDAR}. At paragraph 4 of *Alder* it says so.", f"{A} [4]"),
        (f'See {ALDER} ("the Rent case"). Rent is due: the Rent case at [4].', f"{A} [4]"),
        (f"See {ALDER}. See {CEDAR}. Paragraph 4 of Alder says so.", f"{A} [4]"),
        (f"See {ALDER}. See {CEDAR}. Alder decides, at [4], that rent is due.", f"{A} [4]"),
        (f"See {ALDER}. Their Lordships said at para 4 that rent is due.", f"{A} [4]"),
        (f"In {ALDER}, Lady Elm said at [4] that rent is due.", f"{A} [4]"),
        (f"See {ALDER}. At [4] the court added that rent is due.", f"{A} [4]"),
        (f"One.[^1] Two.[^2]\n\n[^1]: {ALDER}.\n[^2]: ibid [4].", f"{A} [4]"),
        (
            f"A.[^1] B.[^2] C.[^3]\n\n[^1]: {ALDER}\n[^2]: {CEDAR}\n[^3]: Alder (n 1) [4]",
            f"{A} [4]",
        ),
    ],
)
def test_a_short_reference_is_resolved(text, last):
    assert target(references(text)[-1]) == last


@pytest.mark.parametrize(
    ("text", "last"),
    [
        (f"See {ALDER} and {CEDAR}. Rent is due: ibid at [4].", "unresolved? [4]"),
        (f"See {ALDER}. Compare Fir v Gorse. Rent is due: ibid at [4].", "unresolved? [4]"),
        (f"See {ALDER}. Rent is due: *Hazel* at [4].", "unresolved [4]"),
        ("Rent is due: ibid at [4].", "unresolved [4]"),
        (
            f"See {ALDER} and *Alder v Yew* [2019] UKSC 3. Rent is due: *Alder* at [4].",
            f"{A} or [2019] UKSC 3 [4]",
        ),
    ],
)
def test_a_short_reference_that_might_mean_something_else_is_not(text, last):
    assert target(references(text)[-1]) == last


@pytest.mark.parametrize(
    "sentence",
    [
        "See paragraph 400 of the witness statement.",
        "As we said at [400] above, it is so.",
        "The tribunal found at [400] that she was late.",
        "The Defence, para 400, admits it.",
    ],
)
def test_another_documents_paragraphs_are_not_pinpoints(sentence):
    assert [target(reference) for reference in references(f"See {ALDER}. {sentence}")] == [A]


@pytest.mark.parametrize(
    "text",
    [
        f'In {ALDER} the court said that "rent is due on the day".',
        f"“Rent is due on the day”: {ALDER}.",
        f"It was said in {ALDER} that ‘rent is due on the day’.",
        f"The court said in {ALDER}:\n\n> Rent is due on the day",
        f"The court said:\n\n> Rent is due on the day\n\n({ALDER})",
        f'See {ALDER} ("rent is due on the day").',
        f'See {ALDER}. The court added that "rent is due on the day".',
        f'The court said that "rent is due on the day".[^a]\n\n[^a]: {ALDER}.',
    ],
)
def test_a_quotation_is_given_to_its_case(text):
    [[quotation]] = [reference.quotations for reference in references(text)]
    assert (quotation.text.lower(), quotation.attributed) == ("rent is due on the day", True)


@pytest.mark.parametrize(
    "text",
    [
        f'The contract says "rent is due on the day", but see {ALDER}.',
        f'Section 4 provides that "rent is due on the day", as construed in {ALDER}.',
        f'The Home Secretary said that "rent is due on the day", which {ALDER} puts in doubt.',
        f'Birch promised that "rent is due on the day", but the court disagreed in {ALDER}.',
        f'The court did not say that "rent is due on the day" in {ALDER}.',
        f"The tenants' and the landlords' rights were settled in {ALDER}.",
    ],
)
def test_other_peoples_words_are_not_attributed_to_the_court(text):
    [reference] = references(text)
    assert not any(quotation.attributed for quotation in reference.quotations)


@pytest.mark.parametrize(
    "text",
    [
        f"Rent is due monthly: {ALDER} at [4].",
        f"Rent is due monthly ({ALDER}).",
        "Rent is due monthly [Alder v Birch [2021] UKSC 7].",
        f"{ALDER} (Lady Elm) at [4]: rent is due monthly.",
        f"| Case | Point |\n|---|---|\n| {ALDER} | Rent is due monthly |",
        f"The Claimant relies on {ALDER} for the proposition that rent is due monthly.",
        f"The Claimant submits that rent is due monthly: {ALDER}.",
        f"Rent is due monthly - see {ALDER}.",
        f"Rent is due monthly.[^1]\n\n[^1]: {ALDER} [4] (Lady Elm).",
        f"In {ALDER} the court went so far as to hold that rent is due monthly.",
        f"Rent is due monthly. See {ALDER}.",
        f"In {ALDER}, the Supreme Court held that rent is due monthly.",
        f"{ALDER} is authority for the proposition that rent is due monthly.",
        f"As Lady Elm explained in {ALDER}, rent is due monthly.",
        f"It is well established that rent is due monthly: see {ALDER}.",
        f"See {ALDER} (holding that rent is due monthly).",
        f"Rent is due monthly.[^1]\n\n[^1]: See {ALDER}.",
    ],
)
def test_the_proposition_is_freed_of_its_frame(text):
    [reference] = references(text)
    assert (reference.proposition.text, reference.proposition.asserted) == (
        "Rent is due monthly.",
        True,
    )


@pytest.mark.parametrize(
    "text",
    [
        f"Rent is due monthly; but see {ALDER}.",
        f"Rent is due monthly: cf {ALDER}.",
        f"The defendant argues that {ALDER} held that rent is due monthly.",
        f"In {ALDER} the court declined to hold that rent is due monthly.",
        f"{ALDER} did not hold that rent is due monthly.",
        f"Unlike the tenant in {ALDER}, our client paid monthly.",
        f"The leading case is {ALDER}.",
        f"After {ALDER}, landlords rewrote their leases.",
        f"{ALDER} is a case that our client finds harsh.",
    ],
)
def test_a_proposition_that_the_brief_does_not_give_to_the_court_cannot_be_an_error(text):
    [reference] = references(text)
    assert not (reference.proposition and reference.proposition.asserted)


def test_each_clause_goes_with_its_own_citation():
    text = f"Rent is due monthly ({ALDER}), but interest runs daily ({CEDAR})."
    assert [reference.proposition.text for reference in references(text)] == [
        "Rent is due monthly.",
        "Interest runs daily.",
    ]


def test_a_table_of_authorities_asserts_nothing():
    found = references("Bundle of cases on rent: " + "; ".join([ALDER] * 30))
    assert [reference.proposition for reference in found] == [None] * 30


@pytest.mark.parametrize(
    "words", ["the ‘rent’ is due. It is 'money' too", "the tenants’ rent is the landlord’s"]
)
def test_single_marks_may_hold_other_quotations_and_apostrophes(words):
    [reference] = references(f"The court said that ‘{words}’: {ALDER}.")
    assert [quotation.text for quotation in reference.quotations] == [words]
