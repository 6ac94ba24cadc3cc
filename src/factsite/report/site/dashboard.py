"""The front page: what to fix first, then the state of the corpus."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from factsite.model.check import FAILING
from factsite.model.results import Change, Usage
from factsite.report.site import charts
from factsite.report.site.links import ConflictLinks
from factsite.report.site.overall import Entry, Overall
from factsite.report.site.pages import Pages
from factsite.report.site.summary import PatternSummary, challenge_counts
from factsite.report.site.wording import humanise

TREND_BUILDS = 40
CAUSES_SHOWN = 6
LISTED = 300  # the longest list on the page; the script draws the rest of the queue on demand


class Cause(Struct, frozen=True):
    """Why some claims are unchecked, and what would finish them."""

    reason: str
    command: str
    claims: int
    patterns: int


def dashboard(pages: Pages, overall: Overall, conflicts: Sequence[ConflictLinks]) -> str:
    patterns = overall.patterns
    causes = _causes(overall.entries())
    return pages.page(
        "index.html",
        "Dashboard",
        "dashboard.html",
        overall=overall,
        listed=LISTED,
        states=Counter(pattern.state for pattern in patterns),
        conflicts=conflicts,
        refuted=[entry for entry in overall.entries() if entry[1].refuted],
        challenges=challenge_counts(claim for _, claim in overall.entries()),
        broken_links=[(*e, link) for e in overall.entries() for link in e[1].broken_links],
        causes=causes[:CAUSES_SHOWN],
        other_causes=sum(cause.claims for cause in causes[CAUSES_SHOWN:]),
        unextracted=[pattern for pattern in patterns if pattern.extraction_error],
        changes=_changes(overall),
        by_category=_by_pattern(patterns, lambda pattern: pattern.category),
        by_scale=_by_pattern(patterns, lambda pattern: pattern.scale),
        by_type=_by_type(overall.entries()),
        trend=charts.trend(overall.builds[-TREND_BUILDS:]),
        trend_builds=min(len(overall.builds), TREND_BUILDS),
        adjustments=_adjustments(patterns),
        usage=_total([run.usage for run in overall.runs]),
    )


def _causes(entries: Iterable[Entry]) -> list[Cause]:
    pages: defaultdict[str, list[str]] = defaultdict(list)
    for pattern, claim in entries:
        if claim.unchecked:
            pages[claim.unchecked].append(pattern.url)
    causes = [Cause(why, _command(why), len(urls), len(set(urls))) for why, urls in pages.items()]
    return sorted(causes, key=lambda cause: -cause.claims)


def _command(reason: str) -> str:
    if "budget" in reason.lower():
        return "factsite build --budget USD"
    if "--library" in reason:
        return "factsite build --library DIR"
    return "factsite build"


def _changes(overall: Overall) -> dict[str, list[Change]]:
    changes: dict[str, list[Change]] = {"regressed": [], "new": [], "fixed": []}
    latest = overall.builds[-1].changes if overall.builds else ()
    for change in sorted(latest, key=lambda change: change.after not in FAILING):
        if change.pattern_id in overall.by_id:
            changes[change.kind].append(change)
    return changes


def _by_pattern(
    patterns: Iterable[PatternSummary], group_of: Callable[[PatternSummary], str]
) -> list[tuple[str, str, Counter[str]]]:
    """Each group's name, its value in a filter, and its claims by verdict."""
    groups: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for pattern in patterns:
        if pattern.claims and (group := group_of(pattern)):
            groups[group].update(pattern.overview.counts)
    return [(name, name, groups[name]) for name in sorted(groups)]


def _by_type(entries: Iterable[Entry]) -> list[tuple[str, str, Counter[str]]]:
    groups: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for _, claim in entries:
        groups[claim.type][claim.verdict] += 1
    return [(humanise(name), name, groups[name]) for name in sorted(groups)]


def _adjustments(patterns: Iterable[PatternSummary]) -> list[PatternSummary]:
    """Patterns whose stars the evidence would change, the steepest fall first."""
    steps = [
        (pattern.suggestion.stars - pattern.stars, pattern)
        for pattern in patterns
        if pattern.stars is not None and pattern.suggestion.stars is not None
    ]
    return [pattern for step, pattern in sorted(steps, key=lambda pair: pair[0]) if step]


def _total(usages: Sequence[Usage]) -> Usage:
    return Usage(
        input_tokens=sum(usage.input_tokens for usage in usages),
        output_tokens=sum(usage.output_tokens for usage in usages),
        searches=sum(usage.searches for usage in usages),
        dollars=sum(usage.dollars for usage in usages),
    )
