"""What every reader produces: paragraphs and headings, less the sections that are not evidence."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from factsite.errors import Unreadable

MAX_CHARS = 5_000_000

_NUMBERING = r"(?:(?:\d{1,2}|[ivx]{1,4})[.)]?\s+)?"
_NOT_EVIDENCE = re.compile(
    _NUMBERING + r"(?:(?:selected |list of )?(?:references?|bibliography)"
    r"(?: cited| list| (?:and|&) (?:notes|further reading|sources))?"
    r"|notes (?:and|&) references|(?:works|literature) cited|further reading|see also"
    r"|external links|cited by|(?:related|recommended) (?:articles|posts|stories)"
    r"|you (?:may|might) also like"
    r"|(?:\d+ |no |one |(?:reader|user|top)s?'?’? )?comments(?: ?\(\d+\))?"
    r"|(?:\d+|one) (?:comment|response|repl|thought)\w*(?: (?:to|on) .*)?"
    r"|(?:leave|add|post) a (?:comment|reply)\b.*|join the (?:discussion|conversation))",
    re.I,
)
# These also head ordinary prose, such as the sources of a vitamin.
_MAYBE_REFERENCES = re.compile(_NUMBERING + r"(?:sources|citations|(?:foot|end)?notes)", re.I)
_REFERENCE = re.compile(
    r"\bdoi\b|\bISBN\b|\bibid\b|\bRetrieved\b|\bAccessed\b|\bet al\.|\bpp?\. ?\d"
    r"|\b[A-Z][a-z]+, [A-Z]\.|\((?:19|20)\d\d[a-z]?\)[.,:]|^\W{0,4}(?:\d+\W+)?https?://"
)
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u2060\ufeff\ud800-\udfff\ufffe\uffff]"
)


class SourceText(Struct, frozen=True, kw_only=True):
    text: str  # blocks, with a blank line between them
    title: str = ""
    published: str = ""
    url: str = ""  # where the copy says that it came from


class Block(NamedTuple):
    text: str
    level: int = 0  # 1 to 6 for a heading


def visible(text: str) -> str:
    return _INVISIBLE.sub("", text)


def squeezed(text: str) -> str:
    return " ".join(visible(text).split())


def heads_non_evidence(heading: str) -> bool:
    return _NOT_EVIDENCE.fullmatch(_bare(heading)) is not None


def joined(blocks: Iterable[Block], *, whole: bool = False) -> str:
    """Raises Unreadable as soon as the text passes the limit."""
    kept, size = [], 0
    for block in blocks:
        size += len(block.text)
        if size > MAX_CHARS:
            raise Unreadable(f"its text is longer than the limit of {MAX_CHARS:,} characters")
        if block.text:
            kept.append(block)
    return "\n\n".join(block.text for block in (kept if whole else _evidence(kept)))


def _evidence(blocks: Sequence[Block]) -> Iterator[Block]:
    skipped_level = 0
    for index, block in enumerate(blocks):
        if block.level and (not skipped_level or block.level <= skipped_level):
            skip = heads_non_evidence(block.text) or (
                _MAYBE_REFERENCES.fullmatch(_bare(block.text))
                and _are_references(blocks[index + 1 : index + 6])
            )
            skipped_level = block.level if skip else 0
        if not skipped_level:
            yield block


def _bare(heading: str) -> str:
    return heading[:200].partition("\n")[0].strip("#*_=: ")


def _are_references(following: Sequence[Block]) -> bool:
    entries = []
    for block in following:
        if block.level:
            break
        entries.append(_REFERENCE.search(block.text[:500]) is not None)
    return 2 * sum(entries) > len(entries)
