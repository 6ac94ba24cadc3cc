"""Markdown and plain text: one essay or pattern, or a collection under numbered headings."""

import re
from pathlib import Path

from msgspec.structs import replace

from factsite.documents.fields import FieldError, Fields, file_id, file_title, plain_key
from factsite.documents.front_matter import split_front_matter
from factsite.documents.headings import Heading, headings
from factsite.documents.hidden import blank_hidden
from factsite.documents.layout import has_solution, read_layout
from factsite.errors import InputError
from factsite.model.document import Document, Span

_RULE = re.compile(r"[-*_ \t]*")
_CATEGORY_NUMBER = re.compile(r"^(?:Category )?[IVXL]+[.:] ")
_COLLECTION_NAME = re.compile(r"patterns|collection", re.IGNORECASE)
_SECTION_NAME = re.compile(
    r"(?:introduction|overview|background|methods?|results|discussion|conclusions?|summary)$",
    re.IGNORECASE,
)
_BYLINE = re.compile(
    r"^\W*(?:draft|version|v\d|(?:last )?(?:updated|revised|edited)|date\b|author|copyright|©)"
    r".{0,60}$",
    re.IGNORECASE | re.MULTILINE,
)
_LONGEST_PREFACE = 12  # words

Part = tuple[Heading, Span]  # a heading and the text under it


def read_markdown(text: str, path: Path) -> list[Document]:
    values, start = split_front_matter(text, path)
    fields, body = Fields(values), text[start:]
    line = text.count("\n", 0, start) + 1
    found = headings(body)
    try:
        if not fields.id() and (parts := _collection(body, found, fields, path)):
            return _members(body, line, parts, found, fields, path)
        return [_single(body, line, found, fields, path)]
    except FieldError as error:
        raise InputError(path, str(error), _line_of_key(error.key, text[:start])) from error


def _single(body: str, line: int, found: list[Heading], fields: Fields, path: Path) -> Document:
    title = found[0] if found and _is_title(found, body, fields) else None
    start = title.span.end if title else 0
    stars = fields.stars()
    return _document(
        body[start:],
        line + body.count("\n", 0, start),
        fields,
        Document(
            id=fields.id() or (title and title.id) or file_id(path),
            name=fields.text("name", "title") or (title and title.name) or file_title(path),
            text="",
            path=str(path),
            stars=title.stars if title and stars is None else stars,
            number=fields.text("number") or (title.number if title else ""),
        ),
    )


def _is_title(found: list[Heading], body: str, fields: Fields) -> bool:
    """Whether the first heading names the document, rather than its first section."""
    first = found[0]
    if blank_hidden(body[: first.span.start]).strip():
        return False
    if first.stars is not None or first.name.casefold() == fields.text("name", "title").casefold():
        return True
    peers = [other for other in found[1:] if other.level <= first.level]
    if first.number:
        return not any(other.number for other in peers)
    return first.level == 1 or not (peers or fields.text("name", "title"))


def _collection(body: str, found: list[Heading], fields: Fields, path: Path) -> list[Part]:
    """The patterns of a collection. An essay's numbered sections are not patterns."""
    numbered = [heading for heading in found if heading.number]
    marked = [h for h in numbered if h.stars is not None or h.says_pattern]
    if not numbered:
        return []
    parts = _parts(body, found, min(heading.level for heading in marked or numbered))
    if len(parts) == 1:
        return parts if marked and parts[0][0] is not found[0] else []
    if marked or sum(has_solution(span.of(body)) for _, span in parts) * 2 > len(parts):
        return parts
    if any(_SECTION_NAME.match(heading.name) or len(heading.id) == 4 for heading, _ in parts):
        return []  # a paper, or a timeline
    if _says_more(body, found, parts):
        return []  # on so little sign of a collection, no claim is worth leaving unchecked
    title = f"{path.stem} {fields.text('name', 'title')} {found[0].name}"
    return parts if _COLLECTION_NAME.search(title) or parts[0][0].id not in ("0", "1") else []


def _says_more(body: str, found: list[Heading], parts: list[Part]) -> bool:
    """Whether the text outside the parts is more than a line to introduce them."""
    taken = sorted([*(heading.span for heading in found), *(span for _, span in parts)])
    outside, position = "", 0
    for span in (*taken, Span(len(body), len(body))):
        outside += body[position : span.start]
        position = max(position, span.end)
    prose = _BYLINE.sub("", blank_hidden(outside))
    return len(prose.split()) > _LONGEST_PREFACE or any(map(str.isdigit, prose))


def _parts(body: str, found: list[Heading], level: int) -> list[Part]:
    """Each number's first heading at this level. A later one opens a note, which is left out."""
    firsts: dict[str, Heading] = {}
    parts: list[Part] = []
    current = None
    for heading in found:
        first = firsts.get(heading.id)
        is_note = first not in (None, current) and first and first.name.startswith(heading.name)
        if heading.level > level and not is_note:
            continue
        if current:
            parts.append((current, Span(current.span.end, heading.span.start)))
        current = heading if heading.number and heading.level == level and not first else None
        if current:
            firsts[current.id] = current
    if current:
        parts.append((current, Span(current.span.end, len(body))))
    return parts


def _members(
    body: str, line: int, parts: list[Part], found: list[Heading], fields: Fields, path: Path
) -> list[Document]:
    groups = _groups(found, parts[0][0].level)
    documents, counted = [], 0
    for heading, span in parts:
        line += body.count("\n", counted, span.start)
        counted = span.start
        identity = Document(
            id=heading.id,
            name=heading.name or f"Pattern {heading.number}",
            text="",
            path=str(path),
            stars=heading.stars,
            number=heading.number,
            category_label=groups.get(heading.span, ""),
        )
        documents.append(_document(_without_last_rule(span.of(body)), line, fields, identity))
    return documents


def _groups(found: list[Heading], level: int) -> dict[Span, str]:
    """For each heading, the category it stands under, as in "# IV. PATTERNS FOR WATER"."""
    groups, label = {}, ""
    for heading in found:
        if heading.level < level:
            name, numbered = _CATEGORY_NUMBER.subn("", heading.name)
            label = name.partition(" — ")[0] if numbered else ""
        groups[heading.span] = label
    return groups


def _without_last_rule(text: str) -> str:
    rest, _, last = text.rstrip().rpartition("\n")
    return rest if _RULE.fullmatch(last) else text


def _document(text: str, line: int, fields: Fields, identity: Document) -> Document:
    """`identity` with its text, which starts on `line`, and the rest of its metadata."""
    start = text.rfind("\n", 0, len(text) - len(text.lstrip())) + 1
    layout = read_layout(text[start:].rstrip())
    details = {name: value for name, value in fields.details().items() if value}
    document = replace(
        identity,
        text=layout.text,
        line=line + text.count("\n", 0, start),
        sections=layout.sections,
        connections_up=layout.connections_up,
        connections_down=layout.connections_down,
    )
    return replace(document, **details)


def _line_of_key(key: str, front_matter: str) -> int:
    for number, line in enumerate(front_matter.split("\n"), 1):
        if plain_key(re.split("[:=]", line)[0].strip("\"' \t")) == plain_key(key):
            return number
    return 1
