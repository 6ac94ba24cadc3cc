"""The words, signs and colours that the site gives to verdicts and other values."""

from collections.abc import Mapping
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from factsite.model.evidence import Evidence

NO_CLAIMS = "NO_CLAIMS"


class Look(NamedTuple):
    word: str
    sign: str  # so that colour never carries the meaning alone
    tone: str  # the CSS class that sets its colour


CLAIM_LOOKS = {
    "FABRICATED": Look("Fabricated", "∅", "v-fabricated"),
    "DISPUTED": Look("Disputed", "✕", "v-disputed"),
    "PARTIALLY": Look("Partially", "≈", "v-partially"),
    "UNVERIFIED": Look("Unverified", "?", "v-unverified"),
    "VERIFIED": Look("Verified", "✓", "v-verified"),
    "UNCHECKED": Look("Unchecked", "…", "v-unchecked"),
}
PATTERN_LOOKS = {
    "FAIL": Look("Fail", "✕", "v-disputed"),
    "CAUTION": Look("Caution", "!", "v-partially"),
    "INCOMPLETE": Look("Incomplete", "…", "v-unchecked"),
    "CLEAN": Look("Clean", "✓", "v-verified"),
    NO_CLAIMS: Look("No checkable claims", "–", "v-unchecked"),
}
CHALLENGE_LOOKS = {
    "SURVIVES": Look("Survives", "✓", "v-verified"),
    "WEAKENED": Look("Weakened", "≈", "v-partially"),
    "DISPROVEN": Look("Disproven", "✕", "v-disputed"),
    "HALLUCINATED": Look("Hallucinated", "∅", "v-fabricated"),
}
LOOKS = CLAIM_LOOKS | PATTERN_LOOKS | CHALLENGE_LOOKS
LINK_STATES = {
    "intact": "still has the passage",
    "changed": "no longer has the passage",
    "dead": "is gone",
    "unreachable": "could not be reached",
}


@lru_cache(maxsize=4096)
def day(timestamp: str) -> str:
    """`13 Jan 2026`. A year, a month, or what is no date at all, stays as it is."""
    try:
        moment = date.fromisoformat(timestamp[:10])
    except ValueError:
        return timestamp
    return f"{moment.day} {moment:%b} {moment.year}"


def percent(share: float) -> str:
    return f"{share:.0%}"


def share(counts: Mapping[str, int]) -> str:
    """How many claims are verified. With none checked, "0 of 9" would read as a failure."""
    total = sum(counts.values())
    if counts.get("UNCHECKED") == total:
        return f"{total:,} unchecked"
    return f"{counts.get('VERIFIED', 0):,} of {total:,} verified"


def dollars(amount: float) -> str:
    return "under $0.01" if 0 < amount < 0.005 else f"${amount:,.2f}"


def sentence(text: str) -> str:
    text = text.strip()
    return text[:1].upper() + text[1:] + ("." if text[-1:].isalnum() else "")


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[:limit].rsplit(" ", 1)[0] + "…"


def source_name(item: Evidence) -> str:
    """An untitled page's address says more than the name of the file that it was saved in."""
    address = item.url.partition("#")[0].split("://", 1)[-1].removeprefix("www.")
    return item.title or shorten(address, 70) or item.path or "Stored source"


def humanise(slug: str) -> str:
    words = slug.replace("-", " ").replace("_", " ")
    return words.capitalize() if words.islower() or words.isupper() else words
