import json

import pytest

from factsite.checks.evaluation.measures import Rate
from tests.project import BRIDGE, TUNNEL

ROWS = [
    {"id": "a", "claim": BRIDGE, "evidence": BRIDGE, "label": "VERIFIED"},
    {"id": "b", "claim": TUNNEL, "evidence": TUNNEL.replace("840", "310"), "label": "disputed"},
    {"id": "c", "claim": TUNNEL, "evidence": BRIDGE, "label": "VERIFIED"},
    {"id": "d", "claim": TUNNEL, "evidence": TUNNEL},
]


@pytest.fixture
def rows(project):
    return project.write("rows.jsonl", "\n".join(map(json.dumps, ROWS)))


def test_every_row_is_predicted_and_the_labelled_ones_are_scored(project, rows):
    outcome = project.run("eval", "judge", rows, "--output", "json")
    report = json.loads(outcome.out)
    assert outcome.code == 0
    assert {row["id"]: row["label"] for row in report["predictions"]} == {
        "a": "VERIFIED",
        "b": "DISPUTED",
        "c": "UNVERIFIED",
        "d": "VERIFIED",
    }
    metrics = report["metrics"]
    names = "rows", "confirmed", "falseGreen", "caught", "falseRed"
    assert [metrics[name] for name in names] == [3, 0.5, 0, 1, 0]
    assert metrics["confusion"]["VERIFIED"]["UNVERIFIED"] == 1


def test_the_terminal_shows_intervals_and_the_confusion_table(project, rows):
    out = project.run("eval", "judge", rows).out
    assert "0.500  0.095–0.905   1 of 2" in out and "label / called" in out


def test_an_outage_is_not_a_prediction(project, rows):
    project.claude.fail("overloaded", "judge")
    outcome = project.run("eval", "judge", rows, "--output", "json")
    first = json.loads(outcome.out)["predictions"][0]
    assert outcome.code == 4 and first["label"] is None and first["unchecked"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{", "truncated"),
        ("[]", "one JSON object"),
        ('{"claim": "A."}', "`evidence`"),
        ('{"claim": "A.", "evidence": "B.", "label": "MAYBE"}', "unknown label"),
    ],
)
def test_a_bad_row_is_reported_by_file_line_and_cause(project, line, cause):
    outcome = project.run("eval", "judge", project.write("bad.jsonl", f"\n{line}"))
    assert outcome.code == 64 and "bad.jsonl:2" in outcome.err and cause in outcome.err


def test_an_interval_near_zero_is_not_empty():
    assert Rate(0, 100).interval == pytest.approx((0, 0.037), abs=0.001)
