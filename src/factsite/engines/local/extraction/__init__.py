"""Finding a paragraph's factual claims."""

from factsite.documents.segments import plain, sentences
from factsite.engines.local.extraction import cues
from factsite.model.claim import ClaimType, Draft, Importance
from factsite.model.document import Document, Span

_TYPES = (
    (cues.CITATION, ClaimType.CITATION),
    (cues.PROGRAM, ClaimType.PROGRAM),
    (cues.ORGANIZATION, ClaimType.ORGANIZATION),
    (cues.YEAR, ClaimType.HISTORICAL),
    (cues.FIGURE, ClaimType.STATISTIC),
)


def extract_claims(document: Document, paragraph: Span) -> list[Draft]:
    drafts = []
    for span in sentences(document.text, paragraph):
        text = span.of(document.text)
        statement = plain(text)
        if cues.NOT_A_CLAIM.search(statement) or len(statement.split()) < 4:
            continue
        kind = next((kind for cue, kind in _TYPES if cue.search(statement)), None)
        drafts.append(
            Draft(
                text=text,
                statement=statement,
                type=kind or ClaimType.TECHNICAL,
                importance=Importance.HIGH if kind else Importance.LOW,
            )
        )
    return drafts
