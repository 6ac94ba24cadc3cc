"""One reading of a claim against some passages of one source."""

from collections.abc import Sequence

from msgspec import Struct

from factsite.engines.excerpts import excerpt_of, joined
from factsite.engines.local.emphasis import unlinked, unmatched
from factsite.engines.local.hedges import hedge
from factsite.engines.local.models import Inference, Models
from factsite.model.coverage import Wording
from factsite.model.evidence import Passage
from factsite.model.quantities.matching import Match, pairings, restated
from factsite.model.rulings import rule_on
from factsite.model.subject import Subject, subject_of

PAIRINGS = 3
SURE = 0.86
COVERED = 0.5  # of the claim's wording: the model is not asked about a text that has less
COVERED_BY_FIGURES = 0.3  # when the text also has a figure for each one claimed
_UNREAD = Inference(0.0, 0.0)


class Reading(Struct, frozen=True, kw_only=True):
    """The model is asked about the claim with the source's figures in it, so it judges only the
    words. `matches` says how those figures compare with the ones claimed."""

    passages: Sequence[Passage]
    in_context: bool  # more than the source's best passage was read
    text: str
    entails: float
    contradicts: float
    matches: list[Match]
    subject: Subject
    coverage: float
    unmatched: str  # a word that the claim turns on, and the text lacks
    hedge: str  # words with which the text says less than the claim


def read(
    models: Models, statement: str, passages: Sequence[Passage], *, in_context: bool
) -> Reading:
    """The pairing of figures that the model finds likeliest."""
    excerpt = joined([excerpt_of(passage.snapshot, passage.span) for passage in passages])
    wording = Wording(statement)
    premise = excerpt.framed_for(wording)
    coverage = wording.share(wording.shared(premise))
    subject = subject_of(statement, excerpt.text, excerpt.frame, excerpt.setting)

    def infer(matches: list[Match]) -> Inference:
        derived = bool(matches) and all(match.found or match.working for match in matches)
        if coverage < (COVERED_BY_FIGURES if derived else COVERED):
            return _UNREAD
        if subject.elsewhere and not subject.misattributed:
            return _UNREAD
        workings = [match.working for match in matches if match.working]
        return models.infer(" ".join([premise, *workings]), unlinked(restated(statement, matches)))

    likeliest, *others = pairings(statement, excerpt.text, excerpt.setting)[:PAIRINGS]
    tried = [(infer(likeliest), likeliest)]
    # Once the model is sure, another pairing is worth its time only if it would rule otherwise.
    unsure = tried[0][0].entails < SURE
    tried += [(infer(m), m) for m in others if unsure or rule_on(m) != rule_on(likeliest)]
    inference, matches = max(tried, key=lambda attempt: attempt[0].entails)
    return Reading(
        passages=passages,
        in_context=in_context,
        text=excerpt.text,
        entails=inference.entails,
        contradicts=inference.contradicts,
        matches=matches,
        subject=subject,
        coverage=coverage,
        unmatched=unmatched(statement, premise),
        hedge=hedge(statement, premise),
    )


def is_measured(matches: Sequence[Match]) -> bool:
    return bool(matches) and all(match.found for match in matches)
