"""How many sources stand behind a verdict, and the confidence that they allow."""

from collections.abc import Callable, Iterable
from itertools import combinations
from urllib.parse import urlsplit

from factsite.model.evidence import Evidence
from factsite.model.shingles import resemblance

ONE_SOURCE_CAP = 0.6
DEPENDENT_SOURCES_CAP = 0.7
_SAME_TEXT = 0.7


def confidence_cap(distinct: int, independent: int) -> float:
    if distinct < 2:
        return ONE_SOURCE_CAP
    return DEPENDENT_SOURCES_CAP if independent < 2 else 1.0


def capped(confidence: float, evidence: Iterable[Evidence]) -> float:
    """`evidence` is the passages on the verdict's side."""
    items = list(evidence)
    cap = confidence_cap(distinct_sources(items), independent_sources(items))
    return round(max(0.0, min(confidence, cap)), 2)


def distinct_sources(evidence: Iterable[Evidence]) -> int:
    """Copies, mirrors and pages of one publisher count once."""
    return _groups(list(evidence), _same_source)


def independent_sources(evidence: Iterable[Evidence]) -> int:
    """Distinct sources, of which those that repeat one another's words count once."""
    return _groups(
        list(evidence),
        lambda a, b: _same_source(a, b) or resemblance(a.quote, b.quote) >= _SAME_TEXT,
    )


def _same_source(a: Evidence, b: Evidence) -> bool:
    return bool(_origins(a) & _origins(b)) or resemblance(_excerpt(a), _excerpt(b)) >= _SAME_TEXT


def _origins(item: Evidence) -> set[str]:
    # A host stands for the publisher only when none is named: doi.org serves every journal.
    publisher = item.publisher.casefold() or _host(item.url)
    return {item.sha256, item.address, publisher} - {""}


def _host(url: str) -> str:
    try:
        return (urlsplit(url).hostname or "").removeprefix("www.")
    except ValueError:
        return ""


def _excerpt(item: Evidence) -> str:
    return item.before + item.quote + item.after


def _groups(items: list[Evidence], together: Callable[[Evidence, Evidence], bool]) -> int:
    group = list(range(len(items)))
    for a, b in combinations(range(len(items)), 2):
        if group[a] != group[b] and together(items[a], items[b]):
            group = [group[a] if label == group[b] else label for label in group]
    return len(set(group))
