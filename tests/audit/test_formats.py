import pytest

from factsite.checks.audit import reading
from factsite.checks.audit.reading import docx
from factsite.errors import InputError
from factsite.sources import safe_xml
from tests.audit.reading import brief_of, references, target
from tests.audit.word import archive, make_docx, paragraph, pointer, run
from tests.fakes.pdf import at, lines, make_pdf

ITALIC = "<w:i/>"
MARKDOWN = """# Opinion

1. Rent is due monthly.[^1] In *Cedar v Damson* [2020] EWCA Civ 12 at [2] the court said:

   > A deposit is held on trust for the tenant.

2. Interest runs daily.[^2]

[^1]: *Alder v Birch* [2021] UKSC 7 at [3].
[^2]: *Alder* at [5].
"""
TEXT = """Opinion

1.  Rent is due monthly.[1] In Cedar v Damson [2020] EWCA
    Civ 12 at [2] the court said:

        A deposit is held on trust for the ten-
        ant.

2.  Interest runs daily.[2]

Notes
[1] Alder v Birch [2021] UKSC 7 at [3].
[2] Alder at [5].
"""
ENDNOTES = """1. Rent is due monthly.¹ At [2] of Cedar v Damson [2020] EWCA Civ 12 the court said:

      A deposit is held on trust for the tenant.

2. Interest runs daily.²

1. Alder v Birch [2021] UKSC 7 at [3].
2. Alder at [5].
"""
HTML = """<html><head><title>Opinion</title><script>"[2019] UKSC 1"</script></head><body>
<h1>Opinion</h1><ol><li>Rent is due monthly.<sup><a href="#fn1" id="r1">1</a></sup> In <i>Cedar v
Damson</i> [2020]&nbsp;EWCA Civ <del>21</del><ins>12</ins> at [2] the court said:
<blockquote>A deposit is held on trust for the tenant.</blockquote></li>
<li>Interest runs daily.<sup><a href="#fn2" id="r2">2</a></sup></li></ol><hr><ol>
<li id="fn1"><em>Alder v Birch</em> [2021] UKSC 7 at [3]. <a href="#r1">↩</a></li>
<li id="fn2"><em>Alder</em> at [5]. <a href="#r2">↩</a></li></ol></body></html>"""
DOCX = make_docx(
    paragraph(run("Opinion"), properties='<w:pStyle w:val="Heading1"/>'),
    paragraph(
        run("Rent is due monthly."),
        pointer(1),
        run(" In "),
        run("Cedar v Dam", ITALIC),
        run("son", ITALIC),
        run(" [2020] EWCA Civ "),
        "<w:del><w:r><w:delText>21</w:delText></w:r></w:del>",
        f"<w:ins>{run('12')}</w:ins>",
        f"<w:moveFrom>{run(' and [2019] UKSC 1')}</w:moveFrom>",
        run(" at [2] the court said:"),
    ),
    paragraph(
        run("A deposit is held on trust for the tenant."), properties='<w:ind w:left="720"/>'
    ),
    paragraph(run("Interest runs "), properties="<w:rPr><w:del/></w:rPr>"),
    paragraph(run("daily."), pointer(2)),
    notes=[
        paragraph(run("Alder v Birch", ITALIC), run(" [2021] UKSC 7 at [3].")),
        paragraph(run("Alder", ITALIC), run(" at [5].")),
        paragraph(run("Nothing points here: [2019] UKSC 1.")),
    ],
)
PDF = make_pdf(
    lines("Opinion", "", "1. Rent is due monthly.")
    + at(188, 696, "1", size=7)
    + at(194, 692, " In Cedar v Damson [2020] EWCA")
    + at(72, 678, "Civ 12 at [2] the court said:")
    + at(120, 650, "A deposit is held on trust for the ten-")
    + at(120, 636, "ant.")
    + at(72, 90, "1 Alder v Birch [2021] UKSC 7 at [3].", size=9)
    + at(300, 40, "1"),
    lines("2. Interest runs daily.")
    + at(176, 724, "2", size=7)
    + at(72, 90, "2. Alder at [5].", size=9)
    + at(300, 40, "2"),
)
BRIEFS = {
    "brief.md": MARKDOWN,
    "brief.txt": TEXT,
    "brief.html": HTML,
    "brief.docx": DOCX,
    "brief.pdf": PDF,
}


def summary(content, name):
    return [
        (target(r), r.quotations[0].text if r.quotations else r.proposition.text)
        for r in references(content, name)
    ]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        *BRIEFS.items(),
        ("windows.txt", TEXT.replace("\n", "\r\n").encode("utf-16")),
        ("windows.md", MARKDOWN.replace("\n", "\r\n").encode("utf-8-sig")),
        ("endnotes.txt", ENDNOTES),
        ("misnamed.doc", DOCX),
        ("misnamed.txt", HTML),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_every_format_gives_the_same_references(name, content):
    assert summary(content, name) == [
        ("[2021] UKSC 7 [3]", "Rent is due monthly."),
        ("[2020] EWCA Civ 12 [2]", "A deposit is held on trust for the tenant."),
        ("[2021] UKSC 7 [5]", "Interest runs daily."),
    ]


def refusal(content, name):
    with pytest.raises(InputError, match=name) as raised:
        brief_of(content, name)
    return str(raised.value)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("old.doc", b"\xd0\xcf\x11\xe0\xa1\xb1", "save it as .docx"),
        ("rich.rtf", b"{\\rtf1 text}", "RTF"),
        ("text.pdf", b"Only text.", "not really a PDF"),
        ("cut.pdf", PDF[:200], "damaged"),
        ("scan.pdf", make_pdf(""), "OCR"),
        ("locked.pdf", make_pdf(lines("Text"), password="secret"), "password"),
        ("cut.docx", DOCX[:200], "damaged"),
        ("sheet.docx", archive({"xl/workbook.xml": "<workbook/>"}), "not a Word document"),
        ("deep.docx", make_docx("<w:sdt>" * 300 + "</w:sdt>" * 300), "nested too deeply"),
        ("entity.docx", make_docx("&a;", prolog='<!DOCTYPE d [<!ENTITY a "b">]>'), "document type"),
        ("blank.html", b"<html><body></body></html>", "no text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(name, content, cause):
    assert cause in refusal(content, name)


def test_a_word_file_is_not_unpacked_past_the_limit():
    bomb = make_docx(" " * safe_xml.MAX_XML_BYTES)
    assert len(bomb) < 100_000
    assert "limit of 50 MB" in refusal(bomb, "bomb.docx")


def test_a_word_file_with_too_many_parts_is_refused(monkeypatch):
    monkeypatch.setattr(docx, "MAX_MEMBERS", 1)
    assert "limit of 1 files" in refusal(DOCX, "parts.docx")


@pytest.mark.parametrize("name", BRIEFS)
def test_the_limit_on_text_holds_in_every_format(name, monkeypatch):
    monkeypatch.setattr(reading, "MAX_CHARACTERS", 100)
    assert "limit of 100 characters" in refusal(BRIEFS[name], name)


@pytest.mark.parametrize(
    ("name", "opening"), [("deep.html", "<div><i>"), ("deep.md", "> "), ("deep.txt", "(“")]
)
def test_deep_nesting_loses_no_citation_silently(name, opening):
    try:
        found = references(f"Start.\n\n{opening * 3000}See [2021] UKSC 7.", name)
    except InputError as error:
        assert "nest" in str(error)
    else:
        assert [target(reference) for reference in found] == ["[2021] UKSC 7"]
