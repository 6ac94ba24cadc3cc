import contextlib
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdf import PdfWriter
from pypdf.generic import ArrayObject, DictionaryObject, NameObject, NumberObject

from factsite.errors import Unreadable
from factsite.sources.text import read_page
from factsite.sources.text.pdf import fragments, pdf_lines
from tests.fakes.pdf import at, lines, make_pdf, shown

FACT = "The city issued 619 permits in the first year of the programme."
PICTURE = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"


def blocks(*pages):
    return read_page(make_pdf(*pages)).text.split("\n\n")


@pytest.mark.parametrize(
    ("end", "start", "joined"),
    [
        ("popu-", "lation", "population"),
        ("high-", "est", "highest"),
        ("twenty-", "five", "twenty-five"),
        ("self-", "built", "self-built"),
        ("Anglo-", "Saxon", "Anglo-Saxon"),
        ("1990-", "1995", "1990-1995"),
        ("12-", "storey", "12-storey"),
        ("pre-", "and post-war", "pre- and post-war"),
        ("co-", "housing of other co-housing", "co-housing of other co-housing"),
        ("619", "400", "619 400"),
    ],
)
def test_words_split_across_lines(end, start, joined):
    page = lines(f"The report counted the {end}", f"{start} groups there.")
    assert blocks(page) == [f"The report counted the {joined} groups there."]


@pytest.mark.parametrize(
    ("before", "mark", "text"),
    [
        ("It has 619", "12", "It has 619 in all."),
        ("It has 45 m", "2", "It has 45 m² in all."),
        ("It has 3 x 10", "6", "It has 3 x 10^6 in all."),
    ],
)
@pytest.mark.parametrize(
    "raising",
    ["/F1 7 Tf 4 Ts {} 0 Ts /F1 11 Tf", "4 Ts {} 0 Ts", "/F1 7 Tf 50 4 Td {} /F1 11 Tf 8 -4 Td"],
)
def test_superscripts(before, mark, text, raising):
    raised = raising.format(shown(mark))
    assert blocks(f"BT /F1 11 Tf 72 700 Td {shown(before)} {raised} {shown(' in all.')} ET") == [
        text
    ]


ROWS = [("City", "Homes built", "Rent"), ("Oslo", "619", "$950"), ("Bergen", "", "$800")]


@pytest.mark.parametrize(
    "cell", ["BT /F1 11 Tf {x} {y} Td {text} ET ", "1 0 0 1 {x} {y} Tm {text} "]
)
def test_table_cells_keep_their_labels(cell):
    page = "".join(
        cell.format(x=72 + 120 * column, y=700 - 16 * row, text=shown(text))
        for row, texts in enumerate(ROWS)
        for column, text in enumerate(texts)
        if text
    )
    assert blocks(page if page.startswith("BT") else f"BT /F1 11 Tf {page} ET") == [
        "City: Oslo; Homes built: 619; Rent: $950.",
        "City: Bergen; Rent: $800.",
    ]


def table(*rows):
    return "".join(
        at(72 + 120 * column, 700 - 16 * row, text)
        for row, texts in enumerate(rows)
        for column, text in enumerate(texts)
        if text
    )


@pytest.mark.parametrize(
    ("rows", "first"),
    [
        (
            [
                ("Building", "Architect", "Style"),
                ("Hall", "Aalto", "Modern"),
                ("Inn", "Fehn", "Old"),
            ],
            "Building: Hall; Architect: Aalto; Style: Modern.",
        ),
        (
            [("City", "Homes"), ("Oslo", "4.2 million"), ("Alta", "310 (12)")],
            "City: Oslo; Homes: 4.2 million.",
        ),
        (
            [
                ("", "Median", "Homes"),
                ("City", "rent", "built"),
                ("Oslo", "9", "4"),
                ("Alta", "8", "3"),
            ],
            "City: Oslo; Median rent: 9; Homes built: 4.",
        ),
    ],
)
def test_tables_of_words_units_and_wrapped_labels(rows, first):
    assert blocks(table(*rows))[0] == first


@pytest.mark.parametrize(
    ("more", "last"),
    [
        ([("South",), ("Moss", "7")], "South — City: Moss; Rent: 7."),
        ([("Table 2",), ("Moss", "7"), ("Hamar", "6")], "Table 2 — Hamar: 6."),
        ([("Shops",), ("Town", "2020"), ("Moss", "7")], "Shops — Town: Moss; 2020: 7."),
    ],
)
def test_a_header_lasts_past_a_heading_among_the_rows_but_not_into_another_table(more, last):
    assert blocks(table(("City", "Rent"), ("Oslo", "9"), ("Alta", "8"), *more))[-1] == last


def test_a_heading_under_the_header_belongs_to_the_rows():
    page = table(("City", "Rent"), ("North",), ("Bodø", "9"), ("Alta", "8"))
    assert blocks(page)[-1] == "North — City: Alta; Rent: 8."


def test_figures_listed_in_a_sentence_are_not_a_table():
    page = table(("The counts were", "619,", "595,"), ("and then", "48,", "50"))
    assert ":" not in "".join(blocks(page))


def test_a_soft_hyphen_that_a_browser_drew_as_a_space():
    hyphen = f"/Span <</ActualText <FEFF00AD>>> BDC 5 0 Td {shown(' ')} EMC"
    page = f"BT /F1 11 Tf 72 700 Td {shown('An inter')} {hyphen} {shown('national record.')} ET"
    assert blocks(page) == ["An international record."]


