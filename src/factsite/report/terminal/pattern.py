"""One pattern's report."""

from collections.abc import Iterator

from factsite.model.check import Challenge, Verdict
from factsite.model.results import ClaimResult, LinkState, PatternResult
from factsite.model.rigor import review_state
from factsite.model.scoring import UNCHECKED, pattern_verdict, star_impact, tally
from factsite.report.plain import counted, printable
from factsite.report.terminal.layout import banner, bars, coloured, heading, symbol, wrapped
from factsite.report.wording import title, verdict_reason

INDENT = 14


def pattern_report(pattern: PatternResult, *, strict: bool, summary_only: bool) -> list[str]:
    lines = banner(f"RESEARCH VERIFICATION — {printable(title(pattern.document))}")
    lines += ["", f"Claims extracted: {len(pattern.results)}"]
    if pattern.results and not summary_only:
        lines += heading("RESULTS")
        for result in pattern.results:
            lines += [*_result(result), ""]
        lines.pop()
    if not summary_only:
        lines += [*_unlocated(pattern), *_challenges(pattern)]
    verdict = pattern_verdict(pattern, strict=strict)
    closing = f"VERDICT: {verdict} — {printable(verdict_reason(pattern, strict=strict))}"
    return [*lines, *_summary(pattern), "", *banner(coloured(closing, verdict))]


def claims_report(pattern: PatternResult) -> list[str]:
    lines = banner(f"CLAIMS — {printable(title(pattern.document))}")
    lines += ["", f"Claims extracted: {len(pattern.results)}"]
    for number, result in enumerate(pattern.results, 1):
        claim = result.claim
        lines += ["", f"{number:>3}. {claim.type}, {claim.importance} importance, id {claim.id}"]
        lines += [f'     "{printable(claim.text)}"']
        if claim.statement != claim.text:
            lines += wrapped(f"Claim: {claim.statement}", 5)
    lines += _unlocated(pattern)
    if pattern.extraction_error:
        lines += ["", coloured(f"INCOMPLETE: {printable(pattern.extraction_error)}", "INCOMPLETE")]
    return lines


def link_lines(result: ClaimResult) -> Iterator[str]:
    for link in result.links:
        if link.state is not LinkState.INTACT:
            archived = f" Archived copy: {link.wayback}" if link.wayback else ""
            yield f"{link.state.upper()} link: {link.address} ({link.note}).{archived}"


def _result(result: ClaimResult) -> list[str]:
    verdict = result.verdict or UNCHECKED
    label = coloured(f"{symbol(verdict)} {verdict}".ljust(INDENT), verdict)
    details = [line for text in _details(result) for line in wrapped(text, INDENT)]
    return [f'{label}"{printable(result.claim.text)}"', *details]


def _details(result: ClaimResult) -> Iterator[str]:
    if check := result.check:
        yield check.summary
        for item in check.evidence[:3]:
            yield f"Source ({item.stance}): {item.address} “{item.quote}”"
        for record in check.records:
            yield f"Record: {record.statement} {record.url}"
        if check.verdict is Verdict.UNVERIFIED:
            yield check.detail
        for source in dict.fromkeys(s.source for s in check.searches if s.outcome == "failed"):
            yield f"Outage: {source} did not answer."
    else:
        yield f"Not checked: {result.unchecked}"
    if result.later:
        yield f"A later check found it {result.later.verdict}; the finding stays until dealt with."
    if result.failed_recheck:
        yield f"It could not be checked again, so this verdict stands: {result.failed_recheck}"
    if weaker := result.outranked:
        yield f"A later but weaker check found it {weaker.verdict}. {weaker.summary}"
    for note in result.imported:
        said = "could not search" if note.outage else f"said {note.said}, with no receipt"
        yield f"The earlier tool {said}."
    if result.panel and (consensus := result.panel.get("consensus")):
        yield f"Panel: {consensus}"
    yield from link_lines(result)
    if decision := result.decision:
        yield f"{decision.action.title()}ed by {decision.by or 'an editor'}: {decision.note}"
    if result.high and result.failing:
        yield "⚠ HIGH IMPORTANCE — the argument rests on this"
    made = f", {check.strength.engine} engine, confidence {check.confidence:.2f}" if check else ""
    yield f"Claim {result.claim.id}{made}"


def _unlocated(pattern: PatternResult) -> list[str]:
    if not pattern.unlocated:
        return []
    quotes = [f'  "{printable(result.claim.text)}"' for result in pattern.unlocated]
    return [*heading("QUOTES NOT FOUND IN THE TEXT, AND NOT CHECKED"), *quotes]


def _challenges(pattern: PatternResult) -> list[str]:
    challenged = [(r, r.check.challenge) for r in pattern.results if r.check and r.check.challenge]
    lines = heading("DEVIL'S ADVOCATE") if challenged else []
    for number, (result, challenge) in enumerate(challenged, 1):
        lines += [""] if number > 1 else []
        lines.append(f"VERIFICATION V-{number:02}: Finding RR-{result.claim.id}")
        fields = _challenge_fields(result, challenge)
        lines += [f"  {name}: {printable(value)}" for name, value in fields.items()]
    return lines


def _challenge_fields(result: ClaimResult, challenge: Challenge) -> dict[str, str]:
    counter = "; ".join(f"{item.address} “{item.quote}”" for item in challenge.counter_evidence)
    return {
        "CLAIM": result.claim.statement,
        "VERDICT": challenge.result or f"not completed ({challenge.unchecked})",
        "COUNTER-EVIDENCE": counter or ("none found" if challenge.result else "unknown"),
        "CITATION CHECK": challenge.anchor,
        "CONFIDENCE ADJUSTMENT": (
            f"{challenge.confidence_before:.2f} -> {challenge.confidence_after:.2f}"
        ),
        "NOTES": " ".join(challenge.notes) or "none",
    }


def _summary(pattern: PatternResult) -> list[str]:
    counts = tally(pattern.results)
    lines = [*heading("SUMMARY"), *bars({name: counts[name] for name in (*Verdict, UNCHECKED)}), ""]
    issues = [r for r in pattern.results if r.high and r.verdict not in (None, Verdict.VERIFIED)]
    lines.append("  HIGH-IMPORTANCE ISSUES:" + ("" if issues else " None"))
    for result in issues:
        dismissed = " (dismissed)" if result.dismissed else ""
        lines += wrapped(f"⚠ {result.verdict}{dismissed}: {result.claim.statement}", hanging=2)
    lines += ["", *wrapped(f"CONFIDENCE IMPACT: {star_impact(pattern)}")]
    review = review_state(pattern)
    if review.claimed:
        lines += [
            "",
            "  REVIEWED: " + ("yes" if review.honoured else "marked so, but not honoured"),
        ]
        for _, message in review.blockers:
            lines += wrapped(message, 4)
    if review.unresolved:
        crux = counted(len(review.unresolved), "crux claim")
        lines += ["", *wrapped(f"UNRESOLVED: {crux}: {', '.join(review.unresolved)}")]
    return lines
