"""A pattern's page: the essay with its badges, and each claim's evidence."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import msgspec
from msgspec import Struct

from factsite.documents.segments import plain
from factsite.model.check import ChallengeResult
from factsite.model.evidence import Evidence
from factsite.model.results import ClaimResult, PatternResult, RetiredResult
from factsite.model.rigor import COLUMNS, review_state, verification_rows
from factsite.report.json_report import pattern_json
from factsite.report.site.addresses import is_web_address, receipt_key
from factsite.report.site.downloads import claim_lines
from factsite.report.site.essay import markdown_html
from factsite.report.site.links import ConflictLinks, Surroundings
from factsite.report.site.marks import Mark
from factsite.report.site.pages import Pages
from factsite.report.site.parts import Write
from factsite.report.site.search import search_entry
from factsite.report.site.summary import (
    ClaimRow,
    PatternPart,
    challenge_counts,
    receipts,
    summarise,
)
from factsite.report.site.visible import for_readers


class Card(Struct, frozen=True):
    """What a claim's card shows, apart from the result itself."""

    result: ClaimResult
    quote: str  # the essay's words, without Markdown
    passages: list[Evidence]
    differing: list[str]
    conflicts: Sequence[ConflictLinks] = ()
    earlier: Sequence[RetiredResult] = ()  # the claims that it succeeded

    def flags(self, row: ClaimRow) -> list[str]:
        """What a closed card should not hide."""
        flags = ["conflict"] if self.conflicts else []
        if row.challenge and row.challenge is not ChallengeResult.SURVIVES:
            flags.append(row.challenge.lower())
        return flags + sorted({f"{link.state} link" for link in row.broken_links})


def write_pattern(
    write: Write, pages: Pages, pattern: PatternResult, around: Surroundings, moved_url: str
) -> PatternPart:
    pattern = for_readers(pattern)
    summary = summarise(pattern, around.url)
    document, folder = pattern.document, around.folder
    claims = list(zip(summary.claims, _cards(pattern, around), strict=True))
    marks = [_mark(row, card.result) for row, card in claims]
    set_apart = {name: span for name, span in document.sections.items() if name != "body"}
    page = pages.page(
        f"{folder}/index.html",
        document.name,
        "retired_pattern.html" if pattern.retired_at else "pattern.html",
        pattern=pattern,
        document=document,
        summary=summary,
        around=around,
        moved_url=moved_url,
        essay="" if pattern.retired_at else markdown_html(document.text, marks, set_apart),
        claims=claims,
        findings={row.id for row in summary.claims if row.urgency},
        unlocated=[_card(result) for result in pattern.unlocated],
        retired=[(old.retired, _card(old.result)) for old in pattern.retired],
        successors=_successors(pattern),
        challenges=challenge_counts(summary.claims),
        review=review_state(pattern),
        columns=COLUMNS,
        rows=verification_rows(pattern),
        refuted=[row for row in summary.claims if row.refuted],
    )
    write(f"{folder}/index.html", page)
    if not pattern.retired_at:
        write(f"{folder}/results.json", msgspec.json.encode(pattern_json(pattern)))
    if unpublished := _unpublished_receipts(pattern):
        path, title = f"{folder}/receipts.html", f"Receipts for {document.name}"
        write(path, pages.page(path, title, "receipts.html", document=document, items=unpublished))
    return PatternPart(summary, claim_lines(pattern, summary), search_entry(pattern, summary))


def _mark(row: ClaimRow, result: ClaimResult) -> Mark:
    assert result.claim.span, "`results` holds only located claims"
    return Mark(row.id, result.claim.span, row.verdict, row.number, row.label, result.dismissed)


def _cards(pattern: PatternResult, around: Surroundings) -> list[Card]:
    earlier: defaultdict[str | None, list[RetiredResult]] = defaultdict(list)
    successors = _successors(pattern)
    for old in pattern.retired:
        earlier[successors.get(old.retired.claim.id)].append(old)
    return [
        _card(
            result,
            [c for c in around.conflicts if any(s.claim_id == result.claim.id for s in c.sides)],
            earlier[result.claim.id],
        )
        for result in pattern.results
    ]


def _card(
    result: ClaimResult,
    conflicts: Sequence[ConflictLinks] = (),
    earlier: Sequence[RetiredResult] = (),
) -> Card:
    passages = receipts(result)
    differing = [difference.claimed for item in passages for difference in item.differences]
    sides = (side for conflict in conflicts for side in conflict.sides)
    differing += [side.value for side in sides if side.claim_id == result.claim.id]
    quote = plain(result.claim.text) or result.claim.text
    return Card(result, quote, passages, differing, conflicts, earlier)


def _successors(pattern: PatternResult) -> Mapping[str, str]:
    """For each retired claim, the newest claim that descends from it."""
    step = {
        old.retired.claim.id: old.retired.successor
        for old in pattern.retired
        if old.retired.successor
    }
    if pattern.moved_to:
        return step
    here = {result.claim.id for result in (*pattern.results, *pattern.unlocated)}
    here.update(old.retired.claim.id for old in pattern.retired)
    newest = {}
    for first in step:
        last, seen = first, {first}
        while (following := step.get(last)) in here and following not in seen:
            seen.add(last := following)
        if last != first:
            newest[first] = last
    return newest


def _unpublished_receipts(pattern: PatternResult) -> dict[str, tuple[Evidence, ClaimResult]]:
    """Passages on the page whose source has no address that a reader could open."""
    found: dict[str, tuple[Evidence, ClaimResult]] = {}
    for result in (*pattern.results, *pattern.unlocated, *(r.result for r in pattern.retired)):
        for item in (*receipts(result), *(result.beside.evidence if result.beside else ())):
            if not is_web_address(item.url):
                found.setdefault(receipt_key(item), (item, result))
    return found
