"""The runs of text in a PDF with their places on the page, read within limits."""

import io
import logging
import math
import re
import threading
import time
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import pypdf
from pypdf.errors import DependencyError, FileNotDecryptedError, LimitReachedError
from pypdf.generic import ArrayObject, ContentStream, NameObject, StreamObject

from factsite.errors import Unreadable
from factsite.sources.text.blocks import MAX_TITLE, check_length, squeezed
from factsite.sources.text.pdf.glyphs import with_named_glyphs

MAX_PAGES = 3000
MAX_STREAM_BYTES = 20 * 2**20
MAX_UNPACKED_BYTES = 60 * 2**20
MAX_TOKENS_A_PAGE = 600_000
MAX_STRING_BYTES = 200_000
MAX_FRAGMENTS = 500_000
MAX_CPU_SECONDS = 120
STRINGS_A_REPORT = 500  # pypdf copies all that it has gathered for each string that it adds
COLUMN_KERN = -900  # thousandths of an em: a wider step than this is not a space between words

Operation = tuple[Any, bytes]  # operands and operator

_LIMITS = {
    "stream_parsing_work_maximum_count": MAX_TOKENS_A_PAGE,
    **{
        f"{kind}_maximum_output_length": MAX_STREAM_BYTES
        for kind in ("zlib", "lzw", "run_length", "brotli", "ascii85", "array_based_stream")
    },
}
_NOT_TEXT = "/Parent /FontFile2 /CharProcs /ColorSpace /Shading /Pattern /PieceInfo".split()
_FILE_NAME = re.compile(r"^(?:microsoft \w+ - |untitled|about:)|\.\w{3,4}$", re.I)
_DRAWS_TEXT = re.compile(rb"BT|Do")
_ENDLESS_STRING = re.compile(rb"[(<][^()<>]{%d}" % MAX_STRING_BYTES)
_SOFT_HYPHEN = ("\xad", b"\xfe\xff\x00\xad")
_COLUMN_GAP = b"gap"  # not a PDF operator, so pypdf passes over it
# An identity transform draws nothing, but makes pypdf report the text that it has gathered.
_REPORT: Operation = ([1, 0, 0, 1, 0, 0], b"cm")

_one_at_a_time = threading.Lock()  # the parser is pure Python, so threads would only add memory
logging.getLogger("pypdf").addHandler(logging.NullHandler())


class Fragment(NamedTuple):
    text: str  # it ends in a tab when the next stands a column further on, with the same x
    x: float
    y: float  # of the baseline; it grows up the page
    size: float


def read_fragments(data: bytes) -> tuple[str, list[list[Fragment]]]:
    """The title, and each page's fragments in the order drawn. Raises Unreadable."""
    with _one_at_a_time, pypdf.apply_configuration(None, **_LIMITS):
        try:
            reader = pypdf.PdfReader(io.BytesIO(data))
            _check_size(reader)
            collector = _Collector()
            return _title(reader), [collector.read(page) for page in reader.pages]
        except Unreadable:
            raise
        except (FileNotDecryptedError, DependencyError):
            raise Unreadable("it is an encrypted PDF; save a copy without a password") from None
        except LimitReachedError as error:
            raise Unreadable(f"part of the PDF is past a limit ({error})") from None
        except Exception as error:  # pypdf meets damage with exceptions of every kind
            raise Unreadable(f"it is a damaged PDF ({squeezed(str(error))[:100]})") from None


def _title(reader: pypdf.PdfReader) -> str:
    title = reader.metadata.title if reader.metadata else None
    return (
        squeezed(title)[:MAX_TITLE]
        if isinstance(title, str) and not _FILE_NAME.search(title)
        else ""
    )


def _check_size(reader: pypdf.PdfReader) -> None:
    """Unpacking is quick and parsing is slow, so what would be parsed is measured first."""
    if len(reader.pages) > MAX_PAGES:
        raise Unreadable(f"it has more than the limit of {MAX_PAGES:,} pages")
    size = 0
    shared: set[int] = set()
    for page in reader.pages:
        for root, seen in ((page.get("/Contents"), set[int]()), (page.get("/Resources"), shared)):
            for stream in _streams(root, seen):
                size += len(unpacked := stream.get_data())
                if _ENDLESS_STRING.search(unpacked):
                    raise Unreadable(
                        f"it has a string past the limit of {MAX_STRING_BYTES:,} bytes"
                    )
                if size > MAX_UNPACKED_BYTES:
                    limit = MAX_UNPACKED_BYTES // 2**20
                    raise Unreadable(f"it unpacks to more than the limit of {limit} MB")


