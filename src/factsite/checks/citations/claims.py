"""The verdict on a claim that cites scholarly work."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from factsite.checks.assess import assess
from factsite.checks.citations.log import SearchLog
from factsite.checks.citations.resolving import Resolution, resolve
from factsite.checks.citations.texts import keep_record, open_text
from factsite.checks.passages import select_passages
from factsite.checks.run import Run
from factsite.errors import Deferred, Outage
from factsite.model.check import Finding, Verdict
from factsite.model.citations.doi import doi_url
from factsite.model.citations.recognise import assertion, only_describes, references_of
from factsite.model.claim import Claim
from factsite.model.document import Span
from factsite.model.evidence import (
    Difference,
    Evidence,
    Passage,
    SnapshotKind,
    Stance,
    quote_from,
)
from factsite.model.independence import ONE_SOURCE_CAP
from factsite.model.weighing import weigh
from factsite.settings import SCHOLARLY_SOURCES

MAX_REFERENCES = 20
RETRACTED = Difference("cited as evidence", "retracted")


def check_citation(run: Run, claim: Claim) -> Finding | None:
    """None when the claim cites no work, or no index that could know of it is on."""
    if not set(SCHOLARLY_SOURCES).intersection(run.settings.active_sources):
        return None
    references = references_of(claim)[:MAX_REFERENCES]
    if not references:
        return None
    log = SearchLog()
    said = assertion(claim.statement)
    resolutions = [resolve(run.runtime, log, reference, said) for reference in references]
    if not log.searches:
        return None
    try:
        finding = _verdict(run, log, replace(claim, statement=said, text=said), resolutions)
    except Deferred:
        raise
    except Outage as outage:
        finding = Finding(verdict=None, unchecked=str(outage))
    return replace(finding, searches=tuple(log.searches))


def is_settled(finding: Finding) -> bool:
    """Whether the finding stands, whatever an ordinary search might turn up."""
    if finding.verdict is Verdict.PARTIALLY:
        return any(item.differences for item in finding.evidence)
    return finding.verdict not in (None, Verdict.UNVERIFIED)


def _verdict(run: Run, log: SearchLog, claim: Claim, cited: list[Resolution]) -> Finding:
    missing = [one for one in cited if not one.works]
    if missing and log.failures:
        if len(missing) == len(cited) or not any(map(_faults, cited)):
            raise Outage(log.failures[0].note)
    elif inventions := tuple(one.invention for one in missing if one.invention):
        return Finding(
            verdict=Verdict.FABRICATED,
            confidence=ONE_SOURCE_CAP,
            summary=f"The cited work does not exist. {inventions[0].statement}",
            detail=" ".join(record.statement for record in inventions),
            records=inventions,
        )
    entries = [entry for one in cited for entry in _entries(run, one)]
    doubts = [*(fault for one in cited for fault in _faults(one)), *map(_why_missing, missing)]
    if not entries:
        summary = "The cited work was not found in the indexes that were asked."
        return Finding(verdict=Verdict.UNVERIFIED, summary=summary, detail=" ".join(doubts))

    found = [one for one in cited if one.works]
    content = _content(run, log, claim, found) if found else None
    if content is None:
        verdict, summary = Verdict.PARTIALLY, doubts[0]
        content = Finding(verdict=verdict, confidence=ONE_SOURCE_CAP, summary=summary)
    if content.verdict is not Verdict.VERIFIED or doubts:
        entries = [replace(entry, stance=Stance.PARTIAL) for entry in entries]
    if doubts and content.verdict is not Verdict.DISPUTED:
        detail = [*doubts, content.summary if found else ""]
        content = replace(content, verdict=Verdict.PARTIALLY, summary=doubts[0])
    else:
        detail = [*doubts, content.detail]
    return replace(content, detail=" ".join(detail).strip(), evidence=(*content.evidence, *entries))


def _content(run: Run, log: SearchLog, claim: Claim, found: list[Resolution]) -> Finding:
    """Whether the works say what is claimed: by their abstracts, else by their open texts."""
    works = [work for one in found for work in one.works]
    names = "; ".join(f"“{one.works[0].title or one.works[0].doi}”" for one in found)
    if only_describes(claim.statement, works):
        summary = f"The cited work exists: {names}."
        return Finding(verdict=Verdict.VERIFIED, confidence=ONE_SOURCE_CAP, summary=summary)

    fullest = [max(one.works, key=lambda work: len(work.abstract)) for one in found]
    records = [keep_record(run, work) for work in fullest]
    finding = _judged(run, claim, [record.summary for record in records])
    texts: list[Passage] = []
    if finding.verdict is not Verdict.VERIFIED:
        for one, record in zip(found, records, strict=True):
            texts += _open_texts(run, log, one, record.entry)
    if texts:
        finding = _judged(run, claim, [*(record.summary for record in records), *texts])
    if finding.verdict is not Verdict.UNVERIFIED:
        # A passage in the cited work cannot show that the work was invented.
        is_denial = finding.verdict is Verdict.FABRICATED
        return replace(finding, verdict=Verdict.DISPUTED) if is_denial else finding

    read = "text" if texts else "abstract" if any(work.abstract for work in works) else ""
    if not read and log.failures and not any(map(_faults, found)):
        raise Outage(log.failures[0].note)
    gap = f"its {read} does not say this" if read else "no abstract or open text could be read"
    return Finding(
        verdict=Verdict.PARTIALLY,
        confidence=ONE_SOURCE_CAP / 2,
        summary=f"The cited work exists, but {gap}.",
        detail=f"The work is {names}. {finding.detail}".strip(),
    )


def _judged(run: Run, claim: Claim, texts: Sequence[Passage]) -> Finding:
    judgement = assess(run.engine, claim, select_passages(claim, texts))
    return weigh(claim, judgement.evidence, judgement.explanation)


def _open_texts(run: Run, log: SearchLog, one: Resolution, entry: Passage) -> list[Passage]:
    for work in {work.open_url: work for work in one.works if work.open_url}.values():
        if texts := log.ask("link", work.open_url, partial(open_text, run, work, entry.snapshot)):
            return texts
    return []


def _faults(one: Resolution) -> list[str]:
    faults = [
        f"The citation gives the {detail} as {difference.claimed}; "
        f"the record has {difference.found}."
        for detail, difference in one.differences.items()
    ]
    retracted = [work for work in one.works if work.retracted]
    return [*(f"“{work.title}” has been retracted." for work in retracted[:1]), *faults]


def _entries(run: Run, one: Resolution) -> list[Evidence]:
    """The receipts for the work's existence, and for what is wrong with citing it."""
    if not one.works:
        return _registration(run, one)
    differences = tuple(one.differences.values())
    retracted = next((work for work in one.works if work.retracted), None)
    entry = keep_record(run, retracted or one.works[0]).entry
    return [
        quote_from(
            entry.snapshot,
            entry.span,
            Stance.SUPPORTS,
            note=" ".join(_faults(one)),
            differences=(*differences, RETRACTED) if retracted else differences,
        )
    ]


def _registration(run: Run, one: Resolution) -> list[Evidence]:
    if not (one.registration and one.registration.known):
        return []
    doi = one.reference.doi
    text = f"DOI: {doi}\nRegistered address: {one.registration.target or 'none'}"
    snapshot = run.sources.keep(
        text, kind=SnapshotKind.RECORD, source="doi", url=doi_url(doi), title=f"DOI {doi}"
    )
    return [quote_from(snapshot, Span(0, len(text)), Stance.PARTIAL)]


def _why_missing(one: Resolution) -> str:
    reference = one.reference
    if one.registration and one.registration.known:
        return f"The DOI {reference.doi} is registered, but no index describes the work."
    reason = f"No record matches {reference}."
    if one.doi_leads_to:
        reason += f" Its DOI belongs to another work, “{one.doi_leads_to.title}”."
    elif one.registration:
        reason += " doi.org does not know its DOI."
    if reference.book:
        reason += " The indexes hold few books, reports and standards."
    return reason
