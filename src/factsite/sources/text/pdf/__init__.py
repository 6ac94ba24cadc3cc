"""The text of a PDF, in paragraphs."""

import io

from pypdf import PdfReader

from factsite.errors import Unreadable
from factsite.sources.text.blocks import Block, SourceText, joined, squeezed
from factsite.sources.text.walls import refuse_walls


def read_pdf(data: bytes, *, whole: bool = False) -> SourceText:
    try:
        pages = [page.extract_text() for page in PdfReader(io.BytesIO(data)).pages]
    except Exception as error:
        raise Unreadable(f"it is a damaged PDF ({error})") from error
    blocks = (Block(squeezed(page)) for page in pages)
    return refuse_walls(SourceText(text=joined(blocks, whole=whole)))
