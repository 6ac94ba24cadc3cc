"""One citation's outcome. When in doubt, it is unverifiable."""

from functools import lru_cache

import msgspec
from msgspec.structs import asdict, replace

from factsite import clock
from factsite.checks.audit.conclusions import correct, error, excerpt, listed, unverifiable
from factsite.checks.audit.context import CONTEXT
from factsite.checks.audit.meaning import check_proposition
from factsite.checks.audit.quoting import check_quotation
from factsite.checks.audit.retrieval import Judgments, Retrieval
from factsite.checks.run import Run
from factsite.errors import Deferred, Outage
from factsite.model.audit.judgment import Judgment
from factsite.model.audit.names import Likeness, compare
from factsite.model.audit.reference import Authority, Reference
from factsite.model.audit.report import Category, CitationResult, Conclusion, Confidence, Gate
from factsite.model.evidence import SourceInfo, Stance
from factsite.model.receipt import admit


class Examiner:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._judgments = Judgments(run)

    @staticmethod
    @lru_cache(maxsize=1)
    def of(run: Run) -> "Examiner":
        """The one that a run's briefs and claims share."""
        return Examiner(run)

    def examine(self, reference: Reference) -> CitationResult:
        """Raises only Deferred."""
        authority = self._meant(reference)
        if authority is None:
            return result_of(reference, unverifiable(_unresolved(reference)))
        retrieval = self._judgments.get(authority)
        try:
            conclusion = self._conclude(reference, authority, retrieval)
        except Deferred:
            raise
        except Outage as outage:
            conclusion = unverifiable(
                f"The proposition could not be judged: {outage}", unchecked=True
            )
        if reference.tentative and conclusion.gate is Gate.ERROR:
            doubt = f"If this refers to {authority.citation.text}, it is wrong."
            lead = doubt if reference.short else "It is cited within a quotation."
            conclusion = unverifiable(f"{lead} {conclusion.notes}")
        result = result_of(reference, conclusion, authority, retrieval)
        admitted = admit(result.finding, self._run.store.snapshots.text)
        if admitted.verdict is not result.verdict:
            refused = unverifiable(str(admitted.unchecked), unchecked=True)
            return result_of(reference, refused, authority, retrieval)
        return result

    def _meant(self, reference: Reference) -> Authority | None:
        """Of several cases cited by one name, the only one not shown to be miscited."""
        candidates = list(reference.authorities)
        if len(candidates) > 1:
            candidates = [authority for authority in candidates if not self._is_miscited(authority)]
        return candidates[0] if len(candidates) == 1 else None

    def _is_miscited(self, authority: Authority) -> bool:
        found = self._judgments.get(authority)
        different = found.judgment and _likeness(authority, found.judgment) is Likeness.DIFFERENT
        return bool(authority.citation.fault or found.nonexistent or different)

    def _conclude(
        self, reference: Reference, authority: Authority, retrieval: Retrieval
    ) -> Conclusion:
        judgment, citation = retrieval.judgment, authority.citation
        if citation.fault and reference.short:
            return unverifiable(f"It refers back to {citation.text}, which is malformed.")
        if citation.fault:
            return error(Category.MALFORMED, citation.fault, Confidence.HIGH)
        if retrieval.nonexistent:
            register = retrieval.attempts[-2].url
            return error(
                Category.NONEXISTENT, retrieval.reason, Confidence.HIGH, absent_from=register
            )
        if judgment is None:
            return unverifiable(retrieval.reason, unchecked=retrieval.unchecked)
        likeness = _likeness(authority, judgment)
        if likeness is Likeness.SAME:
            return self._compare(reference, judgment)
        notes = f"{citation.text} is {judgment.name}"
        if likeness is Likeness.DOUBTFUL:
            heading = excerpt(judgment, judgment.heading, Stance.PARTIAL, "name")
            return unverifiable(
                f"{notes}, which may not be the case called {authority.name}.", heading
            )
        heading = excerpt(judgment, judgment.heading, Stance.CONTRADICTS, "name")
        return error(Category.MISMATCH, f"{notes}, not {authority.name}.", Confidence.HIGH, heading)

    def _compare(self, reference: Reference, judgment: Judgment) -> Conclusion:
        """The right judgment is in hand: test the pinpoints, the quotations, then the meaning."""
        tests = [_check_pinpoints(reference, judgment)] + [
            check_quotation(quotation, judgment, reference.pinpoints, self._text_of)
            for quotation in reference.quotations
        ]
        found = [conclusion for conclusion in tests if conclusion]
        if errors := [c for category in Category for c in found if c.category is category]:
            return errors[0]
        doubts = [conclusion for conclusion in found if conclusion.gate is Gate.UNVERIFIABLE]
        # Words that are there, but seem misused, leave the proposition still worth judging.
        if doubts and not any(item.match_type == CONTEXT for item in doubts[0].excerpts):
            return doubts[0]
        meaning = None
        if reference.proposition:
            meaning = check_proposition(
                self._run.engine, reference.proposition, judgment, reference.pinpoints
            )
        # A true quotation is enough, unless the words around it turn it.
        if meaning and (not found or meaning.category is Category.DISTORTION):
            return meaning
        if doubts:
            return doubts[0]
        if not found:
            notes = "The citation leads to this case. It is cited for no proposition or quotation."
            return correct(
                notes,
                Confidence.MEDIUM,
                excerpt(judgment, judgment.heading, Stance.SUPPORTS, "name"),
            )
        notes = " ".join(dict.fromkeys(conclusion.notes for conclusion in found))
        confirmed = meaning is None or meaning.gate is Gate.CORRECT
        return replace(
            found[0],
            notes=notes if confirmed else f"{notes} The words around it were not confirmed.",
            confidence=found[0].confidence if confirmed else Confidence.MEDIUM,
            excerpts=tuple(item for conclusion in found for item in conclusion.excerpts),
        )

    def _text_of(self, authority: Authority) -> Judgment | None:
        return self._judgments.get(authority).judgment


