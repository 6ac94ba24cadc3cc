"""The search for one claim's verdict: what is in hand first, and no further than settles it."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from factsite.checks.assess import assess
from factsite.checks.audit.claims import check_legal_claim
from factsite.checks.citations.attribution import attributed
from factsite.checks.citations.claims import check_citation, is_settled
from factsite.checks.citations.denials import with_denials
from factsite.checks.own_text import OwnText
from factsite.checks.passages import select_passages
from factsite.checks.run import Run
from factsite.checks.verification.gathering import LIBRARY, Gatherer, usable_sources
from factsite.checks.verification.library import library_chunks
from factsite.engines.queries import queries
from factsite.errors import Deferred, Outage
from factsite.model.check import Finding, Verdict
from factsite.model.claim import Claim, Importance
from factsite.model.document import Document
from factsite.model.evidence import Evidence, Outcome, Passage, Search
from factsite.model.weighing import weigh

NO_SOURCE = (
    "there is no source to check it against: put files in the library folder or name one with "
    "--library, or turn on a search with --sources, such as --sources library,wikipedia"
)
WEB = "web"
LINKED_PASSAGES = 4


def investigate(run: Run, claim: Claim, document: Document, own_text: OwnText) -> Finding:
    """A verdict with its grounds, or the reason that there is none. Raises only Deferred."""
    gatherer = Gatherer(run, own_text)
    try:
        if legal := check_legal_claim(run, claim, document):
            return legal
        cited = check_citation(run, claim)
        if cited and is_settled(cited):
            return cited
        gatherer.searches += cited.searches if cited else ()
        found = _search(run, claim, gatherer)
    except Deferred:
        raise
    except Outage as outage:
        return Finding(verdict=None, unchecked=str(outage), searches=tuple(gatherer.searches))
    found = attributed(run, claim, cited, found)
    return _conclude(found, cited, gatherer.searches, usable_sources(run))


def _search(run: Run, claim: Claim, gatherer: Gatherer) -> Finding:
    evidence: list[Evidence] = []
    explanation = ""
    for passages, in_hand in _rounds(run, claim, gatherer):
        if passages:
            judgement = assess(run.engine, claim, passages)
            if judgement.evidence or not evidence:
                explanation = judgement.explanation
            evidence += with_denials(claim, passages, judgement.evidence)
        if _settles(weigh(claim, evidence), in_hand):
            break
    return weigh(claim, evidence, explanation)


def _rounds(run: Run, claim: Claim, gatherer: Gatherer) -> Iterator[tuple[list[Passage], bool]]:
    """Each round's passages, and whether they were in hand rather than searched for."""
    settings, sources, wording = run.settings, usable_sources(run), queries(claim)
    linked = gatherer.linked(claim.links) if settings.online else []
    stored = library_chunks(gatherer, claim) if LIBRARY in sources else []
    if settings.online and not run.runtime.not_before:
        read = {page.snapshot.address for page in linked}
        stored += [c for c in gatherer.earlier(wording[0]) if c.snapshot.address not in read]
    yield select_passages(claim, linked, LINKED_PASSAGES) + select_passages(claim, stored), True

    wanted = settings.depth.queries(important=claim.importance is Importance.HIGH)
    for query in wording[:wanted]:
        for source in run.sources.searches:
            yield select_passages(claim, gatherer.search(source, query)), False


def _settles(finding: Finding, in_hand: bool) -> bool:
    if finding.verdict is Verdict.PARTIALLY and in_hand:
        # A stored page that happens to cover half of the claim is no reason not to search.
        return any(item.differences for item in finding.evidence)
    return finding.verdict is not Verdict.UNVERIFIED


def _conclude(
    found: Finding, cited: Finding | None, searches: Sequence[Search], sources: Sequence[str]
) -> Finding:
    log = tuple(searches)
    outages = [search for search in log if search.outcome is Outcome.FAILED]
    if found.verdict is Verdict.FABRICATED and outages:
        return replace(found, verdict=Verdict.DISPUTED, searches=log)
    if found.verdict is not Verdict.UNVERIFIED:
        return replace(found, searches=log)
    if cited and cited.verdict is Verdict.PARTIALLY:
        return replace(cited, searches=log)
    main = [WEB] if WEB in sources else sources
    if failure := next((search for search in outages if search.source in main), None):
        reason = f"the {failure.source} search did not complete: {failure.note}"
        return Finding(verdict=None, unchecked=reason, searches=log)
    if cited and (cited.verdict or WEB not in sources):
        return replace(cited, searches=log)
    if not sources:
        return Finding(verdict=None, unchecked=NO_SOURCE, searches=log)
    return replace(found, searches=log, detail=found.detail or _account(log))


def _account(searches: Sequence[Search]) -> str:
    answered = [search for search in searches if search.outcome is not Outcome.FAILED]
    places = ", ".join(dict.fromkeys(search.source for search in answered))
    account = f"Searched: {places}. That nothing was found does not make the claim false."
    if any(search.outcome is Outcome.BLOCKED for search in searches):
        account += " Some pages that were found could not be read."
    if len(answered) < len(searches):
        account += " Some sources did not answer, and the next run asks them again."
    return account
