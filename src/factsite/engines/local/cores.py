"""A claim cut down to the part that a source may bear out."""

import re
from itertools import groupby, pairwise

from msgspec import Struct

from factsite.engines.local.extraction.grammar import masked, parse
from factsite.model.coverage import Wording
from factsite.model.names import find_names, mentions
from factsite.model.words import terms

KEPT = 0.6  # the share of a phrase's words that the source must have
HEAD_KEPT = 0.5
_PHRASE = re.compile(
    r"(?:[,;:](?!\d| \d{4}\b)| [(—])(?: (?:and|but|which|who|including|such as)\b)?"
    r"|(?<![,;:]) (?:and|but|which|who|that|where|when|while|because|including|such as|as well as"
    r"|in|on|at|by|for|from|with|to|during|after|before|since|until|due to)(?= )"
)


class Core(Struct, frozen=True):
    statement: str
    left_out: tuple[str, ...]


def cores_of(statement: str, source: str) -> list[Core]:
    """The head of the claim with the other phrases that the source has, then the head alone.

    The head is the subject, the verb and what completes it. Without it there is no core.
    """
    clause = parse(statement)
    if clause is None:
        return []
    text = statement.rstrip(". ")
    hidden = masked(text)
    cuts = [
        cut.start()
        for cut in _PHRASE.finditer(text)
        if hidden[cut.start()] != "_" and len(terms(text[clause.verb_start : cut.start()])) > 1
    ]
    opening, head, *rest = (
        text[start:end] for start, end in pairwise([0, clause.subject_start, *cuts, len(text)])
    )
    if _share(head, source) < HEAD_KEPT:
        return []
    parts = [opening, head, *rest]
    shares = [1.0 if part is head else _share(part, source) for part in parts]
    had = [share == 1 or (share >= KEPT and share > min(shares)) for share in shares]
    bare = [part is head or not part for part in parts]
    return [_core(parts, kept) for kept in dict.fromkeys(map(tuple, (had, bare))) if not all(kept)]


def _core(parts: list[str], kept: tuple[bool, ...]) -> Core:
    runs = [
        (keep, "".join(part for part, _ in run))
        for keep, run in groupby(zip(parts, kept, strict=True), key=lambda pair: pair[1])
    ]
    return Core(
        "".join(words for keep, words in runs if keep) + ".",
        tuple(words.strip(" ,;:—") for keep, words in runs if not keep),
    )


def _share(phrase: str, source: str) -> float:
    wording = Wording(phrase)
    if not wording.weights:
        return 1.0
    if any(name.certain and not mentions(source, name) for name in find_names(phrase)):
        return 0.0
    return wording.share(wording.shared(source))
