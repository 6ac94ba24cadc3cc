"""A brief or opinion, the same whatever kind of file it came from."""

from bisect import bisect_left, bisect_right
from enum import StrEnum

from msgspec import Struct

from factsite.model.document import Span


class BlockKind(StrEnum):
    HEADING = "heading"
    PARAGRAPH = "paragraph"
    QUOTE = "quote"
    NOTE = "note"


class Block(Struct, frozen=True, array_like=True):
    kind: BlockKind
    span: Span
    label: str = ""  # a paragraph's or a note's number


class NoteMark(Struct, frozen=True, array_like=True):
    """The place in the text that points to a footnote."""

    offset: int
    label: str


class Brief(Struct, frozen=True, kw_only=True):
    text: str  # plain, one line a block
    blocks: tuple[Block, ...]
    italics: tuple[Span, ...] = ()
    marks: tuple[NoteMark, ...] = ()

    def italics_in(self, span: Span) -> tuple[Span, ...]:
        """The italic stretches that lie wholly within `span`."""
        first = bisect_left(self.italics, span.start, key=lambda italic: italic.start)
        return self.italics[
            first : bisect_right(self.italics, span.end, key=lambda italic: italic.end)
        ]
