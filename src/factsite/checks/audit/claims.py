"""A claim in an essay that cites a judgment goes through the audit's checks."""

from functools import lru_cache

from msgspec.structs import replace

from factsite.checks.run import Run
from factsite.documents.segments import plain
from factsite.errors import Outage, Unreadable
from factsite.model.audit.brief import Brief
from factsite.model.audit.citations import find_citations
from factsite.model.audit.courts import ATTRIBUTION
from factsite.model.audit.quotations import Haystack
from factsite.model.audit.reference import Assertion, Reference
from factsite.model.audit.report import CitationResult, Confidence, Gate
from factsite.model.check import WORST_FIRST, Finding, Verdict
from factsite.model.claim import Claim
from factsite.model.document import Document
from factsite.model.independence import capped

_SURENESS = {Confidence.HIGH: 0.95, Confidence.MEDIUM: 0.55, Confidence.LOW: 0.0}


def check_legal_claim(run: Run, claim: Claim, document: Document) -> Finding | None:
    """None when the claim cites no judgment. Raises Outage."""
    if not _cites_judgments(document.text):
        return None
    from factsite.checks.audit.examination import Examiner

    results = [Examiner.of(run).examine(reference) for reference in _references(claim, document)]
    resolved = [result for result in results if result.authority]
    return _finding(resolved) if resolved else None


@lru_cache(maxsize=256)
def _cites_judgments(text: str) -> bool:
    return bool(find_citations(text.replace("\\", "")))


@lru_cache(maxsize=16)
def _parsed(text: str) -> tuple[Brief, Haystack, list[Assertion]]:
    from factsite.checks.audit.parsing import find_assertions
    from factsite.checks.audit.reading.assembly import assemble
    from factsite.checks.audit.reading.markdown import read_markdown

    try:
        brief = assemble(read_markdown(text))
    except Unreadable as error:
        raise Outage(f"its citations could not be read: {error}") from error
    return brief, Haystack(brief.text), find_assertions(brief)


def _references(claim: Claim, document: Document) -> list[Reference]:
    """The citations in the claim's own words, else those of the sentence that it is part of."""
    _, haystack, assertions = _parsed(document.text)
    matches = haystack.find(plain(claim.text).replace("[", " ").replace("]", " "))
    if not matches:
        return []
    ordinal = document.text.count(claim.text, 0, claim.span.start) if claim.span else 0
    span = matches[min(ordinal, len(matches) - 1)].span
    everywhere = [reference for assertion in assertions for reference in assertion.references]
    return [reference for reference in everywhere if reference.span.overlap(span)] or [
        reference
        for assertion in assertions
        if assertion.span.overlap(span)
        for reference in assertion.references
    ]


def _finding(results: list[CitationResult]) -> Finding:
    searches = tuple(dict.fromkeys(a.search for result in results for a in result.attempts))
    errors = [result for result in results if result.gate is Gate.ERROR]
    if not errors and (open_ := next((result for result in results if result.unchecked), None)):
        return Finding(verdict=None, unchecked=open_.notes, searches=searches)
    worst = min(errors or results, key=lambda result: WORST_FIRST.index(result.verdict))
    verdict = worst.verdict
    if verdict is Verdict.UNVERIFIED and any(result.gate is Gate.CORRECT for result in results):
        verdict = Verdict.PARTIALLY
    evidence = tuple(
        dict.fromkeys(e.evidence for result in errors or results for e in result.excerpts)
    )
    details = [f"{r.text}: {r.category or r.gate}. {r.notes}" for r in results]
    if any(item.source == "caselaw" for item in evidence):
        details.append(ATTRIBUTION)
    finding = Finding(
        verdict=verdict,
        confidence=capped(max(_SURENESS[r.confidence] for r in errors or results), evidence),
        summary=worst.notes,
        detail=" ".join(details),
        evidence=evidence,
        records=tuple(record for result in errors for record in result.records),
        searches=searches,
    )
    if verdict is Verdict.FABRICATED and finding.had_outage:
        return replace(finding, verdict=Verdict.DISPUTED)
    return finding
