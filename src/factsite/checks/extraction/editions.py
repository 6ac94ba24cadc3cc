"""Puts a document's stored extractions together as claims with ids."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from factsite.checks.extraction.history import History, Placed, place
from factsite.documents.links import footnotes, links
from factsite.documents.segments import paragraphs
from factsite.model.check import FAILING, EngineName
from factsite.model.claim import Claim, Extraction, claim_id
from factsite.model.document import Document, Span
from factsite.store.database import Store
from factsite.store.published import Edition

NOT_EXTRACTED = "claims not extracted yet"
MAX_LINKS = 12


def stored_edition(store: Store, document: Document, failure: str = NOT_EXTRACTED) -> Edition:
    """The claims that are known without asking an engine. `failure` explains any gap."""
    extractions = store.extractions.of(document.id)
    if not extractions:
        unread = any(character.isalnum() for character in document.text)
        return Edition(document=document, extraction_error=failure if unread else None)
    history = History(document, extractions)
    claims: list[Claim] = []
    engines: list[EngineName] = []
    complete = True
    for block in paragraphs(document.text):
        text = block.of(document.text)
        if readings := history.readings(text):
            extraction = _as_published(store, document, readings)
            engines.append(extraction.engine)
            own = [_claim(document, block, item) for item in place(extraction.drafts, text)]
            weaker = [
                (engine, _claim(document, block, item))
                for engine, item in history.weaker(text, extraction.engine)
            ]
            claims += _superseding(own, weaker) + _left_over(store, own, weaker)
        else:
            complete = False
            claims += [_claim(document, block, item) for item in history.surviving(text)]
    return Edition(
        document=document,
        claims=_numbered(document, claims),
        extracted_by=min(engines, key=lambda engine: engine.rank, default=None),
        extraction_error=None if complete else failure,
    )


def _as_published(store: Store, document: Document, readings: list[Extraction]) -> Extraction:
    """A draft with the document's id may have read "it" otherwise, which must not change a page."""
    if len(readings) == 1 or not (published := store.published.get(document.id)):
        return readings[0]
    statements = {claim.statement for claim in published.claims}
    return max(readings, key=lambda item: sum(d.statement in statements for d in item.drafts))


def _claim(document: Document, block: Span, placed: Placed) -> Claim:
    draft, within = placed
    span = within and Span(block.start + within.start, block.start + within.end)
    return Claim(
        id="",
        text=draft.text,
        statement=draft.statement,
        type=draft.type,
        importance=draft.importance,
        span=span,
        context=document.name,
        links=links(document.text, span)[:MAX_LINKS] if span else (),
        references=footnotes(document.text, span) if span else (),
    )


def _overlap(one: Claim, other: Claim) -> bool:
    return one.text == other.text or bool(one.span and other.span and one.span.overlap(other.span))


def _superseding(own: list[Claim], weaker: list[tuple[EngineName, Claim]]) -> list[Claim]:
    """Each claim with the keys of the weaker claims that it takes the place of."""

    def replaced(claim: Claim) -> tuple[str, ...]:
        keys = {old.key for _, old in weaker if _overlap(claim, old)}
        return tuple(sorted(keys - {claim.key}))

    return [replace(claim, replaces=replaced(claim)) for claim in own] if weaker else own


def _left_over(
    store: Store, own: list[Claim], weaker: list[tuple[EngineName, Claim]]
) -> list[Claim]:
    """Imported and disputed claims stay, even when a stronger engine passes over their words."""
    kept: list[Claim] = []
    for engine, old in reversed(weaker):
        if any(_overlap(old, claim) for claim in own) or any(c.text == old.text for c in kept):
            continue
        if engine is EngineName.IMPORTED or any(
            check.verdict in FAILING for check in store.checks.histories([old.key])[old.key]
        ):
            kept.append(old)
    return kept


def _numbered(document: Document, claims: Iterable[Claim]) -> tuple[Claim, ...]:
    end = Span(len(document.text), len(document.text))
    ordinals: Counter[str] = Counter()
    numbered = []
    for claim in sorted(claims, key=lambda claim: claim.span or end):
        words = " ".join(claim.text.split())  # wrapping lines anew is not rewording
        numbered.append(replace(claim, id=claim_id(document.id, words, ordinals[words])))
        ordinals[words] += 1
    return tuple(numbered)
