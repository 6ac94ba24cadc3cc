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


class _State(Struct, array_like=True):
    version: str
    parts: dict[str, _Part] = {}
    compiled: dict[str, bytes] = {}


class Parts:
    def __init__(self, state: Path, output: Output, version: str) -> None:
        self._state = state
        self._output = output
        self._version = version
        before = _load(state, version)
        self._before = before.parts
        self.compiled = before.compiled  # Jinja's templates, which are slow to compile
        self._now: dict[str, _Part] = {}
        self._changed = False

    def ensure(self, name: str, inputs: object, make: Callable[[Write], object]) -> None:
        """Call `make` unless its files are there and came from equal `inputs`.

        What `make` returns is kept as the part's summary, for later parts to use.
        """
        key = digest(inputs)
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
            body = msgspec.msgpack.encode(_State(self._version, self._now, self.compiled))
            # Without its state the next build is only slower.
            with suppress(OSError):
                write_atomic(self._state, _checksum(body) + body)


def _checksum(body: bytes | memoryview) -> bytes:
    return zlib.crc32(body).to_bytes(4)


def _load(path: Path, version: str) -> _State:
    with suppress(OSError, msgspec.DecodeError):
        data = memoryview(path.read_bytes())
        if data[:4] == _checksum(data[4:]):
            state = msgspec.msgpack.decode(data[4:], type=_State)
            if state.version == version:
                return state
    return _State(version)
