"""Remembers what each part of the site was made from, so that unchanged parts are skipped."""

import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from factsite.files import write_atomic
from factsite.model.hashing import digest
from factsite.report.site.output import Output, Stamp

T = TypeVar("T")
Write = Callable[[str, str | bytes | Iterable[bytes]], None]


class _Part(Struct, array_like=True, gc=False):
    key: str
    files: dict[str, Stamp]
    summary: msgspec.Raw


class Parts:
    def __init__(self, state: Path, output: Output, version: str) -> None:
        self._state = state
        self._output = output
        self._version = version
        self._before = _load(state)
        self._now: dict[str, _Part] = {}
        self._changed = False

    def ensure(self, name: str, inputs: object, make: Callable[[Write], object]) -> None:
        """Call `make` unless its files are there and came from equal `inputs`.

        What `make` returns is kept as the part's summary, for later parts to use.
        """
        key = digest(self._version, inputs)
        part = self._before.pop(name, None)
        if part is None or part.key != key or not self._output.keep(part.files):
            files: dict[str, Stamp] = {}

            def write(path: str, content: str | bytes | Iterable[bytes]) -> None:
                files[path] = self._output.write(path, content)

            part = _Part(key, files, msgspec.Raw(msgspec.msgpack.encode(make(write))))
            self._changed = True
        self._now[name] = part

    def summary(self, name: str, result: type[T]) -> T:
        return msgspec.msgpack.decode(self._now[name].summary, type=result)

    def keys(self) -> list[str]:
        """Stands for the inputs of every part so far."""
        return [part.key for part in self._now.values()]

    def save(self) -> None:
        if self._changed or self._before:
            body = msgspec.msgpack.encode(self._now)
            # Without its state the next build is only slower.
            with suppress(OSError):
                write_atomic(self._state, _checksum(body) + body)


def _checksum(body: bytes | memoryview) -> bytes:
    return zlib.crc32(body).to_bytes(4)


def _load(state: Path) -> dict[str, _Part]:
    with suppress(OSError, msgspec.DecodeError):
        data = memoryview(state.read_bytes())
        if data[:4] == _checksum(data[4:]):
            return msgspec.msgpack.decode(data[4:], type=dict[str, _Part])
    return {}
