import json

import pytest

from tests.project import BRIDGE, FILLER, LIBRARY, TUNNEL


def entry(id_, name, body):
    return {
        "id": id_,
        "name": name,
        "problem": FILLER,
        "body": body,
        "solution": "Go.",
        "confidence": 2,
    }


@pytest.fixture
def catalogue(project):
    patterns = [
        entry("012", "Bridge", BRIDGE),
        entry(13, "Tunnel", TUNNEL.replace("840", "84")),
        entry("x-1", "Books", LIBRARY),
    ]
    project.write("data/patterns.json", json.dumps(patterns))
    project.source("bridge", BRIDGE)
    project.source("tunnel", TUNNEL)
    return project


@pytest.mark.parametrize(
    ("arguments", "pattern_id", "verdict", "code"),
    [
        (["--id", "12"], 12, "CLEAN", 0),
        (["--id", "013"], 13, "FAIL", 1),
        (["--id", "x-1"], "x-1", "CAUTION", 0),
        (["--id", "x-1", "--strict"], "x-1", "FAIL", 1),
    ],
)
def test_one_document(catalogue, arguments, pattern_id, verdict, code):
    report = catalogue.verify("--json", *arguments)
    assert (report.data["patternId"], report.data["verdict"], report.code) == (
        pattern_id,
        verdict,
        code,
    )


def test_a_batch_is_summarised_and_saved(catalogue):
    report = catalogue.verify("--batch", "data/patterns.json")
    assert report.data["summary"] == {
        "total": 3,
        "patternsClean": 1,
        "patternsWithIssues": 1,
        "patternsWithGaps": 1,
        "patternsIncomplete": 0,
        "totalClaims": 3,
        "claimBreakdown": {
            "verified": 1,
            "partially": 0,
            "unverified": 1,
            "disputed": 1,
            "fabricated": 0,
            "unchecked": 0,
        },
        "worstOffenders": [
            {"patternId": 13, "patternName": "Tunnel", "disputed": 1, "fabricated": 0}
        ],
    }
    (saved,) = (catalogue.folder / "data/reports").iterdir()
    assert json.loads(saved.read_text()) == report.data
    assert report.data["run"]["dollars"] == pytest.approx(catalogue.claude.dollars, abs=1e-5)
    assert "Estimated cost" in report.err


def test_the_terminal_report(catalogue):
    out = catalogue.run("verify", "--json", "--ids", "12,13").out
    for expected in (
        "RESEARCH VERIFICATION — 12. Bridge",
        f'✓ VERIFIED    "{BRIDGE}"',
        "⚠ DISPUTED: The Birch Tunnel is 84 metres long.",
        "CONFIDENCE IMPACT: Recommend downgrading from ★★ to ☆",
        "VERDICT: FAIL — 1 disputed",
        "BATCH VERIFICATION — 2 patterns, 2 claims",
        "100% verified (1 of 1)",
    ):
        assert expected in out
    summary = catalogue.run("verify", "--json", "--summary").out
    assert "PATTERNS REQUIRING ATTENTION" in summary and BRIDGE not in summary


def test_extract_only_checks_nothing(catalogue):
    report = catalogue.verify("--json", "--extract-only")
    assert (report.code, report.data["conflicts"]) == (0, [])
    assert report.patterns[0]["claims"][0]["text"] == BRIDGE
    assert not report.patterns[0].keys() & {"results", "summary"}
    assert set(catalogue.calls()) == {"extract"}


def test_a_dry_run_calls_nothing(catalogue):
    outcome = catalogue.run("verify", "--json", "--dry-run", "--output", "json")
    assert json.loads(outcome.out)["dollars"] > 0
    assert (outcome.code, catalogue.calls()) == (0, [])


def test_the_markdown_table_passes_lint(catalogue):
    catalogue.run("verify", "--json", "--id", 12, "--output", "markdown", "--output-file", "a/b.md")
    text = (catalogue.folder / "a/b.md").read_text()
    columns = "Claim ID | Claim (paraphrased) | Crux? | Source Says | Actual | External Source"
    assert f"| {columns} | Search Notes | Status |" in text
    assert text.rstrip().endswith("| ok |")
    linted = catalogue.run("lint", "a/b.md", "--output", "json")
    assert json.loads(linted.out)["findings"] == []


