"""Fills a database with results of every kind, so that the site can be tested without an engine."""

from itertools import count

from msgspec.structs import replace

from factsite.documents.segments import plain
from factsite.model.check import (
    Anchor,
    Challenge,
    ChallengeResult,
    Check,
    Depth,
    EngineName,
    Strength,
    Verdict,
)
from factsite.model.claim import Claim, ClaimType, Importance, claim_id
from factsite.model.document import Document, Span
from factsite.model.evidence import (
    Difference,
    Outcome,
    Record,
    RecordKind,
    Search,
    Snapshot,
    SnapshotKind,
    Stance,
    quote_from,
)
from factsite.model.hashing import sha256
from factsite.model.results import (
    Action,
    Change,
    Conflict,
    ConflictingText,
    Decision,
    Fate,
    ImportedNote,
    LinkCheck,
    LinkState,
    RetiredClaim,
    RunRecord,
    Usage,
)
from factsite.store.notes import NoteKind
from factsite.store.published import Edition

WHEN = "2024-03-05T10:00:00.000Z"


def span_of(quote, text):
    return Span(start := text.index(quote), start + len(quote))


def claim_in(document, quote, *, high=True, statement=None):
    return Claim(
        id=claim_id(document.id, quote, 0),
        text=quote,
        statement=statement or plain(quote),
        type=ClaimType.STATISTIC,
        importance=Importance.HIGH if high else Importance.LOW,
        span=span_of(quote, document.text) if quote in document.text else None,
    )


class Stock:
    def __init__(self, store):
        self.store = store
        self._seconds = count()

    def publish(self, id_, name, text, quotes=(), *, edition=None, **fields):
        document = Document(id=id_, name=name, text=text, **fields)
        claims = [claim_in(document, quote) for quote in quotes]
        self.store.published.put(Edition(document=document, claims=tuple(claims), **edition or {}))
        return claims

    def passage(self, quote, stance=Stance.SUPPORTS, *, differ=None, **about):
        text = f"Words that come before. {quote} Words that come after."
        about = {"url": "https://archive.example/report", "title": "Annual report"} | about
        kind = about.pop("kind", SnapshotKind.PAGE if about["url"] else SnapshotKind.LIBRARY)
        snapshot = Snapshot(
            sha256=sha256(text), text=text, kind=kind, retrieved_at=WHEN, source="web", **about
        )
        self.store.snapshots.add(snapshot, "run")
        differences = (Difference(*differ),) if differ else ()
        return quote_from(snapshot, span_of(quote, text), stance, differences=differences)

    def check(self, claim, verdict, *evidence, **fields):
        searches = (Search(source="web", query=claim.text[:30], outcome=Outcome.OK, hits=3),)
        fields = {"searches": searches, "summary": f"The check found it {verdict}."} | fields
        minutes, seconds = divmod(next(self._seconds), 60)
        return self.store.checks.add(
            Check(
                key=claim.key,
                run="run",
                checked_at=f"2024-03-05T10:{minutes:02}:{seconds:02}.000Z",
                strength=Strength(EngineName.LOCAL, Depth.QUICK, ("web",)),
                model="judge-1",
                verdict=verdict,
                confidence=0.6,
                evidence=evidence,
                **fields,
            )
        )

    def build_run(self, day, totals, changes=(), dollars=0.0):
        self.store.runs.save(
            RunRecord(
                id=f"run-{day}",
                command="build",
                started_at=f"2024-03-{day:02}T10:00:00.000Z",
                usage=Usage(dollars=dollars),
                totals=totals,
                changes=tuple(changes),
            )
        )


HARBOUR = {
    "verified": "The Eastmere sea wall was finished in 1911",
    "disputed": "It shelters **4,200** homes",
    "partial": "Repairs cost about £3 million a decade",
    "unverified": "Its keepers have logged every tide since 1920",
    "fabricated": "The Institute of Tidal Harmony endorsed the design",
    "unchecked": "The wall is 9 metres high",
}
MARKET = {
    "dismissed": "The market opened in 1874",
    "refuted": "It has 80 stalls",
    "imported": "Trade doubled after 1990",
    "conflict": "The Eastmere sea wall was finished in 1913",
}


