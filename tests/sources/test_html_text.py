import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from factsite.errors import Unreadable
from factsite.sources.text import read_page

FACT = "The city issued 619 permits."


def page(body, head=""):
    return read_page(f"<html><head>{head}</head><body>{body}</body></html>".encode(), "text/html")


def blocks(body):
    return page(body).text.split("\n\n")


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("It issued 619<sup>12</sup> permits.", "It issued 619 permits."),
        ("Built in 1993.<sup>4,5</sup> Then sold.", "Built in 1993. Then sold."),
        ("It rose 45<sup>a</sup>%.", "It rose 45%."),
        ('It had 10<sup><a href="#n">6</a></sup> rooms.', "It had 10 rooms."),
        ('It had 10<a href="#n"><sup>6</sup></a> rooms.', "It had 10 rooms."),
        ('In 1993<a class="note" href="#fn2">2</a> it opened.', "In 1993 it opened."),
        ('In 1993<span style="vertical-align: super">2</span> it did.', "In 1993 it did."),
        ('It had 619<span class="footnote-ref">12</span> homes.', "It had 619 homes."),
        ('It had 619<a href="/notes">12</a> homes.', "It had 619 homes."),
        ('It had 619<span style="position:relative;top:-.5em">4</span>.', "It had 619."),
        ('It had 619<span class="aside">12 were lost</span>.', "It had 619 12 were lost."),
        ('It had <span lang="en">6</span><span lang="nb">19</span>.', "It had 619."),
        ('It had <a href="/homes">619</a> homes.', "It had 619 homes."),
        ("In 1993<sup>[citation needed]</sup> it opened.", "In 1993 it opened."),
        ("In 1993<sup>2</sup>400 came.", "In 1993 400 came."),
        ("It is 450 m<sup>2</sup> in area.", "It is 450 m² in area."),
        ("About 3 × 10<sup>6</sup> cells.", "About 3 × 10^6 cells."),
        ("About 3x10<sup>−4</sup> g s<sup>-1</sup> left.", "About 3x10^-4 g s⁻¹ left."),
        ("In 2010<sup>6</sup> it fell.", "In 2010 it fell."),
        ("The 21<sup>st</sup> CO<sub>2</sub> test.", "The 21st CO2 test."),
        ("It is 3<sup>1</sup>⁄<sub>2</sub> feet.", "It is 3 1⁄2 feet."),
        ("So <math><msup><mn>10</mn><mn>6</mn></msup></math> came.", "So 10^6 came."),
        ("It cost $<del>40</del>35 then.", "It cost $35 then."),
        ('It has <span style="display:none">0007</span>12 floors.', "It has 12 floors."),
        ("Floor 12<br>400 people live there.", "Floor 12 400 people live there."),
        ("Inter&shy;national&nbsp;&amp; <b>lo</b>cal.", "International & local."),
    ],
)
def test_marks_never_fuse_with_a_number(html, text):
    assert blocks(f"<p>{html}</p>") == [text]


@pytest.mark.parametrize(
    ("rows", "sentences"),
    [
        (
            "<caption>Permits</caption><tr><th>City<th>2019<th>2020"
            "<tr><td>Oslo<td>619<sup>1</sup><td>595<tr><td>Bergen<td><td>48",
            ["Permits — City: Oslo; 2019: 619; 2020: 595.", "Permits — City: Bergen; 2020: 48."],
        ),
        (
            "<tr><th rowspan=2>City<th colspan=2>Homes<tr><th>2019<th>2020"
            "<tr><td rowspan=2>Oslo<td>1<td>2<tr><td>3<td>4",
            [
                "City: Oslo; Homes 2019: 1; Homes 2020: 2.",
                "City: Oslo; Homes 2019: 3; Homes 2020: 4.",
            ],
        ),
        ("<tr><td><th>Rent<tr><th>Oslo<td>$900", ["Oslo — Rent: $900."]),
        (
            "<tr><td>City<td>2019<td>Share<tr><td>Oslo<td>619<td>4%",
            ["City: Oslo; 2019: 619; Share: 4%."],
        ),
        (
            "<tr><th colspan=2>Tower<tr><th>Opened<td>1993<tr><th>Floors<td>12",
            ["Tower — Opened: 1993.", "Tower — Floors: 12."],
        ),
        ("<tr><td>Architect<td>Aalto<tr><td>Floors<td>12", ["Architect: Aalto.", "Floors: 12."]),
        (
            "<tr><th>City<th>Homes<tr><th colspan=2>Norway<tr><td>Oslo<td>619",
            ["Norway", "Norway — City: Oslo; Homes: 619."],
        ),
        (
            "<tr><td><b>City</b><td><b>Architect</b><tr><td>Oslo<td>Aalto",
            ["City: Oslo; Architect: Aalto."],
        ),
        (
            "<tr><th>City<th>Homes<tr><td>Oslo<td><table><tr><td>48</table>",
            ["City: Oslo; Homes: 48."],
        ),
        (f"<tr><td><p>{FACT}<p>Then it stopped.", [FACT, "Then it stopped."]),
    ],
)
def test_table_cells_keep_their_labels(rows, sentences):
    assert blocks(f"<table>{rows}</table>") == sentences


