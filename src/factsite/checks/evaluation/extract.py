"""Does a sentence hold a factual claim? Asked of the engine that `verify` uses."""

from collections.abc import Sequence
from typing import Any

from factsite.checks.run import Run
from factsite.documents.segments import paragraphs
from factsite.errors import Outage
from factsite.model.claim import Draft
from factsite.model.document import Document


def predict(run: Run, rows: Sequence[dict[str, Any]]) -> list[bool]:
    """Raises Outage if any row could not be read, since a failure is not a "no"."""

    def extract(row: dict[str, Any]) -> list[list[Draft] | Outage]:
        document = Document(id="sentence", name="", text=row["sentence"])
        return run.engine.extract(document, paragraphs(document.text))

    extracted = run.until_settled(lambda: run.each("Extracting", rows, extract))
    for found in extracted:
        for drafts in found:
            if isinstance(drafts, Outage):
                raise drafts
    return [any(found) for found in extracted]
