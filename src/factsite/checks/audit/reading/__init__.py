"""Reading a brief from Markdown, text, HTML, PDF or DOCX."""

from pathlib import Path

from factsite.checks.audit.reading.assembly import RawBlock, assemble
from factsite.checks.audit.reading.markdown import read_markdown
from factsite.checks.audit.reading.plain_text import read_pages
from factsite.documents.fields import Fields, file_title
from factsite.documents.front_matter import split_front_matter
from factsite.errors import InputError, Unreadable
from factsite.model.audit.brief import BlockKind, Brief
from factsite.sources.text import is_pdf
from factsite.sources.text.decoding import decode_page, looks_like_html

MAX_CHARACTERS = 2_000_000
_MARKDOWN = (".md", ".markdown", ".mdown", ".mkd", ".mdx")
_OLD_WORD = b"\xd0\xcf\x11\xe0"


def read_brief(path: Path, data: bytes) -> tuple[str, Brief]:
    """Its title and content. What a file is goes by its bytes, not by its name."""
    try:
        title, blocks = _read(path, data)
        _check_length(sum(len(block.text) for block in blocks))
    except Unreadable as error:
        raise InputError(path, f"cannot be audited: {error}") from error
    brief = assemble(blocks)
    if not brief.text:
        raise InputError(path, "cannot be audited: it has no text")
    heading = brief.blocks[0].span.of(brief.text) * (brief.blocks[0].kind is BlockKind.HEADING)
    return title or heading or file_title(path), brief


def _read(path: Path, data: bytes) -> tuple[str, list[RawBlock]]:
    if data.startswith(b"PK\x03\x04"):
        from factsite.checks.audit.reading.docx import read_docx

        return "", read_docx(data)
    if is_pdf(data):
        from factsite.checks.audit.reading.pdf import read_pdf

        return "", read_pdf(data)
    if data.startswith(_OLD_WORD):
        raise Unreadable("it is an old .doc file, or has a password; save it as .docx without one")
    if data.startswith(b"{\\rtf"):
        raise Unreadable("it is RTF; save it as .docx")
    suffix = path.suffix.lower()
    if suffix in (".pdf", ".docx"):
        raise Unreadable(f"it is not really a {suffix[1:].upper()} file")
    text = decode_page(data).replace("\r\n", "\n").replace("\r", "\n")
    if suffix in (".html", ".htm", ".xhtml") or (suffix != ".md" and looks_like_html(text)):
        from factsite.checks.audit.reading.html import read_html

        return "", read_html(text)
    _check_length(len(text))
    fields, start = split_front_matter(text, path)
    body = text[start:]
    blocks = read_markdown(body) if suffix in _MARKDOWN else read_pages(body.split("\f"))
    return Fields(fields).text("title"), blocks


def _check_length(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise Unreadable(f"its text is over the limit of {MAX_CHARACTERS:,} characters")
