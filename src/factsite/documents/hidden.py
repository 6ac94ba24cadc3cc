"""What a Markdown file holds besides prose: code, comments, deletions and notes to self."""

import re
from collections.abc import Iterator

from factsite.model.document import Span

_IN_PARAGRAPH = r"(?:(?!\n\n|~~|<del>|<s>)[\s\S]){1,2000}?"
STRUCK_OUT = (
    rf"(?<!~)~~(?=[^\s~]){_IN_PARAGRAPH}(?<=\S)~~(?!~)|<(?:del|s)>{_IN_PARAGRAPH}</(?:del|s)>"
)
# The lookahead lets the search pass over ordinary words without trying each form.
_OPENER = re.compile(
    r"""(?=[`~<%{$\[!^\\])(?:
      (?P<escape>\\.)
    | (?P<ticks>`+|~{3,})
    | (?P<pair><!--|%%|\$\$|\{\{[<%]\s*(?:highlight|comment)\b|\{\{[<%]|<(?i:script|style|pre)\b)
    | !\[\[[^\[\]\n]*\]\]                              # embedded file
    | !\[[^\[\]\n]*\]\((?:[^()\n]|\([^()\n]*\))*\)     # image
    | \[![\w-]+\][+-]?                                 # kind of callout
    | \[(?:VERIFY|TODO|TK|FIXME|citation\ needed)\b[^\[\]\n]*\](?![(\[])
    | (?<=\s)\^[A-Za-z0-9-]+$                          # Obsidian block id
    | (?<![^\n])\[(?!\^)[^\[\]\n]+\]:[ ]*<?(?:https?:|mailto:|[./\#])\S*(?:[ ]+["'(].*)?$
    | """
    + STRUCK_OUT
    + ")",
    re.VERBOSE | re.MULTILINE,
)
_CLOSERS = {
    "<!--": "-->",
    "%%": "%%",
    "$$": r"\$\$",
    "{{": r"[>%]\}\}",
    "highlight": r"/\s*highlight\s*[>%]\}\}",
    "comment": r"/\s*comment\s*[>%]\}\}",
    "script": "(?i)</script>",
    "style": "(?i)</style>",
    "pre": "(?i)</pre>",
}
_BEFORE_FENCE = re.compile(r"[ \t>]*(?:(?:[-*+]|\d+[.)])[ \t]+)?")
_NOT_NEWLINE = re.compile(r"[^\n]")
_LONGEST_CODE_SPAN = 500


def blank_hidden(text: str, only: tuple[str, ...] = ("",)) -> str:
    """The text with spaces in place of all that is not prose, so offsets and lines still hold.

    With `only`, just the stretches that open in one of those ways are blanked.
    """
    parts: list[str] = []
    position = 0
    for span in hidden_spans(text):
        if text.startswith(only, span.start):
            parts += text[position : span.start], _NOT_NEWLINE.sub(" ", span.of(text))
            position = span.end
    return "".join(parts) + text[position:]


def hidden_spans(text: str) -> Iterator[Span]:
    position = 0
    never_closed: set[str] = set()
    while opener := _OPENER.search(text, position):
        start, position = opener.span()
        if opener["ticks"]:
            if end := _fence_end(text, opener):
                yield Span(start, end)
            position = end or _code_span_end(text, opener)
        elif opener["pair"]:
            closer = _closer(opener["pair"])
            closed = closer not in never_closed and re.compile(closer).search(text, position)
            if not closed:
                never_closed.add(closer)
            elif opener["pair"] != "$$" or "\n\n" not in text[start : closed.end()]:
                position = closed.end()
                yield Span(start, position)
        elif not opener["escape"]:
            yield Span(start, position)


def _closer(opener: str) -> str:
    name = opener.lower().lstrip("{<% \t\n")
    return _CLOSERS.get(opener) or _CLOSERS[name or "{{"]


def _fence_end(text: str, opener: re.Match[str]) -> int | None:
    fence = opener[0]
    if len(fence) < 3:
        return None
    before = text[max(0, opener.start() - 80) : opener.start()].rpartition("\n")[2]
    if not _BEFORE_FENCE.fullmatch(before):
        return None
    if re.compile(r"[^`\n]*`").match(text, opener.end()) and fence[0] == "`":
        return None
    closing = re.compile(rf"\n[ \t>]*{fence[0]}{{{len(fence)},}}[ \t]*$", re.MULTILINE)
    closed = closing.search(text, opener.end())
    return closed.end() if closed else len(text)


def _code_span_end(text: str, opener: re.Match[str]) -> int:
    """Inline code is prose, but a comment sign inside it opens nothing."""
    code, closed, _ = text[opener.end() : opener.end() + _LONGEST_CODE_SPAN].partition(opener[0])
    return opener.end() + (len(code + closed) if closed and "\n" not in code else 0)
