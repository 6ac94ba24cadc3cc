import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from factsite.sources import library as library_module
from factsite.sources import library_reading
from factsite.sources.chunks import CHUNK_CHARS, chunks
from factsite.sources.library import Library
from tests.fakes.pdf import lines, make_pdf

FACT = "The café issued 619 permits."
NOTE = f"---\nurl: https://www.bls.gov/a\ntitle: Permits\ndate: 2021-03-04\n---\n\n{FACT}\n"


@pytest.fixture
def folder(tmp_path):
    path = tmp_path / "data" / "library"
    path.mkdir(parents=True)
    return path


@pytest.fixture
def library(open_runtime):
    """Opens the library afresh, as each run does."""
    with open_runtime() as runtime:
        yield lambda: Library(runtime)


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)


def found(library, query):
    return [passage.snapshot.path for passage in library.search(query, 10)]


@pytest.mark.parametrize(
    "content",
    [
        NOTE.encode(),
        NOTE.encode("utf-8-sig"),
        NOTE.encode("utf-16"),
        NOTE.replace("\n", "\r\n").encode("cp1252"),
        NOTE.replace("url:", "Source:").replace("date: 2021-03-04", "Published: 4 March 2021"),
        NOTE.replace("https://www.bls.gov/a", '"[BLS](https://www.bls.gov/a)"'),
        NOTE.replace("https://", ""),
        NOTE.replace("title:", "source: [{a: b}]\ntitle:"),
        f'+++\nurl = "https://www.bls.gov/a"\ntitle = "Permits"\ndate = 2021-03-04\n+++\n{FACT}',
    ],
)
def test_a_note_reads_the_same_however_it_was_saved(folder, library, content):
    write(folder, {"sub/Note.MD": content})
    note = library().get("sub/Note.MD")
    assert (note.text, note.url, note.title, note.published, note.tier, note.publisher) == (
        FACT,
        "https://www.bls.gov/a",
        "Permits",
        "2021-03-04",
        3,
        "bls.gov",
    )


def test_every_format_is_searched(folder, library):
    archive = (
        'MIME-Version: 1.0\nContent-Type: multipart/related; boundary="b"\n\n--b\n'
        "Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n"
        "Content-Location: https://b.example/\n\n<p>The caf=C3=A9 issued 6=\n19 permits.</p>\n--b--"
    )
    files = {
        "a.txt": FACT,
        "b.html": f"<!-- saved from url=(0018)https://a.example/ --><p>{FACT}</p>",
        "c.htm": f"---\ntier: Tier 2\n---\n<p>{FACT}</p>",
        "d.mhtml": archive,
        "e.pdf": make_pdf(lines(FACT)),
    }
    write(folder, files)
    passages = library().search("cafe permit", 10)
    assert sorted((p.snapshot.path, p.text, p.snapshot.url, p.snapshot.tier) for p in passages) == [
        ("a.txt", FACT, "", 4),
        ("b.html", FACT, "https://a.example/", 4),
        ("c.htm", FACT, "", 2),
        ("d.mhtml", FACT, "https://b.example/", 4),
        ("e.pdf", FACT, "", 4),
    ]


def test_markdown_stays_as_written_but_for_tables_marks_and_references(folder, library):
    note = (
        "# Notes\n\nIt has **619**<SUP><a href=#n>2</a></SUP> "
        "[homes](https://a.example).<!-- or 60 -->\n\n"
        "| City | Homes |\n|---|--:|\n| Oslo | 595 |\n\n"
        "[^1]: Ward says 60.\n\n## References\n\n- Why it has 60 homes\n"
    )
    write(folder, {"a.md": note})
    assert library().get("a.md").text == (
        "# Notes\n\nIt has **619** [homes](https://a.example).\n\nCity: Oslo; Homes: 595."
    )


def test_what_is_not_a_source_is_passed_over(folder, library):
    others = [".obsidian/a.md", "._a.md", "a_files/advert.html", "a.png", "a.xml", "b.docx"]
    write(folder, {"a.html": f"<p>{FACT}", "empty.md": "", **dict.fromkeys(others, FACT)})
    (folder / "loop").symlink_to(folder)
    opened = library()
    assert [snapshot.path for snapshot in opened.snapshots()] == ["a.html"]
    assert (opened.problems, opened.skipped) == ([], ["b.docx"])


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("bad.md", "---\ntitle: A\ntier: 9\n---\nText.", "bad.md:3: front matter: `tier` must be"),
        ("bad.md", "---\ntitle: A\n  b: [\n---\nText.", "bad.md:3: front matter is not valid YAML"),
        ("bad.txt", bytes(range(256)), "bad.txt: is not readable as text"),
        ("bad.txt", r"{\rtf1 Text.}", "bad.txt: is rich text"),
        ("bad.pdf", make_pdf(""), "bad.pdf: cannot be used: it is a scan"),
        ("bad.pdf", "Not really.", "bad.pdf: cannot be used: it is not a PDF"),
        (
            "bad.html",
            "<title>Just a moment...</title>Wait.",
            "bad.html: cannot be used: it is a bot",
        ),
    ],
    ids=range(7),
)
def test_a_bad_file_is_named_on_every_run_and_the_rest_used(
    folder, library, name, content, message
):
    write(folder, {name: content, "good.md": FACT})
    for opened in (library(), library()):
        [problem] = opened.problems
        assert message in str(problem)
        assert found(opened, "permits text") == ["good.md"]


