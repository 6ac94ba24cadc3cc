"""The Markdown report."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from factsite.model.audit.courts import ATTRIBUTION
from factsite.model.audit.report import Audit, CitationResult, Gate, tally
from factsite.report.audit.json_form import cached_path
from factsite.report.audit.wording import CATEGORIES, GATES, METHOD, identified, share
from factsite.report.plain import markdown_text as text


def audit_markdown(audit: Audit, folder: Path) -> str:
    sections = (
        _summary(audit),
        _by_hand(audit),
        _findings(audit, folder),
        _appendices(audit, folder),
    )
    return "\n".join(line for section in sections for line in section)


def _summary(audit: Audit) -> Iterator[str]:
    counts, total = tally(audit.citations), len(audit.citations)
    yield f"# Citation audit: {text(audit.title)}\n"
    yield f"- **Document**: {text(audit.file)}"
    yield f"- **Audited at**: {audit.audited_at}"
    yield f"- **Engine**: {audit.strength.engine} ({text(audit.model)})"
    yield f"- **Sources**: {', '.join(audit.strength.sources) or 'none'}"
    yield "\n## Executive Summary\n"
    yield f"- **Total claims audited**: {len(audit.claims)}"
    yield f"- **Total citations checked**: {total}"
    for gate, name in GATES.items():
        yield f"- **{name}**: {share(counts[gate], total)}"
    yield "\n### Hallucination Breakdown\n"
    errors = counts[Gate.ERROR]
    rows = [
        (name, counts[kind], f"{counts[kind] / (errors or 1):.0%}")
        for kind, name in CATEGORIES.items()
    ]
    yield from _table(("Category", "Count", f"% of {errors} errors"), rows)


def _by_hand(audit: Audit) -> Iterator[str]:
    if audit.by_hand:
        yield "\n## Check by hand\n"
    for claim, citation in audit.by_hand:
        number = audit.claims.index(claim) + 1
        yield f"- **{text(identified(citation))}** (claim {number}): {text(citation.notes)}"


def _findings(audit: Audit, folder: Path) -> Iterator[str]:
    yield "\n## Detailed Findings"
    for number, claim in enumerate(audit.claims, 1):
        yield f"\n### Claim {number}: {text(claim.text)}\n"
        yield f"**Overall outcome**: {claim.outcome}"
        for part, citation in enumerate(claim.citations, 1):
            yield f"\n#### Citation {number}.{part}: {text(citation.text)}\n"
            yield from _citation(citation, folder)


def _citation(citation: CitationResult, folder: Path) -> Iterator[str]:
    source = citation.source
    yield f"- **Resolution**: {text(citation.authority) or 'unresolved'}"
    yield f"- **Public gate**: {citation.gate}"
    yield f"- **Hallucination**: {citation.category or 'None'}"
    yield f"- **Confidence**: {citation.confidence}"
    yield f"- **Analysis**: {text(citation.notes)}"
    if source:
        yield f"- **Retrieved from**: {text(source.address)} at {source.retrieved_at}"
        yield f"- **Cached at**: {cached_path(folder, source).relative_to(folder).as_posix()}"
    for excerpt in citation.excerpts:
        place = "Heading" if excerpt.paragraph is None else f"Paragraph \\[{excerpt.paragraph}\\]"
        yield f"- **{place}**: “{text(excerpt.evidence.quote)}”"
    if citation.bailii_url:
        yield f"- **BAILII** (not fetched): <{citation.bailii_url}>"


def _appendices(audit: Audit, folder: Path) -> Iterator[str]:
    attempts = {(a.search, a.url): a for citation in audit.citations for a in citation.attempts}
    sources = {c.source.sha256: c.source for c in audit.citations if c.source}
    yield "\n## Appendix A: Retrieval log\n"
    yield from _table(
        ("Time", "Source", "Sought", "Address", "Outcome", "Found", "Note"),
        [
            (a.at, search.source, search.query, url, search.outcome, search.hits, search.note)
            for (search, url), a in attempts.items()
        ],
    )
    yield "\n## Appendix B: Cache inventory\n"
    yield from _table(
        ("Judgment", "Copy", "SHA-256"),
        [
            (source.title, cached_path(folder, source).relative_to(folder).as_posix(), sha256)
            for sha256, source in sources.items()
        ],
    )
    yield f"\n## Appendix C: Methodology\n\n{METHOD}\n"
    if audit.licensed:
        yield f"{ATTRIBUTION}\n"


def _table(header: tuple[str, ...], rows: Iterable[Iterable[object]]) -> Iterator[str]:
    for row in (header, ["---"] * len(header), *rows):
        yield f"| {' | '.join(text(str(cell)) for cell in row)} |"
