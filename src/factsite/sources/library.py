"""The folder of the user's own sources, and an index that follows it."""

import hashlib
import os
import time
from collections.abc import Iterator
from pathlib import Path

from factsite.documents.finding import TEXT_SUFFIXES, walk_folders
from factsite.errors import InputError
from factsite.files import read_bytes
from factsite.model.evidence import Passage, Snapshot
from factsite.model.hashing import digest
from factsite.services.runtime import Runtime
from factsite.store.library_files import LibraryFile

SUFFIXES = (*TEXT_SUFFIXES, ".html", ".htm", ".xhtml", ".mht", ".mhtml", ".pdf", ".xml")
UNSUPPORTED = (".doc", ".docx", ".odt", ".rtf", ".pages", ".epub", ".webarchive", ".xlsx", ".pptx")
READER_VERSION = 3  # raise it when the same file would give another snapshot
# A file system's clock may tick this slowly, so a file younger than this can change unseen.
CLOCK_TICK_NS = 2 * 10**9
MANY_FILES = 50


class Library:
    """Opening it brings the index up to date. A missing folder is an empty library."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._store = runtime.store
        self._folder = runtime.settings.library
        self._rules = digest(READER_VERSION, runtime.settings.tiers, length=8)
        self._indexed = False
        self.problems: list[InputError] = []
        self.skipped: list[str] = []  # files that look like sources, in formats that are not read
        files = self._refresh()
        self._usable = {file.path: file.snapshot for file in files if file.snapshot}
        self.unreadable = [file.path for file in files if file.problem]
        self.problems += [
            InputError(self._folder / file.path, file.problem, file.line)
            for file in files
            if file.problem
        ]
        self.fingerprint = digest([(file.path, file.content) for file in files if file.snapshot])

    def __len__(self) -> int:
        return len(self._usable)

    def search(self, text: str, limit: int) -> list[Passage]:
        """The chunks that share most with `text`, best first."""
        from factsite.sources.chunks import chunks, terms

        with self._runtime.exclusively("library index"):
            if not self._indexed:
                self._store.library_index.hold_only(set(self._usable.values()), chunks)
                self._indexed = True
        return self._store.library_index.search(terms(text), limit)

    def get(self, path: str) -> Snapshot | None:
        """What the file at this path within the library holds now."""
        return self._store.snapshots.get(self._usable[path]) if path in self._usable else None

    def snapshots(self) -> Iterator[Snapshot]:
        return map(self._store.snapshots.get, self._usable.values())

    def _refresh(self) -> list[LibraryFile]:
        known = self._store.library_files.all()
        files, changed = {}, []
        for name, path, stamp in self._listing():
            if name in known and stamp and known[name].stamp == stamp:
                files[name] = known[name]
            else:
                changed.append((name, path, stamp))
        if (new := sum(name not in known for name, _, _ in changed)) >= MANY_FILES:
            self._runtime.notify(f"Reading {new:,} new files in the library.")
        for name, path, stamp in changed:
            files[name] = self._read(name, Path(path), stamp, known.get(name))
            if files[name] != known.get(name):
                self._store.library_files.put(files[name])
        self._store.library_files.remove(known.keys() - files.keys())
        return sorted(files.values())

    def _listing(self) -> Iterator[tuple[str, str, str]]:
        """Each source's name within the library, its path, and a stamp that an edit changes."""
        if not self._folder.exists():
            return
        settled = time.time_ns() - CLOCK_TICK_NS
        for found in walk_folders(self._folder):
            if isinstance(found, InputError):
                self.problems.append(found)
                continue
            parent, names = found
            within = "".join(f"{part}/" for part in Path(parent).relative_to(self._folder).parts)
            if self._is_saved_with_page(within):
                continue
            for name in names:
                if name.lower().endswith(SUFFIXES):
                    path = f"{parent}{os.sep}{name}"
                    yield _storable(within + name), path, self._stamp(path, settled)
                elif name.lower().endswith(UNSUPPORTED):
                    self.skipped.append(_storable(within + name))

    def _is_saved_with_page(self, folder: str) -> bool:
        """A browser puts a page's frames and adverts in "page_files", beside "page.html"."""
        page, found, _ = folder.partition("_files/")
        return bool(found) and any((self._folder / f"{page}.{s}").exists() for s in ("html", "htm"))

    def _stamp(self, path: str, settled: int) -> str:
        try:
            status = os.stat(path)
        except OSError:
            return ""
        # Unlike the time of modification, ctime cannot be set back.
        if status.st_mtime_ns > settled or status.st_ctime_ns > settled:
            return ""
        times = f"{status.st_mtime_ns} {status.st_ctime_ns}"
        return f"{self._rules} {status.st_ino} {status.st_size} {times}"

    def _read(self, name: str, path: Path, stamp: str, before: LibraryFile | None) -> LibraryFile:
        try:
            if not path.is_file():
                raise InputError(path, "is a broken link, or not an ordinary file")
            data = read_bytes(path)
        except InputError as error:
            return LibraryFile(name, "", "", problem=error.cause)
        content = self._rules + hashlib.sha256(data).hexdigest()[:32]
        if before and before.content == content:
            return before._replace(stamp=stamp)
        from factsite.sources.library_reading import read_file

        try:
            snapshot = read_file(path, name, data, self._runtime.settings.tiers)
        except InputError as error:
            return LibraryFile(name, stamp, content, problem=error.cause, line=error.line)
        stored = self._store.snapshots.add(snapshot, self._runtime.run_id) if snapshot else None
        return LibraryFile(name, stamp, content, stored)


def _storable(name: str) -> str:
    """An old archive can leave a file name that is not valid Unicode."""
    return name if name.isascii() else name.encode(errors="backslashreplace").decode()
