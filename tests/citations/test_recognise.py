import pytest
from hypothesis import given
from hypothesis import strategies as st

from factsite.model.citations.doi import doi_path, find_dois
from factsite.model.citations.recognise import assertion, find_references, references_of
from factsite.model.claim import Claim

TITLE = "Shade trees cool the street: a field study"
JOURNAL = "Journal of Urban Climate"
FULL = f"2017, “{TITLE}”, {JOURNAL}"


def read(text):
    return [str(reference) for reference in find_references(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"Okafor et al., 2017, {JOURNAL}", f"Okafor et al., 2017, {JOURNAL}"),
        (f"Okafor et al. (2017), in the {JOURNAL}, found it.", f"Okafor et al., 2017, {JOURNAL}"),
        (f"Okafor *et al.* (2017, *{JOURNAL}*) found it.", f"Okafor et al., 2017, {JOURNAL}"),
        ("Trees cool (Okafor & Lind, 2015, Urban Studies).", "Okafor, Lind, 2015, Urban Studies"),
        ("Trees cool streets (see Okafor 2015, p. 12).", "Okafor, 2015"),
        ("However, Okafor and Lind (2015) disagree.", "Okafor, Lind, 2015"),
        ("In Sweden, Okafor, Lind, and Sato (2015) agree.", "Okafor, Lind, Sato, 2015"),
        ("Okafor (2010) studied shade in 1998.", "Okafor, 2010"),
        ("According to van der Berg (2010), trees cool.", "van der Berg, 2010"),
        ("Ada Okafor's landmark 1984 study in *Science* says so.", "Ada Okafor, 1984, Science"),
        (
            "A 2016 study by Ruiz-Peña and Lind in *Cities* found it.",
            "Ruiz-Peña, Lind, 2016, Cities",
        ),
        ("Studies by M.N. Sato, published in *Cities* in 1978, agree.", "M.N. Sato, 1978, Cities"),
        ("In 2017, Okafor and colleagues showed it.", "Okafor, 2017"),
        ("Okafor published a study in Nature in 2017.", "Okafor, 2017, Nature"),
        ("Okafor et al. found that the 1995 heat wave killed 700.", "Okafor et al."),
        ("A study published in *Cities* (Okafor 2016) found it.", "Okafor, 2016, Cities"),
        (f"Okafor's paper “{TITLE}” (2017) appeared in the {JOURNAL}.", f"Okafor, {FULL}"),
        (f'"{TITLE}" by Ada Okafor was published in the {JOURNAL} in 2017.', f"Ada Okafor, {FULL}"),
        (f'The 2017 paper "{TITLE}" in the {JOURNAL} says so.', FULL),
        (
            "[Okafor et al. (2017)](https://doi.org/10.5555/a(1)b) agree.",
            "Okafor et al., 2017, 10.5555/a(1)b",
        ),
        ("Trees cool streets (doi:10.5555/Shade.1).", "10.5555/shade.1"),
        ("O'Brien and D'Arcy (2015) agree.", "O'Brien, D'Arcy, 2015"),
        (
            "Sato (2019), in Building and Environment, agreed.",
            "Sato, 2019, Building and Environment",
        ),
        ("Okafor and Lind (2019), in South Africa, agreed.", "Okafor, Lind, 2019"),
        (f"Trees cool (Okafor et al., {JOURNAL}, 2017).", f"Okafor et al., 2017, {JOURNAL}"),
        ("Trees cool (Okafor et al., *Cities*, 2017).", "Okafor et al., 2017, Cities"),
        ("Trees cool (Okafor et al., 2017, Leiden University).", "Okafor et al., 2017"),
        (f'In "{TITLE}" (2017), published in *{JOURNAL}*, Okafor found it.', f"Okafor, {FULL}"),
        ("Okafor et al. (2017) found that time in Nature calms.", "Okafor et al., 2017"),
        ("Okafor et al. (2017) was criticised in The Lancet.", "Okafor et al., 2017"),
        ("Unlike a 2012 paper in Nature, Okafor et al. (2017) found it.", "Okafor et al., 2017"),
    ],
)
def test_citations_in_prose(text, expected):
    assert read(text) == [expected]


@pytest.mark.parametrize(
    "entry",
    [
        f"Okafor, A. B., & Lind, K. (2017). {TITLE}. *{JOURNAL}*, 2(2), 140–154.",
        f"Okafor, A.B. and Lind, K. (2017) '{TITLE}', {JOURNAL}, 2(2), pp. 140-154.",
        f"Okafor AB, Lind K. {TITLE}. {JOURNAL}. 2017;2(2):140-54.",
        f"Ada B. Okafor and Kim Lind, “{TITLE},” *{JOURNAL}* 2, no. 2 (2017): 140.",
        f'Okafor, Ada B., and Kim Lind. 2017. "{TITLE}." {JOURNAL} 2 (2): 140–54.',
        f'[3] A. B. Okafor and K. Lind, "{TITLE}," {JOURNAL}, vol. 2, pp. 1990-1999, 2017.',
    ],
)
def test_reference_list_styles(entry):
    [reference] = find_references(f"{entry} https://doi.org/10.5555/shade.1")
    assert [name.split()[-1] for name in reference.authors] == ["Okafor", "Lind"]
    assert (reference.year, reference.title, reference.venue) == (2017, TITLE, JOURNAL)
    assert (reference.doi, reference.book) == ("10.5555/shade.1", False)


