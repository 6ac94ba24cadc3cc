"""One reading of a claim against some passages of one source."""

from collections.abc import Sequence

from msgspec import Struct

from factsite.engines.excerpts import excerpt_of, joined
from factsite.engines.local.models import Models
from factsite.model.coverage import Wording
from factsite.model.evidence import Passage
from factsite.model.quantities.matching import Match, pairings, restated
from factsite.model.rulings import rule_on
from factsite.model.subject import Subject, subject_of

PAIRINGS = 3
SURE = 0.88


class Reading(Struct, frozen=True):
    """The model is asked about the claim with the source's figures in it, so it judges only the
    words. `matches` says how those figures compare with the ones claimed."""

    passages: Sequence[Passage]
    in_context: bool  # more than the source's best passage was read
    text: str
    premise: str  # the text as the model saw it
    entails: float
    contradicts: float
    matches: list[Match]
    subject: Subject
    coverage: float


def read(
    models: Models, statement: str, passages: Sequence[Passage], *, in_context: bool
) -> Reading:
    excerpt = joined([excerpt_of(passage.snapshot, passage.span) for passage in passages])
    text, frame, setting = excerpt.text, excerpt.frame, excerpt.setting
    wording = Wording(statement)
    premise = excerpt.framed_for(wording)
    readings: list[Reading] = []
    for matches in pairings(statement, text, setting)[:PAIRINGS]:
        # Another pairing of the figures is worth the model's time only if it could change things.
        if (
            readings
            and readings[0].entails >= SURE
            and rule_on(matches) == rule_on(readings[0].matches)
        ):
            continue
        workings = [match.working for match in matches if match.working]
        inference = models.infer(" ".join([premise, *workings]), restated(statement, matches))
        readings.append(
            Reading(
                passages,
                in_context,
                text,
                premise,
                inference.entails,
                inference.contradicts,
                matches,
                subject_of(statement, text, frame, setting),
                wording.share(wording.shared(premise)),
            )
        )
    return max(readings, key=lambda reading: reading.entails)
