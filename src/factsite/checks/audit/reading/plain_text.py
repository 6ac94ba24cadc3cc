"""Plain text, and the pages of a PDF: paragraphs have to be told from wrapped lines."""

import re
from collections import Counter

from factsite.checks.audit.reading.assembly import LABEL, RawBlock, italic, may_be_quoted, visible
from factsite.checks.audit.reading.typed_notes import PAGE_BREAK, take_notes
from factsite.model.audit.brief import BlockKind

_EMPHASIS = re.compile(
    r"(?<![\w*])(\*{1,3}|_{1,2})(?=[^\s*_])([^*_]{1,300}?)(?<=\S)\1(?![^\W\d]|\*)"
)
_FINISHED = re.compile(r"[.:;?!][”\"’')\]]*$")
_KEEPS_HYPHEN = ("non", "self", "ill", "co", "cross", "well")
_WIDEST_WRAP = 160
_LONGEST_HEADING = 10  # words
_QUOTE_INDENT = 4


def read_pages(pages: list[str]) -> list[RawBlock]:
    lines: list[str] = []
    for page in _without_running_lines([page.expandtabs(4).splitlines() for page in pages]):
        lines += *page, PAGE_BREAK
    notes = take_notes(lines)
    blocks = _blocks(_across_pages(lines)) + notes
    whole = "\n".join(pages)
    for block in blocks:
        block.text = _EMPHASIS.sub(_emphasised, _unwrapped(block.text, whole))
    return blocks


def _emphasised(match: re.Match[str]) -> str:
    return match[2] if len(match[1]) == 2 else italic(match[2])


def _without_running_lines(pages: list[list[str]]) -> list[list[str]]:
    """Page numbers, headers and footers would otherwise land inside sentences."""

    def edges(page: list[str]) -> dict[int, str]:
        filled = [index for index, line in enumerate(page) if line.strip()]
        return {i: re.sub(r"\d+", "0", page[i].strip()) for i in (*filled[:2], *filled[-2:])}

    counts = Counter(shape for page in pages for shape in set(edges(page).values()))
    running = {
        shape
        for shape, count in counts.items()
        if len(pages) > 1
        and count >= max(2, len(pages) / 2)
        and not re.search(r"\[0\]|^0 ?[Ii]bid", shape)
    }
    kept = []
    for page in pages:
        dropped = {i for i, shape in edges(page).items() if shape in running}
        kept.append([line for index, line in enumerate(page) if index not in dropped])
    return kept


def _across_pages(lines: list[str]) -> list[str]:
    """A page's end is no paragraph's end."""
    return re.sub(rf"\n\s*{PAGE_BREAK}(?:\s*\n)?", "\n", "\n".join(lines)).split("\n")


def _blocks(lines: list[str]) -> list[RawBlock]:
    lengths = sorted(len(line) for line in lines if line.strip()) or [0]
    width = lengths[len(lengths) * 9 // 10]
    groups: list[list[str]] = []
    for previous, line in zip(["", *lines], lines, strict=False):
        if line.strip(" >"):
            if _starts_block(previous, line, width):
                groups.append([])
            groups[-1].append(line)
    blocks: list[RawBlock] = []
    margin = 0
    for group in groups:
        text = "\n".join(line.lstrip(" >") for line in group)
        indent = min(map(_indent, group))
        follows = may_be_quoted(text, after=blocks)
        if group[0].lstrip().startswith(">") or (
            follows and indent >= margin + _QUOTE_INDENT and not LABEL.match(text)
        ):
            kind = BlockKind.QUOTE
        else:
            margin = indent
            is_title = (
                len(group) == 1
                and len(text.split()) <= _LONGEST_HEADING
                and not re.search(r"[.:;?!,\]”\"’]$|\[\d", visible(text))
            )
            kind = BlockKind.HEADING if is_title else BlockKind.PARAGRAPH
        blocks.append(RawBlock(kind, text.lstrip("# ")))
    return blocks


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _starts_block(previous: str, line: str, width: int) -> bool:
    before, after = visible(previous), line.lstrip()
    if not before.strip(" >") or before.startswith(">") != after.startswith(">"):
        return True
    finished = bool(_FINISHED.search(before))
    if len(previous) > _WIDEST_WRAP or (
        before.endswith(":")
        and _indent(line) > _indent(previous)
        and not re.match(r"see|\S+ (?:v|at) ", after)
    ):
        return True
    short = len(previous) + len(after.split()[0]) < 0.8 * min(width, _WIDEST_WRAP)
    if LABEL.match(line):
        return finished or short or bool(re.search(r"[;,] (?:and|or)$|\]$", before))
    return short and not after[0].islower() and (finished or after[0] not in "[(")


def _unwrapped(text: str, whole: str) -> str:
    def mended(cut: re.Match[str]) -> str:
        first, second = cut.groups()
        compound = first in _KEEPS_HYPHEN or not second.islower() or f"{first}-{second}" in whole
        return f"{first}-{second}" if compound else first + second

    return re.sub(r"\b([^\W\d]+)[-\xad‐] ?\n\s*(\w+)", mended, text)
