import json
from collections import Counter
from pathlib import Path

import pytest

from tests.checks.analyses import HEADER, SETTLED_CRUX, analysis, claims, row

OLD_HEADER = "| Claim | Verification Source | Status | Notes | Crux? |\n|-|-|-|-|-|\n"


@pytest.fixture
def lint(factsite):
    def run(text, *flags):
        Path("a.md").write_text(text, encoding="utf-8")
        outcome = factsite("lint", "a.md", "--output", "json", *flags)
        return outcome.code, json.loads(outcome.out)["findings"]

    return run


def rules(findings):
    return [finding["rule"] for finding in findings]


# What to expect with --rigor. Without it, every error is a warning.
CASES = {
    "high credence, not attempted": (
        analysis(row(status="?"), "[DRAFT]", claims("0.70")),
        {"high-credence-unverified": "warning"},
    ),
    "low credence, not attempted": (analysis(row(status="?"), "[DRAFT]", claims("0.69")), {}),
    "crux not attempted": (analysis(row(status="?")), {"crux-not-attempted": "error"}),
    "crux not attempted in a draft": (analysis(row(status="?"), "[DRAFT]"), {}),
    "crux verified": (analysis(row(notes="")), {}),
    "not found, with notes": (analysis(row(status="nf", source="")), {}),
    "not found, no notes": (analysis(row(status="nf", notes="")), {"crux-without-notes": "error"}),
    "blocked, with notes": (analysis(row(status="blocked", source="")), {}),
    "blocked, no notes": (
        analysis(row(status="blocked", notes="")),
        {"crux-without-notes": "error"},
    ),
    "side claim not attempted": (analysis(row(crux="N", status="?") + SETTLED_CRUX), {}),
    "crux without an id": (analysis(row(id="")), {"crux-without-id": "warning"}),
    "crux without an id in a draft": (
        analysis(row(id="—"), "DRAFT"),
        {"crux-without-id": "warning"},
    ),
    "no crux": (analysis(row(crux="N")), {"no-crux": "error"}),
    "verified, no source": (analysis(row(source="")), {"crux-without-source": "error"}),
    "refuted, no source": (
        analysis(row(source="N/A", status="x")),
        {"crux-without-source": "error"},
    ),
    "unknown status": (analysis(row(status="okay-ish")), {"unknown-status": "error"}),
    "unknown status in a draft": (
        analysis(row(status="so-so"), "DRAFT"),
        {"unknown-status": "warning"},
    ),
    "unknown crux": (analysis(row(crux="Y/N") + SETTLED_CRUX), {"unreadable-table": "error"}),
    "stray bar": (analysis(row(notes="a | b") + SETTLED_CRUX), {"unreadable-table": "error"}),
    "short row": (analysis("| GEO-1 | Y | ? |\n" + SETTLED_CRUX), {"unreadable-table": "error"}),
    "cut-off row": (analysis(f"{SETTLED_CRUX}\n{row(status='?')}"), {"unreadable-table": "error"}),
    "no table": (
        analysis("- Checked.\n", header=""),
        {"unreadable-table": "error", "no-crux": "error"},
    ),
    "no delimiter row": (
        analysis(row(), header=HEADER.splitlines(True)[0]),
        {"unreadable-table": "error"},
    ),
    "no status column": (
        analysis("| A | N |\n", "DRAFT", header="| Claim | Crux? |\n|-|-|\n"),
        {"unreadable-table": "warning"},
    ),
    "unreadable credence": (
        analysis(SETTLED_CRUX, key_claims=claims("fairly sure")),
        {"unreadable-table": "warning"},
    ),
    "bars that divide nothing": (analysis(row(notes=r"a \| b, `c|d`, [[e|f]]")), {}),
    "an example in code": (analysis(SETTLED_CRUX) + f"```\n{HEADER}{row(status='?')}```\n", {}),
    "rows after a comment": (
        analysis(f"{SETTLED_CRUX}<!-- more -->\n{row(status='?')}"),
        {"crux-not-attempted": "error"},
    ),
    "an older layout": (
        analysis("Exports fell | Customs | **nf** | | `y`\n", header=OLD_HEADER),
        {"crux-without-notes": "error", "crux-without-id": "warning"},
    ),
}


