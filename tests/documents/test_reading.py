"""Folders, duplicates and bad files."""

import json
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from factsite.documents.reading import read_documents

BOMB = "a0: &a0 [x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 10)
)


def write(files):
    for name, content in files.items():
        path = Path("docs", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_documents([Path("docs")])


def ids(corpus):
    return [document.id for document in corpus.documents]


def test_a_folder_skips_and_counts_what_is_not_a_document():
    others = {"a.research.json": "{", "p.json": '{"name": "x"}', "README.md": "Hi.", "m.png": "x"}
    hidden = {".obsidian/app.json": "{", ".trash/old.md": "Old.", "._a.md": b"\0\5"}
    corpus = write(
        {"10.md": "A.", "sub/9.txt": "B.", "a.md": "C.", "new.md": "", **others, **hidden}
    )
    assert (ids(corpus), corpus.skipped, corpus.problems) == (["9", "10", "a"], 5, [])


def test_a_folder_that_links_to_itself_is_read_once():
    write({"a.md": "A."})
    Path("docs/loop").symlink_to(Path("docs").absolute())
    corpus = read_documents([Path("docs"), Path("docs/a.md")])
    assert (ids(corpus), corpus.problems) == (["a"], [])


def test_two_documents_with_one_id_name_both_files():
    same = "# 5. Same\n\nText."
    corpus = write(
        {"a.md": "# 012. A\n\nA.", "b.json": '{"id": 12, "body": "B."}', "c.md": same, "d.md": same}
    )
    (problem,) = corpus.problems
    assert "a.md:3" in str(problem) and "b.json:1" in str(problem)
    assert ids(corpus) == ["5"]
    assert not any(corpus.vouches_for(os.path.abspath(f"docs/{n}")) for n in ("a.md", "b.json"))


BAD_FILES = [
    ("json", '{\n"id": 1,\n"body": "x"\n"name": 2}', 4, "expecting ','"),
    ("json", '[\n{"id": 1, "body": "x",\n}]', (2, 3), "comma"),
    ("json", '{\n// note\n"id": 1}', 2, "no comments"),
    ("json", "{\n“id”: 1}", 2, "straight double quotes"),
    ("json", '{"id": 012}', 1, "leading zeros"),
    ("json", "", 1, "ends too early"),
    ("json", '\n{"id": 1, "body": "\\ud800"}', 2, "lone surrogate"),
    ("json", '{"body": "x", "id": ' + "9" * 5000 + "}", 1, "too many digits"),
    ("json", '{"body": "x", "id": 1' + "0" * 200 + "}", 1, "`id` is longer"),
    ("json", "[" * 100_000, 1, "nested too deeply"),
    ("json", '{"id": true, "body": "x"}', 1, "`id` must be"),
    ("json", '{"id": 1, "body": 5}', 1, "`body` must be text"),
    ("json", '{"id": 1, "name": "x"}', 1, "no `problem`"),
    ("json", '[{"body": "x"}]', 1, "`id` is needed"),
    ("json", '{"patterns": {}}', 1, "must be a list"),
    ("json", '{"patterns": [1]}', 1, "must be an object"),
    ("md", "---\nid: 1\nconfidence: 5\n---\nA.", 3, "0, 1 or 2 stars"),
    ("md", "---\nid: 1\nname: {a: b}\n---\nA.", 3, "`name` must be text"),
    ("md", '---\nid: 1\nname: "open\ntags: a\n---\nA.', 3, "not valid YAML"),
    ("md", "---\nid: 1\nname: [a\n---\nA.", (3, 4), "not valid YAML"),
    ("md", "---\nstray words\nid: 1\n---\nA.", 3, "not valid YAML"),
    ("md", '---\nname: "\\ud800"\n---\nA.', 2, "not valid YAML"),
    ("md", "---\nid: 1\n\nA.", 1, "not closed"),
    ("md", f"---\n{BOMB}tags: *a9\n---\nA.", 1, "aliases"),
    ("md", "---\ntags: " + "[" * 50_000 + "\n---\nA.", (1, 2), "nest"),
    ("md", "---\na: " + "x" * 300_000 + "\n---\nA.", 1, "longer than the limit"),
    ("md", "+++\nid = 1\ntitle = open\n+++\nA.", 3, "not valid TOML"),
    ("md", "+++\nid = 0x" + "f" * 9000 + "\n+++\nA.", 2, "too large a number"),
    ("md", "+++\na = " + "[" * 50_000 + "\n+++\nA.", 1, "nested too deeply"),
    ("md", "+++\n" + "a." * 50_000 + "a = 1\n+++\nA.", 1, "nested too deeply"),
    ("md", b"\x89PNG\0\0\0\x01\x02\x03\xff", None, "not readable as text"),
    ("md", "word " * 500_000, 1, "longer than the limit"),
]


@pytest.mark.parametrize(
    ("suffix", "content", "line", "cause"), BAD_FILES, ids=lambda v: str(v)[:20]
)
def test_a_bad_file_is_named_with_its_line_and_the_rest_are_read(suffix, content, line, cause):
    corpus = write({f"bad.{suffix}": content, "good.md": "Text."})
    (problem,) = corpus.problems
    assert Path(problem.path).name == f"bad.{suffix}"
    assert cause in problem.cause
    assert problem.line in (line if isinstance(line, tuple) else (line,))
    assert ids(corpus) == ["good"]


def test_one_bad_pattern_leaves_the_rest_of_its_file():
    patterns = [{"id": 1, "body": "A."}, {"id": 2, "body": "B.", "confidence": 9}, None]
    corpus = write({"all.json": json.dumps(patterns, indent=1)})
    assert ids(corpus) == ["1"]
    assert [problem.line for problem in corpus.problems] == [6, 11]
    assert not corpus.vouches_for(corpus.documents[0].path)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("gone.md", "no such file"), ("a.pdf", "not a document"), ("p.json", "no pattern"),
     ("new.md", "is empty"), ("pipe.md", "not a regular file")],
)  # fmt: skip
def test_a_file_given_by_name_is_never_skipped_in_silence(name, cause):
    write({"a.pdf": "x", "p.json": "{}", "new.md": "\n"})
    os.mkfifo("docs/pipe.md")
    (problem,) = read_documents([Path("docs", name)]).problems
    assert cause in problem.cause


