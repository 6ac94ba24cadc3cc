"""References to a judgment's paragraphs: "at [45]", "paras 45-47", "[45], [50]"."""

import re

from factsite.checks.audit.parsing.wording import JUDGE, OTHER_DOCUMENT
from factsite.model.audit.reference import Pinpoint

_NUMBER = r"(?!1[5-9]\d\d|20\d\d)\d{1,4}(?!\d|[.,]\d{3}|\.\d)"
_PART = r"(?:\(\w{1,4}\))*"
_TO = r"\s?(?:[-‐‑–—]{1,2}|to)\s?"
_AND = r"(?:,? and |,\s?| & )"
_PLAIN = rf"{_NUMBER}{_PART}(?:{_TO}{_NUMBER}{_PART})?"
_BRACKET = rf"\[{_PLAIN}(?:{_AND}{_PLAIN})*\]{_PART}"
# In "at [4], [312] of the bundle" the list ends at [4].
_ELSEWHERE = rf" (?:of|in) (?:the|our|my) (?:\S+ ){{0,2}}(?i:{OTHER_DOCUMENT.pattern})"
_BRACKETS = rf"{_BRACKET}(?:(?:{_TO}|{_AND}(?:at )?){_BRACKET}(?!{_ELSEWHERE}))*"
_PARA = r"(?:\b[Pp]ara(?:graph)?s?\b\.?|§§?|¶¶?)\s?"
_ENDS_LIST = r"(?=\s?(?:[.,;:)]|$|(?:and|per|of|in|that)\b))"
_ONWARDS = r"(?:\s?(?:ff\b|et seq\b|onwards\b))?"
_PINS = (
    rf"(?P<pins>(?:(?:{_PARA})?{_BRACKETS}"
    rf"|{_PARA}{_PLAIN}(?![A-Z]\b)"
    rf"(?:{_AND}{_PLAIN}{_ENDS_LIST}(?!{_ELSEWHERE}))*){_ONWARDS})"
)
_AT = r"(?:(?:especially|esp\.?|particularly|in particular) )?(?:at|@)\s?"

# Straight after a citation or a short name.
ATTACHED = re.compile(
    rf"[,:]?\s?(?:\(?(?:per )?{JUDGE}\)?,?\s)?(?P<open>\(\s?)?(?:{_AT})?{_PINS}(?(open)\)?)"
)
# A number without "para" or brackets, which is a page if there is a law report.
PAGE = re.compile(
    r"(?:,? at |, (?=\d+\s?[A-H.;)–-]))(?:pp?\.? ?|pages? )?(\d{1,4})[A-H]?(?:[-–]\w{1,4})?\b"
)
# Anywhere else in a sentence.
LOOSE = re.compile(
    rf"(?:\b(?i:at|see|in(?= para))\s|(?<=\()|(?<=[:”\"’] )|(?<=\. )(?=Para)|^)"
    rf"{_PINS}(?!\s?(?:above|below))"
)


def read_pinpoints(written: str, *, sure: bool = True) -> list[Pinpoint]:
    found = []
    numbers = re.sub(rf"\(\w+\)|[\[\]]|{_PARA}", "", written)
    for start, stop in re.findall(rf"(\d+)(?:{_TO}(\d+))?", numbers):
        first, last = int(start), int(stop or start)
        if last < first:  # "145-7"
            last = max(first, int(start[: -len(stop)] + stop))
        found.append(Pinpoint(first, last, sure))
    if re.search(r"ff|seq|onwards", written):
        found.append(Pinpoint(found[-1].last, found[-1].last + 10, sure=False))
    return found
