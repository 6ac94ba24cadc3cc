"""The parts of a pattern written in Markdown: connections, problem, body and solution."""

import re
from itertools import dropwhile

from msgspec import Struct

from factsite.documents.hidden import blank_hidden
from factsite.documents.segments import is_connection_line
from factsite.model.document import Span, canonical_id

_BLOCK = re.compile(r"\S.*(?:\n[ \t]*+\S.*)*")
_BOLD = re.compile(r"(\*\*|__)((?:(?!\1).)+\*?)\1", re.DOTALL)
_ITALIC = re.compile(r"\*[^*]+\*|_[^_]+_")  # an editor's note or an epigraph
_THEREFORE = re.compile(r"(?:\*\*|__)Therefore\b[:,]?[ \t]*", re.IGNORECASE)
_REFERENCE = re.compile(r"(Alexander(?:'s|’s)?[^(),]{0,60})?\(#?((?:[A-Z]+-)?\d+)\)")


class Layout(Struct, frozen=True):
    text: str
    sections: dict[str, Span] = {}
    connections_up: tuple[str, ...] = ()
    connections_down: tuple[str, ...] = ()


def read_layout(text: str) -> Layout:
    """An essay is left as it is. A pattern's problem and solution lose their bold and their label,
    so that a draft has the same paragraphs as its JSON form. No line moves."""
    blocks = [
        Span(block.start(), block.start() + len(block[0].rstrip()))
        for block in _BLOCK.finditer(blank_hidden(text))
    ]
    lines = [block for block in blocks if is_connection_line(block.of(text))]
    prose = [block for block in blocks if not is_connection_line(block.of(text))]
    prose = list(dropwhile(lambda block: _ITALIC.fullmatch(block.of(text)), prose))
    middle = prose[0].start if prose else 0
    up = _references(" ".join(line.of(text) for line in lines if line.start < middle))
    down = _references(" ".join(line.of(text) for line in lines if line.start > middle))
    solution = next((b for b in prose[1:] if _THEREFORE.match(text, b.start)), None)
    if solution is None or not _BOLD.fullmatch(prose[0].of(text)):
        return Layout(text, {}, up, down)

    problem = prose[0]
    stated = problem.of(text)[2:-2]
    head = text[: problem.start] + stated + text[problem.end : solution.start]
    advice = _advice(solution.of(text))
    sections = {"problem": Span(problem.start, problem.start + len(stated))}
    body = head[sections["problem"].end :]
    if body.strip():
        sections["body"] = Span(len(head) - len(body.lstrip()), len(head.rstrip()))
    if advice:
        sections["solution"] = Span(len(head), len(head) + len(advice))
    return Layout(head + advice + text[solution.end :], sections, up, down)


def has_solution(text: str) -> bool:
    return re.search(r"(?im)^(?:[*_]{1,2}Therefore\b|Therefore:|#+ Therefore\b)", text) is not None


def _advice(block: str) -> str:
    """From "**Therefore: do this.**" or "**Therefore:** do this."."""
    return _THEREFORE.sub("", block, count=1).replace(block[:2], "", 1).lstrip(":, ")


def _references(lines: str) -> tuple[str, ...]:
    """The patterns named, leaving out those credited to Alexander's book."""
    found = (canonical_id(number) for book, number in _REFERENCE.findall(lines) if not book)
    return tuple(dict.fromkeys(found))
