"""Whether a true quotation means, where it stands, what the brief makes of it."""

import re

from factsite.checks.audit.conclusions import error, excerpt, unverifiable
from factsite.checks.audit.voices import Voice, speeches
from factsite.documents.segments import sentences
from factsite.model.audit.judgment import Judgment
from factsite.model.audit.quotations import NEGATION
from factsite.model.audit.reference import Quotation
from factsite.model.audit.report import Category, Conclusion, Confidence
from factsite.model.document import Span
from factsite.model.evidence import Stance

CONTEXT = "context"  # the match type of a quotation shown with the words that lead up to it
# The words just before a passage deny it: "I do not accept that ...", "it is not ...".
_DENIAL = re.compile(
    r"(?:(?:not|never) (?:consider|think|accept|agree|say|hold|find|believe|mean|follow|suggest"
    r"|conclude|persuaded|satisfied|the case|the law|the same as saying)"
    r"|reject(?:s|ed)? (?:\S+ ){1,3}(?:submission|argument|contention|suggestion)s?) that"
    r" (?:(?!(?:and|but|because|so|since|as)\b)[\w'’-]+ ){0,4}\W?$"
    r"|(?:(?<!or )\bnot|\bcannot|\bnever) \W?$"
)
# Any sign that the brief does not put the words forward as true.
_RESERVED = re.compile(
    rf"{NEGATION.pattern}|\b(?:if|whether|unless|rather|than|far from|nowhere|wrong\w*|err\w+"
    r"|(?:reject|den[iy]|doubt|refus|declin|dismiss|disagree|disapprov|fail|un(?!der))\w+"
    r"|reject|deny|doubt|fail|short of|contrary)\b",
    re.IGNORECASE,
)
_REPORTED = re.compile(
    r"\b(?:(?:submi|argu|conten[dt]|assert|alleg|suggest|maintain|recit|reject)\w*"
    r"|(?:accept|record)(?:s|ed|ing)?|agree[sd]?|counsel|Mrs?(?! Justice)|Ms|Miss"
    r"|case (?:is|was)|common ground)\b|['’]s case\b"
)
_HELD = re.compile(r"\b(?:held|holds|said|says|found|concluded|decided|ruled|stated)\b.*\bthat\b")
_NOT_HELD = re.compile(r"\bnot (?:accept|agree|hold|find|say|consider|think) that\b[^,;:]*$")


def out_of_context(quotation: Quotation, span: Span, judgment: Judgment) -> Conclusion | None:
    """None when nothing around the words, in either text, tells against the use made of them."""
    text = judgment.snapshot.text
    stretches = [(voice, said) for _, voice, said in speeches(judgment) if said.overlap(span)]
    if not stretches:
        return None
    voice, stretch = stretches[0]
    sentence = next((s for s in sentences(text, stretch) if s.overlap(span)), span)
    lead = text[sentence.start : span.start]
    shown = Span(min(sentence.start, span.start), span.end)
    doubted = excerpt(judgment, shown, Stance.PARTIAL, CONTEXT)
    around = f"{quotation.before} {quotation.after}"
    if _NOT_HELD.search(quotation.before):
        if voice is Voice.COURT and not _RESERVED.search(lead.rpartition(",")[2]):
            notes = "The brief says that the court did not accept these words, but it uses them."
            return unverifiable(notes, doubted)
        return None
    if not quotation.attributed:
        return None
    if _DENIAL.search(lead) and not _RESERVED.search(
        f"{around} {quotation.text.partition(' ')[0]}"
    ):
        notes = "The quotation leaves out a negative that comes before it in the judgment."
        if voice is Voice.COURT and _HELD.search(quotation.before):
            against = excerpt(judgment, shown, Stance.CONTRADICTS, CONTEXT)
            return error(Category.DISTORTION, notes, Confidence.MEDIUM, against)
        return unverifiable(notes, doubted)
    # Never an error, as the court may go on to accept the argument.
    argued = all(voice is Voice.PARTY for voice, _ in stretches)
    if argued and not _REPORTED.search(f"{around} {quotation.text}"):
        notes = "The words are in the judgment, but in its account of a party's argument."
        return unverifiable(notes, doubted)
    return None