def test_odd_names_pipes_and_broken_links(folder, library):
    write(folder, {os.fsdecode(b"caf\xe9.md"): FACT})
    os.mkfifo(folder / "pipe.md")
    (folder / "link.md").symlink_to("nowhere")
    opened = library()
    assert len(found(opened, "permits")) == 1
    assert [os.path.basename(problem.path) for problem in opened.problems] == ["link.md", "pipe.md"]


def test_a_missing_folder_is_an_empty_library(library):
    assert (len(library()), library().problems, library().search("permits", 5)) == (0, [], [])


def test_the_index_follows_the_folder_and_old_snapshots_stay(folder, open_runtime):
    write(folder, {"a.md": "Oslo has trams.", "b.md": "Bergen has trams.", "c.md": "Trams run."})
    with open_runtime() as runtime:
        before = Library(runtime)
        removed = before.get("b.md")
        assert len(found(before, "trams")) == 3
        (folder / "b.md").unlink()
        write(folder, {"a.md": "Oslo has ferries.", "0.md": "Trams run."})
        after = Library(runtime)
        assert after.fingerprint != before.fingerprint
        assert (found(after, "trams"), found(after, "ferry")) == (["0.md", "c.md"], ["a.md"])
        assert runtime.store.snapshots.text(removed.sha256) == "Bergen has trams."


@pytest.mark.parametrize("tick", [library_module.CLOCK_TICK_NS, 0])
def test_an_edit_that_keeps_the_size_and_the_date_is_seen(folder, library, monkeypatch, tick):
    monkeypatch.setattr(library_module, "CLOCK_TICK_NS", tick)
    path = folder / "a.md"
    path.write_text("It has 619.")
    os.utime(path, (1000, 1000))
    first, changed_at = library().fingerprint, path.stat().st_ctime_ns
    while path.stat().st_ctime_ns == changed_at:
        path.write_text("It has 916.")
        os.utime(path, (1000, 1000))
    assert library().fingerprint != first
    assert library().get("a.md").text == "It has 916."


def test_an_unchanged_file_is_not_opened_and_a_touched_one_not_parsed(folder, library, monkeypatch):
    monkeypatch.setattr(library_module, "CLOCK_TICK_NS", 0)
    write(folder, {"a.md": FACT})
    first = library().fingerprint
    monkeypatch.delattr(library_reading, "read_file")
    os.utime(folder / "a.md", (1000, 1000))
    assert library().fingerprint == first
    monkeypatch.delattr(library_module, "read_bytes")
    assert library().fingerprint == first


def test_a_new_override_rates_the_library_again(folder, open_runtime):
    write(folder, {"a.md": NOTE})
    for toml, tier in (("", 3), ('[tiers]\n"bls.gov" = 1', 1)):
        with open_runtime(toml) as runtime:
            assert Library(runtime).get("a.md").tier == tier


@pytest.mark.parametrize(
    "query",
    [
        '"permits',
        "NOT permits",
        "title: permits",
        "permits*)(^",
        "NEAR(a permits, 2) AND",
        "-permits\0",
    ],
)
def test_claim_text_is_never_query_syntax(folder, library, query):
    write(folder, {"a.md": FACT, "b.md": "Unrelated."})
    assert found(library(), query) == ["a.md"]


def test_figures_match_with_or_without_separators(folder, library):
    write(
        folder, {"a.md": "It has 1,200 homes.", "b.md": "It has 3400 homes.", "c.md": "200 or 3."}
    )
    opened = library()
    assert [found(opened, query) for query in ("1200", "3,400", "the ?")] == [
        ["a.md"],
        ["b.md"],
        [],
    ]


@given(st.lists(st.integers(1, 500), min_size=1, max_size=12))
def test_chunks_are_bounded_and_lose_no_word(lengths):
    text = " ".join("Word " * length + "end." for length in lengths)
    spans = list(chunks(text))
    covered = {position for span in spans for position in range(span.start, span.end)}
    assert all(position in covered for position, char in enumerate(text) if char != " ")
    assert max(span.end - span.start for span in spans) <= 2 * CHUNK_CHARS


def test_a_library_of_markdown_loads_no_parser_or_client(folder):
    write(folder, {"a.md": NOTE})
    script = (
        "import sys; from factsite.checks.run import start_run\n"
        "from factsite.settings.loading import load_settings\n"
        "with start_run(load_settings(), 'verify') as run:\n"
        "    found = run.sources.library.search('permits', 1)\n"
        "print(len(found), {'lxml', 'pypdf', 'httpx2'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "1 set()\n"


def test_the_real_library_is_read_whole_and_word_for_word(shared, open_runtime):
    folder = shared / "eval" / "essays" / "library"
    with open_runtime(library=folder) as runtime:
        opened = Library(runtime)
        assert (len(opened), opened.problems) == (1047, [])
        for snapshot in opened.snapshots():
            assert snapshot.text in (folder / snapshot.path).read_text()
