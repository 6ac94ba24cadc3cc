"""Whose view a sentence of a judgment gives. A court recites much that it goes on to reject."""

import re
from enum import Enum, auto
from functools import lru_cache

from factsite.documents.segments import sentences
from factsite.model.audit.judgment import Judgment
from factsite.model.document import Span


class Voice(Enum):
    COURT = auto()
    PARTY = auto()
    BELOW = auto()  # the court or tribunal appealed from


_ARGUES = re.compile(
    r"\b(?:submit(?:s|ted)?(?! (?:a|an|the|his|her|their|to|by)\b)|contend(?:s|ed)?"
    r"|argue[sd]?(?= that|,| for| before)"
    r"|(?:assert|maintain)(?:s|ed)? that|allege[sd]? that|(?:urge|invite)[sd] (?:us|me)"
    r"|(?:submission|contention|argument)s? that"
    r"|(?:submission|contention|argument|s (?:\w+ )?case)s?(?: \w+|, [\w ]{1,20},)?"
    r" (?:is|was|are|were),? that"
    r"|(?:Mr|Ms|Mrs|Miss) \w+(?: [KQ]C)? (?:says|said|suggest(?:s|ed)|maintain(?:s|ed)))\b"
)
_DECIDES = "(?:(?:up)?held|found|concluded|decided|considered|accepted|rejected|ruled|said|stated)"
_BELOW = r"Divisional Court|(?<!Appeal )[Tt]ribunal|ET|FTT|[Tt]he (?:\w+ )?[Jj]udge|Ombudsman"
_LOWER_COURTS = {"UKSC": f"{_BELOW}|High Court|Court of Appeal", "EWCA": f"{_BELOW}|High Court|EAT"}
_NUMBER = re.compile(r"\[\d+\] ")
_OWN_VIEW = re.compile(
    r"\b(?:I|[Ww]e|[Ii]n (?:my|our) (?:judgment|view|opinion)|seems to (?:me|us))\b"
    r"|^\W*(?:However|But)\b(?!,? (?:\S+ ){1,4}(?:submit(?:s|ted)|contend(?:s|ed)|argue[sd])\b)"
    r"|^\W*(?:Be that as it may|That is (?:not|wrong|right)|The difficulty)\b"
    r"|^\W*The (?:correct|right|proper|true) "
    r"|\b(?:rightly|correctly|(?:was|were|is) (?:right|correct|wrong)|fails|cannot be accepted)\b"
)
_SIGNPOST = re.compile(
    r"(?i)\bas (?:I|we) (?:have )?(?:already )?(?:explained|said|noted|mentioned|seen|indicated)\b"
)


def voice_of(sentence: str, court: str) -> Voice | None:
    """None when the words do not say. `court` is the code in the judgment's citation."""
    if _OWN_VIEW.search(re.sub(r"“[^”]*”", "", _SIGNPOST.sub("", sentence))):
        return Voice.COURT
    if _ARGUES.search(sentence):
        return Voice.PARTY
    lower = _LOWER_COURTS.get(court, _BELOW)
    below = re.search(rf"\b(?:{lower})(?:, [^;]*?,)?(?: \w+){{0,2}} {_DECIDES}\b", sentence)
    return Voice.BELOW if below else None


@lru_cache(maxsize=64)
def speeches(judgment: Judgment) -> list[tuple[int, Voice, Span]]:
    """Each stretch in one voice, with its paragraph's number."""
    text = judgment.snapshot.text
    found: list[tuple[int, Voice, Span]] = []
    for number, paragraph in (judgment.paragraphs or {0: Span(0, len(text))}).items():
        voice, numbered = Voice.COURT, _NUMBER.match(text, paragraph.start)
        for span in sentences(text, Span(numbered.end(), paragraph.end) if numbered else paragraph):
            # A report goes on until the court speaks for itself again.
            voice = voice_of(span.of(text), judgment.court) or voice
            if found and found[-1][:2] == (number, voice):
                span = Span(found.pop()[2].start, span.end)
            found.append((number, voice, span))
    return found
