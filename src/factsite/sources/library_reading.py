"""One file of the library, as a snapshot."""

import re
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from factsite import clock
from factsite.documents.fields import FieldError, Fields, file_title
from factsite.documents.finding import TEXT_SUFFIXES
from factsite.documents.front_matter import split_front_matter
from factsite.errors import InputError, Unreadable
from factsite.files import decode
from factsite.model.evidence import Snapshot, SnapshotKind
from factsite.model.hashing import sha256
from factsite.sources.hosts import is_web_address, publisher_of
from factsite.sources.text import SourceText, read_page
from factsite.sources.text.blocks import squeezed
from factsite.sources.text.dates import read_date
from factsite.sources.text.decoding import check_lines, check_size, looks_like_html
from factsite.sources.text.markdown import read_markdown
from factsite.sources.tiers import tier_of


def read_file(path: Path, name: str, data: bytes, tiers: dict[str, int]) -> Snapshot | None:
    """None for a file with nothing in it to cite. Raises InputError."""
    try:
        page, declared = _read(path, data)
        if not page.text.strip():
            return None
        fields = Fields(declared)
        url = _address(fields) or page.url
        title = squeezed(fields.text("title")) or page.title
        tier = _tier(fields) or tier_of(url, tiers, title)
        published = read_date(fields.text("date", "published", "year")) or page.published
        publisher = squeezed(fields.text("publisher")) or publisher_of(url)
    except Unreadable as error:
        raise InputError(path, f"cannot be used: {error}") from error
    except FieldError as error:
        raise InputError(path, f"front matter: {error}", _line_of(error.key, data)) from error
    return Snapshot(
        text=page.text,
        sha256=sha256(page.text),
        kind=SnapshotKind.LIBRARY,
        retrieved_at=clock.now(),
        source="library",
        url=url,
        path=name,
        # A file's name is a poor title, but an address makes a better label than "index".
        title=title or ("" if url else file_title(Path(name))),
        publisher=publisher,
        published=published,
        tier=tier,
    )


def _read(path: Path, data: bytes) -> tuple[SourceText, dict[str, Any]]:
    suffix = path.suffix.lower()
    if not data.strip():
        return SourceText(text=""), {}
    if suffix == ".pdf":
        return read_page(data, "application/pdf"), {}
    if suffix == ".xml":
        return _read_judgment(data), {}
    if suffix in (".mht", ".mhtml"):
        return _read_web_archive(data), {}
    if suffix not in TEXT_SUFFIXES and not data.lstrip(b"\xef\xbb\xbf\r\n ").startswith(b"---"):
        return read_page(data, "text/html"), {}
    check_size(data)
    try:
        text = decode(data)
    except ValueError as error:
        raise InputError(path, f"is not readable as text ({error})") from error
    if text.startswith("{\\rtf"):
        raise InputError(path, "is rich text (RTF); save it as plain text or PDF")
    declared, start = split_front_matter(text, path)
    body = text[start:]
    if suffix not in TEXT_SUFFIXES or (looks_like_html(body) and "</html>" in body[-200:].lower()):
        return read_page(body.encode(), "text/html"), declared
    return read_markdown(body), declared


def _read_judgment(data: bytes) -> SourceText:
    from factsite.sources.caselaw.akoma import read_judgment

    if b"akomaNtoso" not in data[:4096].replace(b"\0", b""):
        return SourceText(text="")
    judgment = read_judgment(data)
    return SourceText(text=judgment.text, title=judgment.title, published=read_date(judgment.date))


def _read_web_archive(data: bytes) -> SourceText:
    """A browser's "Webpage, single file", which is a MIME message."""
    from email.parser import BytesHeaderParser

    # Only the page's part is parsed: the pictures that follow it can be a hundred times its size.
    if not (header := re.search(rb"(?im)^content-type:\s{0,9}text/html", data)):
        raise Unreadable("it holds no web page")
    if (opening := data.rfind(b"\n--", 0, header.start())) >= 0:
        start = data.index(b"\n", opening + 1)
        data = data[start + 1 :].partition(data[opening:start].rstrip())[0]
    check_size(data)
    check_lines(data.count(b"\n") or data.count(b"\r"))
    part = BytesHeaderParser().parsebytes(data)
    html = part.get_payload(decode=True)
    page = read_page(html if isinstance(html, bytes) else b"", str(part["content-type"]))
    url = squeezed(str(part.get("content-location", "")))
    return replace(page, url=url) if is_web_address(url) else page


def _address(fields: Fields) -> str:
    """Web clippers call it `source` or `link`, which people also use for a description."""
    for key in ("url", "source", "sourceUrl", "link"):
        value = fields.get(key)
        value = value[0] if isinstance(value, list) and value else value
        written = squeezed(value) if isinstance(value, str) else ""
        if found := re.fullmatch(r"\[[^\]]*\]\((\S+)\)|<(\S+)>", written):
            written = found[1] or found[2]
        if key == "url" and re.fullmatch(r"(?:[\w-]+\.)+[a-z]{2,}(?:/\S*)?", written):
            written = f"https://{written}"
        if is_web_address(written):
            return written
    return ""


def _tier(fields: Fields) -> int | None:
    written = fields.text("tier")
    if found := re.fullmatch(r"(?i)(?:tier\s*|t)?0?([1-5])(?:\.0)?", written):
        return int(found[1])
    if written:
        raise FieldError("tier", f"must be from 1 to 5, not {written[:40]!r}")
    return None


def _line_of(key: str, data: bytes) -> int | None:
    text = decode(data)
    found = re.search(rf"(?im)^\W?{key}\b", text)
    return text.count("\n", 0, found.start()) + 1 if found else None