def test_tables_and_terms_made_of_other_tags():
    head = "<i role=columnheader>2019</i><i role=columnheader>2020</i>"
    cells = "<i role=cell>619</i><i role=cell>595</i>"
    table = f"<div role=table><div role=row>{head}</div><div role=row>{cells}</div></div>"
    assert blocks(f"{table}<dl><dt>Floors<dd>12</dl>") == ["2019: 619; 2020: 595.", "Floors: 12"]


@pytest.mark.parametrize(
    "other",
    [
        '<div id="comments"><p>It was 60, I live there.</p></div>',
        '<ol class="commentlist"><li>It was 60, I live there.</ol>',
        '<div class="userComment"><p>It was 60, I live there.</p></div>',
        '<div itemscope itemtype="https://schema.org/Comment">It was 60.</div>',
        "<h2>3 Comments</h2><h3>Ann says</h3><p>It was 60, I live there.</p>",
        "<h2>2 thoughts on “Permits”</h2><p>It was 60.</p>",
        "<h3>Comments (1,204)</h3><h3>Ann says:</h3><p>It was 60.</p>",
        '<section id="article-comments-section-wrapper">It was 60.</section>',
        '<section aria-label="Comments">It was 60.</section>',
        '<h2>References<a href="#r">¶</a></h2><p>Why 60 permits were issued</p>',
        '<ol class="references"><li>Why 60 permits were issued.</ol>',
        "<h2>References</h2><ul><li>Why 60 permits were issued</ul>",
        "<p><b>Works cited</b></p><p>Ward, A. (2017). Why 60 permits were issued.</p>",
        "<h2>Sources</h2><p>Ward, A. (2017). Why 60 permits were issued.</p>",
        "<nav>60 more stories.</nav><footer>Since 1960.</footer>",
        '<div class="related-posts">60 permits.</div>',
        '<ul><li><a href="/a">City issues 60 permits</a></ul>',
        "<script>permits = 60</script><!-- 60 --><p hidden>Say it was 60.</p>",
    ],
)
def test_only_the_source_itself_is_evidence(other):
    assert blocks(f"<article><p>{FACT}</p></article>{other}") == [FACT]


@pytest.mark.parametrize(
    "body",
    [
        f'<div class="has-comments with-sidebar"><p>{FACT}</p></div>',
        f'<div class="comment"><h1>A view</h1><p>{FACT}</p></div>',
        f'<div class="sidebar-right"><p>{FACT}</p></div>',
        f"<h1>Permits</h1><h4>5 comments</h4><p>{FACT}</p>",
        f"<ul><li>History<li>References</ul><p>{FACT}</p>",
        f"<p>Iron matters.</p><h2>Sources</h2><p>{FACT}</p>",
        f"<p>Some text.</p><h2>References</h2><p>Ward.</p><h2>Appendix</h2><p>{FACT}</p>",
        f'<form><div style="display:none"><main><p>{FACT}</p></main></div></form>',
        f"<p>A 404 page says that a page was not found.</p><p>{FACT}</p>",
        f"<p>Sign in</p><p>{FACT}</p>",
        "<font>" * 600 + FACT,
    ],
)
def test_the_article_survives_misleading_markup(body):
    assert FACT in blocks(body)


def test_whole_keeps_what_is_not_evidence():
    html = f"<p>{FACT}</p><h2>References</h2><p>Ward, A. (2017).</p>".encode()
    assert read_page(html, whole=True).text.endswith("Ward, A. (2017).")


def test_lists_keep_their_numbers():
    html = "<ol start=12><li><p>One.<li>Two.<li value=20>Three.</ol><ul><li>Four.</ul>"
    assert blocks(html) == ["12. One.", "13. Two.", "20. Three.", "Four."]


@pytest.mark.parametrize(
    ("title", "body", "reason", "gone"),
    [
        ("Just a moment...", "example.org needs to review your connection.", "bot check", False),
        ("News", "Please verify you are a human to continue.", "bot check", False),
        ("Page not found | City Hall", "Try our search.", "does not exist", True),
        ("404", "Try our search.", "does not exist", True),
        ("City", "<h1>Oops! Page not found</h1>Try our search.", "does not exist", True),
        ("City", "Sorry, the page you’re looking for doesn’t exist.", "does not exist", True),
        ("City", "We couldn't find that page.", "does not exist", True),
        ("App", "You need to enable JavaScript to run this app.", "JavaScript", False),
        ("App", '<div id="root"></div><noscript>Enable it.</noscript>', "no text", False),
        ("Page not found - City", "<h1>Page not found</h1>" + "<p>Read this." * 300, "exist", True),
        ("City", "<p>Home</p><h1>Page not found</h1>" + "<p>Read this." * 90, "exist", True),
        ("Vercel Security Checkpoint", "Wait a little.", "bot check", False),
        ("Site maintenance", "Come back later.", "site is down", False),
        ("News", "This content is not available in your region.", "country", False),
        ("Sign in", "Email and password", "sign-in", False),
        ("Times", "Subscribe to continue reading.", "subscription", False),
    ],
)
def test_walls_are_unreadable(title, body, reason, gone):
    with pytest.raises(Unreadable, match=reason) as raised:
        page(body, f"<title>{title}</title>")
    assert raised.value.gone is gone


