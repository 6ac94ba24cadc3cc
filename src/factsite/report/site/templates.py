"""Finding the built-in templates, styles and scripts, and the user's overrides of them."""

import os
import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from factsite.errors import InputError
from factsite.files import read_text, shipped
from factsite.model.hashing import digest
from factsite.settings import Settings


def template_folders(settings: Settings) -> list[Path]:
    """The user's folder, if any, then factsite's."""
    if settings.templates is None:
        return [shipped("templates")]
    if not settings.templates.is_dir():
        raise InputError(settings.templates, "is not a folder, but `templates` names it")
    return [settings.templates, shipped("templates")]


def bundle(settings: Settings, kind: str) -> tuple[str, str]:
    """The address and text of every `css` or `js` file in one. The user's own come last."""
    files = {
        path.name: path
        for folder in reversed(template_folders(settings))
        for path in sorted((folder / kind).glob(f"*.{kind}"))
    }
    text = "\n".join(map(read_text, files.values()))
    return f"assets/factsite.{digest(text, length=10)}.{kind}", text


def fingerprint(folders: Iterable[Path], suffix: str = "") -> str:
    """Changes whenever a file in the folders does."""
    checksums = {}
    for folder in folders:
        for parent, _, names in os.walk(folder):
            for path in (f"{parent}/{name}" for name in names if name.endswith(suffix)):
                with suppress(OSError), open(path, "rb") as file:
                    checksums[ascii(path)] = zlib.crc32(file.read())
    return digest(checksums)
