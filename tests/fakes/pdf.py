"""Small, real PDFs for tests."""

import io

from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject


def shown(text):
    """The operator that draws text where the last left off."""
    return f"<{text.encode('cp1252').hex()}> Tj"


def at(x, y, text, size=11):
    """The operators that draw text at a place on the page."""
    return f"BT /F1 {size} Tf {x} {y} Td {shown(text)} ET\n"


def lines(*texts, top=720, size=11):
    """The operators that draw lines down the page. An empty line leaves a gap."""
    return "".join(at(72, top - 14 * n, text, size) for n, text in enumerate(texts) if text)


def make_pdf(*pages, title=None, password=None):
    """Each page is given as operators, such as `lines` and `at` return."""
    writer = PdfWriter()
    font = _names(
        Type="/Font", Subtype="/Type1", BaseFont="/Helvetica", Encoding="/WinAnsiEncoding"
    )
    for operators in pages:
        page = writer.add_blank_page(612, 792)
        page[NameObject("/Resources")] = _names(Font=_names(F1=font))
        stream = DecodedStreamObject()
        stream.set_data(operators.encode())
        page.replace_contents(stream.flate_encode())
    if title:
        writer.add_metadata({"/Title": title})
    if password is not None:
        writer.encrypt(password, "owner")
    output = io.BytesIO()
    writer.write(output)
    return output.getvalue()


def _names(**entries):
    return DictionaryObject(
        (NameObject(f"/{key}"), NameObject(value) if isinstance(value, str) else value)
        for key, value in entries.items()
    )
