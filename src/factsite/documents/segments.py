"""A text's paragraphs and sentences, as spans of it."""

import re
from collections.abc import Iterator

from factsite.documents.hidden import blank_hidden
from factsite.documents.inline import (
    DESTINATION,
    INLINE_NOTE,
    LINE_MARKS,
    NOTE_MARK,
    NUMBER_MARK,
    plain,
)
from factsite.model.document import Span

__all__ = ["is_connection_line", "paragraphs", "plain", "sentences"]

_HEADING = r"#{1,6}[ \t]"
_ITEM = r"(?:[-*+•]|\d{1,3}[.)])[ \t]|\[\^[^\]\s]+\]:|\[\d{1,3}\][ \t]|\d\d?\.(?=[A-Z][a-z])"
_RULE = r"(?:[-=*_][ \t]*){3,}$"
_LINE = re.compile(
    rf"[ \t>]*(?:(?P<rule>{_RULE})|(?P<heading>{_HEADING})|(?P<item>{_ITEM})|(?P<row>\|)"
    r"|(?P<blank>\s*$))?.*",
    re.MULTILINE,
)
_LINE_MARKS = re.compile(LINE_MARKS)
_CONNECTIONS = re.compile(r"[*_]{1,3} ?(?:…|\.\.\.).*(?:…|\.\.\.) ?[*_]{1,3}", re.DOTALL)
_CODE = re.compile(r"[{};]$|[=<>]=|\w\(.*\)|\w = |^\s*(?:\$|#|//) ", re.MULTILINE)
_WORD = re.compile(r"[^\W\d_]")
_SHORTEST_ASSERTIVE_HEADING = 7  # words; a shorter heading is a label

_NOTES = rf"(?: ?(?:{NOTE_MARK}|{INLINE_NOTE}|{NUMBER_MARK}))*"
_STOP = re.compile(
    rf"(?=[.!?…。！？\[`^\n])(?:\[[^\[\]\n]*\]{DESTINATION}|\[\[[^\[\]\n]*\]\]|`[^`\n]*`|{INLINE_NOTE}"
    rf"|(?P<stop>(?:[.!?…]++|(?P<wide>[。！？]))[\"'”’»)\]*_]*+(?:</\w+>)*){_NOTES}"
    r"|(?P<newline>\n))"
)
_NEXT = re.compile(r"\s[\s>]*+[\"'“‘«(\[*_=]*+(\S+)")
_LAST_WORD = re.compile(r"[\w.&]*$")
_NEVER_LAST = re.compile(
    r"(?:mr|mrs|ms|messrs|dr|prof|rev|hon|gen|gov|sen|rep|lt|col|sgt|capt|pres|mt|ft|v|vs|cf|e\.g"
    r"|i\.e|viz|approx|ca|ex|rel)",
    re.IGNORECASE,
)
_SELDOM_LAST = re.compile(
    r"[A-Z]|(?:[A-Za-z]{1,2}\.)+[A-Za-z]|(?i:st|jr|sr|inc|ltd|co|corp|bros|al|etc|ave|blvd|rd|dept"
    r"|univ|assn|ed|eds|supp|cir|app|ct|cal|proc|natl|acad|sci|med|am|int|res)"
)
_BEFORE_NUMBER = re.compile(
    r"nos?|vols?|pp?|figs?|ch|sec|art|paras?|s|ss|c|est|rs|sq|jan|feb|mar|apr|jun|jul|aug|sept?|oct"
    r"|nov|dec",
    re.IGNORECASE,
)
_OPENING_WORD = re.compile(
    r"(?:The|An?|It|Its|In|On|At|By|For|But|And|Yet|This|That|These|Those|They|Their|There|He|She"
    r"|His|Her|We|You|When|While|Where|If|As|After|Before|Since|However|Today|Most|Many|Some|Each"
    r"|Both|With|What|According|Although|Additionally|Therefore|Also|Then|Such|Other|Our|Despite"
    r"|During|Because|From|Moreover|Furthermore|Meanwhile|Thus|Instead|Here|Until|Unlike|Please"
    r")\b(?!\.)"
)
_UNFINISHED = re.compile(r"(?:[,;(—–-]|\b(?:the|an?|of|in|on|at|by|to|for|from|and|or|with|is))$")
_LABEL = re.compile(r"[*_]*[A-Z][\w-]*(?: [\w-]+){0,3}[*_]*:[*_]* ")
_LONGEST_WRAPPED_LINE = 160


def paragraphs(text: str) -> list[Span]:
    """The blocks that may hold claims. Each list item is one, and so is a whole table."""
    prose = blank_hidden(text)
    found = []
    for kind, block in _blocks(prose):
        span = _trimmed(prose, block)
        if _may_hold_claims(kind, span.of(prose), indented=_is_indented(text, block)):
            found.append(span)
    return found


def is_connection_line(block: str) -> bool:
    """Whether this is a pattern's "**…within THE LOCAL STREET (43)…**", which only navigates."""
    return _CONNECTIONS.fullmatch(block) is not None and "(" in block


def sentences(text: str, within: Span | None = None) -> list[Span]:
    """Sentences, less list marks and the footnote marks that follow them. A table row is one."""
    offset = within.start if within else 0
    prose = blank_hidden(within.of(text) if within else text)
    found = []
    for kind, block in _blocks(prose):
        for piece in _rows(prose, block) if kind == "row" else _split(prose, block):
            span = _without_lone_emphasis(prose, _trimmed(prose, piece))
            if _WORD.search(prose, span.start, span.end):
                found.append(Span(offset + span.start, offset + span.end))
    return found


