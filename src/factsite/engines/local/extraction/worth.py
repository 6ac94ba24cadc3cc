"""Whether a statement is worth checking: firm rules, then a weighted vote of its words."""

import json
import math
import re
from functools import cache
from pathlib import Path

from factsite.engines.local.extraction import cues
from factsite.engines.local.extraction.context import Section
from factsite.engines.local.extraction.grammar import has_verb, is_past, parse
from factsite.engines.local.extraction.orders import is_order
from factsite.engines.local.extraction.remarks import is_reasoning, is_remark
from factsite.model.words import stem, terms, words

WEIGHTS = Path(__file__).with_name("weights.json")  # written by benchmarks/extraction_fit.py

LIKELY, POSSIBLE = 0.45, 0.2
MIN_WORDS = 3
MIN_TERMS = 4  # fewer, with no name or figure, is a remark such as "The physics are simple"

# "Add a pane and you save 30%" has the form of an order, and makes a claim.
_STATES_RESULT = re.compile(r"\band you (?:reach|get|save|gain|lose|cut) [^,;]{0,20}\d")
_CUES = {
    "year": cues.YEAR,
    "figure": cues.FIGURE,
    "name": cues.NAME,
    "research": cues.RESEARCH,
    "reporting": cues.REPORTING,
    "comparison": cues.COMPARISON,
    "advice": cues.ADVICE,
    "address": cues.ADDRESS,
    "opinion": cues.OPINION,
    "hedge": cues.HEDGE,
}


def features(text: str) -> set[str]:
    tokens = words(text)
    found = {stem(token) for token in tokens if token.isalpha()}
    found.update(f"<{name}>" for name, cue in _CUES.items() if cue.search(text))
    shapes = {
        "names": len(cues.NAME.findall(text)) > 2,
        "past": any(is_past(token) or token in ("was", "were") for token in tokens),
        "order": is_order(text),
        "verbless": not has_verb(text),
        "opens with -ing": bool(tokens) and tokens[0].endswith("ing"),
        "introduces": text.endswith(":"),
        "brackets": "(" in text,
        f"length {min(len(tokens) // 6, 6)}": True,
        f"opens with {tokens[0] if tokens else ''}": True,
    }
    return found | {f"<{name}>" for name, present in shapes.items() if present} | {"<bias>"}


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return weights


def likelihood(text: str) -> float:
    """The chance that a reader would call it a factual claim."""
    weights = _weights()
    total = math.fsum(weights.get(feature, 0.0) for feature in features(text))
    return (1 + math.tanh(total / 2)) / 2


def is_attributed(text: str) -> bool:
    """Whether it reports what a named body or a study found, said or requires."""
    return bool(
        cues.REPORTING.search(text) and (cues.NAME.search(text) or cues.RESEARCH.search(text))
    )


def is_claim(text: str, section: Section = Section.ESSAY, *, clause_of_claim: bool = False) -> bool:
    if len(text.split()) < MIN_WORDS or _is_ruled_out(text, section):
        return False
    argument = section in (Section.PROBLEM, Section.SOLUTION)  # where few facts are cited
    if _is_specific(text):
        return likelihood(text) >= (LIKELY if argument else POSSIBLE)
    if text.startswith("If ") or (argument and (" than " not in text or text.startswith("When "))):
        return False
    if is_remark(text) or (section is Section.BODY and is_reasoning(text)):
        return False
    named, introduces = cues.NAME.search(text), text.endswith(":")
    if (clause_of_claim or cues.NAME.match(text)) and not introduces:
        return likelihood(text) >= POSSIBLE
    slight = not named and (introduces or len(terms(text)) < MIN_TERMS)
    return not slight and likelihood(text) >= LIKELY


def _is_ruled_out(text: str, section: Section) -> bool:
    """Questions, advice, the line that opens a list, and references to other patterns."""
    if (
        (is_order(text) and not _STATES_RESULT.search(text))
        or cues.LIST_OPENING.search(text)
        or cues.DISCLAIMER.match(text)
        or (text.endswith("?") and not is_attributed(text))
    ):
        return True
    if cues.PATTERN_REFERENCE.search(text):
        rest = cues.PATTERN_REFERENCE.sub("", text)
        if not (re.search(r"\d", rest) or cues.QUOTATION.search(rest)):
            return True
    if is_attributed(text) or cues.YEAR.search(text):
        return False
    if section is Section.SOLUTION and not (parse(text) and cues.COMPARISON.search(text)):
        return True  # a solution prescribes, however it is worded, unless it promises an effect
    # With a figure, "must" in the body of an essay states a specification.
    needs = cues.NECESSITY.search(text) and not cues.FIGURE.search(text)
    return bool(needs or cues.ADVICE.search(text))


def _is_specific(text: str) -> bool:
    """Whether it has what invented evidence is made of: a figure, a date or a source."""
    return bool(cues.YEAR.search(text) or cues.FIGURE.search(text) or is_attributed(text))