def showcase(store):
    """A small corpus with one of everything. Returns its claims by what they show."""
    stock = Stock(store)
    claims = _harbour(stock) | _market(stock)
    gone = Document(id="3", name="The Old Ferry", text="The ferry ran until 1962.")
    claims["removed"] = claim_in(gone, "The ferry ran until 1962")
    left = (_retired(claims["removed"], Fate.DELETED),)
    store.published.put(Edition(document=gone, retired=left, retired_at=WHEN))
    stock.publish("4", "The Quiet Bench", "Sit down for a while.", stars=1, category="streets")
    stock.publish("5", "The Lost Draft", "Text.", edition={"extraction_error": "the reply was cut"})

    sides = (
        ConflictingText(pattern_id=id_, claim_id=claim.id, text=claim.text, value=claim.text[-4:])
        for id_, claim in (("1", claims["verified"]), ("2", claims["conflict"]))
    )
    store.notes.put(NoteKind.CONFLICTS, "", [Conflict("Eastmere sea wall", tuple(sides))])
    disputed = claims["disputed"]
    new = Change(
        kind="new",
        pattern_id="1",
        claim_id=disputed.id,
        text=disputed.text,
        before=None,
        after=Verdict.DISPUTED,
    )
    stock.build_run(1, {"UNCHECKED": 8, "VERIFIED": 1}, dollars=0.5)
    stock.build_run(5, {"UNCHECKED": 3, "VERIFIED": 5, "DISPUTED": 2}, [new], dollars=1.25)
    return claims


def _retired(claim, fate, successor=None):
    return RetiredClaim(claim=claim, fate=fate, retired_at=WHEN, run="run", successor=successor)


def _harbour(stock):
    filler = "People walk along it in the evening, and children fish from the steps. " * 6
    text = "\n\n".join(f"{quote}. {filler.strip()}" for quote in HARBOUR.values())
    document = Document(
        id="1",
        name="The Harbour Wall",
        text=text,
        stars=2,
        category="coast",
        scale="town",
        status="reviewed",
        connections_down=("2", "99"),
    )
    claims = {name: claim_in(document, quote) for name, quote in HARBOUR.items()}
    claims["unlocated"] = claim_in(document, "A quote that is not there")
    oldest, older = (claim_in(document, f"The sea wall dates from {y}") for y in (1901, 1910))
    retired = (
        _retired(oldest, Fate.REWORDED, older.id),
        _retired(older, Fate.REWORDED, claims["verified"].id),
    )
    stock.store.published.put(
        Edition(document=document, claims=tuple(claims.values()), retired=retired)
    )

    stock.check(oldest, Verdict.DISPUTED, stock.passage("Built in 1911.", Stance.CONTRADICTS))
    finished = stock.passage("Work on the sea wall ended in 1911.", url="", path="wall/history.md")
    stock.check(claims["verified"], Verdict.VERIFIED, finished)
    homes = stock.passage(
        "The wall shelters 2,400 low-lying homes.",
        Stance.CONTRADICTS,
        differ=("4,200", "2,400"),
        publisher="Eastmere Council",
        published="2021-06-01",
        tier=2,
    )
    stock.check(claims["disputed"], Verdict.DISPUTED, homes)
    stock.check(claims["disputed"], Verdict.VERIFIED, stock.passage("Some 4,200 homes are safe."))
    dead = LinkCheck(
        address=homes.url,
        quote=homes.quote,
        state=LinkState.DEAD,
        checked_at=WHEN,
        wayback="https://web.archive.example/2024/report",
    )
    stock.store.notes.put(NoteKind.LINKS, claims["disputed"].key, [dead])
    cost = stock.passage("Repairs cost millions.", Stance.PARTIAL, kind=SnapshotKind.EXTRACT)
    stock.check(claims["partial"], Verdict.PARTIALLY, cost)
    stock.check(claims["unverified"], Verdict.UNVERIFIED)
    absent = Record(kind=RecordKind.INVENTED, statement="no register lists it", checked_at=WHEN)
    stock.check(claims["fabricated"], Verdict.FABRICATED, records=(absent,))
    stock.check(claims["unchecked"], None, unchecked="the budget of $5.00 is spent")
    return claims | {"reworded": oldest}


