"""The panel's view of claims that `verify` has checked. It stands beside their verdicts."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

from factsite.checks.own_text import OwnText
from factsite.checks.panel.cost import announce_cost
from factsite.checks.panel.finds import research_sources
from factsite.checks.panel.reading import find_subjects
from factsite.checks.panel.sitting import research_basis, sit, unchecked
from factsite.checks.run import Run
from factsite.errors import Outage
from factsite.model.check import EngineName
from factsite.model.claim import Claim, ClaimType
from factsite.model.document import Document
from factsite.model.panel.report import Consensus, Kind, PanelClaim
from factsite.store.notes import NoteKind

LEFT_OUT = "The expert panel needs the Claude engine, so it was left out."
_KINDS = {ClaimType.STATISTIC: Kind.STATISTICAL, ClaimType.HISTORICAL: Kind.HISTORICAL}
_announced: WeakKeyDictionary[Run, set[str]] = WeakKeyDictionary()


def consult(run: Run, document: Document, claims: Sequence[Claim], own_text: OwnText) -> None:
    """Store a consensus for each claim that lacks a current one, or the reason there is none."""
    if run.settings.engine_name is not EngineName.CLAUDE:
        if _is_first_time(run, LEFT_OUT):
            run.progress.say(LEFT_OUT)
        return
    stored = run.store.notes.many(NoteKind.CONSENSUS, (claim.key for claim in claims), Consensus)
    due = {claim.key: _for_panel(claim) for claim in claims if _is_due(run, stored.get(claim.key))}
    if not due:
        return
    if _is_first_time(run, f"cost {document.id}") and not run.stopped:
        announce_cost(run, texts=1, claims=len(due))
    try:
        subjects = [subject.name for subject in find_subjects(run, document)]
        _, results = sit(run, document, list(due.values()), subjects, own_text, "verify")
    except Outage as outage:
        results = [unchecked(claim, str(outage)) for claim in due.values()]
    for key, result in zip(due, results, strict=True):
        if not result.unchecked or key not in stored or stored[key].unchecked:
            run.store.notes.put(NoteKind.CONSENSUS, key, result)


def _is_due(run: Run, stored: Consensus | None) -> bool:
    if stored is None or not stored.basis or run.runtime.not_before:
        return True
    had_more_sources = set(stored.sources) > set(research_sources(run))
    return stored.basis != research_basis(run) and not had_more_sources


def _is_first_time(run: Run, subject: str) -> bool:
    seen = _announced.setdefault(run, set())
    is_new = subject not in seen
    seen.add(subject)
    return is_new


def _for_panel(claim: Claim) -> PanelClaim:
    return PanelClaim(
        id=claim.id,
        text=claim.text,
        claim=claim.statement,
        type=_KINDS.get(claim.type, Kind.EMPIRICAL),
        cites_studies=claim.type is ClaimType.CITATION or bool(claim.references),
    )