def test_only_what_was_read_is_vouched_for():
    corpus = write({"a.md": "A.", "README.md": "B.", ".drafts/c.md": "C."})

    def vouched(corpus, *names):
        return [corpus.vouches_for(os.path.abspath(name)) for name in names]

    assert vouched(corpus, "docs/a.md", "docs/gone.md", "docs/gone/b.md") == [True] * 3
    assert not any(vouched(corpus, "docs2/a.md", "docs/README.md", "docs/.drafts/c.md"))
    assert vouched(read_documents([Path("docs/a.md")]), "docs/a.md", "docs/b.md") == [True, False]
    assert vouched(read_documents([Path("unmounted")]), "unmounted/a.md") == [False]
    # The missing file may have been renamed to the unreadable one.
    assert vouched(write({"bad.json": "{"}), "docs/a.md", "docs/gone.md") == [True, False]


PIECES = [*'{}[],:"\n #*&!|-=\t\\', "---\n", "+++\n", "id", '"id"', '"body"', "name: ", "tags: "]
PIECES += ["012", "★", "## 1. ", "**Therefore:", "\\ud800", "? ", "<<", "\x85", "\x07", "null"]


@settings(max_examples=200, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(["{}", "---\nid: 1\n{}\n---\nA.", "+++\n{}\n+++\nA.", '{{"body": "A.", {}}}']),
    st.lists(st.sampled_from(PIECES), max_size=15).map("".join),
)
def test_any_file_is_read_skipped_or_reported(frame, filling):
    write({"a.md": frame.format(filling), "a.json": frame.format(filling)})
    for name in ("docs/a.md", "docs/a.json"):
        corpus = read_documents([Path(name)])
        assert corpus.documents or corpus.problems or "[" in filling
        assert all(document.id and document.name for document in corpus.documents)
