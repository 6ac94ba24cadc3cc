"""The case name beside a citation."""

import re
from bisect import bisect_left

from msgspec import Struct

from factsite.model.audit.brief import Brief
from factsite.model.audit.names import word_set
from factsite.model.document import Span

_REACH = 300
_VERSUS = re.compile(r"-?(?:v|vs|versus)\.?-?", re.IGNORECASE)
_TOKEN = re.compile(r"\((?:[^()]|\([^()]*\))*\),?|\[(?=[A-Z])|[^\s(]+|\(")
_JOINERS = word_set(
    """& and of for the in on de la le du van von der den al el bin ex p parte t/a plc ltd limited
    llp others another anor ors re"""
)
_ABBREVIATION = re.compile(
    r"(?:[A-Za-z]\.)+|(?i:ltd|co|inc|corp|plc|bros|st|mrs?|dr|ors|anor|no)\."
)
_AFTER_COMMA = re.compile(r"(?i:ex|ltd|inc|re)\.?|R")
_OPENERS = word_set(
    """in see cf as per the and of for on but also both since thus so yet under unlike like from
    compare contrast following applying citing accordingly similarly likewise equally
    finally however moreover nor then while whereas although though after before read take
    at by"""
)
_BETWEEN = re.compile(
    r"[\s,:–—-]*\(?(?:(?:now )?reported (?:at|as)|neutral citation(?: number)?:?|cited as)?\s?$",
    re.IGNORECASE,
)
_AFTER = re.compile(r"\s?\(((?:[^()]|\((?:[^()]|\([^()]*\))*\))+)\)|\s?[,:–—-]?\s")


class Name(Struct, frozen=True):
    span: Span
    sure: bool  # it is in italics or has the form of a case name; else just capitalised words


def name_before(brief: Brief, end: int, floor: int) -> Name | None:
    """The name that ends at `end`, or just before it, and starts no earlier than `floor`."""
    floor = max(floor, end - _REACH)
    between = _BETWEEN.search(brief.text, max(floor, end - 40), end)
    end = between.start() if between else end
    tokens = _walk_back([*_TOKEN.finditer(brief.text, floor, end)])
    italic = italic_at(brief, end - 1)
    if italic and italic.start >= floor and not _has_versus(tokens, before=italic.start):
        inside = [*_TOKEN.finditer(brief.text, italic.start, end)]
        if _trimmed(_walk_back(inside)) == _trimmed(inside) or _has_versus(inside):
            tokens = _trimmed(inside)
            return Name(Span(tokens[0].start(), end), True) if tokens else None
    if not (tokens := _trimmed(tokens)):
        return None
    sure = _has_versus(tokens) or tokens[0][0].lower() == "re"
    return Name(Span(tokens[0].start(), end), sure)


def name_after(brief: Brief, start: int, limit: int) -> tuple[Span, int] | None:
    """A name of the form "A v B" that follows a citation, and where it ends with its bracket."""
    opening = _AFTER.match(brief.text, start, limit)
    if opening is None:
        return None
    first, last = opening.span(1) if opening[1] else (opening.end(), min(limit, start + _REACH))
    tokens = []
    for token in _TOKEN.finditer(brief.text, first, last):
        if not _fits(token[0].rstrip(".,;:)")) or re.match(r"\((?:at|para|\[|[“\"‘])", token[0]):
            break
        tokens.append(token)
        if token[0][-1] in ",;:.)" and token[0][0] != "(" and not _ABBREVIATION.fullmatch(token[0]):
            break
    while tokens and tokens[-1][0] in ("and", "of", "for", "the", "in", "on"):
        tokens.pop()
    if not _has_versus(tokens[1:-1]) or tokens[0][0].lower() in _OPENERS - {"the"}:
        return None
    closers = ".,;:" if tokens[-1][0].startswith("(") else ".,;:)"
    end = tokens[-1].start() + len(tokens[-1][0].rstrip(closers))
    return Span(first, end), opening.end() if opening[1] else end


def italic_at(brief: Brief, offset: int) -> Span | None:
    index = bisect_left(brief.italics, Span(offset + 1, 0)) - 1
    return brief.italics[index] if index >= 0 and offset < brief.italics[index].end else None


def _fits(word: str) -> bool:
    if word.startswith("("):
        return word != "(" and "[" not in word
    return bool(re.match(r"[^\W_a-z]|[a-z]{1,3}[-'’]?[A-Z]", word)) or (
        word in _JOINERS or bool(_VERSUS.fullmatch(word))
    )


def _has_versus(tokens: list[re.Match[str]], before: float = float("inf")) -> bool:
    return any(_VERSUS.fullmatch(token[0]) and token.start() < before for token in tokens)


def _walk_back(tokens: list[re.Match[str]]) -> list[re.Match[str]]:
    """The last tokens that could all belong to one name."""
    taken: list[re.Match[str]] = []
    for token in reversed(tokens):
        word = token[0]
        if word.endswith(",") and taken and _AFTER_COMMA.fullmatch(taken[0][0]):
            word = word[:-1]
        closes = word[-1] in '.,;:!?”"' and not _ABBREVIATION.fullmatch(word)
        parted = _has_versus(taken) and (word == "in" or _VERSUS.fullmatch(word))
        if (closes and word != "vs.") or parted or not _fits(word.rstrip(".")):
            break
        taken.insert(0, token)
    words = [token[0] for token in taken]
    for index, word in reversed(list(enumerate(words))):
        crown = word in ("R", "R.") and _has_versus(taken[index:]) and words[index - 1][-1] != ","
        if crown and (words[index + 1][0] == "(" or _VERSUS.fullmatch(words[index + 1])):
            return taken[index:]
        if word in ("in", "In") and not _has_versus(taken):
            return taken[index:]
    return taken


def _trimmed(tokens: list[re.Match[str]]) -> list[re.Match[str]]:
    for index, token in enumerate(tokens):
        word = token[0].lower().rstrip(".,")
        is_party = _has_versus(tokens[index + 1 : index + 2]) or token[0] in ("AS", "AT", "SO")
        if is_party or (word not in _OPENERS and word[:1].isalpha()):
            return [] if _VERSUS.fullmatch(word) else tokens[index:]
    return []