def test_text_stays_text_in_the_terminal_and_in_annotations(project):
    project.essay(
        "a,b", "Intro.", "The Birch Tunnel\x1b[2J is 84 metres\n::error::long, 100% of it."
    )
    project.source("bridge", BRIDGE)
    assert "\x1b" not in project.run("verify").out
    (line,) = project.run("verify", "--output", "github").out.splitlines()
    assert line.startswith("::warning file=data/patterns/a%2Cb.md,line=3,title=UNVERIFIED claim ")
    assert "100%25" in line


def test_a_bad_file_is_named_and_the_others_are_checked(project):
    project.essay("town", BRIDGE)
    project.source("bridge", BRIDGE)
    project.write("data/patterns/bad.json", '{\n"id": 1,\n oops}')
    report = project.verify()
    assert (report.code, report.verdicts) == (64, ["VERIFIED"])
    assert "bad.json:3" in report.err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--json", "--id", "99"], "no document has the id 99"),
        (["missing.md"], "missing.md: no such file"),
        (["--json", "--sources", "bing"], "unknown source `bing`"),
        (["--json", "--depth", "shallow"], "shallow"),
        (["--json", "--budget", "nan"], "not a finite number"),
        (["--json", "--stale", "nan"], "not a finite number"),
        ([], "factsite init"),
    ],
)
def test_bad_usage(catalogue, arguments, cause):
    outcome = catalogue.run("verify", *arguments)
    assert outcome.code == 64 and cause in outcome.err


def test_the_claude_engine_needs_a_key(catalogue, monkeypatch):
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    outcome = catalogue.run("verify", "--json", "--engine", "claude")
    assert outcome.code == 64 and "ANTHROPIC_API_KEY" in outcome.err


def test_a_report_is_written_through_a_link(catalogue):
    target, link = catalogue.write("kept/report.json", ""), catalogue.folder / "latest.json"
    link.symlink_to(target)
    catalogue.run("verify", "--json", "--id", 12, "--output", "json", "--output-file", link)
    assert json.loads(target.read_text())["patternId"] == 12


def test_a_backup_never_takes_the_place_of_the_database(catalogue):
    catalogue.verify("--json")
    assert catalogue.run("backup", "--output-file", "data/factsite.db").code == 64
    assert (catalogue.folder / "data/factsite.db").read_bytes().startswith(b"SQLite")


def test_a_report_with_no_verdict_still_says_who_tried_and_when(project):
    project.essay("town", BRIDGE)
    report = project.verify()
    assert (report.verdicts, report.data["engine"]) == ([None], "claude")
    assert report.data["timestamp"] and report.data["model"]


def test_a_library_inside_the_folder_holds_sources_and_not_documents(project):
    project.essay("town", BRIDGE)
    project.source("bridge", BRIDGE)
    assert project.verify("data").verdicts == ["VERIFIED"]
    assert project.verify("data/library").data["patternId"] == "bridge"


@pytest.mark.parametrize(
    ("command", "named"),
    [("verify", False), ("build", False), ("gate", True), ("lint", False), ("audit", True)],
)
def test_a_report_never_replaces_what_it_is_about(project, command, named):
    essay = project.essay("town", BRIDGE)
    before = essay.read_bytes()
    given = essay if named else essay.parent
    outcome = project.run(command, str(given), "--output-file", str(essay))
    assert outcome.code == 64 and "may not replace" in outcome.err
    assert essay.read_bytes() == before


def test_extracting_alone_refuses_a_form_that_shows_verdicts(project):
    project.essay("town", BRIDGE)
    assert project.run("verify", "--extract-only", "--output", "github").code == 64


def test_a_hugo_section_with_no_text_is_not_a_pattern(project):
    project.essay("town", BRIDGE)
    project.essay("_index", title="Patterns")
    assert [pattern["patternId"] for pattern in project.verify().patterns] == ["town"]


@pytest.mark.parametrize("command", ["verify", "backup"])
@pytest.mark.parametrize(
    "name", ["data/factsite.db", "factsite.toml", "data/library/works.md", "data/patterns/town.md"]
)
def test_a_report_never_replaces_the_project_s_files(project, command, name):
    project.essay("town", BRIDGE)
    project.source("works", BRIDGE)
    project.verify()
    before = (project.folder / name).read_bytes()
    assert project.run(command, "--output-file", name).code == 64
    assert (project.folder / name).read_bytes() == before


def test_a_report_replaces_an_earlier_one(project):
    project.essay("town", BRIDGE)
    project.source("works", BRIDGE)
    project.write("report.txt", "old")
    assert project.run("verify", "--output-file", "report.txt").code == 0
    assert "Alder" in (project.folder / "report.txt").read_text("utf-8")
