"""Runs of words, for telling when one text repeats another."""

import re
from zlib import crc32

WIDTH = 4
_WORD = re.compile(r"[^\W_]+")


def shingles(text: str) -> set[int]:
    """A hash of each run of words, the same in every process. Case and punctuation are ignored."""
    words = list(map(crc32, map(str.encode, _WORD.findall(text.casefold()))))
    if len(words) < WIDTH:
        return {hash(tuple(words))} if words else set()
    return set(map(hash, zip(*(words[start:] for start in range(WIDTH)), strict=False)))


def share_in(part: set[int], whole: set[int]) -> float:
    return len(part & whole) / len(part) if part else 0.0


def resemblance(one: str, other: str) -> float:
    """How much of the shorter text is in the longer."""
    return share_in(*sorted((shingles(one), shingles(other)), key=len))
