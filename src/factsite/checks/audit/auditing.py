"""From one brief's bytes to its audit."""

from collections import Counter
from pathlib import Path

from factsite import clock
from factsite.checks.audit.conclusions import unverifiable
from factsite.checks.audit.examination import Examiner, result_of
from factsite.checks.audit.parsing import find_assertions
from factsite.checks.audit.reading import read_brief
from factsite.checks.run import Run
from factsite.errors import Deferred
from factsite.model.audit.reference import Reference
from factsite.model.audit.report import Audit, AuditedClaim, CitationResult
from factsite.model.check import Depth, Strength
from factsite.model.claim import claim_id


def audit_brief(run: Run, path: Path, data: bytes, *, id_: str, sha256: str, basis: str) -> Audit:
    title, brief = read_brief(path, data)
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
    sources = tuple(name for name in run.settings.active_sources if name in ("library", "caselaw"))
    return Audit(
        id=id_,
        title=title,
        file=path.name,
        sha256=sha256,
        basis=basis,
        audited_at=clock.now(),
        strength=Strength(run.settings.engine_name, Depth.QUICK, sources),
        model=run.engine.model,
        brief=brief,
        claims=tuple(claims),
    )
