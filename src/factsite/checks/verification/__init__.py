"""From documents to verdicts: extraction, checking, and the passes that depth adds."""

from collections.abc import Iterable, Sequence
from functools import partial

from factsite.checks.estimate import Estimate, estimate
from factsite.checks.extraction import extract_all, stored_edition, unread_paragraphs
from factsite.checks.own_text import OwnText
from factsite.checks.run import Run
from factsite.checks.verification.claims import check_claims
from factsite.checks.verification.due import due_claims
from factsite.checks.verification.gathering import LIBRARY
from factsite.checks.verification.warnings import library_warnings, recheck_warnings
from factsite.documents.reading import read_documents
from factsite.model.check import FAILING, ChallengeResult, Depth, EngineName, Verdict
from factsite.model.document import Document
from factsite.model.results import ClaimResult
from factsite.model.scoring import is_incomplete
from factsite.store.published import Edition


class Verification:
    """One run's work on some documents. `siblings` were read with them, but are not checked."""

    def __init__(
        self,
        run: Run,
        documents: Sequence[Document],
        siblings: Sequence[Document] = (),
        known: Sequence[Edition] = (),
    ) -> None:
        """`known` are editions of these documents that need no extraction."""
        self._run = run
        self._documents = documents
        self._known = {edition.document.id: edition for edition in known}
        self._new = [document for document in documents if document.id not in self._known]
        self._own_text = OwnText(partial(self._corpus, siblings), run.settings.library)

    def estimate(self, *, extract_only: bool = False) -> Estimate:
        run = self._run
        unread = [
            (document, blocks)
            for document in self._new
            if (blocks := unread_paragraphs(run.store, document, run.settings.engine_name))
        ]
        if extract_only:
            return estimate(run.settings, unread, [], extract_only=True)
        editions = [*self._known.values(), *(stored_edition(run.store, d) for d in self._new)]
        # Claims in a paragraph that is still to be read are counted with that paragraph.
        blocks_of = {document.id: blocks for document, blocks in unread}
        claims = [
            claim
            for result, document in due_claims(run, editions, self._own_text)
            if (claim := result.claim).span
            and not any(block.overlap(claim.span) for block in blocks_of.get(document.id, ()))
        ]
        return estimate(run.settings, unread, claims)

    def extract(self) -> list[Edition]:
        self._announce_cost(extract_only=True)
        return self._editions()

    def verify(self) -> list[Edition]:
        run = self._run
        self._announce_cost()
        editions = self._editions()
        if tasks := due_claims(run, editions, self._own_text):
            check_claims(run, tasks, self._own_text)
        if run.settings.depth is not Depth.QUICK:
            from factsite.checks.challenge import challenge_all

            challenge_all(run, editions, self._own_text)
        if run.settings.depth.rank >= Depth.DEEP.rank:
            run.until_settled(lambda: self._consult_panel(editions))
        if LIBRARY in run.settings.active_sources:
            self._warn(library_warnings(run))
        if tasks:
            self._conclude(editions, {task.result.claim.key for task in tasks})
        return editions

    def _conclude(self, editions: Sequence[Edition], checked: set[str]) -> None:
        complete = not self._run.stopped
        unsettled = {}
        for pattern in map(self._run.store.results.of, editions):
            complete = complete and not is_incomplete(pattern)
            for result in pattern.results:
                doubtful = result.failed_recheck or result.outranked
                if doubtful and result.claim.key in checked:
                    unsettled[result.claim.key] = result
        self._warn(recheck_warnings(unsettled.values()))
        self._run.note_completion(complete)

    def _editions(self) -> list[Edition]:
        extracted = {edition.document.id: edition for edition in extract_all(self._run, self._new)}
        return [self._known.get(d.id) or extracted[d.id] for d in self._documents]

    def _announce_cost(self, *, extract_only: bool = False) -> None:
        settings = self._run.settings
        if settings.engine_name is EngineName.CLAUDE or {"web", "exa"} & {*settings.active_sources}:
            expected = self.estimate(extract_only=extract_only)
            if expected.dollars:
                claims = f"{expected.claims:,} claim{'s' * (expected.claims != 1)}"
                self._run.progress.say(
                    f"Estimated cost: ${max(expected.dollars, 0.01):,.2f} for about {claims}. "
                    f"The run stops at its budget of ${settings.budget:,.2f}."
                )

    def _warn(self, warnings: Iterable[str]) -> None:
        for warning in warnings:
            self._run.progress.say(f"Warning: {warning}")

    def _consult_panel(self, editions: Sequence[Edition]) -> None:
        from factsite.checks.panel.claims import consult

        run = self._run
        everything = run.settings.depth is Depth.EXHAUSTIVE
        for edition in editions:
            results = run.store.results.of(edition).results
            if claims := [r.claim for r in results if r.high and (everything or _contested(r))]:
                consult(run, edition.document, claims, self._own_text)

    def _corpus(self, siblings: Sequence[Document]) -> list[Document]:
        configured = [path for path in self._run.settings.documents if path.exists()]
        return [
            *self._documents,
            *siblings,
            *read_documents(configured, library=self._run.settings.library).documents,
            *self._run.store.published.documents(),
        ]


def _contested(result: ClaimResult) -> bool:
    challenge = result.check.challenge if result.check else None
    challenged = challenge is not None and challenge.result not in (None, ChallengeResult.SURVIVES)
    return challenged or result.verdict in {Verdict.PARTIALLY, *FAILING}
