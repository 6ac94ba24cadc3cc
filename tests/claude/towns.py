"""An essay with one true, one false and one unknown claim, and the pages that show it."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

TRUE = "The Aldport tram line opened to passengers in 1998."
FALSE = "The Brenwick flood barrier protects 90,000 homes along the estuary."
UNKNOWN = "Corvale beekeepers gathered 12 tonnes of heather honey last summer."
VERDICTS = {TRUE: "VERIFIED", FALSE: "DISPUTED", UNKNOWN: "UNVERIFIED"}
SETTINGS = """
sources = ["web"]
[fetch]
allow_hosts = ["127.0.0.1"]
[claude]
retries = 0
"""
VERIFY = ("verify", "essay.md", "--output", "json")


@pytest.fixture
def towns(claude):
    Path("factsite.toml").write_text(SETTINGS)
    Path("essay.md").write_text("# Three towns\n\n" + "\n\n".join(VERDICTS))
    claude.add_page("trams", f"The city council keeps a history of its transport.\n\n{TRUE}")
    barrier = FALSE.replace("90,000", "4,000")
    claude.add_page("floods", f"The river authority reports on its works each year.\n\n{barrier}")


def verdicts(outcome):
    return {r["claim"]["text"]: r["verdict"] for r in json.loads(outcome.out)["results"]}


def stored_verdicts():
    with closing(sqlite3.connect("data/factsite.db")) as db:
        return [row[0] for row in db.execute("SELECT verdict FROM checks WHERE verdict NOT NULL")]


def assert_completes(claude, factsite, *flags):
    claude.heal()
    healthy = factsite(*VERIFY, *flags)
    assert (healthy.code, verdicts(healthy)) == (1, VERDICTS)
    assert not claude.rejected
    usable = [(call.kind, call.prompt) for call in claude.calls if not call.fault]
    assert len(usable) == len(set(usable)), "a good reply was paid for twice"