def result_of(
    reference: Reference,
    conclusion: Conclusion,
    authority: Authority | None = None,
    retrieval: Retrieval | None = None,
) -> CitationResult:
    snapshot = retrieval.judgment.snapshot if retrieval and retrieval.judgment else None
    return CitationResult(
        **asdict(conclusion),
        text=reference.text,
        span=reference.span,
        checked_at=clock.now(),
        authority=authority.citation.text if authority else "",
        pinpoint=listed(pinpoint for pinpoint in reference.pinpoints if pinpoint.sure),
        proposition=reference.proposition.text if reference.proposition else "",
        quotations=tuple(quotation.text for quotation in reference.quotations),
        attempts=retrieval.attempts if retrieval else (),
        source=snapshot and msgspec.convert(snapshot, SourceInfo, from_attributes=True),
        bailii_url=authority.citation.bailii_url if authority else "",
    )


def _unresolved(reference: Reference) -> str:
    if cases := listed(authority.citation.text for authority in reference.authorities):
        return f"This short reference could mean any of {cases}."
    return "It is not clear which judgment this short reference means."


def _likeness(authority: Authority, judgment: Judgment) -> Likeness:
    likeness = compare(authority.name, judgment.parties, judgment.snapshot.text)
    if authority.name_is_sure or likeness is Likeness.SAME:
        return likeness
    # Capitalised words that the judgment uses, such as its subject, may not be meant as a name.
    return Likeness.DOUBTFUL if likeness is Likeness.DIFFERENT else Likeness.SAME


def _check_pinpoints(reference: Reference, judgment: Judgment) -> Conclusion | None:
    missing = [
        pinpoint
        for pinpoint in reference.pinpoints
        if pinpoint.first not in judgment.paragraphs
        or (pinpoint.sure and pinpoint.last not in judgment.paragraphs)
    ]
    if not missing:
        return None
    if not judgment.complete:
        return unverifiable(
            f"The stored copy has no paragraph {listed(missing)}, but it may not be complete."
        )
    last = len(judgment.paragraphs)
    notes = f"There is no paragraph {listed(missing)}: the judgment ends at [{last}]."
    if any(pinpoint.sure for pinpoint in missing):
        return error(Category.PARAGRAPH, notes, Confidence.HIGH, absent_from=judgment)
    return unverifiable(f"{notes} The number may be a page, or belong to another document.")
