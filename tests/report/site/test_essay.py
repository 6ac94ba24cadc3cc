"""The essay reads as its Markdown says, with every claim marked and badged."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import html

from factsite.model.document import Span
from factsite.report.site.essay import markdown_html
from factsite.report.site.marks import Mark, pick_out
from tests.report.site.reading import words
from tests.report.site.stock import span_of


def rendered(text, *spans):
    spans = [span_of(span, text) if isinstance(span, str) else span for span in spans]
    marks = [Mark(f"id{n}", span, "VERIFIED", n) for n, span in enumerate(spans, 1)]
    return html.fragment_fromstring(markdown_html(text, marks), create_parent=True)


def marked(essay, id_):
    runs = (mark.text for mark in essay.iter("mark") if id_ in mark.get("data-claims").split())
    return "".join(runs)


def unmarked(essay):
    for badge in essay.find_class("badge"):
        badge.drop_tree()
    for mark in list(essay.iter("mark")):
        mark.drop_tag()
    return html.tostring(essay)


@pytest.mark.parametrize(
    ("text", "quote", "shown"),
    [
        ("It is *very old* now.", "is *very", "is very"),
        ("See [the 1911 map](https://a.example/1911) of 1911.", "1911 map](h", "1911 map"),
        ("See [a map](https://a.example/1911) of 1911.", "of 1911", "of 1911"),
        ("- one is 1\n- two is 2\n", "is 1\n- two", "is 1two"),
        ("1. 1 is first\n2. 2 is next", "2 is next", "2 is next"),
        ("| a | b |\n|---|---|\n| Oslo | 40 |\n", "Oslo | 40", "Oslo40"),
        ("> quoted 5\n> and 6", "5\n> and 6", "5\nand 6"),
        ("A &amp; B \\* 5 `x<y`.", "&amp; B \\* 5 `x<y`", "& B * 5 x<y"),
        ("It is 5.[^a] Next.\n\n[^a]: It was 4.", "It was 4", "It was 4"),
        ("%% ask Jo %% It is %% really? %% 5 high.", "It is %% really? %% 5", "It is 5"),
        (
            "Near [[walls/Sea Wall|the wall]] are 5.",
            "[[walls/Sea Wall|the wall]] are",
            "the wall are",
        ),
    ],
)
def test_a_claim_is_marked_across_markup(text, quote, shown):
    assert marked(rendered(text, quote), "id1") == shown


def test_overlapping_claims_each_keep_their_words_and_badge():
    essay = rendered("Built in 1911 for £5, it stands.", "Built in 1911", "1911 for £5", "1911")
    assert [marked(essay, f"id{n}") for n in (1, 2, 3)] == ["Built in 1911", "1911 for £5", "1911"]
    assert essay.xpath("//a/@href") == ["#c-id1", "#c-id3", "#c-id2"]


PIECES = (
    *("word 12", " ", "\n", "\n\n", "*", "**", "_", "`", "\n- ", "\n1. ", "\n> ", "\n# ", "&amp;"),
    *("[link](https://a.example)", "![alt](https://a.example/i)", "<b>", "\\*", "\n```\n", "[^n]"),
    *("\n\n| a | b |\n|-|-|\n| 1 | 2 |\n", "%% note %%", "<!-- note -->", "[[Wiki|link]]"),
)


@settings(max_examples=150)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=14).map("".join), st.data())
def test_marks_never_change_the_essay_and_every_claim_gets_one_badge(text, data):
    ends = st.lists(st.integers(0, len(text)), min_size=2, max_size=2, unique=True)
    spans = [Span(*sorted(pair)) for pair in data.draw(st.lists(ends, max_size=3))]
    essay = rendered(text, *spans)
    badges = sorted(badge.get("href") for badge in essay.find_class("badge"))
    assert badges == [f"#c-id{n + 1}" for n in range(len(spans))]
    assert not essay.xpath("//a//a")
    assert unmarked(essay) == unmarked(rendered(text))


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("One <!-- secret --> two.", "One two."),
        ("One %% secret %%.", "One."),
        ("%% a long secret %% Not code.", "Not code."),
        ("One\n  %% secret %%\ntwo.", "One\ntwo."),
        ("One.\n\n<!--\nsecret\n\nmore\n-->\n\nTwo.", "One.\n\nTwo."),
        ("One %% a %% <!-- b -->\ntwo.", "One\ntwo."),
        ("A {{< comment >}}secret{{< /comment >}} b.", "A b."),
        (
            "See [[Sea Wall]], [[a/b|the quay]] and ![[map.png]].",
            "See Sea Wall, the quay and map.png.",
        ),
        ("> [!note] Tides\n> are high. ^ab-12", "> Tides\n> are high."),
    ],
)
def test_comments_and_the_marks_of_a_notes_app_are_left_out(written, meant):
    assert markdown_html(written, []) == markdown_html(meant, [])


@pytest.mark.parametrize("code", ["`%% a %% [[b]]`", "```\n<!-- a --> [[b]]\n```", "Up 5%% or 2^3"])
def test_code_and_stray_signs_are_not_comments(code):
    assert words(rendered(code)) == code.strip("`\n")


def test_sections_follow_their_text_past_a_comment():
    text = "Problem. %% a long private note %%\n\nSolution."
    page = markdown_html(text, [], {"solution": span_of("Solution.", text)})
    assert page.endswith('<div class="part-solution"><p>Solution.</p>\n</div>')


def test_a_differing_figure_is_picked_out_only_where_it_stands_alone():
    shown = pick_out("20 in 2019, not 1.20 or <20", ["20"])
    mark = '<mark class="differs">20</mark>'
    assert shown == f"{mark} in 2019, not 1.20 or &lt;{mark}"
