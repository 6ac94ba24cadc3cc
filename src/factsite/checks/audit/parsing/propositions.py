"""What a clause says that a case is authority for."""

import re

from factsite.checks.audit.parsing.statements import M
from factsite.checks.audit.parsing.wording import COURT, JUDGE, OTHER_SPEAKER, REPORTS, SIGNAL
from factsite.model.audit.reference import Proposition
from factsite.model.words import terms

_THAT = re.compile(
    rf"(?:\b{REPORTS}(?:[\s,]+(?:(?!that\b)\S+\s+){{0,7}}?)|\bfor the (?:proposition|principle) "
    rf"|\b(?:clear|plain|follows) from {M},? |\b(?:ratio|effect) of {M} is )that\b,?\s(?!case|point)"
    rf"|\b{REPORTS}[\s,]*(?:\(?(?:in )?{M}\)?\s?)?(?::\s|(?=\ue002))"
)
_AS_HELD = re.compile(
    rf"^\W*(?:As|According to|Per|In the words of)\b[^,:]*?(?:{M}|{REPORTS})[^,:]*[,:]\s"
)
_TRAILING_AS = re.compile(
    rf",? as [^,]*?{REPORTS}[^,]*$|,? (?:according to|per) (?:{JUDGE}|{M})[^,]*$"
)
_NOT_HELD = re.compile(
    r"\b(?:not|no|never|nothing|nor|wrong\w*|mistaken\w*|if|whether|unless|overruled|dissent\w*"
    r"|reject\w*|doubt\w*|suggest\w*|submi\w+|argu\w+|contend\w*|relie[sd]|rely|cites?)\b",
    re.IGNORECASE,
)
_DISTANCED = re.compile(
    r"\b(?:unlike|distinguish\w*|wrongly|per incuriam|overruled|by analogy|here|in (?:this|the present)"
    r" (?:case|claim|appeal)|our client|misplaced|misconceived|should (?:not )?be followed"
    r"|cf|compare|but see|contrast)\b",
    re.IGNORECASE,
)
_LEAD_IN = re.compile(
    r"^(?:\W|(?:and|but|whereas|while|whilst|first(?:ly)?|second(?:ly)?|third(?:ly)?|finally|further"
    r"|furthermore|moreover|however|accordingly|thus|indeed|likewise|similarly|equally|again|also"
    r"|by contrast|in that case|there(?= the)|it is (?:now )?(?:well[ -])?(?:settled|established|trite"
    r"|clear)(?: law)? that|(?:we submit|it is submitted|it follows) that|\(?(?:\w|[ivx]+)\))\b)+",
    re.IGNORECASE,
)
_CITED = re.compile(
    rf"(?:[:;,–—]\s?)?(?:\b(?i:{SIGNAL}|in the case of|in|under|following|applying)\b[\s.,]*)*"
    rf"{M}(?:,?\s?\(?per {JUDGE}\)?)?"
)
# Words about citing a case, which say nothing of what is in it.
_ABOUT_CITING = frozenset(
    terms(
        """see authority authorities case cases court judgment decision leading principal main rely
        relies relied refer refers referred reference cite cites cited apply applies applied follow
        follows followed approved point principle principles approach law relevant claimant
        appellant respondent defendant supreme appeal eat starting recent recently helpful useful
        summary discussion generally effect similar said held considered set found passage paragraph
        governs binding reasoning emphasis added put way terms likewise instructive example note
        attention drawn invited read bundle tab lord lady lj j p matter issue question position"""
    )
)
_FEWEST_TERMS = 2


def read_proposition(clause: str, quotes: dict[str, str], *, asserted: bool) -> Proposition | None:
    """None when the clause only names the case, or only quotes it."""
    frame = _THAT.search(clause) or _AS_HELD.match(clause)
    if frame and OTHER_SPEAKER.search(clause[: frame.end()]):
        asserted = False
    if frame and _NOT_HELD.search(clause[: frame.end()]):
        frame, asserted = None, False
    body, tail = _TRAILING_AS.subn("", clause[frame.end() :] if frame else clause)
    attributed = bool(frame or tail or re.search(rf"(?:{COURT}|{M}),? (?:\w+ly )?\w+ed\b", body))
    asserted &= not _DISTANCED.search(clause)
    body = _tidied(_CITED.sub("", body))
    own = [
        term
        for term in terms(re.sub(f"{JUDGE}|\ue002\\d+\ue003", "", body))
        if term not in _ABOUT_CITING
    ]
    quoting = "\ue002" in body
    if len(own) < (1 if quoting else _FEWEST_TERMS):
        return None
    for token, words in quotes.items():
        body = body.replace(token, re.sub(r"[\[\]]", "", words))
    body = body.rstrip(" .,;:")
    return Proposition(
        text=f"{body[0].upper()}{body[1:]}.", attributed=attributed, asserted=asserted
    )


def _tidied(text: str) -> str:
    text = re.sub(rf"\((?:\W|\b(?:{SIGNAL}|per {JUDGE}|emphasis added)\b)*?\)", "", text)
    text = re.sub(r"\s+(?=[.,;:])|(?<=[.,]),", "", " ".join(text.split()))
    return _LEAD_IN.sub(lambda lead: "\ue002" * lead[0].endswith("\ue002"), text)
