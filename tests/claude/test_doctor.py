import json
from pathlib import Path

import pytest

from tests.fakes.server import FakeServer, Reply


def diagnoses(outcome):
    return {check["name"]: check for check in json.loads(outcome.out)["checks"]}


def test_it_makes_one_real_call_each_time_and_says_what_it_cost(claude, factsite):
    for _ in range(2):
        outcome = factsite("doctor", "--sources", "web", "--batch-api")
    assert outcome.code == 0
    assert outcome.out == (
        "✓ ok      claude engine  claude-sonnet-5-6 answered\n"
        "✓ ok      web            answered\n\n"
        "2 of 2 work. These calls cost $0.011.\n"
    )
    assert [(call.kind, call.batch) for call in claude.calls] == [
        ("judge", False),
        ("search", False),
    ] * 2


@pytest.mark.parametrize(
    ("fault", "kind", "name", "said"),
    [
        ("search_disabled", "search", "web", "enable it in the Claude Console"),
        ("search_error", "search", "web", "unavailable"),
        ("spend_limit", None, "claude engine", "spend limit"),
    ],
)
def test_it_names_what_is_broken(claude, factsite, fault, kind, name, said):
    claude.fail(fault, kind)
    outcome = factsite("doctor", "--sources", "web", "--output", "json")
    assert outcome.code == 1
    assert said in diagnoses(outcome)[name]["detail"]
    assert diagnoses(outcome)["claude engine"]["ok"] is (name == "web")


def test_it_tries_every_model(claude, factsite):
    Path("factsite.toml").write_text('[claude]\nextract_model = "claude-sonet"')
    assert "unknown model (404: model: claude-sonet)" in factsite("doctor", "--sources", "web").out


def test_it_asks_for_a_key_and_a_source(factsite):
    outcome = factsite("doctor", "--engine", "claude", "--sources", "library")
    assert outcome.code == 1
    assert "needs ANTHROPIC_API_KEY" in outcome.out
    assert "holds no readable source" in outcome.out


def test_every_other_source_is_asked_once_even_with_a_bad_key(claude, factsite, monkeypatch):
    names = [
        "wikipedia",
        "exa",
        "searxng",
        "crossref",
        "openalex",
        "semanticscholar",
        "doi",
        "caselaw",
    ]
    monkeypatch.setenv("ANTHROPIC_API_KEY", "sk-ant-wrong")
    monkeypatch.setenv("EXA_API_KEY", "made-up")
    with FakeServer() as server:
        server.respond = lambda request: Reply("Down for maintenance", 503)
        tables = (f'[services.{name}]\nbase_url = "{server.url}/{name}"\n' for name in names)
        Path("factsite.toml").write_text("".join(tables))
        found = diagnoses(factsite("doctor", "--output", "json"))
    assert sorted(request.path.split("/")[1] for request in server.requests) == sorted(names)
    assert all("503" in found[name]["detail"] and found[name]["remedy"] for name in names)
    assert "refused the API key" in found["claude engine"]["detail"]
    assert found["library"]["ok"]
