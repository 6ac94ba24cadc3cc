"""Faithful text from HTML, PDF, Markdown and plain text."""

from factsite.errors import Unreadable
from factsite.sources.text.blocks import SourceText
from factsite.sources.text.decoding import decode_page, looks_like_html
from factsite.sources.text.markdown import read_markdown
from factsite.sources.text.walls import refuse_walls

__all__ = ["SourceText", "is_pdf", "read_extract", "read_page"]


def read_page(data: bytes, content_type: str = "", *, whole: bool = False) -> SourceText:
    """The text of a page or file, whatever it claims to be. Raises Unreadable.

    With `whole`, what is not evidence (menus, comments, reference lists) is kept too.
    """
    if is_pdf(data):
        from factsite.sources.text.pdf import read_pdf

        return read_pdf(data, whole=whole)
    media_type = content_type.partition(";")[0].strip().lower()
    if media_type.startswith(("image/", "audio/", "video/", "font/")):
        raise Unreadable(f"it is not text but {media_type}")
    text = decode_page(data, content_type)
    if "html" in media_type or looks_like_html(text):
        from factsite.sources.text.html import read_html

        return read_html(text, whole=whole)
    if media_type == "application/pdf":
        raise Unreadable("it is not a PDF")
    return refuse_walls(read_markdown(text, whole=whole))


def read_extract(extract: str, title: str) -> str:
    """The text of a search service's extract, which may be of a bot check too."""
    page = read_page(extract.encode(errors="replace"))
    return refuse_walls(SourceText(text=page.text, title=title)).text


def is_pdf(data: bytes) -> bool:
    # Readers allow junk before the header, but a page about PDFs may quote it too.
    start = data.find(b"%PDF-", 0, 1024)
    return start == 0 or (start > 0 and b"endobj" in data)
