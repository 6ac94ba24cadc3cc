"""Sentences with no date, figure or source that argue a point, where a claim reports a fact."""

import re

from factsite.engines.local.extraction import cues
from factsite.engines.local.extraction.grammar import finite_verbs, is_past

_ABOUT_THE_ARGUMENT = re.compile(
    r"(?:The|This|That|Its) (?:[\w-]+ )?(?:problem|key|solution|pattern|principle|point|question"
    r"|answer|lesson|tension|logic|remedy|goal|test|trick|idea|insight|challenge|irony|case)s?"
    r" (?:is|are|here|lies|holds|still|matters)\b|The (?:key|difference between) "
)
_ANTITHESIS = re.compile(r"\b(?:is|are|does|do) not\b[^;—]*(?:[;—] ?(?:it|they) | but )")
_SUPPOSITION = re.compile(r"(?:What|Without|Instead of|To \w+ [^,]* is|Imagine|Suppose)\b")
_POINTS_BACK = re.compile(r"(?:Each|All|None|Both) of (?:these|this|them)\b|Here\b|The same can\b")
_NO_ANSWER = re.compile(
    r"\b(?:difficult|hard|impossible|not possible) to (?:determine|say|know|tell|pinpoint)\b"
    r"|\bspeculative\b"
)
_IMAGINED_CASE = re.compile(
    r"(?i:an?|the|this|that|it|its|each|every|no|when|where|in (?:an?|the|each|both))\b"
)
_DESCRIBED_THING = re.compile(r"An? (?:[\w-]+ ){1,3}\w+ed (?:in|on|at|with|to|be\w+|near) ")
_MEASURABLE = re.compile(
    r"\b(?:than|[a-z]{3,}est|(?:high|low|fast|slow|long|cheap|bett)er|exceeds?|costs?|saves?"
    r"|reduces?|increases?|raises?|lowers?|elevates?|impairs?|causes?|prevents?|eliminat\w+"
    r"|standards?|codes?|traditional(?:ly)?|medieval|ancient)\b",
    re.IGNORECASE,
)


def is_remark(text: str) -> bool:
    if _NO_ANSWER.search(text):
        return True
    if cues.NAME.search(text):
        return False
    openings = (_ABOUT_THE_ARGUMENT, _SUPPOSITION, _POINTS_BACK)
    return any(form.match(text) for form in openings) or bool(_ANTITHESIS.search(text))


def is_reasoning(text: str) -> bool:
    """A pattern's walk through an imagined case, with no name, past event or measurable effect."""
    if any(cue.search(text) for cue in (cues.NAME, cues.RESEARCH, cues.REPORTING, _MEASURABLE)):
        return False
    if _DESCRIBED_THING.match(text):
        return True
    _, verb = next(finite_verbs(text), (0, ""))
    if is_past(verb) or verb in ("was", "were", "had"):
        return False
    return not verb or bool(_IMAGINED_CASE.match(text))
