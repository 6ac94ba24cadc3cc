"""Footnotes that are only typed: a number after a word, and a later line that starts with it."""

import re

from factsite.checks.audit.reading.assembly import SUPERSCRIPT, RawBlock, note_mark, visible
from factsite.model.audit.brief import BlockKind

PAGE_BREAK = "\f"
_NOTES_HEADING = re.compile(r"\W*(?:foot|end)?notes\W*|[-_—]{3,}", re.IGNORECASE)
_CITES = re.compile(r"\[\d+\]|\b(?:ibid|see|para|at)\b", re.IGNORECASE)
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_MOST_MISSING = 3
_MOST_NOTES = 2000


def take_notes(lines: list[str]) -> list[RawBlock]:
    """Mark each note's pointer in `lines`, and take the note's own lines out as a block."""
    ruled = _end_of_text(lines)
    starts: dict[int, int] = {}  # the number of the note that starts on a line
    pointer_line = note_line = missing = 0
    for number in range(1, _MOST_NOTES):
        found = _find(lines, number, pointer_line, note_line, ruled, starts)
        if found:
            pointer_line, note_line = found
            starts[note_line], missing = number, 0
        elif (missing := missing + 1) > _MOST_MISSING:
            break
    notes = []
    for first, number in starts.items():
        end = first + 1
        while (
            end < len(lines)
            and end not in starts
            and lines[end].strip()
            and not re.match(rf"\W?{number + 1}\b", lines[end])
        ):
            end += 1
        notes.append(RawBlock(BlockKind.NOTE, "\n".join(lines[first:end]), str(number)))
        lines[first:end] = [""] * (end - first)
    return notes


def _end_of_text(lines: list[str]) -> int:
    """The line after which "1." starts a note and not a paragraph."""
    headings = (i for i, line in enumerate(lines) if _NOTES_HEADING.fullmatch(visible(line)))
    pointers = [i for i, line in enumerate(lines) if re.search(rf"\S[{_RAISED}]", line)]
    listed = pointers and any(re.match(r"\s*1[.)]\s", line) for line in lines[pointers[-1] + 1 :])
    return next(headings, pointers[-1] if listed else len(lines))


def _find(
    lines: list[str],
    number: int,
    pointer_from: int,
    note_from: int,
    ruled: int,
    taken: dict[int, int],
) -> tuple[int, int] | None:
    raised = str(number).translate(SUPERSCRIPT)
    opening = re.compile(
        rf"\s*(?:\[\^?{number}\]:?|{raised}(?![{_RAISED}])|{number}(?:(?P<dot>[.)])\s|\s|(?=[A-Z\[\ue010])))\s*"
    )
    candidates = [
        (index, match.end())
        for index in range(max(note_from, pointer_from) + 1, len(lines))
        if (match := opening.match(lines[index])) and (index > ruled or not match["dot"])
    ]
    if not candidates:
        return None
    # The best is one that follows the last note, or else one that reads like a citation.
    note_line, text_start = max(
        candidates,
        key=lambda c: (
            bool(taken) and c[0] - note_from < 4,
            c[0] > ruled,
            bool(_CITES.search(lines[c[0]], c[1])),
        ),
    )
    for pointer in (
        rf"(?<![{_RAISED}]){raised}(?![{_RAISED}])|\[\^{number}\]|(?<=[^\s\]–-])\[{number}\]",
        rf"(?:(?<=[a-z]{{3}})|(?<=[^\W\d]{{2}}[.,;:?!])|(?<=\d{{4}}[.,;])|(?<=[)\]”’\"\ue011])|(?<=[)\]”’\"\ue011][.,;:]))"
        rf"(?<!para\.)(?<!\bNo\.){number}(?![\w%]|[.,]\d)",
        rf"(?<=[.,;:”’\"]) (?:\[{number}\]|{number})(?= [A-Z]|\s*$)",
    ):
        for index in range(pointer_from, note_line):
            if index not in taken and (found := re.search(pointer, lines[index])):
                line = lines[index]
                lines[index] = line[: found.start()] + note_mark(str(number)) + line[found.end() :]
                lines[note_line] = lines[note_line][text_start:]
                return index, note_line
    return None


def with_typed_notes(blocks: list[RawBlock]) -> list[RawBlock]:
    """The same for a file whose format has real footnotes, when its author used none."""
    if any(block.kind is BlockKind.NOTE for block in blocks):
        return blocks
    lines = [line for b in blocks for line in (f"{b.label} {b.text}", "")]
    notes = take_notes(lines)
    kept = [
        RawBlock(b.kind, line[len(b.label) + 1 :], b.label)
        for b, line in zip(blocks, lines[::2], strict=True)
    ]
    return kept + notes
