"""One sitting of the panel on some claims of one text."""

from collections.abc import Sequence

from msgspec.structs import replace

from factsite.checks.own_text import OwnText
from factsite.checks.panel import prompts
from factsite.checks.panel.finds import research_sources
from factsite.checks.panel.literature import Literature, gather
from factsite.checks.panel.review import Review, review
from factsite.checks.panel.roles import choose_roles
from factsite.checks.panel.synthesis import synthesise
from factsite.checks.run import Run
from factsite.errors import Outage
from factsite.model.document import Document
from factsite.model.evidence import Outcome
from factsite.model.hashing import digest
from factsite.model.panel.framing import framing
from factsite.model.panel.report import Consensus, Level, PanelClaim, Role

NO_SOURCE = (
    "the panel has no source to search: put files in the library folder, or add openalex, "
    "semanticscholar or exa to --sources"
)
NOT_EMPIRICAL = "This turns on values or taste, so research cannot settle it."


class _Sitting:
    def __init__(
        self, run: Run, roles: Sequence[Role], subjects: Sequence[str], own_text: OwnText
    ) -> None:
        self._run = run
        self._roles = roles
        self._subjects = subjects
        self._own_text = own_text
        self._basis = research_basis(run)

    def results(self, claims: Sequence[PanelClaim]) -> list[Consensus]:
        """One for each claim. What could not be finished is unchecked, and is not stored."""
        known = {claim.claim: self._stored(claim) for claim in claims if claim.is_verifiable}
        due = {c.claim: c for c in claims if c.is_verifiable and known[c.claim] is None}
        known.update(zip(due, self._research(list(due.values())), strict=True))
        return [
            replace(known.get(claim.claim) or _not_empirical(claim), claim_id=claim.id)
            for claim in claims
        ]

    def _research(self, claims: list[PanelClaim]) -> list[Consensus]:
        run = self._run
        found = dict(zip(claims, run.each("Searching", claims, self._gather), strict=True))
        tasks = [(claim, role) for claim in claims for role in self._roles]
        done = run.each("Reviewing", tasks, lambda task: self._review(*task, found[task[0]]))
        reviews = dict(zip(tasks, done, strict=True))
        return run.each(
            "Weighing",
            claims,
            lambda c: self._conclude(c, found[c], [reviews[c, role] for role in self._roles]),
        )

    def _gather(self, claim: PanelClaim) -> Literature | Outage:
        if self._run.stopped:
            return Outage(self._run.stopped)
        self._run.did_work()
        return gather(self._run, claim, self._roles, self._subjects, self._own_text)

    def _review(self, claim: PanelClaim, role: Role, found: Literature | Outage) -> Review | Outage:
        if isinstance(found, Outage):
            return found
        try:
            return review(self._run, claim, role, found.by_role[role.type], self._subjects)
        except Outage as outage:
            return outage

    def _conclude(
        self, claim: PanelClaim, found: Literature | Outage, reviews: list[Review | Outage]
    ) -> Consensus:
        if isinstance(found, Outage):
            return unchecked(claim, str(found))
        try:
            result = synthesise(self._run, claim, found, list(map(_heard, reviews)), self._subjects)
        except Outage as outage:
            failed = unchecked(claim, str(outage))
            return replace(failed, searches=found.searches, excluded=found.excluded)
        if all(search.outcome is not Outcome.FAILED for search in found.searches):
            sources = tuple(research_sources(self._run))
            result = replace(result, sources=sources, basis=self._basis)
            self._run.store.steps.put(self._key(claim), "panel consensus", result)
        return result

    def _stored(self, claim: PanelClaim) -> Consensus | None:
        not_before = self._run.runtime.not_before
        return self._run.store.steps.get(self._key(claim), Consensus, not_before=not_before)

    def _key(self, claim: PanelClaim) -> str:
        return digest(claim.claim, self._roles, self._subjects, self._basis)


def sit(
    run: Run,
    document: Document,
    claims: Sequence[PanelClaim],
    subjects: Sequence[str],
    own_text: OwnText,
    use: str,
) -> tuple[tuple[Role, ...], list[Consensus]]:
    """The roles chosen, and a result for each claim. Each `use` of a text has its own roles."""
    factual = [claim for claim in claims if claim.is_verifiable]
    try:
        if factual and not research_sources(run):
            raise Outage(NO_SOURCE)
        roles = choose_roles(run, document, factual, subjects, use) if factual else ()
    except Outage as outage:
        reason = str(outage)
        return (), [unchecked(c, reason) if c.is_verifiable else _not_empirical(c) for c in claims]
    return roles, _Sitting(run, roles, subjects, own_text).results(claims)


def research_basis(run: Run) -> str:
    """Changes with anything, besides the text, that could change a consensus."""
    settings, sources = run.settings, research_sources(run)
    library = run.sources.library.fingerprint if "library" in sources else ""
    instructions = prompts.REVIEW, prompts.SYNTHESIS
    return digest(sources, library, settings.tiers, settings.claude.judge_model, instructions)


def unchecked(claim: PanelClaim, reason: str) -> Consensus:
    return Consensus(claim_id=claim.id, claim=claim.claim, consensus_level=None, unchecked=reason)


def _not_empirical(claim: PanelClaim) -> Consensus:
    return Consensus(
        claim_id=claim.id,
        claim=claim.claim,
        consensus_level=Level.VALUES,
        framing=framing(Level.VALUES),
        summary=NOT_EMPIRICAL,
        values_involved=claim.values_involved,
        what_research_can_inform=claim.what_research_can_inform,
    )


def _heard(outcome: Review | Outage) -> Review:
    """A missing perspective could be the one that dissents, so none may be left out."""
    if isinstance(outcome, Outage):
        raise outcome
    return outcome
