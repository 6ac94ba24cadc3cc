import pytest

from tests.fakes.server import Reply
from tests.project import BRIDGE, FILLER, LIBRARY, PADDING, TUNNEL

FACTS = {"bridge": BRIDGE, "tunnel": TUNNEL, "books": LIBRARY}


@pytest.fixture
def sourced(project):
    """Three claims that the library supports, and a web search that has found nothing yet."""
    project.configure('sources = ["library", "web"]')
    project.essay("town", *FACTS.values(), FILLER, FILLER.replace("morning", "evening"))
    for name, fact in FACTS.items():
        project.source(name, fact, date="2020-01-01")
    return project


@pytest.fixture
def on_the_web(project):
    project.configure('sources = ["web"]')
    project.essay("town", BRIDGE, FILLER)
    project.claude.add_page("history", f"{PADDING}\n\n{BRIDGE}")
    assert project.verify().verdicts == ["VERIFIED"]
    return project


def outcomes(report):
    return [result["challenge"] and result["challenge"]["result"] for result in report.results]


def newer_page(project, fact):
    head = '<title>Survey</title><meta property="article:published_time" content="2026-03-01">'
    body = f"<article><p>{PADDING}</p><p>{fact}</p></article>"
    project.claude.routes["/survey"] = f"<html><head>{head}</head><body>{body}</body></html>"
    hit = (f"{project.claude.url}/survey", "Survey", "")
    project.claude.search = lambda query: [hit] if "Birch" in query else []


def test_quick_does_not_challenge_and_standard_does_so_once(sourced):
    assert outcomes(sourced.verify()) == [None] * 3
    report = sourced.verify("--depth", "standard")
    assert outcomes(report) == ["SURVIVES"] * 3
    counter = report["Alder"]["challenge"]["searches"]
    assert len({search["query"] for search in counter}) >= 2
    assert {search["source"] for search in counter} == {"web"}
    sourced.calls()
    assert sourced.verify("--depth", "standard").results == report.results
    assert sourced.calls() == []


def test_with_one_source_the_challenge_says_so(sourced):
    report = sourced.verify("--depth", "standard", "--sources", "library")
    assert any("No other source" in note for note in report["Alder"]["challenge"]["notes"])


def test_a_newer_source_overturns_a_claim_and_the_page_shows_both(sourced):
    newer_page(sourced, TUNNEL.replace("840", "310"))
    assert sourced.build().verdicts == ["VERIFIED"] * 3
    report = sourced.build("--depth", "standard")
    assert report.verdicts == ["VERIFIED", "DISPUTED", "VERIFIED"]
    assert outcomes(report)[1] == "DISPROVEN"
    assert {item["stance"] for item in report["Birch"]["evidence"]} == {"supports", "contradicts"}
    page = sourced.page("town")
    assert "/survey" in page and "tunnel.md" in page
    assert "Refuted claims" in (sourced.folder / "site/index.html").read_text("utf-8")
    assert sourced.verify("--force").verdicts[1] == "DISPUTED"


def test_a_failed_counter_search_is_not_survival(sourced):
    sourced.claude.fail("search_error", "search")
    report = sourced.verify("--depth", "standard")
    assert report.verdicts == ["VERIFIED"] * 3
    assert outcomes(report) == [None] * 3
    assert "counter-search" in report["Alder"]["challenge"]["unchecked"]
    sourced.claude.heal()
    assert outcomes(sourced.verify("--depth", "standard")) == ["SURVIVES"] * 3


@pytest.mark.parametrize(
    ("live", "anchor", "outcome", "verdict"),
    [
        (f"<p>{PADDING}</p><p>{BRIDGE}</p>", "VERIFIED", "SURVIVES", "VERIFIED"),
        (
            f"<p>{PADDING}</p><p>{BRIDGE.replace('to', 'for')}</p>",
            "APPROXIMATE",
            "WEAKENED",
            "VERIFIED",
        ),
        (f"<p>{PADDING}</p>", "MISMATCH", "DISPROVEN", "UNVERIFIED"),
        (Reply("Gone", 404), "MISMATCH", "DISPROVEN", "UNVERIFIED"),
        (Reply("Busy", 503), "UNVERIFIABLE", "SURVIVES", "VERIFIED"),
    ],
)
def test_the_receipt_is_sought_on_the_live_page(on_the_web, live, anchor, outcome, verdict):
    on_the_web.claude.routes["/pages/history"] = live
    on_the_web.claude.search = lambda query: []
    result = on_the_web.verify("--depth", "deep")["Alder"]
    challenge = result["challenge"]
    assert (challenge["citationCheck"], challenge["result"]) == (anchor, outcome)
    assert result["verdict"] == verdict


def test_the_terminal_shows_each_challenge(sourced):
    out = sourced.run("verify", "--depth", "standard").out
    assert "VERIFICATION V-03: Finding RR-" in out
    for line in ("VERDICT: SURVIVES", "COUNTER-EVIDENCE: none found", "CITATION CHECK: VERIFIED"):
        assert out.count(line) == 3
    assert "CONFIDENCE ADJUSTMENT: 0.60 -> 0.60" in out


@pytest.mark.parametrize(
    ("live", "state"),
    [(None, "intact"), (f"<p>{PADDING}</p>", "changed"), (Reply("Gone", 410), "dead")],
)
def test_rechecking_links_asks_no_model_and_changes_no_verdict(on_the_web, live, state):
    claude, copy = on_the_web.claude, "https://web.archive.org/web/2026/history"
    closest = {"url": copy, "available": True, "status": "200", "timestamp": "20260101000000"}
    claude.routes["/wayback/available"] = {"archived_snapshots": {"closest": closest}}
    claude.routes["/pages/history"] = live or claude.routes["/pages/history"]
    on_the_web.configure('sources = ["web"]', f'[services.wayback]\nbase_url = "{claude.url}"')
    on_the_web.calls()
    result = on_the_web.verify("--recheck-links")["Alder"]
    assert (result["verdict"], result["evidence"][0]["quote"]) == ("VERIFIED", BRIDGE)
    assert [(link["state"], link["wayback"]) for link in result["links"]] == [
        (state, copy if live else None)
    ]
    assert on_the_web.calls() == []
