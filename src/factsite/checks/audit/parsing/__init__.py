"""Finds each citation in a brief, with its name, pinpoints, quotations and proposition."""

import re

from msgspec.structs import replace

from factsite.checks.audit.parsing.clauses import Use, proposition_in, quotations_in, uses_in
from factsite.checks.audit.parsing.layout import lay_out
from factsite.checks.audit.parsing.mentions import Form
from factsite.checks.audit.parsing.resolving import resolve
from factsite.checks.audit.parsing.statements import Statement, Statements
from factsite.checks.audit.parsing.wording import COURT, OTHER_CASE, REPORTS
from factsite.model.audit.brief import Brief
from factsite.model.audit.reference import Assertion, Reference

_GOES_ON = re.compile(
    r"(?:(?:There|In that case|As|And|Later|Further),? )?(?:(?i:s?he|it|they|h\w\w l\w+ship)"
    rf"|(?P<judge>[Tt]he [Jj]udge)|(?:[Tt]he )?(?:Supreme |High |Employment )?{COURT})"
    rf"(?: of Appeal)?(?: (?:also|then|there|further|later|\w+ly))? {REPORTS}\b"
)


def find_assertions(brief: Brief) -> list[Assertion]:
    layouts = [lay_out(brief, block) for block in brief.blocks]
    resolve(brief, layouts)
    statements = Statements(brief, layouts)
    found: list[tuple[Statement, list[Use]]] = []
    last: Statement | None = None
    for statement in statements.in_order:
        uses = uses_in(statement.text, statements)
        if uses:
            found.append((statement, uses))
        elif found and last is found[-1][0] and _goes_on(statement, *found[-1]):
            _extend(found[-1][0], found[-1][1][-1], statement, statements)
            continue
        last = statement
    quoted = [mention for layout in layouts for mention in layout.quoted_mentions]
    for mention in quoted:
        mention.tentative = True  # the citation is not the writer's own
    assertions = []
    for statement, uses in found:
        inside = [mention for mention in quoted if mention.span.overlap(statement.span)]
        quoted = [mention for mention in quoted if mention not in inside]
        uses = [use for use in uses if _is_citation(use)] + [Use(mention) for mention in inside]
        if uses:
            assertions.append(
                Assertion(statement.span, tuple(_reference(brief, use) for use in uses))
            )
    assertions += [Assertion(m.span, (_reference(brief, Use(m)),)) for m in quoted]
    return sorted(assertions, key=lambda assertion: assertion.span)


def _goes_on(statement: Statement, earlier: Statement, uses: list[Use]) -> bool:
    """Whether a sentence such as "The court added ..." goes on reporting the case before it."""
    opening, case = _GOES_ON.match(statement.text), uses[-1].mention
    return (
        opening is not None
        and not (opening["judge"] and case.is_appeal)
        and earlier.span.end > statement.block.span.start - (0 if statement.block.label else 2)
        and all(use.mention.same_case(case) for use in uses)
        and not OTHER_CASE.search(statement.text)
    )


def _extend(earlier: Statement, use: Use, statement: Statement, statements: Statements) -> None:
    quotations = quotations_in(statement.text, statements)
    unused = not (use.proposition or use.quotations)
    if unused:
        use.proposition = proposition_in(statement.text, statements)
    if unused or quotations:
        use.quotations += [replace(quotation, pinned=unused) for quotation in quotations]
        earlier.span = replace(earlier.span, end=statement.span.end)


def _is_citation(use: Use) -> bool:
    """A name alone is a citation only where something is attributed to the case."""
    mention, proposition = use.mention, use.proposition
    reported = proposition is not None and proposition.attributed and proposition.asserted
    quoted = any(quotation.attributed for quotation in use.quotations)
    return mention.form is not Form.NAME or bool(mention.pinpoints) or reported or quoted


def _reference(brief: Brief, use: Use) -> Reference:
    mention = use.mention
    return Reference(
        text=mention.span.of(brief.text),
        span=mention.span,
        authorities=tuple(mention.authorities),
        short=mention.form is not Form.FULL,
        tentative=mention.tentative,
        pinpoints=tuple(mention.pinpoints),
        quotations=tuple(use.quotations),
        proposition=use.proposition,
    )
