from factsite.checks.assess import assess
from factsite.checks.passages import select_passages
from factsite.model.claim import Claim, ClaimType, Importance
from factsite.model.document import Span
from factsite.model.evidence import Passage, Snapshot, SnapshotKind
from factsite.model.hashing import sha256
from factsite.model.weighing import weigh


def claim(statement, context=""):
    return Claim(
        id="c",
        text=statement,
        statement=statement,
        type=ClaimType.STATISTIC,
        importance=Importance.HIGH,
        context=context,
    )


def page(text, **about):
    digest = sha256(text)
    snapshot = Snapshot(
        text=text,
        sha256=digest,
        kind=SnapshotKind.LIBRARY,
        source="library",
        retrieved_at="2026-01-01T00:00:00Z",
        path=f"{digest[:6]}.md",
        **about,
    )
    return Passage(snapshot, Span(0, len(text)))


def finding(engine, statement, *pages, essay=""):
    """As `verify` reaches it, once these pages have been found."""
    subject = claim(statement, essay)
    whole = [page(item) if isinstance(item, str) else item for item in pages]
    judgement = assess(engine, subject, select_passages(subject, whole))
    return weigh(subject, judgement.evidence, judgement.explanation)
