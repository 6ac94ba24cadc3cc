"""A report never takes the place of the user's own files."""

from collections.abc import Iterable
from pathlib import Path

from factsite.errors import InputError
from factsite.settings import Settings

_CAUSE = "is one of the files that factsite works from, so --output-file may not replace it"


def protect(files: Iterable[Path], output_file: Path | None) -> None:
    if output_file and output_file.is_file():
        for path in files:
            if path.is_file() and path.samefile(output_file):
                raise InputError(path, _CAUSE)


def protect_project(settings: Settings, named: Iterable[Path], output_file: Path | None) -> None:
    """`named` are the files on the command line."""
    if not output_file or not output_file.is_file():
        return
    configured = (settings.library, *settings.documents, *settings.audits)
    protect((*named, *configured, settings.db, settings.reviews, settings.catalogue), output_file)
    # An earlier report may well lie in the project's own folder, or be JSON.
    folders = {folder.resolve() for folder in configured} - {settings.root.resolve()}
    if output_file.suffix != ".json" and folders.intersection(output_file.resolve().parents):
        raise InputError(output_file, _CAUSE)
