"""The panel as `verify` and `build` call it."""

import json

import pytest

from factsite.checks.own_text import OwnText
from factsite.checks.panel.claims import LEFT_OUT, consult
from factsite.checks.run import Progress, start_run
from factsite.model.document import Document
from factsite.settings.loading import load_settings
from tests.fakes.anthropic_model import claim, pick
from tests.panel.script import CLAIM, FINDINGS, papers


@pytest.fixture
def checked(panel, factsite, tmp_path):
    """The article's one claim after a build, with a library that bears it out or disputes it."""
    library = tmp_path / "data/library"
    library.mkdir(parents=True)
    (library / "survey.md").write_text(f"A survey of towns.\n\n{FINDINGS['supports']}")
    panel.indexes.papers = papers("supports", "supports")
    panel.claude.extract = lambda text: [claim(CLAIM, type="TECHNICAL")] if CLAIM in text else []

    def build(depth, stance="supports", sources="library,openalex"):
        panel.claude.judge = lambda _, passages: [pick(1, stance, difference="Only by day.")]
        factsite("build", panel.article, "--depth", depth, "--sources", sources)
        return json.loads((tmp_path / "site/data/report.json").read_text())["results"][0][
            "results"
        ][0]

    return build


@pytest.mark.parametrize(
    ("depth", "stance", "consulted"),
    [
        ("standard", "partial", False),
        ("deep", "partial", True),
        ("deep", "supports", False),
        ("exhaustive", "supports", True),
    ],
)
def test_the_consensus_stands_beside_the_verdict(checked, tmp_path, depth, stance, consulted):
    result = checked(depth, stance)
    assert result["verdict"] == {"partial": "PARTIALLY", "supports": "VERIFIED"}[stance]
    assert bool(result["panel"]) is consulted
    page = (tmp_path / "site/patterns/shade/index.html").read_text()
    assert ("Expert panel: most research suggests this holds" in page) is consulted


def test_a_rerun_or_a_run_with_fewer_sources_asks_the_panel_nothing(checked, panel):
    first = checked("exhaustive")["panel"]
    panel.claude.calls.clear()
    assert checked("exhaustive")["panel"] == first
    assert checked("exhaustive", sources="library")["panel"] == first
    assert panel.claude.calls == []


def test_the_local_engine_leaves_it_out_with_one_notice():
    said = []
    progress = Progress()
    progress.say = said.append
    with start_run(load_settings(flags={"engine": "local"}), "verify", progress) as run:
        for name in "ab":
            consult(run, Document(id=name, name=name, text=CLAIM), [], OwnText([]))
    assert said == [LEFT_OUT]