def test_each_of_several_citations_keeps_its_own_details():
    text = "Trees cool (Okafor et al., 2017, Urban Studies; Lind & Sato, 2015)."
    assert read(text) == ["Okafor et al., 2017, Urban Studies", "Lind, Sato, 2015"]


@pytest.mark.parametrize(
    "text",
    [
        "Ada Okafor, in *Streets for Shade* (1994), argued otherwise.",
        "Okafor, A. (1994). Streets for shade. Harbour University Press.",
        "Okafor, A. (1994). Streets for shade. Penguin.",
        'Okafor\'s 2018 report "Streets for Shade" (doi:10.5555/x) says so.',
    ],
)
def test_books_and_reports_are_known_as_such(text):
    assert [reference.book for reference in find_references(text)] == [True]


@pytest.mark.parametrize(
    "text",
    [
        "At Fallingwater (1939), the terraces thrust outward.",
        "The Seagram Building (Mies van der Rohe, 1958) demonstrated the idea.",
        "A 2019 study by the Urban Land Institute found a premium.",
        "The U.S. Surgeon General spoke in 2023. FEMA estimates the damage. It was 2018.",
        "Minneapolis and Portland rezoned in 2018.",
        'The mayor said "we will plant trees" in 2020.',
        "Costs rose 110.2019/year.",
        "Power cost $10.1234/kWh, or 10.1234/unit, in 2020.",
        "A 2019 study by Leiden researchers in The Lancet found it.",
    ],
)
def test_other_sentences_cite_nothing(text):
    assert read(text) == []


@pytest.mark.parametrize(
    ("text", "doi"),
    [
        ("(doi:10.1016/S0140-6736(97)11096-0).", "10.1016/s0140-6736(97)11096-0"),
        ("<https://doi.org/10.1016/S0140-6736%2897%2911096-0>", "10.1016/s0140-6736(97)11096-0"),
        (
            "10.1002/(SICI)1097(19)1:4<3::AID>3.0.CO;2-H, then",
            "10.1002/(sici)1097(19)1:4<3::aid>3.0.co;2-h",
        ),
        (r"*10.3892/ijo\_00000353*.[^4]", "10.3892/ijo_00000353"),
        ("doi:10.5555/a\u2013b\u200b1[3].", "10.5555/a-b1"),
        ("doi:10.1016/S0140- 6736(97)11096-0 says", "10.1016/s0140-6736(97)11096-0"),
        ("doi:10.1016/j. cities.2019.1 says", "10.1016/j.cities.2019.1"),
        ("<b>10.5555/a1</b>", "10.5555/a1"),
        ("doi:10.5555/a1(accessed 2020)", "10.5555/a1"),
        ("doi:10.5555/a1. 2019.05 was", "10.5555/a1"),
        ("https://example.org/doi/10.1111/abc.12/full?x=1", "10.1111/abc.12"),
    ],
)
def test_a_doi_keeps_its_brackets_and_loses_the_punctuation_around_it(text, doi):
    assert [found for _, found in find_dois(text)] == [doi]


def test_a_doi_stays_one_place_in_an_address():
    assert doi_path("10.5555/../a?b#c") == "10.5555%2F../a%3Fb%23c"


def test_a_footnote_and_the_restatement_complete_the_citation():
    claim = Claim(
        id="1",
        type="CITATION",
        importance="high",
        text="Okafor et al. (2017) found that trees cool.",
        statement="Okafor et al. (2017), like Sato and Lind (2001), found that trees cool.",
        references=(f"Okafor, A., & Lind, K. (2017). {TITLE}. {JOURNAL}, 2, 1.",),
    )
    assert list(map(str, references_of(claim))) == [f"A. Okafor, K. Lind, {FULL}"]


@pytest.mark.parametrize(
    ("statement", "said"),
    [
        (f"Okafor et al. (2017), in the {JOURNAL}, found that trees cool.", "Trees cool."),
        ("Trees cool by 3°C (Okafor & Lind, 2015, Urban Studies).", "Trees cool by 3°C."),
        ("According to Okafor et al. (2017), trees cool.", "Trees cool."),
        (
            "Okafor et al. (2017) did not find that trees cool.",
            "The authors did not find that trees cool.",
        ),
        (
            "Lind's 2017 study of 60 streets found that trees cool.",
            "The study of 60 streets found that trees cool.",
        ),
        (f'Okafor et al. (2017), "{TITLE}", put it at 3°C.', "The authors put it at 3°C."),
        (f"Okafor, A. (2017). {TITLE}. {JOURNAL}, 2, 1.", ""),
        ("Trees cool.", "Trees cool."),
    ],
)
def test_the_assertion_is_what_is_left_to_check(statement, said):
    assert assertion(statement) == said


PIECES = ["Okafor", "A.", " et al.", " (", ")", "2017", ", ", " and ", "'s ", "“", "”", '"', "*"]
PIECES += [" study ", "by ", "in ", "Journal", "10.5555/", "[", "]", ". ", " ", "found that ", "\0"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30).map("".join))
def test_any_text_gives_references_that_can_be_looked_up(text):
    assert all(r.authors or r.title or r.doi for r in find_references(text))
    assert isinstance(assertion(text), str)


def test_a_book_is_dated_by_its_imprint():
    [book] = find_references("Ada Okafor argued in *Streets for Shade* (Fern House, 1994) that.")
    assert (book.title, book.year, book.book) == ("Streets for Shade", 1994, True)
