"""The receipt check: the one gate between a proposed verdict and the database."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec.structs import replace

from factsite.model.check import Check, Finding, Verdict
from factsite.model.evidence import Evidence, Outcome, RecordKind, Stance

F = TypeVar("F", bound=Finding)
StoredText = Callable[[str], str | None]  # a snapshot's text by its hash


def admit(finding: F, stored_text: StoredText) -> F:
    """The finding less any evidence not in its source, and unchecked if it lacks a receipt."""
    evidence = _found(finding.evidence, stored_text)
    records = tuple(r for r in finding.records if not r.sha256 or stored_text(r.sha256))
    finding = replace(finding, evidence=evidence, records=records)
    if isinstance(finding, Check) and finding.challenge:
        counter = _found(finding.challenge.counter_evidence, stored_text)
        finding = replace(finding, challenge=replace(finding.challenge, counter_evidence=counter))
    if finding.verdict is None:
        reason = finding.unchecked or "no verdict was reached"
    elif missing := _missing_receipt(finding):
        reason = f"a proposed {finding.verdict} was refused: {missing}"
    else:
        return replace(finding, unchecked=None)
    return replace(finding, verdict=None, unchecked=reason, confidence=0.0, summary="", detail="")


def excerpts(checks: Iterable[Check]) -> StoredText:
    """As much of each snapshot as these checks, admitted earlier, carry with them."""
    parts: dict[str, list[str]] = {}
    for check in checks:
        counter = check.challenge.counter_evidence if check.challenge else ()
        for item in (*check.evidence, *counter):
            parts.setdefault(item.sha256, []).append(item.before + item.quote + item.after)
        for record in check.records:
            parts.setdefault(record.sha256, []).append(record.statement)
    return {sha256: "\0".join(texts) for sha256, texts in parts.items()}.get


def _found(evidence: tuple[Evidence, ...], stored_text: StoredText) -> tuple[Evidence, ...]:
    return tuple(
        item
        for item in evidence
        if item.quote.strip()
        and item.before + item.quote + item.after in (stored_text(item.sha256) or "")
    )


def _missing_receipt(finding: Finding) -> str | None:
    stances = {item.stance for item in finding.evidence}
    kinds = {record.kind for record in finding.records}
    match finding.verdict:
        case Verdict.VERIFIED if Stance.SUPPORTS not in stances:
            return "no supporting passage is in a stored source"
        case Verdict.PARTIALLY if not stances & {Stance.SUPPORTS, Stance.PARTIAL}:
            return "no passage that bears it out in part is in a stored source"
        case Verdict.DISPUTED if Stance.CONTRADICTS not in stances and not kinds:
            return "no contradicting passage is in a stored source"
        case Verdict.UNVERIFIED if all(s.outcome is Outcome.FAILED for s in finding.searches):
            return "no search completed"
        case Verdict.FABRICATED:
            if finding.had_outage:
                return "a source did not answer"
            denied = any(
                item.denies_existence and item.stance is Stance.CONTRADICTS
                for item in finding.evidence
            )
            if not denied and RecordKind.INVENTED not in kinds:
                return "nothing shows that it does not exist"
    return None
