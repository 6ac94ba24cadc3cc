"""Small, real Word files."""

import io
import zipfile
from xml.sax.saxutils import escape

_NAMESPACE = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def paragraph(*runs, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{''.join(runs)}</w:p>"


def pointer(number):
    return f'<w:r><w:footnoteReference w:id="{number}"/></w:r>'


def archive(members):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in members.items():
            file.writestr(name, content)
    return output.getvalue()


def make_docx(*paragraphs, notes=(), prolog=""):
    body = f"<w:body>{''.join(paragraphs)}</w:body>"
    footnotes = "".join(f'<w:footnote w:id="{n}">{p}</w:footnote>' for n, p in enumerate(notes, 1))
    return archive(
        {
            "word/document.xml": f"{prolog}<w:document {_NAMESPACE}>{body}</w:document>",
            "word/footnotes.xml": f"<w:footnotes {_NAMESPACE}>{footnotes}</w:footnotes>",
        }
    )
