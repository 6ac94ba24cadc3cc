"""Decisions and the ledger: what colleagues share."""

import shutil

import pytest

from tests.fakes.anthropic_model import claim
from tests.project import BRIDGE, FILLER, TUNNEL, Project

WRONG = TUNNEL.replace("840", "84")
WITH_LEDGER = 'sources = ["library"]\nledger = "data/ledger"'


@pytest.fixture
def disputed(project):
    project.essay("town", BRIDGE, WRONG, FILLER)
    project.source("bridge", BRIDGE)
    project.source("tunnel", TUNNEL)
    return project


def finding(report):
    return report["Birch"]["claim"]["id"]


def test_a_dismissed_finding_stops_failing_until_the_wording_changes(disputed):
    note = 'The "84" is right.\nSee the \\ plan.'
    link = f"https://example.org/patterns/town/#c-{finding(disputed.verify())}"
    assert disputed.run("review", link, "--dismiss", "--note", note, "--by", "the desk").code == 0
    report = disputed.verify()
    assert (report.code, report["Birch"]["verdict"]) == (0, "DISPUTED")
    assert report["Birch"]["decision"].items() >= {"by": "the desk", "note": note}.items()
    disputed.essay("town", BRIDGE, WRONG.replace("84", "85"), FILLER)
    assert disputed.verify().code == 1


def test_wrapping_lines_anew_keeps_the_link_and_the_decision(disputed):
    claim_id = finding(disputed.build())
    disputed.run("review", claim_id, "--dismiss")
    disputed.essay("town", BRIDGE, WRONG.replace(" metres", "\nmetres"), FILLER)
    disputed.claude.extract = lambda paragraph: [claim(paragraph, " ".join(paragraph.split()))]
    report = disputed.build()
    assert (finding(report), report.patterns[0]["verdict"]) == (claim_id, "CLEAN")


def test_dismissing_an_unchecked_claim_does_not_hide_a_later_dispute(disputed):
    disputed.claude.fail("overloaded", "judge")
    assert disputed.run("review", finding(disputed.verify()), "--dismiss").code == 0
    assert disputed.verify()["Birch"]["decision"]["action"] == "dismiss"
    disputed.claude.heal()
    report = disputed.verify()
    assert (report.code, report["Birch"]["decision"]) == (1, None)


def test_a_linked_reviews_file_stays_a_link(disputed):
    shared = disputed.write("elsewhere/reviews.toml", "")
    (disputed.folder / "data/reviews.toml").symlink_to(shared)
    claim_id = finding(disputed.verify())
    disputed.run("review", claim_id, "--dismiss")
    assert claim_id in shared.read_text()


def test_the_file_can_be_edited_by_hand_and_the_last_entry_counts(disputed):
    claim_id = finding(disputed.build())
    entry = f'# Our own comment\r\n[[Review]]\r\nClaim = "{claim_id}"\r\nDecision = "Dismissed"\r\n'
    reviews = disputed.folder / "data/reviews.toml"
    reviews.write_bytes(entry.encode("utf-16"))
    assert disputed.verify().code == 0
    disputed.run("review", claim_id, "--confirm")
    assert disputed.verify().code == 1
    assert reviews.read_text().startswith("# Our own comment")
    reviews.unlink()
    assert disputed.verify()["Birch"]["decision"] is None


def test_a_bad_reviews_file_is_named_and_nothing_is_lost(disputed):
    claim_id = finding(disputed.build())
    disputed.run("review", claim_id, "--dismiss")
    disputed.build()
    reviews = disputed.folder / "data/reviews.toml"
    broken = reviews.read_text().replace('"dismiss"', '"ignore"')
    reviews.write_text(broken)
    report = disputed.build()
    assert report.code == 64 and "reviews.toml:4: `decision` must be" in report.err
    assert report["Birch"]["decision"]["action"] == "dismiss"
    assert disputed.run("review", claim_id, "--confirm").code == 64
    assert reviews.read_text() == broken


@pytest.mark.parametrize("arguments", [["0123456789", "--dismiss"], ["0123456789"]])
def test_review_refuses_an_unknown_claim_or_no_decision(disputed, arguments):
    assert disputed.run("review", *arguments).code == 64
    assert not (disputed.folder / "data/reviews.toml").exists()


def ledger(project):
    return {path.name: path.read_bytes() for path in (project.folder / "data/ledger").iterdir()}


def clone(project, folder, monkeypatch):
    shutil.copytree(
        project.folder / "data", folder / "data", ignore=shutil.ignore_patterns("*.db*")
    )
    monkeypatch.chdir(folder)
    colleague = Project(folder, project.run, project.claude)
    colleague.configure(WITH_LEDGER)
    return colleague


def test_a_clone_with_no_key_rebuilds_the_same_verdicts_and_links(
    disputed, tmp_path_factory, monkeypatch
):
    disputed.configure(WITH_LEDGER)
    old_id = finding(disputed.build())
    disputed.essay("town", BRIDGE, WRONG.replace("84", "85"), FILLER)
    gone = disputed.essay("gone", "The Rowan Ferry made 9 crossings a day.")
    disputed.build()
    gone.unlink()
    ours = disputed.build()
    assert sorted(ledger(disputed)) == ["gone.json", "town.json"]

    colleague = clone(disputed, tmp_path_factory.mktemp("clone"), monkeypatch)
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    theirs = colleague.build()
    assert (theirs.code, theirs.results) == (0, ours.results)
    assert f'id="c-{old_id}"' in colleague.page("town")
    assert colleague.page("gone") == disputed.page("gone")
    assert ledger(colleague) == ledger(disputed)


def test_a_colleagues_checks_are_read_back(disputed, tmp_path_factory, monkeypatch):
    disputed.configure(WITH_LEDGER)
    disputed.build()
    colleague = clone(disputed, tmp_path_factory.mktemp("clone"), monkeypatch)
    colleague.essay("town", BRIDGE, TUNNEL, FILLER)
    theirs = colleague.build()
    for part in ("data/ledger", "data/patterns"):
        shutil.copytree(colleague.folder / part, disputed.folder / part, dirs_exist_ok=True)
    monkeypatch.chdir(disputed.folder)
    disputed.calls()
    assert disputed.build().results == theirs.results
    assert disputed.calls() == []


def test_whole_snapshots_stay_out_of_the_ledger(disputed):
    disputed.configure(WITH_LEDGER)
    disputed.source("bridge", BRIDGE, *[FILLER] * 10, "A private closing remark.")
    disputed.verify()
    text = ledger(disputed)["town.json"].decode()
    assert BRIDGE in text and "private closing" not in text and str(disputed.folder) not in text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{\n<<<<<<< HEAD\n", "town.json:2: has a merge conflict"),
        ('{"format": 99, "other": []}', "newer factsite"),
        ('{"format": 1, "id": "to', "is not a ledger file"),
    ],
)
def test_a_bad_ledger_file_stops_the_run_and_is_not_written_over(disputed, text, cause):
    disputed.configure(WITH_LEDGER)
    path = disputed.write("data/ledger/town.json", text)
    outcome = disputed.run("build")
    assert outcome.code == 64 and cause in outcome.err
    assert (path.read_text(), disputed.calls()) == (text, [])
