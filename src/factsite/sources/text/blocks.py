"""What every reader produces: paragraphs and headings, less the sections that are not evidence."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from factsite.errors import Unreadable

MAX_CHARS = 5_000_000
MAX_TITLE = 300

UNMARKED = 6  # the level of a line that is taken for a heading only because of its words

_NUMBERING = r"(?:(?:\d{1,2}|[ivx]{1,4})[.)]?\s+)?"
_REFERENCES = re.compile(
    _NUMBERING + r"(?:(?:selected |list of )?(?:references|reference list|bibliography)"
    r"(?: cited| (?:and|&) (?:notes|further reading|sources))?"
    r"|notes (?:and|&) references|(?:works|literature) cited|further reading|external links"
    r"|cited by)",
    re.I,
)
_COMMENTS = re.compile(
    r"(?:[\d,]+ |no |one |all |(?:reader|user|top)['’]?s?['’]? )?comments"
    r"|reader['’]?s?['’]? (?:responses|reactions|reviews)"
    r"|(?:\d+|one) (?:comment|response|repl|thought)\w*(?: (?:to|on) [\"“‘'].*)?"
    r"|(?:leave|add|post) a (?:comment|reply)\b.*|join the (?:discussion|conversation)",
    re.I,
)
_COMMENTER = re.compile(r".{1,60} (?:says|said|wrote|writes)")
_HEADING_TRIMMINGS = re.compile(r" ?(?:\[ ?edit[^\]]{0,20}\]|\([\d,]{1,7}\)|[¶§])$")
_TEASERS = re.compile(
    r"see also|(?:related|recommended) (?:articles|posts|stories)|you (?:may|might) also like", re.I
)
# These also head ordinary prose, such as the sources of a vitamin.
_MAYBE_REFERENCES = re.compile(_NUMBERING + r"(?:sources|citations|(?:foot|end)?notes)", re.I)
_REFERENCE = re.compile(
    r"\bdoi\b|\bISBN\b|\bibid\b|\bRetrieved\b|\bAccessed\b|\bet al\.|\bpp?\. ?\d|^\[\d+\] "
    r"|\b[A-Z][a-z]+,? [A-Z]{1,2}[.,]|\((?:19|20)\d\d[a-z]?\)[.,:]|^\W{0,4}(?:\d+\W+)?https?://"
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
    return text if text.isprintable() else _INVISIBLE.sub("", text)


def squeezed(text: str) -> str:
    # More words than this are past the limit anyway, and a list of them all would be huge.
    return " ".join(visible(text).split(maxsplit=MAX_CHARS // 2))


def check_length(chars: int) -> None:
    if chars > MAX_CHARS:
        raise Unreadable(f"its text is longer than the limit of {MAX_CHARS:,} characters")


def heads_non_evidence(heading: str) -> bool:
    words = _bare(heading)
    return any(kind.fullmatch(words) for kind in (_REFERENCES, _COMMENTS, _TEASERS))


def joined(blocks: Iterable[Block], *, whole: bool = False) -> str:
    """Raises Unreadable as soon as the text passes the limit."""
    kept, size = [], 0
    for block in blocks:
        size += len(block.text)
        check_length(size)
        if block.text:
            kept.append(block)
    return "\n\n".join(block.text for block in (kept if whole else _evidence(kept, size)))


def _evidence(blocks: Sequence[Block], size: int) -> Iterator[Block]:
    skipped_level = read = 0
    has_begun = False
    for index, block in enumerate(blocks):
        if block.level and (not skipped_level or _ends_section(block, skipped_level)):
            is_late = bool(skipped_level) or 2 * read > size
            following = blocks[index + 1 : index + 6]
            skip = _opens_non_evidence(block, following, has_begun, is_late)
            skipped_level = block.level if skip else 0
        if not skipped_level:
            has_begun |= not block.level and "." in block.text
            yield block
        read += len(block.text)


def _ends_section(heading: Block, level: int) -> bool:
    return heading.level <= level and not _COMMENTER.fullmatch(_bare(heading.text))


def _opens_non_evidence(
    heading: Block, following: Sequence[Block], has_begun: bool, is_late: bool
) -> bool:
    """The same words stand in tables of contents and under headlines, with the text to come."""
    words = _bare(heading.text)
    may_list = _REFERENCES.fullmatch(words) or _MAYBE_REFERENCES.fullmatch(words)
    if may_list and _are_references(following):
        return True
    is_sure = heading.level != UNMARKED and not _TEASERS.fullmatch(words)
    return heads_non_evidence(words) and has_begun and (is_sure or is_late)


def _bare(heading: str) -> str:
    return _HEADING_TRIMMINGS.sub("", heading[:200].partition("\n")[0].strip("#*_=: "))


def _are_references(following: Sequence[Block]) -> bool:
    entries = []
    for block in following:
        if block.level:
            break
        entries.append(_REFERENCE.search(block.text[:500]) is not None)
    return 2 * sum(entries) > len(entries)