def test_old_style_figures_and_ligatures_given_by_name():
    names = ArrayObject([NumberObject(1), *map(NameObject, ["/six.osf", "/one.osf", "/f_f_i"])])
    writer = PdfWriter(clone_from=io.BytesIO(make_pdf(lines("It has \1\2 o\3ces and/or shops."))))
    encoding = DictionaryObject({NameObject("/Differences"): names})
    writer.pages[0]["/Resources"]["/Font"]["/F1"][NameObject("/Encoding")] = encoding
    writer.write(named := io.BytesIO())
    assert read_page(named.getvalue()).text == "It has 61 offices and/or shops."


def test_a_page_that_is_only_a_drawing_does_not_count_against_the_limits():
    assert blocks(lines(FACT), "0 0 m 9 9 l S " * fragments.MAX_TOKENS_A_PAGE) == [FACT]


def test_a_row_drawn_by_one_operator():
    rows = "[(City)-5000(2019)-3000(2020)]TJ 0 -14 Td [(Oslo)-5000(619)-3500(595)]TJ"
    assert blocks(f"BT /F1 11 Tf 72 700 Td {rows} ET") == ["City: Oslo; 2019: 619; 2020: 595."]


def test_a_sentence_runs_on_past_footnotes_page_numbers_and_running_heads():
    head = at(72, 770, "Housing Review", 9)
    first = lines("Over the decade the city's planners counted a popu-") + at(
        72, 80, "See Ward.", 8
    )
    second = lines("lation of 619 in the district, which was a record.")
    assert blocks(head + first + at(300, 40, "1"), head + second + at(300, 40, "2")) == [
        "Housing Review",
        "Over the decade the city's planners counted a population of 619 in the district, "
        "which was a record.",
        "See Ward.",
    ]


def test_references_are_left_out_but_not_what_follows_them():
    page = lines(FACT, "", "References", "Ward, A. (2017). Why only 60 permits were ever issued.")
    after = lines("Appendix A", "", "The count was repeated in the following spring by the city.")
    assert blocks(page, after) == [
        FACT,
        "Appendix A",
        "The count was repeated in the following spring by the city.",
    ]


def test_pages_keep_their_lines():
    pages = pdf_lines(make_pdf(lines("12. The first", "point."), lines(FACT)), prepare=list)
    assert [[line.text for line in page] for page in pages] == [["12. The first", "point."], [FACT]]


COVER = lines(
    "Permits and Prices",
    "Stable URL: https://archive.example/1",
    "Your use of the archive indicates your acceptance of the Terms & Conditions of Use.",
)


def test_a_cover_sheet_is_not_part_of_the_work():
    assert blocks(COVER, lines(FACT)) == [FACT]


@pytest.mark.parametrize(
    ("pages", "reason"),
    [
        ([PICTURE], "scan"),
        ([COVER], "cover sheet"),
        ([COVER, PICTURE], "cover sheet"),
        ([lines("Annual Report of the Housing Board"), PICTURE, PICTURE], "scan"),
        ([PICTURE + "\n" + at(72, 30, "Scanned by the Town Library in 2020")] * 4, "scan"),
        ([lines("!#$%&'()*+ !#$%&'()*+")], "fonts"),
    ],
)
def test_a_pdf_without_its_text_is_unreadable(pages, reason):
    with pytest.raises(Unreadable, match=reason):
        read_page(make_pdf(*pages))


def test_title_is_taken_unless_it_is_a_file_name_and_no_date_is_guessed():
    page = read_page(make_pdf(lines(FACT), title="Permits"))
    assert (page.title, page.published) == ("Permits", "")
    assert read_page(make_pdf(lines(FACT), title="Microsoft Word - v2.docx")).title == ""


@pytest.mark.parametrize("algorithm", ["RC4-128", "AES-256"])
def test_a_pdf_locked_only_against_editing_is_read(algorithm):
    writer = PdfWriter(clone_from=io.BytesIO(make_pdf(lines(FACT))))
    writer.encrypt("", "owner", algorithm=algorithm)
    writer.write(locked := io.BytesIO())
    assert read_page(locked.getvalue()).text == FACT


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: make_pdf(lines(FACT), password="secret"), "encrypted"),
        (lambda: make_pdf(lines(FACT))[:200], "damaged"),
        (lambda: make_pdf(" " * 21 * 2**20), "limit"),
        (lambda: make_pdf(*[" " * 16 * 2**20] * 4), "unpacks to more than the limit of 60 MB"),
        (lambda: make_pdf(f"BT ({'a' * 300_000}) Tj ET"), "string past the limit"),
        (lambda: make_pdf("BT " + "[" * 50_000), "damaged|limit"),
    ],
)
def test_bad_pdfs(make, reason):
    with pytest.raises(Unreadable, match=reason):
        read_page(make())


@pytest.mark.parametrize(
    ("limit", "reason"),
    [("MAX_PAGES", "pages"), ("MAX_FRAGMENTS", "pieces"), ("MAX_CPU_SECONDS", "seconds")],
)
def test_limits_on_work(monkeypatch, limit, reason):
    monkeypatch.setattr(fragments, limit, 0)
    with pytest.raises(Unreadable, match=reason):
        read_page(make_pdf(lines(FACT, FACT)))


_WORDS = st.sampled_from(["619", "a-", "References", "The end.", " ", "10", "Table 1", "\xad", "-"])
_PLACED = st.builds(
    at, st.integers(0, 300), st.integers(660, 700), _WORDS, st.sampled_from([0, 7, 11])
)


@settings(max_examples=100)
@given(st.lists(st.lists(_PLACED, max_size=12).map("".join), max_size=3))
def test_any_layout_gives_text_or_is_unreadable(pages):
    with contextlib.suppress(Unreadable):
        assert read_page(make_pdf(*pages)).text.strip()
