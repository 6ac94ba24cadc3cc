"""`verify`: checks documents without changing what is published."""

from collections.abc import Sequence
from typing import NamedTuple

from factsite.checks.conflicts import find_conflicts
from factsite.checks.run import Run
from factsite.checks.team import shared_results
from factsite.checks.verification import Verification
from factsite.errors import InputError
from factsite.model.claim import Claim
from factsite.model.document import Document
from factsite.model.results import ClaimResult, Conflict, PatternResult
from factsite.store.database import Store
from factsite.store.notes import NoteKind
from factsite.store.published import Edition


class Batch(NamedTuple):
    patterns: list[PatternResult]
    conflicts: list[Conflict]
    problems: list[InputError]


def verify_drafts(
    run: Run,
    documents: Sequence[Document],
    siblings: Sequence[Document] = (),
    *,
    extract_only: bool = False,
    links_only: bool = False,
) -> Batch:
    with shared_results(run) as problems:
        verification = Verification(run, documents, siblings)
        if links_only:
            from factsite.checks.extraction import stored_edition
            from factsite.checks.links import recheck_links

            editions = [stored_edition(run.store, document) for document in documents]
            recheck_links(run, editions)
        else:
            editions = verification.extract() if extract_only else verification.verify()
        _remember(run.store, editions)
    run.finish()
    claims = {edition.document.id: edition.claims for edition in editions}
    conflicts = find_conflicts(run.store, documents, claims.__getitem__)
    return Batch([run.store.results.of(edition) for edition in editions], conflicts, problems)


def find_claim(store: Store, claim_id: str) -> tuple[ClaimResult, bool] | None:
    """A published claim or one from a verified draft, and whether it is still being made."""
    for document_id in store.notes.revisions(NoteKind.DRAFT):
        for claim in store.notes.get(NoteKind.DRAFT, document_id, list[Claim]) or ():
            if claim.id == claim_id:
                draft = Edition(
                    document=Document(id=document_id, name="", text=""), claims=(claim,)
                )
                pattern = store.results.of(draft)
                return (*pattern.results, *pattern.unlocated)[0], True
    if published := store.published.document_of(claim_id):
        pattern = store.results.pattern(published)
        found = [(result, True) for result in (*pattern.results, *pattern.unlocated)]
        found += [(item.result, False) for item in pattern.retired]
        return next(item for item in found if item[0].claim.id == claim_id)
    return None


def _remember(store: Store, editions: Sequence[Edition]) -> None:
    """Note the claims that are not published, for `review` and the ledger to find."""
    with store.db.transaction():
        for edition in editions:
            id_ = edition.document.id
            published = store.published.get(id_)
            keys = {(c.id, c.key) for c in published.claims} if published else set()
            if unpublished := [c for c in edition.claims if (c.id, c.key) not in keys]:
                store.notes.put(NoteKind.DRAFT, id_, unpublished)
            else:
                store.notes.remove(NoteKind.DRAFT, id_)
