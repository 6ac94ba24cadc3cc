"""Bytes to text, by the encoding that a page declares unless its bytes say otherwise."""

import codecs
import re
from contextlib import suppress

from factsite.errors import Unreadable
from factsite.files import decode

MAX_PAGE_BYTES = 20 * 2**20
MAX_LINES = 500_000

_DECLARED = re.compile(r"""(?:charset|encoding)\s{0,9}=\s{0,9}["']?([\w-]{2,30})""", re.I)
_HTML = re.compile(
    r"\s*(?:<\?xml[^>]*>\s*)?"
    r"<(?:!--|(?:!doctype html|html|head|body|meta|title|div|article|p|h1)\b)",
    re.I,
)
# Browsers read these labels as the larger sets that their users really wrote.
_AS_BROWSERS = {"iso8859-1": "cp1252", "ascii": "cp1252", "gb2312": "gbk", "shift_jis": "cp932"}
_LEGACY = ("cp", "iso", "gb", "big5", "euc", "koi", "mac")


def check_size(data: bytes) -> None:
    if len(data) > MAX_PAGE_BYTES:
        raise Unreadable(f"it is larger than the limit of {MAX_PAGE_BYTES // 2**20} MB")


def check_lines(count: int) -> None:
    if count > MAX_LINES:
        raise Unreadable(f"it has more than the limit of {MAX_LINES:,} lines")


def decode_page(data: bytes, content_type: str = "") -> str:
    check_size(data)
    with suppress(UnicodeDecodeError):
        if b"\0" not in data:
            return data.decode("utf-8-sig")
    if b"\0" in data[:400] or data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        try:
            return decode(data)
        except ValueError:
            raise Unreadable("it is not text") from None
    if data.count(0) > len(data) // 1000 + 1:
        raise Unreadable("it is not text")
    encoding = _declared(content_type) or _declared(data[:4096].decode("latin-1"))
    lenient = data.decode("utf-8-sig", errors="replace")
    bad = lenient.count("\ufffd")
    mostly_utf8 = len(lenient) - len(lenient.encode("ascii", "ignore")) - bad >= bad
    if mostly_utf8 and not encoding:
        return lenient
    return data.decode(encoding or "cp1252", errors="replace")


def looks_like_html(text: str) -> bool:
    return _HTML.match(text[:2048]) is not None


def _declared(text: str) -> str | None:
    """The encoding named, if it is one from before Unicode."""
    if found := _DECLARED.search(text):
        with suppress(LookupError):
            name = codecs.lookup(found[1]).name
            name = _AS_BROWSERS.get(name, name)
            return name if name.startswith(_LEGACY) else None
    return None
