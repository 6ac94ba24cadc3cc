"""Small model objects for tests of the rules."""

from factsite.model.check import Check, Depth, EngineName, Strength, Verdict
from factsite.model.claim import Claim, ClaimType, Importance
from factsite.model.document import Document, Span
from factsite.model.evidence import Outcome, Search, Snapshot, SnapshotKind, Stance, quote_from
from factsite.model.hashing import sha256
from factsite.model.results import ClaimResult, PatternResult

ANSWERED = Search(source="library", query="bridge", outcome=Outcome.OK)
FAILED = Search(source="web", query="bridge", outcome=Outcome.FAILED)


def snapshot(text, **fields):
    defaults = {"kind": SnapshotKind.PAGE, "source": "web", "retrieved_at": "2026-01-01"}
    return Snapshot(text=text, sha256=sha256(text), **{**defaults, **fields})


def evidence(quote="It opened in 1932.", stance=Stance.SUPPORTS, around="{}", **fields):
    page = snapshot(around.format(quote), **{"url": "https://a.example/page", **fields})
    start = page.text.index(quote)
    return quote_from(page, Span(start, start + len(quote)), stance)


def check(verdict, engine="local", depth="quick", sources=("library",), **fields):
    strength = Strength(EngineName(engine), Depth(depth), sources)
    defaults = {"key": "k", "run": "r", "checked_at": "2026-01-01", "model": "m"}
    return Check(verdict=verdict and Verdict(verdict), strength=strength, **{**defaults, **fields})


def result(verdict, importance="high", decision=None, **fields):
    claim = Claim(
        id="0" * 10,
        text="x",
        statement="x",
        type=ClaimType.STATISTIC,
        importance=Importance(importance),
        span=Span(0, 1),
    )
    return ClaimResult(claim=claim, check=verdict and check(verdict, **fields), decision=decision)


def pattern(*results, **fields):
    return PatternResult(document=Document(id="1", name="One", text="x"), results=results, **fields)
