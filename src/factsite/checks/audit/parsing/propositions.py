"""What a clause says that a case is authority for."""

import re

from factsite.checks.audit.parsing.statements import M, Q
from factsite.checks.audit.parsing.wording import COURT, JUDGE, OTHER_SPEAKER, REPORTS, SIGNAL
from factsite.model.audit.reference import Proposition
from factsite.model.words import terms

# The frame around a proposition: "the court held that", "as Lord Reed explained,".
_THAT = re.compile(
    rf"(?:\b{REPORTS}[\s,]+(?!(?:an?|some) )(?:(?!that\b)\S+\s+){{0,7}}?"
    r"|\bfor the (?:proposition|principle) "
    rf"|\b(?:clear|plain|follows) from {M},? |\b(?:ratio|effect) of {M} is )"
    r"that\b,?\s(?!case\b|point\b)"
    rf"|\b{REPORTS}[\s,]*(?:\(?(?:in )?{M}\)?\s?)?(?:(?:as follows)?:\s|(?={Q}))"
)
_AS_HELD = re.compile(
    rf"^\W*(?:As|According to|Per|In the words of)\b[^,:]*?(?:{M}|{REPORTS}|{JUDGE})[^,:]*[,:]\s"
)
_TRAILING_AS = re.compile(
    rf",? as [^,]*?{REPORTS}[^,]*$|,? (?:according to|per) (?:{JUDGE}|{M})[^,]*$"
)
_COURT_ACTS = re.compile(
    rf"(?:{COURT}(?: of Appeal)?|{M}),? (?:\w+ly )?(?:\w+ed|upheld|struck|{REPORTS})\b"
)
# A citation placed as the source of the words. In "After Smith, the law changed" it is not.
_AS_SOURCE = re.compile(
    rf"[:;(]\W*(?:(?i:{SIGNAL})\W+)*{M}|{M}\W*$"
    rf"|^\W*(?:In {M}|{M}(?: \({JUDGE}\))?(?:\s?[:–—]| - | [A-Z]| (?:is|was) (?:a case|about)))"
)
_DENIED = re.compile(
    r"\b(?:not|no|never|nothing|nor|if|whether|unless|wrong to"
    r"|(?:reject|declin|refus|invit|ask|urg)\w*)\b",
    re.IGNORECASE,
)
_SECOND_HAND = re.compile(
    r"\b(?:wrong\w*|mistaken\w*|dissent\w*|suggest\w*|submi\w+|argu\w+|contend\w*"
    r"|below|first instance|ET|(?<!appeal )tribunal|divisional)\b",
    re.IGNORECASE,
)
_DISTANCED = re.compile(
    r"\b(?:unlike|distinguish\w*|per incuriam|overruled|by analogy|here|our client|misplaced"
    r"|in (?:this|the present) (?:case|claim|appeal|proceedings)|misconceived"
    r"|be followed|wrongly decided)\b"
    rf"|\b(?:cf|compare|but see|contrast|nothing in|nowhere in)\W+{M}|{M} (?:does|did|is) not?\b",
    re.IGNORECASE,
)
# What the writer asks this court to do, which the case is not said to have done.
_PLEA = re.compile(
    r"\b(?:appeal|claim|application|ground \w+)s? (?:must|should|ought to|falls to) (?:\w+ )?"
    r"(?:be (?:allowed|dismissed|granted|refused|rejected|upheld)|fail|succeed)\b",
    re.IGNORECASE,
)
_BUNDLE = re.compile(r"\s?[\[({](?:[A-Z]{1,4}\d?/[\w/–-]+|(?i:tab) \d+)[\])}]")
_LEAD_IN = re.compile(
    r"^(?:[\s.,;:)–—]|\(?(?:\w|[ivx]+)\)|(?:and(?: that)?|but|whereas|while|whilst|finally"
    r"|further(?:more)?|(?:first|second|third)(?:ly|(?=,))|moreover|however|accordingly|thus|indeed"
    r"|likewise|again|similarly|equally|also|by contrast|in that case|there(?= the)"
    r"|where(?= the court)"
    r"|it is (?:now )?(?:well[ -])?(?:settled|established|trite|clear)(?: law)? that"
    r"|(?:we submit|it is submitted|it follows"
    r"|the (?-i:[A-Z])\w+(?:ant|ent)s? (?:submit|contend)s?)"
    r" that)\b)+",
    re.IGNORECASE,
)
_CITED = re.compile(
    rf"(?:[:;,–—]\s?)?(?:\b(?i:{SIGNAL}|in the case of|in|under"
    r"|(?:follow|apply|cit|quot|approv)ing)"
    rf"\b[\s.,]*)*{M}(?:,?\s?\(?per {JUDGE}\)?)?"
)
# Words about citing a case, which say nothing of what is in it.
_ABOUT_CITING = frozenset(
    terms(
        """see authority authorities case cases court judgment decision leading principal main rely
        relies relied refer refers referred reference cite cites cited apply applies applied follow
        follows followed approved point principle principles approach law relevant claimant
        appellant respondent defendant supreme appeal eat starting recent recently helpful useful
        summary summarised discussion discussed generally effect similar said held considered set
        found passage paragraph governs binding reasoning emphasis added put way terms likewise
        instructive example note attention drawn invited read bundle tab matter issue question
        position stated explained returned addressed dealt made conclusion concluded reached"""
    )
)
_EMPTIED = re.compile(rf"[(\[](?:[\s.,;]|\b(?:(?i:{SIGNAL})|{JUDGE}|emphasis added)\b)*[)\]]")
_OUTCOME = re.compile(r"\b(?:allowed|dismissed|upheld|quashed|remitted|failed|succeeded)\b")


def read_proposition(clause: str, quotes: dict[str, str], *, asserted: bool) -> Proposition | None:
    """None when the clause only names the case, or only quotes it."""
    clause = _BUNDLE.sub("", clause)
    frame = _THAT.search(clause) or _AS_HELD.match(clause)
    lead = clause[: frame.end()] if frame else ""
    asserted &= not (OTHER_SPEAKER.search(lead) or _SECOND_HAND.search(lead))
    if _DENIED.search(lead):
        lead, asserted = "", False
    body, tail = _TRAILING_AS.subn("", clause[len(lead) :])
    attributed = bool(lead or tail or _COURT_ACTS.search(body))
    asserted &= bool(attributed or _AS_SOURCE.search(clause)) and not _DISTANCED.search(clause)
    asserted &= attributed or not _PLEA.search(body)
    body = re.sub(rf"^{M}(?= (?!(?:the|s?he|it|they)\b)[a-z])", "The case", body)
    body = _tidied(_CITED.sub("", body))
    own = set(terms(re.sub(f"{JUDGE}|{Q}", "", body))) - _ABOUT_CITING
    if len(own) < (1 if lead or re.search(Q, body) or _OUTCOME.search(body) else 2):
        return None
    for token, words in quotes.items():
        body = body.replace(token, re.sub(r"[\[\]]", "", words))
    text = f"{body[:1].upper()}{body[1:].rstrip(' .,;:(–—-')}."
    frame_words = " ".join(re.sub(f"{M}|{Q}", "", lead).split())
    return Proposition(text=text, frame=frame_words, attributed=attributed, asserted=asserted)


def _tidied(text: str) -> str:
    text = _EMPTIED.sub("", _EMPTIED.sub("", text))  # twice, for brackets within brackets
    return _LEAD_IN.sub("", re.sub(r"\s+(?=[.,;:])|(?<=[.,]),", "", " ".join(text.split())))
