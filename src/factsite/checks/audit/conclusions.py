"""Short ways to state a conclusion about a citation, with its receipt."""

from collections.abc import Iterable

from factsite import clock
from factsite.model.audit.judgment import Judgment
from factsite.model.audit.report import INVENTED, Category, Conclusion, Confidence, Excerpt, Gate
from factsite.model.document import Span
from factsite.model.evidence import Evidence, Record, RecordKind, Stance, quote_from

LONGEST_EXCERPT = 1500


def correct(notes: str, confidence: Confidence, *excerpts: Excerpt) -> Conclusion:
    return Conclusion(gate=Gate.CORRECT, notes=notes, confidence=confidence, excerpts=excerpts)


def unverifiable(notes: str, *excerpts: Excerpt, unchecked: bool = False) -> Conclusion:
    return Conclusion(gate=Gate.UNVERIFIABLE, notes=notes, excerpts=excerpts, unchecked=unchecked)


def error(
    category: Category,
    notes: str,
    confidence: Confidence,
    *excerpts: Excerpt,
    absent_from: Judgment | str | None = None,
) -> Conclusion:
    """`absent_from` is the complete text, or the register's address, that lacks what is cited."""
    records = []
    if category is Category.MALFORMED:
        records = [Record(kind=RecordKind.MALFORMED, statement=notes, checked_at=clock.now())]
    elif absent_from:
        kind = RecordKind.INVENTED if category in INVENTED else RecordKind.ABSENT
        url, sha256 = (
            (absent_from, "")
            if isinstance(absent_from, str)
            else (absent_from.snapshot.url, absent_from.snapshot.sha256)
        )
        records = [
            Record(kind=kind, statement=notes, checked_at=clock.now(), url=url, sha256=sha256)
        ]
    return Conclusion(
        gate=Gate.ERROR,
        category=category,
        notes=notes,
        confidence=confidence,
        excerpts=excerpts,
        records=tuple(records),
    )


def excerpt(
    judgment: Judgment, span: Span, stance: Stance, match_type: str, score: float = 1.0
) -> Excerpt:
    shown = Span(span.start, min(span.end, span.start + LONGEST_EXCERPT))
    evidence = quote_from(judgment.snapshot, shown, stance, score=score)
    return Excerpt(
        paragraph=next(iter(judgment.numbers_in(span)), None),
        match_type=match_type,
        evidence=evidence,
    )


def span_of(evidence: Evidence, judgment: Judgment) -> Span:
    start = judgment.snapshot.text.find(evidence.before + evidence.quote + evidence.after) + len(
        evidence.before
    )
    return Span(start, start + len(evidence.quote))


def listed(paragraphs: Iterable[object]) -> str:
    return ", ".join(dict.fromkeys(f"[{p}]" if isinstance(p, int) else str(p) for p in paragraphs))
