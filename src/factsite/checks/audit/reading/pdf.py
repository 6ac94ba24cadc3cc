"""A PDF's lines as plain text, keeping the indents, gaps and footnote marks that a brief needs."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from factsite.checks.audit.reading.assembly import SUPERSCRIPT, RawBlock
from factsite.checks.audit.reading.plain_text import read_pages
from factsite.sources.text.pdf import pdf_lines
from factsite.sources.text.pdf.fragments import Fragment
from factsite.sources.text.pdf.lines import Line


def read_pdf(data: bytes) -> list[RawBlock]:
    pages = pdf_lines(data, prepare=_with_marks)
    lines = [line for page in pages for line in page]
    steps = sorted(a.y - b.y for a, b in pairwise(lines) if a.y > b.y)
    leading = steps[len(steps) // 4] if steps else 0
    margin = min(line.fragments[0].x for line in lines)
    [(size, _)] = Counter(round(line.size) for line in lines).most_common(1)
    return read_pages(["\n".join(_printed(page, margin, leading, size)) for page in pages])


def _with_marks(page: list[Fragment]) -> list[Fragment]:
    """A small raised number becomes superscript digits on the line, so that it is not dropped."""
    marked = list(page)
    for index, fragment in enumerate(page):
        if fragment.text.strip().isdecimal():
            for near in (*page[max(0, index - 2) : index][::-1], *page[index + 1 : index + 3]):
                if (
                    fragment.size < 0.9 * near.size
                    and 0.1 < (fragment.y - near.y) / near.size < 0.7
                ):
                    raised = fragment.text.translate(SUPERSCRIPT)
                    marked[index] = Fragment(raised, fragment.x, near.y, near.size)
                    break
    return marked


def _printed(page: list[Line], margin: float, leading: float, size: int) -> Iterator[str]:
    for above, line in zip([None, *page], page, strict=False):
        if above and (above.y - line.y > 1.3 * leading or abs(above.size - line.size) > 1.5):
            yield ""
        # A letter is about half as wide as it is high.
        indent = round(2 * (line.fragments[0].x - margin) / max(line.size, 1))
        # In small type "3." opens a footnote, which is known by a number without a stop.
        text = re.sub(r"^(\d+)[.)] ", r"\1 ", line.text) if line.size < size - 0.9 else line.text
        yield " " * min(indent, 40) + text
