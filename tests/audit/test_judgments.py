import json
import shutil

import pytest

from factsite.model.audit.judgment import Judgment
from factsite.sources.caselaw.akoma import read_judgment
from tests.audit import planted
from tests.conftest import REPOSITORY
from tests.fakes.caselaw import judgment_xml
from tests.samples import snapshot

NEEDS_A_JUDGE = ("correct", "PARAPHRASE_DISTORTION")


def parsed(xml):
    return Judgment(snapshot(read_judgment(xml).text))


def test_quoted_paragraphs_and_footnotes_stay_within_their_paragraph():
    quoted = (
        "<embeddedStructure><paragraph><num>2.</num><content><p>Quoted words.</p></content>"
        "</paragraph></embeddedStructure>"
    )
    note = "Rent<authorialNote><p>A note.</p></authorialNote> is due."
    judgment = parsed(judgment_xml("A v B", "[2021] UKSC 7", [f"He said: {quoted}", note]))
    texts = [span.of(judgment.snapshot.text).split() for span in judgment.paragraphs.values()]
    assert [" ".join(words) for words in texts] == [
        "[1] He said: 2. Quoted words.",
        "[2] Rent is due. A note.",
    ]


@pytest.mark.parametrize(
    ("name", "court", "count"),
    [
        ("uksc-2023-42", "UKSC", 149),
        ("ewca-civ-2025-673", "EWCA", 58),
        ("ewhc-ch-2023-257", "EWHC", 128),
        ("eat-2023-1", "EAT", 111),
        ("eat-2023-2", "EAT", 90),
    ],
)
def test_each_recorded_judgment_is_read_whole(shared, name, court, count):
    judgment = parsed((shared / f"services/recorded/findcaselaw/{name}.xml").read_bytes())
    assert (judgment.court, len(judgment.paragraphs), judgment.complete) == (court, count, True)


def audit_planted(brief, project, shared, engine):
    with planted.service(shared) as fake:
        text, expected = planted.filled(brief, fake)
        project.configure('sources = ["caselaw"]', f'[services.caselaw]\nbase_url = "{fake.url}"')
        options = "--engine", engine, "--no-site", "--output", "json"
        outcome = project.run("audit", project.write(brief.name, text), *options)
    found = map(planted.outcome_of, planted.citations_of(json.loads(outcome.out)))
    return list(zip(expected, found, strict=True))


@pytest.mark.parametrize("brief", planted.BRIEFS, ids=lambda brief: brief.name)
def test_code_alone_settles_all_but_meaning_and_calls_nothing_else_an_error(brief, project, shared):
    project.claude.judge = lambda *_: []
    for expected, found in audit_planted(brief, project, shared, "claude"):
        assert found == expected or (found == "unverifiable" and expected in NEEDS_A_JUDGE)


@pytest.mark.models
def test_the_local_engine_gets_every_outcome_of_the_skeleton(project, shared):
    [brief] = [brief for brief in planted.BRIEFS if brief.stem == "skeleton"]
    expected, found = zip(*audit_planted(brief, project, shared, "local"), strict=True)
    assert found == expected


@pytest.mark.models
def test_the_sample_audit_runs_offline(factsite):
    for folder in ("audits", "library/judgments"):
        shutil.copytree(REPOSITORY / "data" / folder, f"data/{folder}")
    outcome = factsite("audit", "data/audits", "--no-site", "--output", "json")
    assert [planted.outcome_of(c) for c in planted.citations_of(json.loads(outcome.out))] == [
        *["correct"] * 3,
        "QUOTATION_FABRICATION",
        "correct",
        "PARAGRAPH_HALLUCINATION",
        "PARAGRAPH_HALLUCINATION",
        "PARAPHRASE_DISTORTION",
        "CITATION_MISMATCH",
        "CITATION_MALFORMED",
        "unverifiable",
    ]
