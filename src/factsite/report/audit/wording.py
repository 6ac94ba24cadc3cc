"""The words that every form of an audit's report shares."""

from collections.abc import Sequence

from factsite.model.audit.citations import find_citations
from factsite.model.audit.report import Category, CitationResult, Gate, tally
from factsite.report.plain import counted

CATEGORIES = {
    Category.MALFORMED: "Citation malformed",
    Category.NONEXISTENT: "Authority nonexistent",
    Category.PARAGRAPH: "Paragraph hallucination",
    Category.QUOTATION: "Quotation fabrication",
    Category.DISTORTION: "Paraphrase distortion",
    Category.MISMATCH: "Citation mismatch",
}
GATES = {
    Gate.CORRECT: "Verified correct",
    Gate.ERROR: "Verified error",
    Gate.UNVERIFIABLE: "Unverifiable",
}
METHOD = (
    "Each judgment comes from the library, else from Find Case Law. Code checks the citation's "
    "form, the case name, the pinpoints and the quotations; a model judges whether the cited "
    "paragraphs bear out the proposition. An error needs a receipt, and any doubt makes a "
    "citation unverifiable. The audit does not say whether a case is still good law."
)


def label(citation: CitationResult) -> str:
    return CATEGORIES[citation.category] if citation.category else GATES[citation.gate]


def identified(citation: CitationResult) -> str:
    """As written, with the case that a short reference was taken to mean."""
    short = citation.authority and not find_citations(citation.text)
    return f"{citation.text} ({citation.authority})" if short else citation.text


def headline(citations: Sequence[CitationResult]) -> str:
    if not citations:
        return "No citation of a judgment was found"
    counts = tally(citations)
    return (
        f"{counted(len(citations), 'citation')}: {counts[Gate.CORRECT]} correct, "
        f"{counted(counts[Gate.ERROR], 'error')}, {counts[Gate.UNVERIFIABLE]} to check by hand"
    )


def share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / whole:.0%})" if whole else "0"
