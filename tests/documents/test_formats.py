"""Each layout gives the document that its author meant."""

import json
from pathlib import Path

import pytest

from factsite.documents.reading import line_of, read_documents
from factsite.documents.segments import paragraphs

PATTERN = {
    "id": 12,
    "number": "07",
    "name": "The Café Porch",
    "confidence": 1,
    "categoryLabel": "Streets",
    "connections_up": [1, 4],
    "problem": "Streets are empty.",
    "body": "Porches spread in 1880.\n\nThey went in 1950.",
    "solution": "build a porch.",
}
BODY = """\
**…within THE STREET (1) and Alexander's ARCADES (119)…**

**Streets are empty.**

Porches spread in 1880.

They went in 1950.

**Therefore: build a porch.**

**…connects to THE STOOP (X-2)…**
"""
DRAFT = f"---\nid: 012\nconfidence: 1\n---\n\n# 07. The Café Porch [★]\n\n{BODY}"


def read(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    corpus = read_documents([path])
    assert corpus.problems == []
    return corpus.documents


def sections(document):
    return {name: span.of(document.text) for name, span in document.sections.items()}


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(PATTERN),
        json.dumps([PATTERN]),
        json.dumps([PATTERN])[:-1] + ",]",
        json.dumps({"version": 2, "Patterns": [PATTERN]}),
        json.dumps({key.upper(): value for key, value in PATTERN.items()}),
        json.dumps({**PATTERN, "id": "012", "confidence": "★☆", "connections_up": "[01, 4]"}),
        json.dumps(
            {
                **PATTERN,
                "id": 12.0,
                "connections_up": [1.0, 4.0],
                "body": PATTERN["body"].split("\n\n"),
            }
        ),
        json.dumps(PATTERN).replace("\\n", "\\r\\n"),
        f"{json.dumps(PATTERN)}\n{json.dumps(PATTERN)}\n",
    ],
)
def test_json_forms(content):
    (document,) = read("p.json", content)
    assert (document.id, document.number, document.stars) == ("12", "07", 1)
    assert (document.category_label, document.connections_up) == ("Streets", ("1", "4"))
    assert sections(document) == {key: PATTERN[key] for key in ("problem", "body", "solution")}


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_draft_however_saved_has_the_paragraphs_of_its_json_form(encoding, line_end):
    (draft,) = read("d.md", DRAFT.replace(" [★]", "").replace("\n", line_end).encode(encoding))
    (published,) = read("p.json", json.dumps(PATTERN, ensure_ascii=False).encode(encoding))
    assert (draft.id, draft.number, draft.name, draft.stars) == ("12", "07", published.name, 1)
    assert sections(draft) == sections(published)
    assert [span.of(draft.text) for span in paragraphs(draft.text)] == published.text.split("\n\n")
    assert (draft.connections_up, draft.connections_down) == (("1",), ("X-2",))
    assert line_of(draft, draft.text.index("build a porch")) == 16


def test_a_json_pattern_is_placed_at_its_first_line():
    documents = read("p.json", json.dumps([{"id": n, "body": "A.\nB."} for n in (2, 1)], indent=1))
    assert [(d.id, line_of(d, 4)) for d in documents] == [("1", 6), ("2", 2)]


@pytest.mark.parametrize(
    "front_matter",
    [
        "---\nid: 012\nname: No\nconfidence: ★★\ntags: [a, b]\nstatus: Reviewed\n---",
        "\n---  \n# note\nID: '12' # twelve\nTitle: No\nStars: **\n"
        "Tags: #a #b\nStatus: [REVIEWED]\n...",
        "---\nid:12\nname: >\n  No\nconfidence: 2 stars\n"
        "tags:\n\t- a\n\t- [[b]]\nstatus: reviewed\n---",
        '+++\nid = 012\ntitle = "No"\ntags = ["a", "b"]\n'
        '[params]\nstars = 2\nstatus = "reviewed"\n+++',
        '{\n"id": 12, "title": "No", "confidence": 2.0, "tags": "a, b", "status": "reviewed"\n}',
    ],
)  # fmt: skip
def test_front_matter_forms(front_matter):
    (document,) = read("d.md", f"{front_matter}\n\nText.\n")
    assert (document.id, document.name, document.stars) == ("12", "No", 2)
    assert (document.tags, document.status, document.text) == (("a", "b"), "reviewed", "Text.")
    assert document.line == front_matter.count("\n") + 3


@pytest.mark.parametrize(
    "name",
    [
        "Heat: a study",
        "Pattern #5",
        "1.10",
        "2020-01-01",
        "12:30",
        "[Draft] Rain",
        '"Rain" again',
        "{{title}}",
        "[[A]], [[B]]",
        "*Walden* now",
    ],
)
def test_an_unquoted_name_is_text(name):
    assert read("d.md", f"---\nname: {name}\n---\nText.")[0].name == name


@pytest.mark.parametrize("written", ['"A # b: c"', "'A # b: c' # note", '"A # b: c" #note'])
def test_a_quoted_name_is_left_to_yaml(written):
    assert read("d.md", f"---\nname: {written}\n---\nText.")[0].name == "A # b: c"


@pytest.mark.parametrize(
    ("written", "stars"),
    [("0", 0), ("☆", 0), ("'★ ☆'", 1), ("*", 1), ("1/2", 1), ("⭐️⭐️", 2), ("[★★]", 2),
     ("Two stars", 2), ("high", 2), ("", None), ("null", None)],
)  # fmt: skip
def test_stars(written, stars):
    assert read("d.md", f"---\nconfidence: {written}\n---\nText.")[0].stars == stars


