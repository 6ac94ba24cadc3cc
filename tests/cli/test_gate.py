import json
import sys

import pytest

from tests.project import BRIDGE, TUNNEL

REPLY = 'print("Reviewing Pattern 1..."); print(\'{{\\n "verdict": "{}"\\n}}\')'


def gate(project, script, claim=BRIDGE, *arguments):
    project.essay("town", claim)
    project.source("facts", BRIDGE, TUNNEL)
    if script:
        project.write("review.py", script)
        command = json.dumps([sys.executable, "review.py", "{id}", "--file={path}"])
        project.configure(tables=f"[gate]\neditorial_command = {command}")
    return project.run("gate", *arguments)


@pytest.mark.parametrize(
    ("verdict", "claim", "code"),
    [
        ("PUBLISH", BRIDGE, 0),
        ("REVISE", BRIDGE, 0),
        ("RETHINK", BRIDGE, 1),
        ("PUBLISH", TUNNEL.replace("840", "84"), 2),
        ("RETHINK", TUNNEL.replace("840", "84"), 3),
    ],
)
def test_exit_codes(project, verdict, claim, code):
    outcome = gate(project, REPLY.format(verdict), claim)
    assert outcome.code == code
    assert verdict in outcome.out and "RESEARCH VERIFICATION" in outcome.out


@pytest.mark.parametrize(
    "script",
    [
        "raise SystemExit('boom')",
        "print('Looks good: PUBLISH')",
        REPLY.format("MAYBE"),
        REPLY.format("PUBLISH") + "; raise SystemExit(2)",
        """print('{\\n "parts": [\\n {"verdict": "PUBLISH"},')""",
    ],
    ids=["crash", "prose", "unknown verdict", "crash after replying", "truncated"],
)
def test_a_review_that_did_not_complete_is_never_a_pass(project, script):
    assert gate(project, script).code == 4


def test_rethink_counts_whatever_the_exit_code(project):
    assert gate(project, REPLY.format("RETHINK") + "; raise SystemExit(1)").code == 1


@pytest.mark.parametrize("form", ["[{0}, {1}]", "{0}\n{1}", "{1}\n{0}"])
def test_one_rethink_among_several_verdicts_fails(project, form):
    reply = form.format('{"verdict": "PUBLISH"}', '{"verdict": "RETHINK"}')
    assert gate(project, f"print({reply!r})").code == 1


def test_values_reach_the_command_as_plain_arguments(project):
    draft = project.write("a b; c.md", f'---\nid: "$(x) {{path}}"\n---\n{BRIDGE}')
    script = "import json, sys; print(json.dumps({'verdict': 'PUBLISH', 'given': sys.argv[1:]}))"
    report = json.loads(gate(project, script, BRIDGE, draft, "--output", "json").out)
    assert report["editorial"][0]["reply"]["given"] == ["$(x) {path}", f"--file={draft}"]


def test_with_no_command_it_says_so_and_verifies(project):
    outcome = gate(project, None, TUNNEL.replace("840", "84"), "--output", "github")
    assert outcome.code == 2 and "No editorial command" in outcome.err
    assert outcome.out.startswith("::error file=data/patterns/town.md,line=1,title=DISPUTED")


def test_extraction_alone_is_not_called_a_pass_of_the_research(project):
    outcome = gate(project, None, TUNNEL.replace("840", "84"), "--extract-only")
    assert outcome.code == 0 and "research not run" in outcome.out
