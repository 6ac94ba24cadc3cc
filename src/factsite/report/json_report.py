"""Results in their JSON form. These keys are a contract: add to them, and change none."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from msgspec import Struct

from factsite.model.check import Challenge, Check, Verdict
from factsite.model.claim import Claim
from factsite.model.document import is_numeric_id
from factsite.model.evidence import Evidence, Record, Search
from factsite.model.results import (
    ClaimResult,
    Conflict,
    ImportedNote,
    LinkCheck,
    PatternResult,
    RunRecord,
)
from factsite.model.rigor import review_state
from factsite.model.scoring import (
    UNCHECKED,
    PatternVerdict,
    pattern_verdict,
    star_impact,
    suggest_stars,
    tally,
)

Json = dict[str, Any]
_ENCODER = json.JSONEncoder(indent=2, ensure_ascii=False)
_LONGEST_EXACT_NUMBER = 15  # digits that JavaScript and spreadsheets keep


class Overview(Struct, frozen=True):
    """As much of a pattern as the batch summary needs."""

    id: str
    name: str
    verdict: PatternVerdict
    counts: dict[str, int]


def dumps(report: object) -> str:
    return _ENCODER.encode(report)


def in_pieces(report: object) -> Iterator[str]:
    """The text of `dumps`, for a report of a whole corpus, which is too large to hold at once."""
    tokens = _ENCODER.iterencode(report)
    while piece := "".join(islice(tokens, 10_000)):
        yield piece


def pattern_id(document_id: str) -> int | str:
    numeric = is_numeric_id(document_id) and len(document_id) <= _LONGEST_EXACT_NUMBER
    return int(document_id) if numeric else document_id


def overview(pattern: PatternResult, *, strict: bool = False) -> Overview:
    document, verdict = pattern.document, pattern_verdict(pattern, strict=strict)
    return Overview(document.id, document.name, verdict, dict(tally(pattern.results)))


def batch_json(
    patterns: Sequence[PatternResult], conflicts: Iterable[Conflict], *, strict: bool = False
) -> Json:
    return {
        "summary": summary_json([overview(pattern, strict=strict) for pattern in patterns]),
        "results": [pattern_json(pattern, strict=strict) for pattern in patterns],
        "conflicts": conflicts_json(conflicts),
    }


def summary_json(overviews: Sequence[Overview]) -> Json:
    verdicts = Counter(item.verdict for item in overviews)
    claims: Counter[str] = Counter()
    for item in overviews:
        claims.update(item.counts)
    offenders = [
        {
            "patternId": pattern_id(item.id),
            "patternName": item.name,
            "disputed": item.counts.get(Verdict.DISPUTED, 0),
            "fabricated": item.counts.get(Verdict.FABRICATED, 0),
        }
        for item in sorted(overviews, key=_worst_first)
        if item.verdict is PatternVerdict.FAIL and any(_worst_first(item))
    ]
    return {
        "total": len(overviews),
        "patternsClean": verdicts[PatternVerdict.CLEAN],
        "patternsWithIssues": verdicts[PatternVerdict.FAIL],
        "patternsWithGaps": verdicts[PatternVerdict.CAUTION],
        "patternsIncomplete": verdicts[PatternVerdict.INCOMPLETE],
        "totalClaims": claims.total(),
        "claimBreakdown": _breakdown(claims),
        "worstOffenders": offenders,
    }


def pattern_json(pattern: PatternResult, *, strict: bool = False) -> Json:
    results = [result_json(result) for result in pattern.results]
    checks = [result.check for result in pattern.results if result.check]
    attempts = (check for result in pattern.results for check in result.history)
    latest = max(checks or attempts, key=lambda check: check.checked_at, default=None)
    review = review_state(pattern)
    return {
        **_heading(pattern),
        "verdict": pattern_verdict(pattern, strict=strict),
        "timestamp": latest and latest.checked_at,
        "engine": latest and latest.strength.engine,
        "model": latest and latest.model,
        "results": results,
        "summary": {
            **_breakdown(tally(pattern.results)),
            "highImportanceIssues": [
                shown
                for result, shown in zip(pattern.results, results, strict=True)
                if result.high and result.verdict not in (None, Verdict.VERIFIED)
            ],
            "suggestedConfidenceImpact": star_impact(pattern),
            "currentStars": pattern.document.stars,
            "suggestedStars": suggest_stars(pattern).stars,
        },
        "review": {
            "claimed": review.claimed,
            "honoured": review.honoured,
            "blockers": [{"claimId": id_, "message": message} for id_, message in review.blockers],
            "unresolvedCrux": list(review.unresolved),
        },
    }


def extraction_json(pattern: PatternResult) -> Json:
    return {**_heading(pattern), "claims": [claim_json(r.claim) for r in pattern.results]}


def conflicts_json(conflicts: Iterable[Conflict]) -> list[Json]:
    return [
        {
            "subject": conflict.subject,
            "claims": [
                {"patternId": pattern_id(side.pattern_id), "id": side.claim_id, "text": side.text}
                for side in conflict.claims
            ],
        }
        for conflict in conflicts
    ]


def run_json(run: RunRecord) -> Json:
    return {
        "engine": run.engine,
        "depth": run.depth,
        "sources": list(run.sources),
        "inputTokens": run.usage.input_tokens,
        "outputTokens": run.usage.output_tokens,
        "searches": run.usage.searches,
        "dollars": round(run.usage.dollars, 6),
        "stopped": run.stopped,
    }


def claim_json(claim: Claim) -> Json:
    return {
        "id": claim.id,
        "text": claim.text,
        "claim": claim.statement,
        "type": claim.type,
        "importance": claim.importance,
    }


def result_json(result: ClaimResult) -> Json:
    # An unchecked claim still shows what its last attempt tried.
    attempt = result.history[-1].searches if result.history else ()
    decision = result.decision
    return {
        "claim": claim_json(result.claim),
        "verdict": result.verdict,
        "unchecked": result.unchecked,
        **(_check_json(result.check) if result.check else _no_check_json(attempt)),
        "laterCheck": result.beside
        and {"verdict": result.beside.verdict, **_check_json(result.beside)},
        "decision": decision
        and {
            "action": decision.action,
            "note": decision.note,
            "by": decision.by,
            "date": decision.date,
        },
        "imported": [_imported_json(note) for note in result.imported],
        "links": [_link_json(link) for link in result.links],
        "panel": result.panel,
    }


def evidence_json(item: Evidence) -> Json:
    return {
        "url": item.address,
        "title": item.title,
        "quote": item.quote,
        "stance": item.stance,
        "retrievedAt": item.retrieved_at,
        "sha256": item.sha256,
        "kind": item.kind,
        "path": item.path or None,
        "publisher": item.publisher or None,
        "published": item.published or None,
        "tier": item.tier,
        "differences": [{"claimed": d.claimed, "found": d.found} for d in item.differences],
    }


def search_json(search: Search) -> Json:
    return {
        "source": search.source,
        "query": search.query,
        "outcome": search.outcome,
        "hits": search.hits,
        "note": search.note,
    }


def _heading(pattern: PatternResult) -> Json:
    return {
        "patternId": pattern_id(pattern.document.id),
        "patternName": pattern.document.name,
        "totalClaims": len(pattern.results),
        "extractionError": pattern.extraction_error,
        "unlocated": [claim_json(result.claim) for result in pattern.unlocated],
    }


def _check_json(check: Check) -> Json:
    addresses = [item.address for item in check.evidence] + [r.url for r in check.records if r.url]
    return {
        "confidence": check.confidence,
        "summary": check.summary,
        "detail": check.detail,
        "sources": list(dict.fromkeys(addresses)),
        "evidence": [evidence_json(item) for item in check.evidence],
        "records": [_record_json(record) for record in check.records],
        "searches": [search_json(search) for search in check.searches],
        "blocked": check.blocked,
        "engine": check.strength.engine,
        "model": check.model,
        "depth": check.strength.depth,
        "checkedAt": check.checked_at,
        "challenge": check.challenge and _challenge_json(check.challenge),
    }


def _no_check_json(searches: Iterable[Search]) -> Json:
    return {
        "confidence": 0.0,
        "summary": "",
        "detail": "",
        "sources": [],
        "evidence": [],
        "records": [],
        "searches": [search_json(search) for search in searches],
        "blocked": False,
        **dict.fromkeys(("engine", "model", "depth", "checkedAt", "challenge")),
    }


def _challenge_json(challenge: Challenge) -> Json:
    return {
        "result": challenge.result,
        "unchecked": challenge.unchecked,
        "citationCheck": challenge.anchor,
        "confidenceBefore": challenge.confidence_before,
        "confidenceAfter": challenge.confidence_after,
        "counterEvidence": [evidence_json(item) for item in challenge.counter_evidence],
        "searches": [search_json(search) for search in challenge.searches],
        "notes": list(challenge.notes),
    }


def _record_json(record: Record) -> Json:
    return {
        "kind": record.kind,
        "statement": record.statement,
        "url": record.url or None,
        "sha256": record.sha256 or None,
        "checkedAt": record.checked_at,
    }


def _imported_json(note: ImportedNote) -> Json:
    return {
        "said": note.said,
        "outage": note.outage,
        "summary": note.summary,
        "checkedAt": note.checked_at,
    }


def _link_json(link: LinkCheck) -> Json:
    return {
        "url": link.address,
        "quote": link.quote,
        "state": link.state,
        "note": link.note,
        "wayback": link.wayback or None,
        "checkedAt": link.checked_at,
    }


def _breakdown(counts: Counter[str]) -> dict[str, int]:
    return {name.lower(): counts[name] for name in (*Verdict, UNCHECKED)}


def _worst_first(item: Overview) -> tuple[int, int]:
    fabricated = item.counts.get(Verdict.FABRICATED, 0)
    return -fabricated - item.counts.get(Verdict.DISPUTED, 0), -fabricated
