"""Markdown, read as the HTML that it stands for."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

from factsite.checks.audit.reading.assembly import RawBlock
from factsite.checks.audit.reading.html import read_html
from factsite.errors import Unreadable

MAX_NESTING = 50


def read_markdown(text: str) -> list[RawBlock]:
    # "[45](a)" is a pinpoint, not a link, and an indented passage is a quotation, not code.
    text = re.sub(r"(\[\d+\])\((?=\w{1,4}\))", r"\1\\(", text)
    text = re.sub(r"(?m)^\[(\d+)\]:(?! *<?https?:)", r"\\[\1]:", text)
    markdown, notes = _renderer(), dict[str, Any]()
    tokens = markdown.parse(text, notes)
    # Past its limit the parser drops text without a word.
    if any(token.level >= MAX_NESTING - 1 for token in tokens):
        raise Unreadable(f"its lists or quotations nest deeper than {MAX_NESTING} levels")
    return read_html(f"<body>{markdown.renderer.render(tokens, markdown.options, notes)}</body>")


@cache
def _renderer() -> MarkdownIt:
    markdown = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING}).use(footnote_plugin)
    markdown.enable(["table", "strikethrough"])

    def indented(_self: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
        previous = [token.content for token in tokens[max(0, index - 4) : index] if token.content]
        html: str = markdown.render(re.sub(r"(?m)^[ \t]+", "", tokens[index].content))
        quoting = (
            previous and previous[-1].endswith(":") and not tokens[index].content.startswith("(")
        )
        return f"<blockquote>{html}</blockquote>" if quoting else html

    markdown.add_render_rule("code_block", indented)
    markdown.add_render_rule(
        "footnote_caption", lambda _s, tokens, i, *_: str(tokens[i].meta["id"] + 1)
    )
    return markdown
