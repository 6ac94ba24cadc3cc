"""What a reader may see of an essay: not its author's comments, nor the marks of a notes app."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate

from msgspec.structs import replace

from factsite.documents.hidden import blank_hidden, hidden_spans
from factsite.model.document import Span
from factsite.model.results import ClaimResult, PatternResult

_COMMENT = re.compile(r"<!--|%%|\{\{[<%]\s*comment\b")
_APP_MARK = re.compile(r"\[![\w-]+\]|\^")  # a callout's kind, or a block's id
_SIGNS = ("<", "%%", "{", "[", "^")  # far quicker to look for than the patterns
_WIKI_LINK = re.compile(
    r"\\.|(`+)[^`\n]+\1"  # matched only to be passed over
    r"|!?\[\[(?:[^\[\]|\n]*\|)?(?P<label>[^\[\]\n]+)\]\](?!\()"
)
_BLANKS = re.compile(r"[ \t]*")


class Visible:
    """A text with stretches cut out, and where each of its spans has moved to."""

    def __init__(self, source: str, cuts: Iterable[Span]) -> None:
        self._starts: list[int] = []
        self._ends: list[int] = []
        kept, position = [], 0
        for cut in sorted(cuts):
            kept.append(source[position : cut.start])
            self._starts.append(max(cut.start, position))
            self._ends.append(position := max(cut.end, position))
        self.text = "".join(kept) + source[position:]
        self._before = [0, *accumulate(map(int.__sub__, self._ends, self._starts))]

    def span(self, span: Span) -> Span:
        return Span(self._offset(span.start), self._offset(span.end)) if self._starts else span

    def _offset(self, offset: int) -> int:
        passed = bisect_right(self._ends, offset)
        if passed < len(self._starts):
            offset = min(offset, self._starts[passed])
        return offset - self._before[passed]


def visible(text: str) -> Visible:
    if not any(map(text.__contains__, _SIGNS)):
        return Visible(text, ())
    return Visible(text, [*_hidden(text, _COMMENT), *_hidden(text, _APP_MARK), *_brackets(text)])


def without_comments(text: str) -> str:
    return Visible(text, _hidden(text, _COMMENT)).text if _has_comment(text) else text


def for_readers(pattern: PatternResult) -> PatternResult:
    """A claim's quote may run across a comment, which no page or download should hold."""
    if not pattern.retired and not _has_comment(pattern.document.text):
        return pattern

    def public(result: ClaimResult) -> ClaimResult:
        text, statement = map(without_comments, (result.claim.text, result.claim.statement))
        return replace(result, claim=replace(result.claim, text=text, statement=statement))

    return replace(
        pattern,
        results=tuple(map(public, pattern.results)),
        unlocated=tuple(map(public, pattern.unlocated)),
        retired=tuple(replace(old, result=public(old.result)) for old in pattern.retired),
    )


def _has_comment(text: str) -> bool:
    return ("%%" in text or "<" in text or "{" in text) and bool(_COMMENT.search(text))


def _hidden(text: str, opener: re.Pattern[str]) -> Iterator[Span]:
    """With the blanks around it, which Markdown might read as code or as a paragraph's end."""
    for span in hidden_spans(text):
        if not opener.match(text, span.start):
            continue
        start = span.start
        while start and text[start - 1] in " \t":
            start -= 1
        blanks = _BLANKS.match(text, span.end)
        end = blanks.end() if blanks else span.end
        opens_line = not start or text[start - 1] == "\n"
        if text[end : end + 1] in ("", "\n"):
            yield Span(start, min(end + opens_line, len(text)))
        elif opens_line:
            yield Span(span.start, end)
        else:
            yield Span(span.start if text[span.end].isalnum() else start, span.end)


def _brackets(text: str) -> Iterator[Span]:
    """All of `[[Target|label]]` but its label."""
    for link in _WIKI_LINK.finditer(blank_hidden(text, only=("`", "~", "<", "%"))):
        if link["label"]:
            yield Span(link.start(), link.start("label"))
            yield Span(link.end("label"), link.end())
