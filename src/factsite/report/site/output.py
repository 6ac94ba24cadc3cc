"""The site folder. Changes are staged, and take effect together once the build has worked."""

import os
import re
import shutil
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

from factsite.errors import InputError
from factsite.files import write_atomic

MANIFEST = ".factsite"
STAGING = ".factsite-staging"

Stamp = tuple[int, int]  # a file's size and checksum

# Known to be factsite's even when the manifest is lost.
_GENERATED = re.compile(
    r"(patterns|audits|panels)/[^/]+/(index\.html|receipts\.html|results\.json)"
    r"|assets/factsite\.\w+\.(css|js)"
)


def check_site_dir(folder: Path) -> None:
    """Refuse a folder that holds someone else's files. Hidden files are never touched."""
    if not folder.exists() or (folder / MANIFEST).is_file():
        return
    if not folder.is_dir():
        raise InputError(folder, "is a file; the site needs a folder")
    if foreign := sorted(name for name in os.listdir(folder) if not name.startswith(".")):
        raise InputError(
            folder,
            f"holds files that factsite did not write, such as {foreign[0]}. It was left "
            "untouched: empty it, or choose another folder with --site-dir",
        )


class Output:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._listed, listed_at = _read_manifest(folder / MANIFEST)
        self._on_disk = dict(_scan(str(folder)))
        self._intact = {
            path: stamp
            for path, stamp in self._listed.items()
            if (status := self._on_disk.get(path))
            and status.st_size == stamp[0]
            and status.st_mtime_ns <= listed_at
        }
        self._wanted: dict[str, Stamp] = {}
        self._staged: dict[str, str] = {}

    def keep(self, files: dict[str, Stamp]) -> bool:
        """Keep these files, if all are still just as they were written."""
        if intact := files.items() <= self._intact.items():
            self._wanted.update(files)
        return intact

    def write(self, path: str, content: str | bytes | Iterable[bytes]) -> Stamp:
        if path in self._wanted:
            raise InputError(path, "is a page of factsite's own; give your page another name")
        content = content.encode() if isinstance(content, str) else content
        if not self._staged:
            (self._folder / STAGING).mkdir(parents=True, exist_ok=True)
        staged = f"{self._folder}/{STAGING}/{len(self._staged)}"
        size = checksum = 0
        with open(staged, "wb") as file:
            for chunk in [content] if isinstance(content, bytes) else content:
                size += file.write(chunk)
                checksum = zlib.crc32(chunk, checksum)
        if not self.keep({path: (size, checksum)}):
            self._wanted[path] = size, checksum
            self._staged[path] = staged
        return size, checksum

    def read(self, path: str) -> bytes:
        with open(self._staged.get(path) or f"{self._folder}/{path}", "rb") as file:
            return file.read()

    def commit(self) -> None:
        stale = [
            path
            for path in self._on_disk.keys() - self._wanted.keys()
            if path in self._listed or _GENERATED.fullmatch(path)
        ]
        if not self._staged and not stale and self._wanted == self._listed:
            return
        # Should the renames be cut short, the next build finds these files listed but not intact.
        self._write_manifest(dict.fromkeys([*self._listed, *self._staged], (-1, 0)))
        for folder in {os.path.dirname(path) for path in self._staged}:
            os.makedirs(f"{self._folder}/{folder}", exist_ok=True)
        for path, staged in self._staged.items():
            os.replace(staged, f"{self._folder}/{path}")
        for path in stale:
            (self._folder / path).unlink()
            with suppress(OSError):
                os.removedirs((self._folder / path).parent)
        self._write_manifest(self._wanted)

    def _write_manifest(self, files: dict[str, Stamp]) -> None:
        write_atomic(self._folder / MANIFEST, msgspec.json.encode(files, order="sorted"))


@contextmanager
def open_output(folder: Path) -> Iterator[Output]:
    check_site_dir(folder)
    try:
        output = Output(folder)
        yield output
        output.commit()
    finally:
        shutil.rmtree(folder / STAGING, ignore_errors=True)


def _read_manifest(path: Path) -> tuple[dict[str, Stamp], int]:
    """The files of the last build, and a time after which none of them was written."""
    with suppress(OSError, ValueError, msgspec.DecodeError):
        files = msgspec.json.decode(path.read_bytes(), type=dict[str, Stamp])
        return files, path.stat().st_mtime_ns
    return {}, 0


def _scan(folder: str, prefix: str = "") -> Iterator[tuple[str, os.stat_result]]:
    with suppress(FileNotFoundError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.startswith("."):
                continue
            if entry.is_dir(follow_symlinks=False):
                yield from _scan(entry.path, f"{prefix}{entry.name}/")
            else:
                yield prefix + entry.name, entry.stat(follow_symlinks=False)