def _market(stock):
    text = ". ".join(MARKET.values()) + "."
    made = stock.publish("2", "The Corn Market", text, MARKET.values(), stars=1, category="streets")
    claims = dict(zip(MARKET, made, strict=True))
    notes = stock.store.notes

    opened = stock.passage("The market opened in 1847.", Stance.CONTRADICTS)
    stock.check(claims["dismissed"], Verdict.DISPUTED, opened)
    decision = Decision(
        claim_id=claims["dismissed"].id,
        action=Action.DISMISS,
        note="That is the fish market.",
        by="The editor",
        date="2024-03-06",
    )
    notes.put(NoteKind.DECISION, decision.claim_id, decision)

    old = stock.passage("The market has 80 stalls.", url="https://guide.example/market")
    new = stock.passage("Only 35 stalls remain.", Stance.CONTRADICTS, url="https://news.example/a")
    challenge = Challenge(
        result=ChallengeResult.DISPROVEN,
        anchor=Anchor.VERIFIED,
        confidence_before=0.6,
        confidence_after=0.0,
        counter_evidence=(new,),
    )
    stock.check(claims["refuted"], Verdict.DISPUTED, old, new, challenge=challenge)

    said = ImportedNote(
        text=MARKET["imported"], statement="", said="DISPUTED", summary="Trade rose by a third."
    )
    outage = replace(said, text=MARKET["conflict"], said="UNVERIFIED", outage=True)
    notes.put(NoteKind.IMPORTED, "2", [said, outage])
    return claims


ATTACK = (
    '"\'></title></script><script>window.pwned=1</script><img src=x onerror="window.pwned=1">'
    "{{ 7*191 }}{% raise %} FACTSITE_CONTENT FACTSITE_ROOT"
)
ATTACK_URL = "javascript:window.pwned=1"
ATTACK_ID = '../../"><b onclick=x>{{ 7*191 }}'


def hostile(store):
    """The attack in every field that a document, a source, a model or a person can fill."""
    stock = Stock(store)
    quote = "=HYPERLINK(1) is 40 metres"
    text = (
        f"{quote}. {ATTACK}\n\n<iframe src=//evil.example></iframe>\n\n# {ATTACK}\n\n"
        f"[a]({ATTACK_URL}) <{ATTACK_URL}> [b](data:text/html,x) [c](//evil.example) "
        f"![d](https://evil.example/d.png) [e](JaVaScRiPt&#58;x) [f][g]\n\n[g]: {ATTACK_URL}"
    )
    fields = dict.fromkeys(("category", "scale", "number", "status"), ATTACK)
    document = Document(
        id=ATTACK_ID, name=ATTACK, text=text, connections_up=(ATTACK, "2"), **fields
    )
    claim = claim_in(document, quote, statement=f"{ATTACK} statement")
    store.published.put(Edition(document=document, claims=(claim,), extraction_error=ATTACK))
    stock.publish("2", f"@{ATTACK}", "Text.", connections_down=(ATTACK_ID,))

    about = dict.fromkeys(("title", "publisher", "published"), ATTACK)
    passages = [
        replace(stock.passage(ATTACK, Stance.CONTRADICTS, url=url, **about), note=ATTACK)
        for url in (ATTACK_URL, 'https://a.example/"onmouseover="window.pwned=1')
    ]
    search = Search(source=ATTACK, query=ATTACK, outcome=Outcome.FAILED, note=ATTACK)
    record = Record(kind=RecordKind.ABSENT, statement=ATTACK, checked_at=WHEN, url=ATTACK_URL)
    said = {"summary": ATTACK, "detail": f"{ATTACK}!"}
    stock.check(claim, Verdict.DISPUTED, *passages, searches=(search,), records=(record,), **said)

    notes = store.notes
    decision = Decision(claim_id=claim.id, action=Action.CONFIRM, note=ATTACK, by=ATTACK)
    notes.put(NoteKind.DECISION, claim.id, replace(decision, date=ATTACK))
    earlier = ImportedNote(text=quote, statement="", said=ATTACK, sources=(ATTACK_URL,), **said)
    notes.put(NoteKind.IMPORTED, ATTACK_ID, [earlier])
    link = LinkCheck(address=ATTACK_URL, quote="", state=LinkState.CHANGED, checked_at=WHEN)
    notes.put(NoteKind.LINKS, claim.key, [replace(link, note=ATTACK, wayback=ATTACK_URL)])
    side = ConflictingText(pattern_id=ATTACK_ID, claim_id=claim.id, text=ATTACK, value="<img")
    notes.put(NoteKind.CONFLICTS, "", [Conflict(ATTACK, (side,))])
    ids = {"pattern_id": ATTACK_ID, "claim_id": claim.id}
    new = Change(kind="new", text=f"{ATTACK}\x0b", before=None, after=Verdict.DISPUTED, **ids)
    stock.build_run(1, {"DISPUTED": 1}, [new])
    return {"attack": claim}
