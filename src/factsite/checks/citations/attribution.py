"""What an ordinary search can add to a citation that the indexes left open."""

from msgspec.structs import replace

from factsite.checks.run import Run
from factsite.model.check import Finding, Verdict
from factsite.model.citations.names import surname
from factsite.model.citations.recognise import find_references, references_of
from factsite.model.citations.reference import Reference
from factsite.model.citations.titles import title_key
from factsite.model.citations.words import words
from factsite.model.claim import Claim
from factsite.model.evidence import Evidence, Stance

NOT_CREDITED = "Another source bears on the finding, but does not mention the cited work."


def attributed(run: Run, claim: Claim, cited: Finding | None, found: Finding) -> Finding:
    """`found`, as far as it bears on the cited work: a true finding can be wrongly credited."""
    if cited is None:
        return found
    work_exists = bool(cited.evidence)
    if found.verdict is Verdict.FABRICATED and work_exists:
        return replace(found, verdict=Verdict.DISPUTED)
    if found.verdict not in (Verdict.VERIFIED, Verdict.PARTIALLY):
        return found
    # A footnote that no index can trace takes nothing from a sentence that is true as it stands.
    references = references_of(claim) if work_exists else find_references(claim.text)
    sources = [_whole_source(run, item) for item in found.evidence]
    if all(any(_names(source, reference) for source in sources) for reference in references):
        return found
    if not work_exists:
        return cited
    elsewhere = [
        replace(item, stance=Stance.PARTIAL) if item.stance is Stance.SUPPORTS else item
        for item in found.evidence
    ]
    detail = f"{cited.detail} {NOT_CREDITED}".strip()
    return replace(cited, evidence=(*cited.evidence, *elsewhere), detail=detail)


def _whole_source(run: Run, item: Evidence) -> list[str]:
    text = run.store.snapshots.text(item.sha256) or ""
    return words(f"{item.address} {item.publisher} {item.title} {text}")


def _names(source: list[str], reference: Reference) -> bool:
    if reference.authors:
        family = words(surname(reference.authors[0]))
        if {*family} <= {*source} or f"{''.join(family)}s" in source:  # as in "Ulrich's study"
            return True
    marks = title_key(reference.title), "".join(words(reference.doi))
    return any(mark in "".join(source) for mark in marks if mark)