@pytest.mark.parametrize(
    ("file", "heading", "expected"),
    [
        ("a.md", "# 016. Heat Room ★★", ("16", "Heat Room", 2)),
        ("a.md", "## Pattern 16: Heat Room (☆)", ("16", "Heat Room", 0)),
        ("a.md", "# **16 — Heat Room** **", ("16", "Heat Room", 2)),
        ("a.md", "# X-1. Frame {#frame}", ("X-1", "Frame", None)),
        ("a.md", "On *Walden*\n===", ("a", "On Walden", None)),
        ("a.md", "# 10 Reasons to Cycle", ("a", "10 Reasons to Cycle", None)),
        ("a.md", "# 1984: A Review", ("a", "1984: A Review", None)),
        ("Café Notes (v2).txt", "", ("cafe-notes-v2", "Café Notes (v2)", None)),
        ("東京.MD", "", ("東京", "東京", None)),
        ("007.md", "", ("7", "007", None)),
        ("posts/rain/index.md", "", ("rain", "rain", None)),
    ],
)
def test_identity_without_front_matter(file, heading, expected):
    (document,) = read(file, f"{heading}\n\nText.")
    assert (document.id, document.name, document.stars) == expected
    assert document.text == "Text."


def test_an_essay_may_begin_with_a_rule_or_a_shortcode():
    for text in ("---\n\nJust prose.\n\n---\n\nMore.", "{{< toc >}}\n\nProse."):
        assert read("a.md", text)[0].text == text


def test_a_collection():
    text = (
        f"# Porches\n\nIntroduction.\n\n# I. STREETS\n\n## 1. Porch ★★\n\n{BODY}\n---\n\n"
        "## X-2. Stoop ★ ☆\n\nStoops.\n\n### 1. A step\n\n```\n## 3. Code ★\n```\n\n"
        "### 1: Porch\n\nA note.\n\n## 01. Porch, again\n\nA note.\n\n# Appendix\n\nA table.\n"
    )
    porch, stoop = read("c.md", text)
    assert (porch.id, porch.stars, porch.category_label, porch.line) == ("1", 2, "STREETS", 9)
    assert porch.text.endswith("(X-2)…**")
    assert (stoop.id, stoop.name, stoop.stars) == ("X-2", "Stoop", 1)
    assert stoop.text == "Stoops.\n\n### 1. A step\n\n```\n## 3. Code ★\n```"


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("# Rain\n\n## 1. Introduction\n\nA.\n\n## 2. Method\n\nB.", ["essay"]),
        ("# Rain patterns\n\n## 1. Introduction\n\nA.\n\n## 2. Method\n\nB.", ["essay"]),
        ("## 1. Introduction\n\nA.\n\n## 2. Method\n\nB.", ["essay"]),
        ("# Rain\n\n## 1990. Wet\n\nA.\n\n## 1991. Dry\n\nB.", ["essay"]),
        ("# 9. Rain ★\n\n## 1. Evidence\n\nA.\n\n## 2. Doubts\n\nB.", ["9"]),
        ("# Rain\n\n## 41. Gutter\n\nA.\n\n## 42. Butt\n\nB.", ["41", "42"]),
        ("# Two Patterns\n\n## 1. Gutter\n\nA.\n\n## 2. Butt\n\nB.", ["1", "2"]),
        ("# Patterns\n\nTwo so far.\n\n## 1. Gutter\n\nA.\n\n## 2. Butt\n\nB.", ["1", "2"]),
        ("# Rain patterns\n\nA. It fell in 1990.\n\n## 1. Am\n\nx\n\n## 2. Pm\n\nB.", ["essay"]),
        ("# Rain\n\n## 4. Am\n\nA.\n\n## 5. Pm\n\nx\n\n## Last\n\nB." + " Drip." * 12, ["essay"]),
        ("# Patterns\n\n*Draft of 2024.*\n\n## 1. Gutter\n\nA.\n\n## 2. Butt\n\nB.", ["1", "2"]),
        ("# Rain\n\n## 1. Gutter ★\n\nA.\n\n## 2. Butt\n\nB.", ["1", "2"]),
        ("# Rain\n\nOnly one so far.\n\n## 5. Gutter ★\n\nA. B.", ["5"]),
    ],
)
def test_numbered_sections_are_patterns_only_in_a_collection(text, ids):
    documents = read("essay.md", text)
    assert [document.id for document in documents] == ids
    assert all(word in "".join(document.text for document in documents) for word in ("A.", "B."))


@pytest.mark.parametrize(
    ("path", "count", "skipped"),
    [
        ("corpus/language-a/patterns.json", 254, 0),
        ("corpus/language-a/drafts", 98, 97),
        ("corpus/language-a/archived", 6, 0),
        ("corpus/language-a/collections/LANGUAGE-A-100-PATTERNS.md", 100, 0),
        ("corpus/language-a/collections/CATEGORY-X-PATTERNS.md", 8, 0),
    ],
)
def test_the_reference_corpus(shared, path, count, skipped):
    corpus = read_documents([shared / path])
    assert (len(corpus.documents), corpus.skipped, corpus.problems) == (count, skipped, [])
    for document in corpus.documents:
        assert list(document.sections) == ["problem", "body", "solution"], document.id
        assert document.stars in (0, 1, 2)
        assert not set(document.name) & set("★☆[")
