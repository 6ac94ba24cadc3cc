"""Contradictions within the corpus: one thing with different dates, figures or numbers."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache

import msgspec

from factsite import __version__
from factsite.checks.conflicts.mentions import Wording, clashing_groups
from factsite.checks.conflicts.numbering import in_catalogues
from factsite.checks.conflicts.reading import AnyMention, Placed, read_text
from factsite.model.claim import Claim
from factsite.model.document import Document, Span, id_order
from factsite.model.hashing import sha256
from factsite.model.results import Conflict, ConflictingText
from factsite.store.database import Store

RULES_VERSION = 9  # raise it when a reader changes, so that stored mentions are read again

ClaimsOf = Callable[[str], Sequence[Claim]]


def find_conflicts(
    store: Store, documents: Sequence[Document], claims_of: ClaimsOf
) -> list[Conflict]:
    """`claims_of` is asked only about documents that take part in a conflict."""
    documents = sorted(documents, key=lambda document: id_order(document.id))
    wordings = _wordings(store, documents)
    groups = clashing_groups([*wordings, *in_catalogues(wordings, documents)])
    texts = {document.id: document.text for document in documents}
    claims_of = cache(claims_of)
    conflicts = [_conflict(group, texts, claims_of) for group in _distinct(groups)]
    return sorted(conflicts, key=lambda c: (id_order(c.claims[0].pattern_id), c.subject))


def _wordings(store: Store, documents: Sequence[Document]) -> list[Wording]:
    """Each distinct mention once, however many documents repeat it."""
    places: dict[bytes, dict[str, Span]] = defaultdict(dict)
    with store.db.transaction():
        for document in documents:
            for span, mention in _mentions(store, document.text):
                places[bytes(mention)].setdefault(document.id, span)
    decode = msgspec.json.Decoder(AnyMention).decode
    return [Wording(decode(mention), spans) for mention, spans in places.items()]


def _mentions(store: Store, text: str) -> list[Placed]:
    key = f"mentions-{__version__}-{RULES_VERSION}-{sha256(text)}"
    if (stored := store.steps.get(key, list[Placed])) is not None:
        return stored
    read = list(read_text(text))
    store.steps.put(key, "mentions", read)
    return read


def _distinct(groups: Iterable[list[Wording]]) -> list[list[Wording]]:
    """One disagreement can be found under several keys: keep its fullest form."""
    kept = []
    shown: set[tuple[str, Span, str]] = set()
    for group in sorted(groups, key=len, reverse=True):
        quotes = {(*place, w.mention.value) for w in group for place in w.places.items()}
        if not quotes <= shown:
            shown |= quotes
            kept.append(group)
    return kept


def _conflict(group: list[Wording], texts: dict[str, str], claims_of: ClaimsOf) -> Conflict:
    values = {place: w.mention.value for w in group for place in w.places.items()}
    quotes = []
    for document_id, span in sorted(values, key=lambda place: (id_order(place[0]), place[1])):
        text, value = span.of(texts[document_id]), values[document_id, span]
        holding = [
            claim
            for claim in claims_of(document_id)
            if claim.span and claim.span.overlap(span) and value in claim.text
        ]
        claim = min(holding, key=lambda claim: len(claim.text), default=None)
        claim_id, text = (claim.id, claim.text) if claim else (None, text)
        quotes.append(
            ConflictingText(pattern_id=document_id, claim_id=claim_id, text=text, value=value)
        )
    return Conflict(group[0].mention.subject, tuple(quotes))
