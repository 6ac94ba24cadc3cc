"""Reading text as people save it, and writing files so that a crash leaves no half."""

import codecs
import os
import uuid
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import chain, count
from pathlib import Path

from factsite.errors import InputError

MAX_TEXT_BYTES = 100 * 1024 * 1024

# UTF-32 first: its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def shipped(name: str) -> Path:
    """A file or folder that comes with factsite: in a checkout, else inside the package."""
    package = Path(__file__).parent
    in_wheel = package / "_shipped"
    return (in_wheel if in_wheel.is_dir() else package.parent.parent) / name


def relative(path: str, folder: str | Path) -> str:
    """`path` as seen from `folder`, with forward slashes."""
    try:
        return os.path.relpath(path, folder).replace(os.sep, "/")
    except ValueError:  # it is empty, or on another drive
        return path


def shortest(path: Path) -> str:
    """The path for a message: from the working folder, unless that is the long way round."""
    return min(str(path), relative(str(path), Path.cwd()), key=len)


def unused_name(folder: Path, stem: str, suffix: str) -> Path:
    """A file name with the time in it, that nothing has yet."""
    stamp = f"{stem}-{datetime.now(UTC):%Y-%m-%d-%H%M%S}"
    names = chain([stamp], (f"{stamp}_{number}" for number in count(2)))
    return next(path for name in names if not (path := folder / f"{name}{suffix}").exists())


def read_bytes(path: Path, limit: int = MAX_TEXT_BYTES) -> bytes:
    try:
        if path.stat().st_size > limit:
            raise InputError(path, f"is larger than the limit of {limit // 2**20} MB")
        return path.read_bytes()
    except OSError as error:
        raise InputError(path, error.strerror or str(error)) from error


def read_text(path: Path, limit: int = MAX_TEXT_BYTES) -> str:
    """The file's text with Unix line ends, from UTF-8, UTF-16, UTF-32 or Windows-1252."""
    try:
        return decode(read_bytes(path, limit))
    except ValueError as error:
        raise InputError(path, f"is not readable as text ({error})") from error


def decode(data: bytes) -> str:
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError:
        if data.startswith(tuple(mark for mark, _ in _MARKS)):
            raise
        text = data.decode("cp1252")
    if "\0" in text:
        raise ValueError("it holds NUL bytes")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:400]
    if head[1::2].count(0) > len(head) // 4:
        return "utf-16-le"
    if head[0::2].count(0) > len(head) // 4:
        return "utf-16-be"
    return "utf-8"


def write_atomic(path: Path, content: str | bytes | Iterator[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        with partial.open("wb") as file:
            for piece in content if isinstance(content, Iterator) else [content]:
                file.write(piece.encode() if isinstance(piece, str) else piece)
        os.replace(partial, path)
    finally:
        partial.unlink(missing_ok=True)
