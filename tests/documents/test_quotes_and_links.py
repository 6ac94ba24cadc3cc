import pytest

from factsite.documents.links import footnotes, links
from factsite.documents.quotes import locate
from factsite.model.document import Span

TEXT = (
    "The “missing middle” (coined in 2010) isn’t\nnew — see *How Buildings Learn*. "
    'In "Shadows," he says that [the city](https://a.org/x) built 1,600 homes[^1] at -5°C, '
    "or 25% of 3.5 million, in 2018–2021 for R&amp;D. <!-- It sank. -->\n\nIt can't flood."
)


@pytest.mark.parametrize(
    ("quote", "found"),
    [
        ("(coined in 2010)", "(coined in 2010)"),
        ("the 'missing middle'", "The “missing middle”"),
        ("middle' (coined in  2010)", "middle” (coined in 2010)"),
        ("isn't new -- see How Buildings Learn.", "isn’t\nnew — see *How Buildings Learn*."),
        ("In 'Shadows,'", 'In "Shadows,"'),
        (
            "that the city built 1,600 homes at −5°C",
            "that [the city](https://a.org/x) built 1,600 homes[^1] at -5°C",
        ),
        ("in 2018-2021 for R&D", "in 2018–2021 for R&amp;D"),
        ("or 25% ... million", "or 25% of 3.5 million"),
        ("…25% […] 3.5 million…", "25% of 3.5 million"),
    ],
)
def test_a_careless_quote_is_mended(quote, found):
    assert locate(quote, TEXT).of(TEXT) == found


@pytest.mark.parametrize(
    "quote",
    [
        "built 1,700 homes",
        "600 homes",
        "5% of 3.5 million",
        "25 of 3.5 million",
        "of 35 million",
        "homes at 5°C",
        "It can flood",
        "It can",
        "the town built",
        "million ... or 25%",
        "for R&D ... flood",
        "It sank.",
        "...",
        "",
    ],
)
def test_other_words_or_figures_are_never_matched(quote):
    assert locate(quote, TEXT) is None


def test_an_exact_copy_wins_and_within_limits_the_search():
    text = "Ten Homes. Then ten homes."
    assert locate("ten homes", text) == Span(16, 25)
    assert locate("Ten Homes", text, Span(11, 26)) == Span(16, 25)
    assert locate("Then", text, Span(0, 10)) is None


ESSAY = """\
Far away is <https://far.org/a>.

See https://near.org/b?x=1&amp;y=2. Oslo grew.[^o] Bergen [shrank][ref] in [1990](https://w.org/A_(b)).
Rome fell [1, 2].^[Gibbon, 1776] [Mail](mailto:a@b.c) <!-- https://private.org -->

[^o]: Statistics Norway,
    https://ssb.no/oslo.
[ref]: https://bergen.no "Bergen"

## References
1. Smith (2001).
2. Jones (2002).
"""


def test_links_come_nearest_first():
    assert links(ESSAY, locate("Oslo grew", ESSAY)) == (
        "https://ssb.no/oslo",
        "https://near.org/b?x=1&y=2",
        "https://bergen.no",
        "https://w.org/A_(b)",
        "https://far.org/a",
    )
    assert links(ESSAY, locate("Bergen", ESSAY))[:2] == ("https://bergen.no", "https://w.org/A_(b)")


@pytest.mark.parametrize(
    ("quote", "notes"),
    [
        ("Oslo", ("Statistics Norway, https://ssb.no/oslo.",)),
        ("Bergen", ()),
        ("Rome fell", ("Smith (2001).", "Jones (2002).", "Gibbon, 1776")),
        ("Statistics Norway", ()),
    ],
)
def test_footnotes_are_those_of_the_sentence(quote, notes):
    assert footnotes(ESSAY, locate(quote, ESSAY)) == notes
