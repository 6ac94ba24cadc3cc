"""Files and folders into documents. A bad file is reported, and the rest are still read."""

import os
from collections.abc import Container, Sequence
from pathlib import Path

import msgspec

from factsite.documents.catalogue import read_catalogue
from factsite.documents.finding import (
    JSON_SUFFIXES,
    TEXT_SUFFIXES,
    is_research_note,
    may_be_document,
    walk,
)
from factsite.errors import InputError
from factsite.files import read_text
from factsite.model.document import Document, id_order

MAX_MARKDOWN_BYTES = 20 * 2**20
MAX_DOCUMENT_CHARACTERS = 2_000_000

_NOT_A_PATTERN = "holds no pattern: expected an object with `problem`, `body` and `solution`"


class Corpus:
    def __init__(self) -> None:
        self.documents: list[Document] = []  # in order of id
        self.problems: list[InputError] = []
        self.skipped = 0  # files that are not documents
        self.read: set[Path] = set()  # the files and folders that were asked for, and exist
        self.in_doubt: set[Path] = set()  # those that may hold a document which was not read

    def vouches_for(self, path: str) -> bool:
        """Whether a document from this file, if it is now missing, was really removed."""
        file = Path(path)
        places = {file, *file.parents}
        if places & self.in_doubt or not (asked := places & self.read):
            return False
        if file.exists():
            return file in asked or _would_be_read(file, asked)
        # It may have been renamed to one of the files that could not be read.
        return not any(asked.intersection(bad.parents) for bad in self.in_doubt)

    def report(self, problem: InputError) -> None:
        self.problems.append(problem)
        self.in_doubt.add(Path(problem.path))


def read_documents(
    paths: Sequence[Path], except_for: Container[Path] = (), library: Path | None = None
) -> Corpus:
    """A `library` inside one of the folders holds sources, so its files are skipped."""
    corpus = Corpus()
    found: list[Document] = []
    for path, named in _files(paths, corpus, library).items():
        try:
            entries = () if path in except_for else _read_file(path, named)
        except InputError as problem:
            entries = [problem]
        corpus.skipped += entries is None
        for entry in entries or ():
            checked = _checked(entry) if isinstance(entry, Document) else entry
            if isinstance(checked, Document):
                found.append(checked)
            else:
                corpus.report(checked)
    corpus.documents = sorted(_distinct(found, corpus), key=lambda d: id_order(d.id))
    return corpus


def markdown_files(paths: Sequence[Path]) -> list[Path]:
    """The Markdown and text files that `read_documents` would read."""
    return [
        path
        for path, named in _files(paths, Corpus()).items()
        if path.suffix.lower() in TEXT_SUFFIXES
        and (named or may_be_document(path))
        and path.is_file()
    ]


def line_of(document: Document, offset: int) -> int:
    """The line of the file that holds this offset of the text. In JSON, the pattern's first."""
    if document.path.lower().endswith(JSON_SUFFIXES):
        return document.line
    return document.line + document.text.count("\n", 0, offset)


def _files(paths: Sequence[Path], corpus: Corpus, library: Path | None = None) -> dict[Path, bool]:
    """Each file once, and whether it was named rather than found in a folder."""
    files: dict[Path, bool] = {}
    for given in paths:
        path = Path(os.path.abspath(given))
        if not os.path.exists(path):
            corpus.report(InputError(path, "no such file or folder"))
            continue
        corpus.read.add(path)
        if not path.is_dir():
            files[path] = True
            continue
        sources = library if library and path in library.parents else None
        for entry in walk(path):
            if not isinstance(entry, Path):
                corpus.report(entry)
            elif sources and entry.is_relative_to(sources):
                corpus.skipped += 1
            else:
                files.setdefault(entry, False)
    return files


def _would_be_read(file: Path, folders: set[Path]) -> bool:
    """A file that a folder's walk passes over may once have been published by name."""
    return may_be_document(file) and any(
        not any(part.startswith(".") for part in file.relative_to(folder).parts)
        for folder in folders
    )


def _read_file(path: Path, named: bool) -> Sequence[Document | InputError] | None:
    """None for a file that is not a document. That is an error only if it was named."""
    if is_research_note(path) or not (named or may_be_document(path)):
        return None
    if os.path.exists(path) and not path.is_file():
        raise InputError(path, "is not a regular file")
    suffix = path.suffix.lower()
    if suffix in JSON_SUFFIXES:
        patterns = read_catalogue(read_text(path), path)
        if patterns is None and named:
            raise InputError(path, _NOT_A_PATTERN, 1)
        return patterns
    if suffix not in (*TEXT_SUFFIXES, ""):
        raise InputError(path, "is not a document: save it as Markdown (.md), text or JSON")
    text = read_text(path, MAX_MARKDOWN_BYTES)
    if not text.strip():
        if named:
            raise InputError(path, "is empty")
        return None
    from factsite.documents.markdown import read_markdown

    documents = read_markdown(text, path)
    # Hugo keeps a section's settings in a file with no text.
    is_settings = path.stem == "_index" and not (named or documents[0].text)
    return None if is_settings else documents


def _checked(document: Document) -> Document | InputError:
    if len(document.text) > MAX_DOCUMENT_CHARACTERS:
        cause = f"a document is longer than the limit of {MAX_DOCUMENT_CHARACTERS:,} characters"
        return InputError(document.path, cause, document.line)
    try:
        msgspec.json.encode(document)
    except UnicodeEncodeError as error:
        if error.object == document.path:
            return InputError(document.path, "its name is not valid Unicode: rename it")
        half = ascii(error.object[error.start]).strip("'")
        cause = f"holds {half}, a lone surrogate, which is only half of a character"
        return InputError(document.path, cause, document.line)
    return document


def _distinct(documents: list[Document], corpus: Corpus) -> list[Document]:
    """One document for each id. Where two differ neither is kept, since either may be the stray."""
    by_id: dict[str, Document] = {}
    contested = set()
    for document in documents:
        first = by_id.setdefault(document.id, document)
        if (first.name, first.text) != (document.name, document.text):
            contested.add(document.id)
            cause = f"id {document.id} is also used by {first.path}:{first.line}; neither was read"
            corpus.report(InputError(document.path, cause, document.line))
            corpus.in_doubt.add(Path(first.path))
    return [document for document in by_id.values() if document.id not in contested]
