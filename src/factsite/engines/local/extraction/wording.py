"""Trimming a sentence to what it asserts."""

import re

from factsite.documents.inline import table_cells
from factsite.documents.segments import plain
from factsite.engines.local.extraction import cues
from factsite.engines.local.extraction.grammar import has_verb, is_past, parse

_PINPOINT = re.compile(r"(?:(?<=\bat )|(?<=\][-–])|(?<=\bpara )|(?<=\bparagraph ))\[(?=\d)")
# The space that a footnote mark leaves, and the next entry's number in a run-on list.
_STRAY = re.compile(r" (?=[.,;:](?: |$))|(?:(?<=[.:] )|(?<=\.[”\"])) ?\d\d?\.$")
_FILLER = re.compile(
    r"""^(?:
    (?:however|therefore|thus|hence|moreover|furthermore|additionally|also|similarly|likewise
      |meanwhile|overall|finally|indeed|instead|nevertheless|nonetheless|notably|importantly
      |interestingly|unfortunately|specifically|consequently|conversely|still|yes|no|so|sure
      |first|second|third|in\ (?:fact|addition|contrast|short|summary|conclusion|other\ words)
      |by\ contrast|for\ (?:example|instance)|on\ the\ other\ hand|as\ a\ result|that\ said
      |(?:as\ of|based\ on|to\ the\ best\ of)\ my\ [^,]{1,60}|as\ an\ AI[^,]{0,30}),\ +
    |(?:but|and|yet)\ +
    |(?:it(?:['’]s|\ is)\ (?:also\ )?(?:worth|important)\ (?:noting|mentioning|to\ (?:note|mention))
      |(?:please\ )?note|(?:this|it)\ (?:also\ )?means)\ that\ +
    |this\ is\ because\ +
    )+""",
    re.IGNORECASE | re.VERBOSE,
)
# "Name: a thing", "Name - appointed in 1990" and "Name (2016) - This is a record".
_LABELLED = re.compile(r"(?P<label>[^:,;]{2,70}?)(?::| [-–—]) +(?P<rest>.+)")
_LONGEST_CELL = 7  # words


def visible(markdown: str) -> str:
    """Plain text that keeps a judgment's "at [45]", which looks like a footnote mark."""
    return _STRAY.sub("", plain(_PINPOINT.sub(r"\\[", markdown)))


def without_pattern_references(text: str) -> str:
    """Less a closing remark that points to another pattern."""
    reference = cues.PATTERN_REFERENCE.search(text)
    if not reference:
        return text
    head = re.split(r"(?:,| —) (?=as |\w+ing |which |see )", text[: reference.start()])[0]
    return head if len(head) < reference.start() and parse(head) else text


def without_filler(text: str) -> str:
    """Without opening words that only link it to its neighbours."""
    return _FILLER.sub("", text).strip()


def as_sentence(text: str) -> str:
    text = text.rstrip(" ,;:—–-")
    first = text.split(" ", 1)[0]
    opening = text[:1].upper() if first.islower() else text[:1]
    return opening + text[1:] + ("" if re.search(r"[.!?][\"”']?$", text) else ".")


def unlabelled(text: str) -> str:
    """A list entry of the form "label: remark" as a sentence."""
    match = _LABELLED.fullmatch(text)
    if (
        not match
        or text.count(" — ") > 1
        or has_verb(match["label"])
        or len(match["label"].split()) > 7
    ):
        return text
    label, rest = match["label"], match["rest"]
    first = rest.split(" ", 1)[0]
    if pronoun := re.match(r"(?:This|These|It|They) (?=is |are |was |were )", rest):
        return f"{label} {rest[pronoun.end() :]}"
    if first.islower() and is_past(first) and re.match(r"\w+ (?:by|in|on) ", rest):
        return f"{label} was {rest}"
    if (
        first in ("a", "an", "the")
        and not has_verb(rest)
        and cues.NAME.search(f"so {label}")
        and len(label.split()) <= 4
    ):
        return f"{label} is {rest}"
    return text


def under_heading(entry: str, lead_in: str) -> str:
    """An entry with no verb, joined to the line that introduces its list."""
    match = cues.LIST_OPENING.search(lead_in)
    if not match or not parse(lead_in) or re.match(r"(?:They|These|Here|Some of them)\b", lead_in):
        return entry
    verb = "included" if match[0].startswith(("were", "included")) else "include"
    return f"{lead_in[: match.start()]}{verb} {entry}"


def table_row(row: str, header: str) -> str:
    """Each cell with its column's name: "Oslo: Population 700,000; Founded 1040"."""
    names, cells = ([visible(cell) for cell in table_cells(line)] for line in (header, row))
    labelled = [f"{name} {cell}".strip() for name, cell in zip(names, cells, strict=False) if cell]
    if len(labelled) < 2 or any(len(cell.split()) > _LONGEST_CELL for cell in cells):
        return max(cells, key=len)  # a cell that is a sentence speaks for itself
    return f"{next(filter(None, cells))}: {'; '.join(labelled[1:])}"
