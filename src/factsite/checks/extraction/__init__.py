"""Finding each document's claims, asking an engine only about paragraphs that it has not read."""

from collections.abc import Sequence

from msgspec.structs import replace

from factsite import clock
from factsite.checks.extraction.editions import NOT_EXTRACTED, stored_edition
from factsite.checks.extraction.history import History
from factsite.checks.run import Run
from factsite.documents.hidden import blank_hidden, hidden_spans
from factsite.documents.quotes import locate
from factsite.documents.segments import paragraphs
from factsite.errors import Outage
from factsite.model.check import EngineName
from factsite.model.claim import Draft, Extraction
from factsite.model.document import Document, Span
from factsite.store.database import Store
from factsite.store.published import Edition

__all__ = ["extract_all", "stored_edition", "unread_paragraphs"]


def unread_paragraphs(store: Store, document: Document, engine: EngineName) -> list[Span]:
    """The paragraphs that neither this engine nor a stronger one has read as they are now."""
    history = History(document, store.extractions.of(document.id))
    blocks = paragraphs(document.text)
    readings = (history.current(block.of(document.text)) for block in blocks)
    return [
        block
        for block, reading in zip(blocks, readings, strict=True)
        if reading is None or reading.engine.rank < engine.rank
    ]


def extract_all(run: Run, documents: Sequence[Document]) -> list[Edition]:
    def one_pass() -> dict[str, str]:
        engine = run.settings.engine_name
        work = [
            (d, blocks) for d in documents if (blocks := unread_paragraphs(run.store, d, engine))
        ]
        failures = run.each("Finding claims", work, lambda item: _extract(run, *item))
        return {d.id: reason for (d, _), reason in zip(work, failures, strict=True) if reason}

    failures = run.until_settled(one_pass)
    editions = []
    for document in documents:
        failure = failures.get(document.id)
        edition = stored_edition(run.store, document, failure or NOT_EXTRACTED)
        # A weaker engine's claims fill the gap, but the run still did not do what was asked.
        editions.append(replace(edition, extraction_error=failure) if failure else edition)
    return editions


def _extract(run: Run, document: Document, blocks: list[Span]) -> str | None:
    """Store the claims of each paragraph, and return why some could not be had."""
    try:
        outcomes = run.engine.extract(document, blocks)
    except Outage as outage:
        outcomes = [outage for _ in blocks]
    answered = {
        block: drafts
        for block, drafts in zip(blocks, outcomes, strict=True)
        if not isinstance(drafts, Outage)
    }
    history = History(document, run.store.extractions.of(document.id))
    with run.store.db.transaction():
        for block, drafts in _mended(document.text, answered).items():
            text = block.of(document.text)
            kept = history.reconcile(text, drafts)
            extraction = Extraction(
                paragraph=text,
                engine=run.engine.name,
                drafts=kept,
                extracted_at=clock.now(),
                borrowed=history.borrowed(kept, text),
            )
            run.store.extractions.add(document.id, extraction)
    if answered:
        run.did_work()
    outages = [outcome for outcome in outcomes if isinstance(outcome, Outage)]
    return f"extraction failed: {outages[0]}" if outages else None


def _mended(text: str, answered: dict[Span, list[Draft]]) -> dict[Span, list[Draft]]:
    """Each quote as the document has it, under the paragraph that really holds it."""
    mended: dict[Span, list[Draft]] = {block: [] for block in answered}
    hidden = [span.of(text) for span in hidden_spans(text)]
    for block, drafts in answered.items():
        for draft in drafts:
            if any(draft.text in part for part in hidden) and draft.text not in blank_hidden(text):
                continue  # from a comment, or struck out
            home, span = _find(draft.text, text, block)
            # A quote from another paragraph that is not being read is already accounted for.
            if home in mended:
                mended[home].append(replace(draft, text=span.of(text)) if span else draft)
    return mended


def _find(quote: str, text: str, block: Span) -> tuple[Span, Span | None]:
    if span := locate(quote, text, block):
        return block, span
    for other in paragraphs(text):
        if span := locate(quote, text, other):
            return other, span
    return block, None