def _blocks(prose: str) -> Iterator[tuple[str, Span]]:
    """Runs of lines, each with the kind of its first: "heading", "item", "row" or "text"."""
    kind, start, end = "", 0, 0
    for line in _LINE.finditer(prose):
        if not line[0] and line.start() == end and kind:
            continue  # the empty match that follows every line
        this = line.lastgroup or "text"
        if this == "item" and kind == "text" and _continues_sentence(prose, line):
            this = "text"
        continues = (kind, this) in (("text", "text"), ("item", "text"), ("row", "row"))
        if not continues:
            if kind:
                underlined = kind == "text" and this == "rule" and prose[end - 1] not in '.!?*"”'
                yield "heading" if underlined else kind, Span(start, end)
            kind, start = "" if this in ("blank", "rule") else this, line.start()
        end = line.end()
    if kind:
        yield kind, Span(start, end)


def _continues_sentence(prose: str, line: re.Match[str]) -> bool:
    """A wrapped line may begin with the figure that ends its sentence: "rose to / 45. Then"."""
    number = line["item"].rstrip(".) \t")
    return number.isdigit() and number != "1" and prose[line.start() - 2] not in ":.!?"


def _is_indented(text: str, block: Span) -> bool:
    return text.startswith(("    ", "\t"), block.start)


def _may_hold_claims(kind: str, block: str, *, indented: bool) -> bool:
    if kind == "heading":
        return len(block.split()) > _SHORTEST_ASSERTIVE_HEADING
    # People indent prose too, so an indent alone does not make a block code.
    if indented and kind == "text" and _CODE.search(block):
        return False
    visible = plain(block) if block.startswith("<") else block
    return _WORD.search(visible) is not None and not is_connection_line(block)


def _rows(prose: str, table: Span) -> Iterator[Span]:
    for row in re.compile(".+").finditer(prose, table.start, table.end):
        yield Span(*row.span())


def _split(prose: str, block: Span) -> Iterator[Span]:
    start = _after_marks(prose, block.start)
    for match in _STOP.finditer(prose, start, block.end):
        if match["stop"] and _ends_sentence(prose, match, block.end):
            yield Span(start, match.end("stop"))
            start = match.end()
        elif match["newline"] and (
            start == match.start() or _ends_line(prose, match.start(), block)
        ):
            yield Span(start, match.start())
            start = _after_marks(prose, match.end())
    yield Span(start, block.end)


def _after_marks(prose: str, position: int) -> int:
    marks = _LINE_MARKS.match(prose, position)
    return marks.end() if marks else position


def _ends_sentence(prose: str, stop: re.Match[str], limit: int) -> bool:
    following = _NEXT.match(prose, stop.end(), limit)
    if stop["wide"] or following is None:
        return bool(stop["wide"]) or stop.end() == limit
    word = following[1]
    if word[0] in ",;:&" or (word[0].islower() and word[1:2] == word[1:2].lower()):
        return False
    if stop["stop"].startswith(("…", "..")):
        return _OPENING_WORD.match(word) is not None
    if stop[0] != ".":
        return True
    last = _last_word(prose, stop.start())
    if last == "ft" or _SELDOM_LAST.fullmatch(last):
        is_unit = prose[stop.start() - 2 : stop.start() - 1] == "°"
        return is_unit or _OPENING_WORD.match(word) is not None
    if _BEFORE_NUMBER.fullmatch(last):
        return not word[0].isdigit()
    return not _NEVER_LAST.fullmatch(last)


def _last_word(prose: str, end: int) -> str:
    match = _LAST_WORD.search(prose[max(0, end - 12) : end])
    return match[0] if match else ""


def _ends_line(prose: str, newline: int, block: Span) -> bool:
    """Whether a line break without a full stop is meant, as after a title, or is only wrapping."""
    reach = _LONGEST_WRAPPED_LINE + 1
    line = prose[max(block.start, newline - reach) : newline].rpartition("\n")[2]
    following = prose[newline + 1 : min(block.end, newline + reach)].partition("\n")[0].lstrip("> ")
    if not following.lstrip("*_")[:1].isupper() or _UNFINISHED.search(line.rstrip()[-8:]):
        return False
    if _LABEL.match(line) and (_LABEL.match(following) or _OPENING_WORD.match(following)):
        return True
    if _LABEL.match(following) and line.rstrip().endswith(":"):
        return True
    return len(line) > _LONGEST_WRAPPED_LINE or len(line) < len(following) / 2


def _trimmed(prose: str, span: Span) -> Span:
    words = span.of(prose)
    start = span.start + len(words) - len(words.lstrip())
    return Span(start, start + len(words.strip()))


def _without_lone_emphasis(prose: str, span: Span) -> Span:
    """Leave out emphasis marks that wrap the whole sentence, or pair with another sentence's."""
    words = span.of(prose)
    inner = words.strip("*_")
    if inner == words or "*" in inner or re.search(r"\b_|_\b", inner):
        return span
    start = span.start + len(words) - len(words.lstrip("*_"))
    return Span(start, start + len(inner))
