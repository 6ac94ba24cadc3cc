"""Choosing and loading the local engine's models, through the command line."""

import os
import subprocess
import sys

import pytest

from factsite.engines.local.engine import LocalEngine
from factsite.engines.local.model_cache import ModelSource
from tests.project import BRIDGE, FILLER, LIBRARY, PADDING, TUNNEL

RERUN = """
import sys
from factsite import cli
code = cli.run(["verify", "--engine", "local"])
loaded = {"torch", "transformers", "onnxruntime"} & set(sys.modules)
sys.exit(f"loaded {loaded}" if loaded else code)
"""


@pytest.fixture
def town(project):
    project.essay("town", BRIDGE, TUNNEL, FILLER)
    project.source("works", BRIDGE, TUNNEL)
    return project


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: tmp_path / "cache")


def test_a_model_that_cannot_be_loaded_leaves_claims_unchecked(town, own_cache):
    town.write("broken/config.json", "{}")
    town.configure(tables='[local]\nmodel = "broken"\nreranker = ""')
    report = town.verify("--engine", "local")
    assert (report.code, report.verdicts) == (4, [None, None])
    assert "the model broken cannot be used" in report["Alder"]["unchecked"]
    assert report.err.count("Set local.model") == 1


def test_the_place_of_a_models_folder_is_not_published(open_runtime, tmp_path):
    with open_runtime(f"[local]\nmodel = '{tmp_path}/models/mine'") as runtime:
        assert LocalEngine(runtime).model == "mine"


def test_a_folder_whose_files_change_is_another_model(project):
    weights = project.write("mine/model.safetensors", "old")
    before = ModelSource("mine", project.folder).identity
    weights.write_text("retrained")
    assert ModelSource("mine", project.folder).identity != before


@pytest.mark.models
def test_a_rerun_with_nothing_to_do_loads_no_model(town):
    assert town.verify("--engine", "local").verdicts == ["VERIFIED"] * 2
    keyless = {name: value for name, value in os.environ.items() if "ANTHROPIC" not in name}
    rerun = subprocess.run([sys.executable, "-c", RERUN], env=keyless, capture_output=True)
    assert rerun.returncode == 0, rerun.stderr


@pytest.mark.models
def test_the_reranker_can_be_left_out(town):
    town.configure(tables='[local]\nreranker = ""')
    town.source("works", BRIDGE.replace("opened", "never opened"), TUNNEL)
    assert town.verify("--engine", "local").verdicts == ["DISPUTED", "VERIFIED"]


@pytest.mark.models
def test_a_newer_source_found_by_a_counter_search_overturns_a_claim(town):
    town.configure('sources = ["library", "web"]')
    town.essay("town", BRIDGE, TUNNEL, LIBRARY)  # fewer findings than three are not challenged
    town.source("books", LIBRARY)
    town.source("works", BRIDGE, PADDING, TUNNEL, date="2020-01-01")
    head = '<title>Survey</title><meta property="article:published_time" content="2026-03-01">'
    fact = "A new survey shows that the Birch Tunnel is 310 metres long."
    body = f"<article><p>{PADDING}</p><p>{fact}</p></article>"
    town.claude.routes["/survey"] = f"<html><head>{head}</head><body>{body}</body></html>"
    hit = (f"{town.claude.url}/survey", "Survey", "")
    town.claude.search = lambda query: [hit] if "Birch" in query and "revised" in query else []
    assert town.build("--engine", "local").verdicts == ["VERIFIED"] * 3
    report = town.build("--engine", "local", "--depth", "standard")
    assert report.verdicts == ["VERIFIED", "DISPUTED", "VERIFIED"]
    assert "/survey" in town.page("town") and "works.md" in town.page("town")
