from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from factsite.documents.hidden import blank_hidden
from factsite.documents.links import footnotes, links
from factsite.documents.quotes import locate
from factsite.documents.segments import paragraphs, plain, sentences
from factsite.model.document import Span


def texts(spans, text):
    return [span.of(text) for span in spans]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("One.\nStill one.\n\nTwo.", ["One.\nStill one.", "Two."]),
        ("## Label\nText.\n\n---\n\nMore.", ["Text.", "More."]),
        ("Label\n=====\nText.", ["Text."]),
        (
            "## Oslo closed its centre to cars in 2019",
            ["## Oslo closed its centre to cars in 2019"],
        ),
        ("Lead:\n- one\n  more\n2. two", ["Lead:", "- one\n  more", "2. two"]),
        ("The toll rose to\n45. Then it fell.", ["The toll rose to\n45. Then it fell."]),
        ("| a | b |\n|---|---|\n| c | 2 |", ["| a | b |\n|---|---|\n| c | 2 |"]),
        ("A.\n```\nIn 1990 x.\n\nMore.\n```\nB.", ["A.", "B."]),
        ("A.\n\n~~~~\n```\nnever closed", ["A."]),
        ("A.\n\n    x = f(1);\n\n\tAn indented paragraph.", ["A.", "An indented paragraph."]),
        ("<!-- In 1990\n\nx. -->\nA. %% private %%", ["A."]),
        (
            "Write `<!--` to open.\n\nIt ends with -->.",
            ["Write `<!--` to open.", "It ends with -->."],
        ),
        ("It rose 5%% in all.\n\nB.", ["It rose 5%% in all.", "B."]),
        ("Cheap ($$) food.\n\nDear ($$) food.", ["Cheap ($$) food.", "Dear ($$) food."]),
        ("{{< highlight go >}}\nx\n{{< /highlight >}}\n{{% note %}}\nA.\n{{% /note %}}", ["A."]),
        ("> [!note]\n> A.\n>\n> B. ^id-1", ["> A.", "> B."]),
        ("![[map.png]]\n\n![A map](m.png)\n\n[a]: https://a.org\n\n<div>\n\nA.", ["A."]),
        ("**…within THE STREET (43)…**\n\nA.", ["A."]),
    ],
)
def test_paragraphs(text, expected):
    assert texts(paragraphs(text), text) == expected


@pytest.mark.parametrize(
    "marked",
    [
        "It cost $3.5 million.| It opened in 1990.",
        "Dr. J. K. Smith of St. Louis wrote it.| Ward et al. (2017) agreed.",
        "The U.S. Surgeon General spoke in the U.S.| The rest listened.",
        "She sang with Cardi B.| Please note the date.",
        "It fell to -30°C.| Pipes burst.",
        "See No. 5 and Fig. 2 in Roe v. Wade, e.g. Texas.| Why?| Because!",
        'She said "Stop."| He asked "why?" and left.',
        "Read [Part 1. Roofs](https://a.org/x.Y) first.| iPhones came later.",
        "The architect Frank\nLloyd Wright built it.| Done.",
        "History|\nThe town was founded in 1850 by settlers.",
        "Tools:|\nAlpha: a tool for maps|\nBeta: a tool for plans|\nIt is free.",
        "東京は大きい。|京都は古い。",
    ],
)
def test_sentences_end_at_the_bars(marked):
    text = marked.replace("|", "")
    assert texts(sentences(text), text) == [part.strip() for part in marked.split("|")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("- [x] One.[^1] Two. [3]", ["One.", "Two."]),
        ("**One. Two.**", ["One.", "Two."]),
        ("*Walden* came out in 1854.", ["*Walden* came out in 1854."]),
        ("> One.\n> Two.", ["One.", "Two."]),
        ("One. [VERIFY: 1994. Viking] Two. <!-- Three. -->", ["One.", "Two."]),
        ("| a. B | c |\n|---|---|\n| d | 2 |", ["| a. B | c |", "| d | 2 |"]),
    ],
)
def test_sentences_leave_out_marks(text, expected):
    assert texts(sentences(text), text) == expected


def test_sentences_within_a_span_keep_the_whole_texts_offsets():
    assert sentences("Before. One. Two. After.", Span(8, 17)) == [Span(8, 12), Span(13, 17)]


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("**Bold**, _slanted_ and ==lit==", "Bold, slanted and lit"),
        ("[a](https://x.org/a_(b)), [b][1], [[Page|c]] and [[d]]", "a, b, c and d"),
        ("A fact[^1] [2].<!-- x -->", "A fact."),
        ("[2019] UKSC 42 at [45]", "[2019] UKSC 42 at [45]"),
        ("2 * 3 is snake_case, 2*3 and `a*b*`", "2 * 3 is snake_case, 2*3 and a*b*"),
        (r"\*kept\* R&amp;D &copy=1 m<sup>2</sup>", "*kept* R&D &copy=1 m2"),
        ("x < 5 and y > 3", "x < 5 and y > 3"),
        ("> - one\n>   two", "one two"),
    ],
)
def test_plain(markdown, expected):
    assert plain(markdown) == expected


PIECES = [*"[]()*_`>|#.-^!\\ \n", "\n\n", "```", "<!--", "-->", "%%", "{{<", ">}}", "[^1]", "]:"]
PIECES += ["1. ", "Word", "and", "42", "http://a.b", "é", "。", "\u2028"]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_spans_of_any_text_are_in_order_and_inside_it(text):
    assert [len(line) for line in blank_hidden(text).split("\n")] == [
        len(line) for line in text.split("\n")
    ]
    for spans in (paragraphs(text), sentences(text)):
        assert all(0 <= span.start < span.end <= len(text) for span in spans)
        assert all(one.end <= other.start for one, other in pairwise(spans))
    for span in sentences(text):
        assert "\n" not in plain(span.of(text)) + "".join(footnotes(text, span))
        assert all(link.startswith("http") for link in links(text, span))
        found = locate(span.of(text), text)
        assert found is None or 0 <= found.start < found.end <= len(text)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("It covers ~~90~~ 42 hectares.", ["It covers 42 hectares."]),
        ("It covers <del>90</del> 42 hectares.", ["It covers 42 hectares."]),
        ("~~It is old. It is vast.~~ It is green.", ["It is green."]),
        ("It has ~5 oaks and ~10 elms.", ["It has ~5 oaks and ~10 elms."]),
        ("It has ~~5 oaks.\n\nIt has ten~~ elms.", ["It has 5 oaks.", "It has ten elms."]),
    ],
)
def test_struck_out_words_are_not_said(text, said):
    assert [plain(span.of(text)) for span in sentences(text)] == said
