"""Whether a statement is worth checking: firm rules, then a weighted vote of its words."""

import json
import math
import re
from functools import cache
from pathlib import Path

from factsite.engines.local.extraction import cues
from factsite.engines.local.extraction.grammar import has_verb, is_order, is_past
from factsite.model.words import stem, words

WEIGHTS = Path(__file__).with_name("weights.json")  # written by benchmarks/extraction_fit.py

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


def is_ruled_out(text: str) -> bool:
    """Questions, advice, and references to other patterns."""
    if re.search(r"\?[\"”]?$", text) and not is_attributed(text):
        return True
    if cues.PATTERN_REFERENCE.search(text):
        rest = cues.PATTERN_REFERENCE.sub("", text)
        return not (
            cues.YEAR.search(rest) or cues.QUOTATION.search(rest) or cues.SHARE.search(rest)
        ) or is_order(text)
    if is_order(text):
        return True
    return bool(cues.ADVICE.search(text)) and not (is_attributed(text) or cues.YEAR.search(text))


def is_specific(text: str) -> bool:
    """Whether it has what invented evidence is made of: a figure, a date or a source."""
    return bool(cues.YEAR.search(text) or cues.FIGURE.search(text) or is_attributed(text))