def _streams(root: Any, seen: set[int]) -> Iterator[StreamObject]:
    waiting = [root]
    while waiting:
        item = waiting.pop()
        item = item.get_object() if hasattr(item, "get_object") else item
        if not isinstance(item, dict | list) or id(item) in seen:
            continue
        seen.add(id(item))
        if isinstance(item, list):
            waiting += item
        elif item.get("/Subtype") != "/Image":
            waiting += [value for key, value in item.items() if key not in _NOT_TEXT]
            if isinstance(item, StreamObject):
                yield item


class _Collector:
    def __init__(self) -> None:
        self._deadline = time.thread_time() + MAX_CPU_SECONDS
        self._fragments: list[Fragment] = []
        self._count = self._chars = 0
        self._rise = 0.0

    def read(self, page: pypdf.PageObject) -> list[Fragment]:
        self._fragments, self._rise = [], 0.0
        if (drawn := page.get("/Contents")) is not None:
            content = ContentStream(drawn.get_object(), page.pdf, "bytes")
            if not _DRAWS_TEXT.search(content.get_data()):
                return []  # a map or a drawing, which may be far past the limit on tokens
            content.operations = list(_with_reports(_with_soft_hyphens(content.operations)))
            page[NameObject("/Contents")] = content
            page.extract_text(visitor_operand_before=self._on_operator, visitor_text=self._on_text)
            del page["/Contents"]
            self._check_limits()
        return self._fragments

    def _on_operator(self, operator: bytes, operands: list[Any], *_: Any) -> None:
        if operator == b"Ts" and operands:
            self._rise = float(operands[0])
        elif operator == _COLUMN_GAP and self._fragments:
            last = self._fragments.pop()
            self._fragments.append(last._replace(text=f"{last.text}\t"))
        self._check_limits()

    def _check_limits(self) -> None:
        check_length(self._chars)
        if self._count > MAX_FRAGMENTS:
            raise Unreadable(f"its text is in more than the limit of {MAX_FRAGMENTS:,} pieces")
        if time.thread_time() > self._deadline:
            raise Unreadable(f"it takes more than the limit of {MAX_CPU_SECONDS} seconds to read")

    def _on_text(self, text: str, cm: list[float], tm: list[float], font: Any, size: float) -> None:
        if not text:
            return
        text = with_named_glyphs(text, font)
        self._count += 1
        self._chars += len(text)
        # Measured along and across the writing, so that a turned page reads like any other.
        a, b, c, d, e, f = pypdf.mult(tm, cm)
        along, across = math.hypot(a, b) or 1, math.hypot(c, d) or 1
        y = (e * c + f * d) / across + self._rise * across
        x = (e * a + f * b) / along
        if math.isfinite(x + y):
            self._fragments.append(Fragment(text, x, y, abs(size) * across or 1.0))


def _with_soft_hyphens(operations: Iterable[Operation]) -> Iterator[Operation]:
    """Browsers draw a soft hyphen as a space, and say in a note that it is none."""
    is_hyphen = False
    for operands, operator in operations:
        yield (["\xad"] if is_hyphen and operator == b"Tj" else operands), operator
        if operator in (b"BDC", b"EMC"):
            note = operands[-1] if operands else None
            is_hyphen = isinstance(note, dict) and note.get("/ActualText") in _SOFT_HYPHEN


def _with_reports(operations: Iterable[Operation]) -> Iterator[Operation]:
    """pypdf joins a whole line. Stop it at each jump, where a cell or a superscript may begin."""
    size = 1.0
    strings = 0
    for operands, operator in operations:
        strings += operator in (b"Tj", b"TJ")
        if strings > STRINGS_A_REPORT:
            strings = 0
            yield _REPORT
        numbers = [float(value) for value in operands if isinstance(value, int | float)]
        if operator == b"Tf" and numbers:
            size = abs(numbers[0])
        is_step = operator in (b"Td", b"TD") and len(numbers) == 2
        if operator in (b"Tm", b"Ts") or (is_step and (numbers[1] or abs(numbers[0]) > 1.1 * size)):
            strings = 0
            yield _REPORT
        if operator == b"TJ" and operands and isinstance(operands[0], list):
            yield from _split_at_columns(operands[0])
        else:
            yield operands, operator


def _split_at_columns(items: list[Any]) -> Iterator[Operation]:
    """TeX draws a whole row of a table with one operator."""
    start = 0
    for index, item in enumerate(items):
        if isinstance(item, int | float) and item < COLUMN_KERN:
            yield from (([ArrayObject(items[start:index])], b"TJ"), _REPORT, ([], _COLUMN_GAP))
            start = index
    yield [ArrayObject(items[start:])], b"TJ"
