"""Search queries for a claim. They cost nothing, so both engines use them."""

import re

from factsite.model.claim import Claim
from factsite.model.words import STOP_WORDS

MAX_WORDS = 14
_TOKEN = re.compile(r"[^\W_]+(?:[.,'’-][^\W_]+)*%?")
_YEAR = re.compile(r"(?:1[5-9]|20)\d\ds?")


def queries(claim: Claim) -> list[str]:
    """At least two, best first. The second leaves the figures out, to find other figures too."""
    keywords = _keywords(claim.statement) or _keywords(claim.text) or [claim.text.strip()]
    topic = _topic(keywords)
    names = [word for word in topic if word[:1].isupper()]
    brief = _most_telling(topic, max(3, len(topic) // 2))
    hinted = [*(names or brief), *_keywords(claim.context)]
    options = (keywords, topic, brief, hinted, [*topic, "facts"])
    distinct = dict.fromkeys(" ".join(_most_telling(option, MAX_WORDS)) for option in options)
    found = [query for query in distinct if query][:3]
    return found if len(found) > 1 else [found[0], f"{found[0]} facts"]


def counter_queries(claim: Claim) -> list[str]:
    """Queries that seek the opposite of the claim, or news that has overtaken it."""
    topic = _most_telling(_topic(_keywords(claim.statement)), 8)
    angles = ("incorrect disputed myth", "revised updated latest")
    return [" ".join([*topic, angle]) for angle in angles]


def _keywords(text: str) -> list[str]:
    tokens = (re.sub(r"['’]s$", "", token) for token in _TOKEN.findall(text))
    return list(dict.fromkeys(t for t in tokens if t.lower() not in STOP_WORDS or t == "US"))


def _topic(keywords: list[str]) -> list[str]:
    return [word for word in keywords if not word[:1].isdigit() or _YEAR.fullmatch(word)]


def _most_telling(keywords: list[str], limit: int) -> list[str]:
    """Names and figures, then the longest words, in their own order."""
    ranked = sorted(keywords, key=lambda word: (word[:1].islower(), -len(word)))
    kept = set(ranked[:limit])
    return [word for word in dict.fromkeys(keywords) if word in kept]
