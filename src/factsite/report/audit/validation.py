"""Six checks that a JSON report must pass before it is written."""

from collections import Counter
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from factsite.model.audit.report import MIXED, Category, Confidence, Gate


class _Attempt(Struct):
    timestamp: str


class _Evidence(Struct):
    retrieval_urls: list[str]
    retrieval_timestamp: str
    attempts: list[_Attempt]
    cached_path: str | None
    matching_paragraphs: list[dict[str, Any]]
    records: list[str]
    notes: str


class _Citation(Struct):
    citation_text: str
    public_gate_outcome: str
    hallucination_category: Category | None
    confidence: Confidence
    evidence: _Evidence


class _Claim(Struct):
    claim_id: str
    claim_outcome: str
    citations: Annotated[list[_Citation], Meta(min_length=1)]


class _Metadata(Struct):
    job_id: str
    title: str
    audited_at: str
    auditor_version: str
    settings: dict[str, Any]


class _Summary(Struct):
    total_claims: int
    total_citations: int
    verified_correct: int
    verified_error: int
    unverifiable: int
    hallucination_breakdown: dict[Category, int]


class _Report(Struct):
    audit_metadata: _Metadata
    documents: list[dict[str, Any]]
    claims: list[_Claim]
    summary: _Summary


def failed_checks(encoded: str) -> list[str]:
    """Which of schema, outcomes, evidence, counts, paths and timestamps are wrong."""
    try:
        report = msgspec.json.decode(encoded, type=_Report)
    except msgspec.DecodeError as error:
        return [f"schema ({error})"]
    citations = [citation for claim in report.claims for citation in claim.citations]
    trails = [citation.evidence for citation in citations]
    times = [trail.retrieval_timestamp for trail in trails]
    times += [attempt.timestamp for trail in trails for attempt in trail.attempts]
    passed = {
        "outcomes": all(c.public_gate_outcome in list(Gate) for c in citations)
        and all(claim.claim_outcome in (*Gate, MIXED) for claim in report.claims),
        "evidence": all(map(_has_grounds, citations)),
        "counts": report.summary == _recount(report, citations),
        "paths": all(Path(trail.cached_path).is_file() for trail in trails if trail.cached_path),
        "timestamps": all(map(_is_timestamp, (report.audit_metadata.audited_at, *times))),
    }
    return [name for name, holds in passed.items() if not holds]


def _has_grounds(citation: _Citation) -> bool:
    trail, category = citation.evidence, citation.hallucination_category
    if citation.public_gate_outcome != Gate.ERROR:
        return category is None and bool(trail.notes)
    retrieved = category is Category.MALFORMED or trail.retrieval_urls
    return bool(
        category and trail.notes and retrieved and (trail.matching_paragraphs or trail.records)
    )


def _recount(report: _Report, citations: list[_Citation]) -> _Summary:
    outcomes = Counter(citation.public_gate_outcome for citation in citations)
    categories = Counter(citation.hallucination_category for citation in citations)
    return _Summary(
        total_claims=len(report.claims),
        total_citations=len(citations),
        verified_correct=outcomes[Gate.CORRECT],
        verified_error=outcomes[Gate.ERROR],
        unverifiable=outcomes[Gate.UNVERIFIABLE],
        hallucination_breakdown={category: categories[category] for category in Category},
    )


def _is_timestamp(text: str) -> bool:
    try:
        return datetime.fromisoformat(text).tzinfo is not None
    except ValueError:
        return False
