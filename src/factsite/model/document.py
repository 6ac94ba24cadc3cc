"""An essay to be checked."""

from msgspec import Struct


class Span(Struct, frozen=True, order=True, array_like=True):
    """A half-open range of character offsets."""

    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def overlap(self, other: "Span") -> int:
        return max(0, min(self.end, other.end) - max(self.start, other.start))


class Document(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str  # an all-digit id has no leading zeros
    name: str
    text: str  # Markdown without front matter or title; every claim is an exact substring
    path: str = ""  # the file it was read from
    line: int = 1  # where `text` starts in that file; in JSON, where the pattern starts
    # Where "problem", "body" and "solution" lie in `text`, for documents that have them.
    sections: dict[str, Span] = {}
    stars: int | None = None
    number: str = ""
    category: str = ""
    category_label: str = ""
    scale: str = ""
    status: str = ""
    url: str = ""  # where it is published, which is never evidence for it
    tags: tuple[str, ...] = ()
    connections_up: tuple[str, ...] = ()
    connections_down: tuple[str, ...] = ()


def canonical_id(value: str) -> str:
    """`012` and `12` name one document."""
    value = value.strip()
    return (value.lstrip("0") or "0") if is_numeric_id(value) else value


def is_numeric_id(value: str) -> bool:
    return value.isascii() and value.isdigit()


def id_order(value: str) -> tuple[bool, int, str]:
    """Sort key: numeric ids by value, then the others by name."""
    numeric = is_numeric_id(value)
    return (not numeric, len(value) if numeric else 0, value)
