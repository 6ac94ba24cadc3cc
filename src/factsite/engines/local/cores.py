"""A claim cut down to the part that a source may bear out."""

import re
from itertools import pairwise

from msgspec import Struct

from factsite.engines.local.extraction.grammar import parse
from factsite.model.coverage import Wording
from factsite.model.names import find_names, mentions
from factsite.model.words import terms

KEPT = 0.6  # the share of a phrase's words that the source must have
_PHRASE = re.compile(
    r"(?:[,;:](?!\d| \d{4}\b)| [(—])(?: (?:and|but|which|who|including|such as)\b)?"
    r"|(?<![,;:]) (?:and|but|which|who|that|where|when|while|because|including|such as|as well as"
    r"|in|on|at|by|for|from|with|to|during|after|before|since|until|due to)(?= )"
)


class Core(Struct, frozen=True):
    statement: str
    left_out: tuple[str, ...]


def core_of(statement: str, source: str) -> Core | None:
    """The subject, the verb and what follows it, with the other phrases that the source has.

    None if there is nothing to leave out, or if the source lacks even that much.
    """
    clause = parse(statement)
    if clause is None:
        return None
    text = statement.rstrip(". ")
    cuts = [m.start() for m in _PHRASE.finditer(text) if _follows_head(text, clause.verb_start, m)]
    head = text[clause.subject_start : cuts[0] if cuts else None]
    phrases = [text[start:end] for start, end in pairwise([*cuts, len(text)])]
    shares = {phrase: _share(phrase, source) for phrase in (clause.opening, *phrases)}
    least = min(shares.values())
    left_out = [phrase for phrase, share in shares.items() if share < KEPT or share == least < 1]
    if not left_out or _share(head, source) < KEPT:
        return None
    kept = "".join(part for part in (clause.opening, head, *phrases) if part not in left_out)
    runs = "".join(part if part in left_out else "\n" for part in (clause.opening, head, *phrases))
    return Core(f"{kept}.", tuple(run.strip(" ,;:—") for run in runs.split("\n") if run))


def _follows_head(text: str, verb_start: int, cut: re.Match[str]) -> bool:
    """The head ends no sooner than a word that says something about the subject."""
    predicate = text[verb_start : cut.start()]
    return len(terms(predicate)) > 1


def _share(phrase: str, source: str) -> float:
    wording = Wording(phrase)
    if not wording.weights:
        return 1.0
    if any(name.certain and not mentions(source, name) for name in find_names(phrase)):
        return 0.0
    return wording.share(wording.shared(source))
