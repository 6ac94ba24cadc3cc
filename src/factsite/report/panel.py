"""A panel's report for the terminal, as Markdown and as JSON."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import click
import msgspec

from factsite.model.panel.report import (
    Consensus,
    Direction,
    Level,
    PanelClaim,
    PanelReport,
    Source,
)
from factsite.report.json_report import dumps
from factsite.report.plain import markdown_text, printable
from factsite.report.site.addresses import is_web_address

ROLES_NOTE = "These are research perspectives taken by a model, not people."
INCONCLUSIVE_NOTE = "This makes the claim neither true nor false: present methods cannot tell."
VALUES_NOTE = "Positions on it differ in what they value, not in how they read the evidence."
WIDTH = 100
_COLOURS = {"VERIFIED": "green", "PARTIALLY": "yellow", "DISPUTED": "red"}


class _Line(NamedTuple):
    kind: str  # title, heading, label, text, item or detail
    text: str
    url: str = ""
    tone: str = ""


def render(reports: Sequence[PanelReport], form: str) -> str:
    if form == "json":
        results = [panel_json(report) for report in reports]
        return dumps(results[0] if len(results) == 1 else {"results": results})
    write = _markdown if form == "markdown" else _terminal
    return "\n".join(write(line) for report in reports for line in _lines(report)).strip()


def panel_json(report: PanelReport) -> dict[str, Any]:
    data: dict[str, Any] = msgspec.to_builtins(report)
    del data["text"]
    for shown, result in zip(data["claimResults"], report.claim_results, strict=True):
        shown["searches"] = [msgspec.structs.asdict(search) for search in result.searches]
        del shown["basis"]
    return data


def _lines(report: PanelReport) -> Iterator[_Line]:
    yield _Line("title", f"Expert panel: {report.title}")
    yield _Line("text", report.bottom_line)
    if report.error:
        yield _Line("text", f"Incomplete: {report.error}")
    subjects = (f"{subject.name} ({subject.role})" for subject in report.article_subjects)
    yield from _list("Subjects of the text, not used as evidence", subjects)
    pairs = zip(report.claims, report.claim_results, strict=True)
    for number, (claim, result) in enumerate(pairs, 1):
        yield from _claim(number, claim, result)
    if report.experts:
        yield _Line("heading", "The panel")
        yield _Line("text", ROLES_NOTE)
        yield from _list("Perspectives", (f"{r.type}: {r.why_needed}" for r in report.experts))
    people = (", ".join(filter(None, (r.name, r.affiliation))) for r in report.researchers)
    yield from _list("Authors of the work retrieved", people)
    yield from _list("Quotes not found in the text", (claim.text for claim in report.unlocated))


def _claim(number: int, claim: PanelClaim, result: Consensus) -> Iterator[_Line]:
    framing, level = result.framing, result.consensus_level
    yield _Line("heading", f"{number}. {claim.claim}")
    headline = f"{framing.icon} {framing.header} ({framing.badge})"
    yield _Line("label", headline, tone=framing.tone)
    about = f"{claim.type.capitalize()} claim, made by {claim.source.name or 'the writer'}."
    note = {
        Level.INCONCLUSIVE: INCONCLUSIVE_NOTE,
        Level.VALUES: VALUES_NOTE,
        None: result.unchecked,
    }
    for text in (result.summary, note.get(level), f"{about} {result.tally}"):
        if text:
            yield _Line("text", text)
    for position in result.positions:
        side = "For" if position.direction is Direction.SUPPORTS else "Against"
        yield _Line("label", f"{side}: {position.position}")
        if position.experts:
            yield _Line("text", f"Taken by: {', '.join(position.experts)}")
        yield from _sources(position.evidence)
    shown = [source for position in result.positions for source in position.evidence]
    if others := [source for source in result.top_evidence if source not in shown]:
        yield _Line("label", "Other evidence" if shown else "Evidence")
        yield from _sources(others)
    yield from _list("Dissent", filter(None, [result.dissent]))
    yield from _list("Why research disagrees" if result.positions else "Why", result.reasons)
    yield from _list("What research can inform", result.what_research_can_inform)
    yield from _list("Values involved", result.values_involved)
    views = (
        f"{view.expert_type}: {view.verdict.replace('_', ' ')}. {view.reasoning}"
        for view in result.expert_verdicts
    )
    yield from _list("By perspective", views)
    yield from _list("Caveats", result.caveats)
    yield from _list("Excluded", (f"{item.title}: {item.reason}" for item in result.excluded))


def _sources(sources: Iterable[Source]) -> Iterator[_Line]:
    for source in sources:
        authors = [author.name for author in source.authors]
        who = f"{authors[0]} et al." if len(authors) > 2 else " and ".join(authors)
        cited = ", ".join(str(p) for p in (who, source.year, source.title, source.publication) if p)
        yield _Line("item", f"Tier {source.tier}, {source.direction}: {cited}", source.url)
        yield _Line("detail", f"“{source.relevant_quote}”")
        if source.funders:
            yield _Line("detail", f"Funded by: {', '.join(source.funders)}")
        yield from (_Line("detail", f"Declares: {text}") for text in source.disclosures)
        if source.lean:
            yield _Line("detail", f"Think tank: {source.lean}")


def _list(label: str, items: Iterable[str]) -> Iterator[_Line]:
    if lines := [_Line("item", item) for item in items]:
        yield _Line("label", label)
        yield from lines


def _terminal(line: _Line) -> str:
    indents = {"label": "  ", "text": "  ", "item": "    - ", "detail": "      "}
    indent = indents.get(line.kind, "")
    text = textwrap.fill(
        printable(f"{line.text} {line.url}"),
        WIDTH,
        initial_indent=indent,
        subsequent_indent=" " * len(indent),
        break_long_words=False,
        break_on_hyphens=False,
    )
    if line.kind in ("title", "heading"):
        return "\n" + click.style(text, bold=True)
    return (
        click.style(text, fg=_COLOURS.get(line.tone), bold=True) if line.kind == "label" else text
    )


def _markdown(line: _Line) -> str:
    forms = {"title": "\n# {}", "heading": "\n## {}", "label": "\n**{}**", "text": "\n{}"}
    forms |= {"item": "- {}", "detail": "  - {}"}
    safe = is_web_address(line.url) and not set(line.url) & set("<> ")
    link = f" <{line.url}>" if safe else ""
    return forms[line.kind].format(markdown_text(line.text) + link)