@pytest.mark.parametrize(("text", "expected"), CASES.values(), ids=CASES)
def test_rule(lint, text, expected):
    code, findings = lint(text)
    assert (code, [(f["rule"], f["severity"]) for f in findings]) == (
        0,
        [(rule, "warning") for rule in expected],
    )
    code, findings = lint(text, "--rigor")
    assert {finding["rule"]: finding["severity"] for finding in findings} == expected
    assert code == ("error" in expected.values())


@pytest.mark.parametrize(
    ("statuses", "expected"),
    [
        (
            [
                "ok (as reported; really?)",
                "✓",
                "✔️",
                "`OK`",
                "Verified",
                "ok — in part",
                "**x** (typo)",
                "✗",
            ],
            [],
        ),
        (
            ["Pending", "", "? (unclear)", "ok (position claimed), ? (lawfulness)", "ok/?", "ok?"],
            ["crux-not-attempted"],
        ),
        (["Not found", "ok (date); blocked (sum)"], ["crux-without-notes"]),
        (["Ambiguous", "not ok", "ok but unsure", "(ok)", "ok (open"], ["unknown-status"]),
    ],
)
def test_statuses(lint, statuses, expected):
    for status in statuses:
        assert rules(lint(analysis(row(status=status, notes="")))[1]) == expected, status


@pytest.mark.parametrize(
    ("head", "reviewed"),
    [
        ("| **Rigor Level** | `[REVIEWED]` |", True),
        ("> - **Rigor Level:** Reviewed", True),
        ("---\nstatus: reviewed\n---", True),
        ("# Ports [REVIEWED]", True),
        ("Rigor Level: [DRAFT]\n\nNot to be marked [REVIEWED] yet.", False),
        ("Rigor Level: unreviewed", False),
        ("It cites peer-reviewed work.", False),
    ],
)
def test_what_counts_as_reviewed(lint, head, reviewed):
    assert bool(lint(f"{head}\n\n{HEADER}{row(status='?')}")[1]) is reviewed


@pytest.mark.parametrize(
    ("rows", "key_claims", "warned"),
    [
        (row(status="ok"), claims("0.9"), False),
        (row(status="x"), claims("0.9"), False),
        (row(status="nf"), claims("0.9", verified="✓"), True),
        ("", claims("0.9", verified="✓"), False),
        ("", claims("0.9", verified="In-source"), True),
        ("", claims("**70%**"), True),
        ("", claims("0,6–0,8"), True),
        ("", claims("0.9", kind="[H]"), False),
        ("", claims("0.9") + "\n" + claims("0.9"), True),
    ],
)
def test_high_credence_takes_the_verification_table_first(lint, rows, key_claims, warned):
    _, findings = lint(analysis(rows, "DRAFT", key_claims))
    assert [(f["claimId"], f["line"]) for f in findings] == [("GEO-1", 9)] * warned


def test_terminal_and_json_output(factsite, lint):
    message = "marked reviewed, but crux claim GEO-1 “Exports fell” has not been checked"
    assert lint(analysis(row(status="?")))[1] == [
        {
            "file": "a.md",
            "line": 15,
            "rule": "crux-not-attempted",
            "severity": "warning",
            "claimId": "GEO-1",
            "message": message,
        }
    ]
    outcome = factsite("lint", "a.md", "--rigor")
    assert outcome.out == f"a.md:15: crux-not-attempted {message} [error]\n"
    assert outcome.err.endswith("1 error and 0 warnings in 1 analysis and 0 documents.\n")
    assert [path.name for path in Path().iterdir()] == ["a.md"]


def test_a_bad_file_is_reported_and_the_rest_are_linted(factsite):
    Path("a.md").write_text(analysis(row(status="?")))
    Path("b.md").write_bytes(b"\0\0\0\xff\x01")
    outcome = factsite("lint", ".")
    assert outcome.code == 64
    assert outcome.out.startswith("a.md:15: ") and "b.md: is not readable" in outcome.err


def test_nothing_to_lint_is_not_a_pass(factsite):
    assert factsite("lint", ".").code == 64


def test_the_reference_analyses(factsite, shared):
    outcome = factsite("lint", shared / "corpus/analyses", "--output", "json")
    assert "70 analyses and 0 documents" in outcome.err
    assert Counter(rules(json.loads(outcome.out)["findings"])) == {
        "high-credence-unverified": 123,
        "crux-without-id": 113,
        "crux-not-attempted": 8,
        "no-crux": 3,
        "unknown-status": 1,
        "unreadable-table": 1,
    }
