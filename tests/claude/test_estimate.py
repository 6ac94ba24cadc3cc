import subprocess
import sys

import pytest

from factsite.checks.estimate import estimate
from factsite.documents.segments import paragraphs
from factsite.model.check import Depth
from factsite.model.document import Document
from factsite.settings import Settings

TEXT = "\n\n".join(["A sentence of ordinary length goes on like so. " * 10] * 10)
UNREAD = [(Document(id="1", name="Essay", text=TEXT), paragraphs(TEXT))]


def expected(extract_only=False, **settings):
    settings = Settings(**{"engine": "claude", "sources": ("web",), **settings})
    return estimate(settings, UNREAD, [], extract_only=extract_only)


def test_nothing_to_do_costs_nothing():
    nothing = estimate(Settings(engine="claude"), [], [])
    assert (nothing.claims, nothing.dollars, nothing.seconds) == (0, 0, 0)


def test_more_work_costs_more():
    costs = [
        expected(extract_only=True).dollars,
        expected(batch_api=True).dollars,
        *(expected(depth=depth).dollars for depth in Depth),
    ]
    assert costs == sorted(set(costs))
    assert expected().claims == 9


def test_the_local_engine_is_free_unless_a_source_is_not():
    assert expected(engine="local", sources=("wikipedia",)).dollars == 0
    assert expected(engine="local", sources=("wikipedia",)).seconds > 0
    assert expected(engine="local", sources=("exa",)).dollars == pytest.approx(0.069, abs=0.001)


def test_it_does_not_load_the_sdk():
    code = "import sys, factsite.checks.estimate; sys.exit('anthropic' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
