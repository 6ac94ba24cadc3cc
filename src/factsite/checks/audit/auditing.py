"""Every citation of one brief, examined and grouped by claim."""

from collections import Counter

from factsite.checks.audit.conclusions import unverifiable
from factsite.checks.audit.examination import Examiner, result_of
from factsite.checks.audit.parsing import find_assertions
from factsite.checks.run import Run
from factsite.errors import Deferred
from factsite.model.audit.brief import Brief
from factsite.model.audit.reference import Reference
from factsite.model.audit.report import AuditedClaim, CitationResult
from factsite.model.claim import claim_id


def audit_brief(run: Run, id_: str, brief: Brief) -> tuple[AuditedClaim, ...]:
    assertions = find_assertions(brief)
    references = [reference for assertion in assertions for reference in assertion.references]
    examiner = Examiner.of(run)

    def examine(reference: Reference) -> CitationResult:
        try:
            return examiner.examine(reference)
        except Deferred as waiting:
            return result_of(reference, unverifiable(str(waiting), unchecked=True))

    results = iter(run.until_settled(lambda: run.each(f"Auditing {id_}", references, examine)))
    claims, seen = [], Counter[str]()
    for assertion in assertions:
        text = assertion.span.of(brief.text)
        citations = tuple(next(results) for _ in assertion.references)
        address = claim_id(id_, text, seen[text])
        claims.append(AuditedClaim(id=address, text=text, span=assertion.span, citations=citations))
        seen[text] += 1
    return tuple(claims)
