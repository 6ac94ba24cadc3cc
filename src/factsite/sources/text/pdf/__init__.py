"""The text of a PDF, in paragraphs."""

import re
from collections.abc import Callable

from factsite.errors import Unreadable
from factsite.sources.text.blocks import SourceText, joined
from factsite.sources.text.pdf.fragments import Fragment, read_fragments
from factsite.sources.text.pdf.lines import Line, lines_of, without_margins
from factsite.sources.text.pdf.paragraphs import paragraphs
from factsite.sources.text.walls import refuse_walls

Preparation = Callable[[list[Fragment]], list[Fragment]]

COVER_SHEET_CHARS = 2500
BLANK_PAGE_CHARS = 20
# What archives and repositories print on the page that they put before a work.
_COVER_PHRASES = re.compile(
    r"terms (?:and|&) conditions of use|your use of the|stable url|downloaded (?:from|by|on)"
    r"|this (?:content|article|document) was downloaded|to cite this|(?:recommended|suggested) "
    r"citation|citation for published version|follow this and additional works"
    r"|brought to you (?:by|for)"
    r"|take.?down policy|general rights|please scroll down|cover (?:sheet|page)|interlibrary loan"
    r"|document delivery|(?:accepted|author'?s?) (?:manuscript|version)|digiti[sz]ed by"
    r"|(?:institutional|research) repository|all rights reserved|not.for.profit service",
    re.I,
)


def read_pdf(data: bytes, *, whole: bool = False) -> SourceText:
    """Raises Unreadable. With `whole`, a cover sheet and the references are kept too."""
    title, pages = _read(data)
    if not whole and _is_cover_sheet(pages[0]):
        pages = pages[1:]
        if not any(_length(page) > BLANK_PAGE_CHARS for page in pages):
            raise Unreadable("it has no text beyond its cover sheet")
    return refuse_walls(SourceText(text=joined(paragraphs(pages), whole=whole), title=title))


def pdf_lines(data: bytes, prepare: Preparation) -> list[list[Line]]:
    """Each page's lines, less running heads and page numbers. Raises Unreadable."""
    return _read(data, prepare)[1]


def _read(data: bytes, prepare: Preparation = list) -> tuple[str, list[list[Line]]]:
    title, fragments = read_fragments(data)
    pages = without_margins([lines_of(prepare(page)) for page in fragments])
    text = "".join(line.text for page in pages for line in page)
    blank = sum(_length(page) <= BLANK_PAGE_CHARS for page in pages)
    mostly_blank = len(pages) > 1 and 3 * blank >= 2 * len(pages)
    if not text or (mostly_blank and len(text) < COVER_SHEET_CHARS):
        raise Unreadable("it is a scan with no text; run it through OCR")
    if 2 * len(re.findall(r"[\w\s.]", text)) < len(text):
        raise Unreadable("its fonts do not say which letters they draw; run it through OCR")
    return title, pages


def _length(page: list[Line]) -> int:
    return sum(len(line.text) for line in page)


def _is_cover_sheet(page: list[Line]) -> bool:
    text = " ".join(line.text for line in page).lower()
    has_content = re.search(r"\b(?:abstract|summary|introduction)\b", text)
    phrases = set(_COVER_PHRASES.findall(text))
    return len(text) < COVER_SHEET_CHARS and len(phrases) >= 2 and not has_content
