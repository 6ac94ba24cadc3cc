"""The JSON report."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from factsite import __version__
from factsite.model.audit.courts import ATTRIBUTION
from factsite.model.audit.report import Audit, AuditedClaim, Category, CitationResult, Gate, tally
from factsite.model.evidence import SourceInfo

Json = dict[str, Any]
_VERIFICATION = {
    Gate.CORRECT: "supported",
    Gate.ERROR: "contradicted",
    Gate.UNVERIFIABLE: "unclear",
}


def cached_path(folder: Path, source: SourceInfo) -> Path:
    """Where the text of a judgment is kept for a reader of the report."""
    return folder / "sources" / f"{source.sha256[:16]}.txt"


def audit_json(audits: Sequence[Audit], folder: Path) -> Json:
    """One report on one brief or several. `folder` is where reports are written."""
    citations = [citation for audit in audits for citation in audit.citations]
    counts, first = tally(citations), audits[0]
    return {
        "audit_metadata": {
            "job_id": "+".join(audit.id for audit in audits),
            "title": "; ".join(audit.title for audit in audits),
            "audited_at": max(audit.audited_at for audit in audits),
            "auditor_version": __version__,
            "settings": {
                "engine": first.strength.engine,
                "model": first.model,
                "sources": list(first.strength.sources),
            },
            "attribution": ATTRIBUTION if any(audit.licensed for audit in audits) else None,
        },
        "documents": [_document(audit) for audit in audits],
        "claims": [_claim(audit, claim, folder) for audit in audits for claim in audit.claims],
        "check_by_hand": [
            {
                "citation_id": _id(claim, citation),
                "citation_text": citation.text,
                "reason": citation.notes,
            }
            for audit in audits
            for claim, citation in audit.by_hand
        ],
        "summary": {
            "total_claims": sum(len(audit.claims) for audit in audits),
            "total_citations": len(citations),
            "verified_correct": counts[Gate.CORRECT],
            "verified_error": counts[Gate.ERROR],
            "unverifiable": counts[Gate.UNVERIFIABLE],
            "unchecked": sum(citation.unchecked for citation in citations),
            "hallucination_breakdown": {category: counts[category] for category in Category},
        },
    }


def _document(audit: Audit) -> Json:
    return {
        "doc_id": audit.id,
        "title": audit.title,
        "file": audit.file,
        "sha256": audit.sha256,
        "total_claims": len(audit.claims),
        "total_citations": len(audit.citations),
    }


def _claim(audit: Audit, claim: AuditedClaim, folder: Path) -> Json:
    return {
        "claim_id": claim.id,
        "claim_text": claim.text,
        "source_doc_id": audit.id,
        "claim_outcome": claim.outcome,
        "citations": [_citation(claim, citation, folder) for citation in claim.citations],
    }


def _id(claim: AuditedClaim, citation: CitationResult) -> str:
    return f"{claim.id}-{claim.citations.index(citation) + 1}"


def _citation(claim: AuditedClaim, citation: CitationResult, folder: Path) -> Json:
    return {
        "citation_id": _id(claim, citation),
        "citation_text": citation.text,
        "authority": citation.authority or None,
        "pinpoint": citation.pinpoint or None,
        "proposition": citation.proposition or None,
        "quotations": list(citation.quotations),
        "verification_outcome": _VERIFICATION[citation.gate],
        "public_gate_outcome": citation.gate,
        "hallucination_category": citation.category,
        "confidence": citation.confidence,
        "unchecked": citation.notes if citation.unchecked else None,
        "evidence": _evidence(citation, folder),
    }


def _evidence(citation: CitationResult, folder: Path) -> Json:
    source, attempts = citation.source, citation.attempts
    asked_at = attempts[-1].at if attempts else citation.checked_at
    return {
        "retrieval_urls": [attempt.url for attempt in attempts if attempt.url],
        "retrieval_timestamp": source.retrieved_at if source else asked_at,
        "attempts": [
            {
                "source": attempt.search.source,
                "query": attempt.search.query,
                "url": attempt.url or None,
                "timestamp": attempt.at,
                "outcome": attempt.search.outcome,
                "hits": attempt.search.hits,
                "note": attempt.search.note,
            }
            for attempt in attempts
        ],
        "authority_url": source.address if source else None,
        "authority_title": source.title if source else None,
        "bailii_url": citation.bailii_url or None,
        "cached_path": str(cached_path(folder, source)) if source else None,
        "sha256": source.sha256 if source else None,
        "matching_paragraphs": [
            {
                "para_num": None if excerpt.paragraph is None else str(excerpt.paragraph),
                "text": excerpt.evidence.quote,
                "stance": excerpt.evidence.stance,
                "similarity_score": round(excerpt.evidence.score, 2),
                "match_type": excerpt.match_type,
            }
            for excerpt in citation.excerpts
        ],
        "records": [record.statement for record in citation.records],
        "failure_reason": citation.notes if citation.gate is Gate.UNVERIFIABLE else None,
        "notes": citation.notes,
    }