def test_a_long_article_about_bot_checks_is_readable():
    text = "Sites ask you to verify you are human. " + "It is common. " * 200
    assert page(text, "<title>Just a moment</title>").text == text.strip()


@pytest.mark.parametrize(
    ("head", "body", "date"),
    [
        ('<meta property="article:published_time" content="2021-03-04T10:00Z">', "", "2021-03-04"),
        ('<meta name="citation_publication_date" content="2017/4">', "", "2017-04"),
        (
            '<script type="application/ld+json">{"@graph":[{"datePublished":"2020-01"}]}</script>',
            "",
            "2020-01",
        ),
        (
            "",
            '<article><header><time datetime="2019-05-06">May</time></header></article>',
            "2019-05-06",
        ),
        ("", '<meta property="article:published_time" content="2020-02-03">', "2020-02-03"),
        (
            "",
            '<article><h1>A</h1></article><article><header><time datetime="2024">',
            "",
        ),
        ('<meta property="article:modified_time" content="2024-01-01">', "", ""),
        ("", '<p>On <time datetime="1993-05-06">6 May 1993</time> it opened.</p> © 2024', ""),
        ("", '<div id="comments"><time class="published" datetime="2024-01-01"></time></div>', ""),
    ],
)
def test_a_date_is_the_declared_one_or_unknown(head, body, date):
    assert page(f"<p>{FACT}</p>{body}", head).published == date


@pytest.mark.parametrize(
    ("data", "content_type"),
    [
        ("<p>Café “Øst”.</p>".encode("cp1252"), "text/html; charset=iso-8859-1"),
        ("<p>Café “Øst”.</p>".encode("cp1252"), "text/html"),
        ("<p>Café “Øst”.</p>".encode("cp1252"), "text/html; charset=utf-8"),
        ("<p>Café “Øst”.</p>".encode(), "text/html; charset=iso-8859-1"),
        ("<p>Café “Øst”.</p>".encode("utf-16"), ""),
        ("<meta charset=macintosh><p>Café “Øst”.</p>".encode("mac-roman"), "text/html"),
        ('<?xml version="1.0" encoding="UTF-8"?><html><p>Café “Øst”.'.encode("utf-8-sig"), ""),
    ],
)
def test_encodings(data, content_type):
    assert read_page(data, content_type).text == "Café “Øst”."


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: b"<p>" + b"a" * 21 * 2**20, "20 MB"),
        (lambda: b"<p>" + b"<i>a</i>" * 300_000, "400,000 tags"),
        (lambda: b"<div>" * 5000 + b"deep", "nested deeper"),
        (lambda: b"<div>" * 300 + b"word " * 200_000, "nested deeper than the limit of 200"),
        (lambda: b"<p " + b"a=1 " * 10_001 + b">", "10,000 attributes"),
        (lambda: b"a\n" * 600_000, "500,000 lines"),
        (lambda: b"<p>" + b"word " * 1_100_000, "5,000,000 characters"),
        (lambda: b"<p><table><tr><th>a" + b"<tr><td colspan=999>1" * 4000, "500,000 cells"),
        (lambda: b"PK\3\4\0\0\0" + bytes(range(256)), "not text"),
    ],
)
def test_limits(make, reason):
    with pytest.raises(Unreadable, match=reason):
        read_page(make())


_TAGS = (
    "p div table tr td th thead caption sup sub a ol li h2 br main math msup mn del dt dd b".split()
)
_ATTRIBUTES = ["", " colspan=3", " rowspan=0", " href=#fn", " class=comment", " hidden", " start=²"]
_ATTRIBUTES += [" role=row", " role=cell", " role=table", " class=sidebar", " class=fn"]
_PIECES = st.one_of(
    st.builds("<{}{}>".format, st.sampled_from(_TAGS), st.sampled_from(_ATTRIBUTES)),
    st.builds("</{}>".format, st.sampled_from(_TAGS)),
    st.sampled_from(["10", "References", "&#0;", "&#xD800;", " ", "a.", "<!--", "|", "\n"]),
    st.text(max_size=5),
)


@settings(max_examples=200)
@given(st.lists(_PIECES, max_size=40), st.sampled_from(["text/html", "text/plain"]))
def test_any_markup_gives_storable_text_or_is_unreadable(pieces, content_type):
    with contextlib.suppress(Unreadable):
        text = read_page("".join(pieces).encode(), content_type).text
        assert text.encode().strip()
        assert "\0" not in text
