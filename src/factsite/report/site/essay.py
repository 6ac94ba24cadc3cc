"""Markdown as safe HTML, with claims marked.

The text is parsed as written, and each run of text is then traced back to its place in the
source. Putting markers in first would change how emphasis, links and tables parse.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from html import escape
from itertools import groupby
from typing import TYPE_CHECKING

from markupsafe import Markup
from msgspec.structs import replace

from factsite.model.document import Span
from factsite.report.site.addresses import is_web_address
from factsite.report.site.marks import Mark, Run, mark_runs
from factsite.report.site.visible import visible

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

__all__ = ["Mark", "markdown_html"]

Piece = str | Run | list[Run]  # markup; text; or the place for badges held back by a link's text
Block = tuple[int, list[Piece]]  # a top-level block, and where it starts

_LINE_END = re.compile(r"\r\n?|\n")
_LINK_TAIL = re.compile(r"\](\((?:\\.|[^()\\]|\([^()]*\))*+\)|\[[^\[\]]*\])?")
_INLINE_MARKUP = "*_`[<\\&~"
# Lines that open with a word, between empty lines, are paragraphs however Markdown reads them.
_ONLY_PARAGRAPHS = re.compile(
    r"(?:(?:[A-Za-z\"“]|\*{1,2}[A-Za-z])[^\n\r\0]*(?<!\s)(?:\n\n+|\n?\Z))*+"
)
_TAGS = {"h1": "h2", "table": 'div class="scroll" tabindex="0"><table', "s": "del"}
_END_TAGS = _TAGS | {"table": "table></div"}


def markdown_html(
    text: str, marks: Sequence[Mark], sections: Mapping[str, Span] | None = None
) -> Markup:
    shown = visible(text)
    reader = _Reader(shown.text)
    blocks = reader.paragraphs() if _ONLY_PARAGRAPHS.fullmatch(shown.text) else reader.blocks()
    return _joined(
        list(blocks),
        [replace(mark, span=shown.span(mark.span)) for mark in marks],
        {name: shown.span(span) for name, span in (sections or {}).items()},
    )


def _joined(blocks: list[Block], marks: Sequence[Mark], sections: Mapping[str, Span]) -> Markup:
    runs = [piece for _, pieces in blocks for piece in pieces if isinstance(piece, Run)]
    if not runs:
        runs = [Run("", 0, 0)]
        blocks.append((0, [*runs]))
    mark_runs(runs, marks)

    def section_of(block: Block) -> str:
        return next((name for name, at in sections.items() if at.start <= block[0] < at.end), "")

    html = []
    for name, group in groupby(blocks, section_of):
        inner = "".join(_html(piece) for _, pieces in group for piece in pieces)
        html.append(f'<div class="part-{escape(name)}">{inner}</div>' if name else inner)
    return Markup("".join(html))


def _html(piece: Piece) -> str:
    if isinstance(piece, list):
        return "".join(run.held_badges for run in piece)
    return piece if isinstance(piece, str) else piece.html


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.footnote import footnote_plugin

    parser = MarkdownIt("js-default").use(footnote_plugin, inline=False, move_to_end=False)
    # Left unjoined, every text token is an exact substring of the source.
    return parser.disable("text_join")


class _Reader:
    """Turns tokens into pieces, keeping its place in the source."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._at = self._limit = 0
        self._link: list[Run] | None = None
        self._notes: dict[str, int] = {}

    def paragraphs(self) -> Iterator[Block]:
        """A short cut past the block parser, which would take most of a build's time."""
        start = 0
        for line in self._text.split("\n"):
            self._at, self._limit = start, start + len(line)
            if any(map(line.__contains__, _INLINE_MARKUP)):
                tokens = _parser().parseInline(line)[0].children or []
                yield start, ["<p>", *self._inline(tokens), "</p>\n"]
            elif line:
                yield start, ["<p>", self._run(line), "</p>\n"]
            start += len(line) + 1

    def blocks(self) -> Iterator[Block]:
        size = len(self._text)
        lines = [0, *(end.end() for end in _LINE_END.finditer(self._text)), size]
        start, pieces = 0, list[Piece]()
        for token in _parser().parse(self._text):
            if token.map:
                self._at = max(self._at, lines[token.map[0]])
                self._limit = lines[min(token.map[1], len(lines) - 1)]
            if not pieces:
                start = self._at
            pieces += self._block(token)
            if token.level == 0 and token.nesting <= 0:
                yield start, pieces
                pieces = []

    def _block(self, token: "Token") -> Iterator[Piece]:
        match token.type:
            case "inline":
                # Step over list markers, which could be mistaken for the first words.
                first_line = token.content.partition("\n")[0]
                self._at = max(self._at, self._text.find(first_line, self._at, self._limit))
                yield from self._inline(token.children or [])
            case "fence" | "code_block":
                yield "<pre><code>"
                yield from map(self._run, token.content.splitlines(keepends=True))
                yield "</code></pre>\n"
            case "footnote_reference_open":
                label = token.meta["label"]
                yield f'<div class="footnote" id="fn-{self._note(label)}"><b>{escape(label)}</b>'
            case "footnote_reference_close":
                yield "</div>\n"
            case _ if not token.hidden:
                yield _tag(token) + ("\n" if token.nesting <= 0 else "")

    def _inline(self, tokens: Sequence["Token"]) -> Iterator[Piece]:
        for token in tokens:
            match token.type:
                case "text":
                    yield from [self._run(token.content)] if token.content else []
                case "text_special":
                    yield self._run(token.content, source=token.markup)
                case "softbreak":
                    yield self._run("\n")
                case "hardbreak":
                    yield from ("<br>", self._run("\n"))
                case "code_inline":
                    yield from ("<code>", self._run(token.content), "</code>")
                case "link_open":
                    yield from self._open_link(str(token.attrs["href"]))
                case "link_close":
                    yield from self._close_link(has_tail=token.markup != "autolink")
                case "image":
                    yield from self._image(token)
                case "footnote_ref":
                    yield self._footnote(token.meta["label"])
                case _:
                    self._skip(token.markup)
                    yield _tag(token)

    def _open_link(self, url: str) -> Iterator[Piece]:
        if self._link is None and is_web_address(url):
            self._link = []
            yield f'<a href="{escape(url)}" rel="noopener noreferrer">'

    def _close_link(self, *, has_tail: bool) -> Iterator[Piece]:
        if has_tail:
            self._skip_link_tail()
        if self._link is not None:
            yield from ("</a>", self._link)
            self._link = None

    def _image(self, token: "Token") -> Iterator[Piece]:
        """A link in place of the picture, because showing it would call its host."""
        inside_link = self._link is not None
        yield '<span class="image">'
        yield from self._open_link(str(token.attrs["src"]))
        yield "Image: " if token.content else "Image"
        yield self._run(token.content)
        self._skip_link_tail()
        if not inside_link:
            yield from self._close_link(has_tail=False)
        yield "</span>"

    def _footnote(self, label: str) -> str:
        self._skip(f"[^{label}]")
        link = f'<a href="#fn-{self._note(label)}">{escape(label)}</a>'
        return f"<sup>{link if self._link is None else escape(label)}</sup>"

    def _note(self, label: str) -> int:
        return self._notes.setdefault(label, len(self._notes) + 1)

    def _run(self, text: str, source: str = "") -> Run:
        start = self._skip(source or text)
        run = Run(text, start, self._at, linked=self._link is not None)
        if self._link is not None:
            self._link.append(run)
        return run

    def _skip(self, source: str) -> int:
        """Move past `source` and return where it starts. If it is not there, stay."""
        start = self._text.find(source, self._at, self._limit)
        if start < 0:
            return self._at
        self._at = start + len(source)
        return start

    def _skip_link_tail(self) -> None:
        if tail := _LINK_TAIL.search(self._text, self._at, self._limit):
            self._at = tail.end()


def _tag(token: "Token") -> str:
    if token.nesting < 0:
        return f"</{_END_TAGS.get(token.tag, token.tag)}>"
    attributes = "".join(f' {name}="{escape(str(value))}"' for name, value in token.attrs.items())
    return f"<{_TAGS.get(token.tag, token.tag)}{attributes}>"
