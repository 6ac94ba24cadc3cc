"""Settings from flags, then factsite.toml, then defaults; keys from the environment or .env."""

import difflib
import io
import math
import os
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import msgspec
from msgspec.structs import asdict, replace

from factsite.errors import FactsiteError, InputError
from factsite.files import read_text
from factsite.model.check import Depth
from factsite.settings import KEY_VARIABLES, SOURCES, Settings
from factsite.settings.online import BASE_URLS

FILE_NAME = "factsite.toml"
MAX_BYTES = 2**20
_LISTS = ("documents", "audits", "sources")
_CHOICES = {"engine": ("auto", "claude", "local"), "depth": tuple(Depth)}


def load_settings(config: Path | None = None, flags: Mapping[str, Any] | None = None) -> Settings:
    """Paths in the file are relative to the file; paths in `flags`, to the working folder."""
    path = config or Path(FILE_NAME)
    root = path.absolute().parent
    settings = _read(path) if config or path.exists() else Settings()
    settings = replace(settings, **_anchored({**asdict(settings), "root": root}, root))
    given = {name: value for name, value in (flags or {}).items() if value is not None}
    settings = replace(settings, **_anchored(given, Path.cwd()))
    _load_keys(root / ".env")
    _check_names(settings, path)
    return settings


def read_toml(path: Path, limit: int = MAX_BYTES) -> dict[str, Any]:
    # Text copied from a web page may be spaced with no-break spaces, which nobody can see.
    text = read_text(path, limit).replace("\xa0", " ")
    try:
        return tomllib.loads(text, parse_float=_finite)
    except ValueError as error:
        hint = ""
        if re.search(r"[Uu]nescaped|hex value|Unicode scalar", str(error)):
            hint = "; write a Windows path in single quotes or with forward slashes"
        elif re.search("[“”‘’]", text):
            hint = "; TOML needs straight quotes"
        elif "```" in text:
            hint = "; take out the ``` lines"
        raise InputError(path, f"is not valid TOML: {error}{hint}") from error
    except RecursionError as error:
        raise InputError(path, "is nested too deeply") from error


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(f"{text} is not a finite number")
    return number


def _read(path: Path) -> Settings:
    values = _normalised(read_toml(path))
    for name in _LISTS:
        if isinstance(value := values.get(name), str):
            values[name] = re.split(r"\s*,\s*", value) if name == "sources" else [value]
    for name, choices in _CHOICES.items():
        if name in values:
            values[name] = str(values[name]).strip().lower()
            if values[name] not in choices:
                raise InputError(path, f"`{name}` must be one of {', '.join(choices)}")
    if isinstance(names := values.get("sources"), list):
        values["sources"] = [str(name).strip().lower() for name in names]
    if values.get("ledger") in ("", False):
        del values["ledger"]
    try:
        return msgspec.convert(values, Settings, strict=False, dec_hook=_to_path)
    except msgspec.ValidationError as error:
        raise InputError(path, _explain(error)) from error


def _normalised(table: dict[str, Any]) -> dict[str, Any]:
    """Keys in any letter case, with hyphens or underscores. Hosts and model ids keep hyphens."""
    result = {}
    for key, value in table.items():
        name = key.lower().replace("-", "_")
        if isinstance(value, dict):
            by_name = name in ("tiers", "prices")
            value = {k.lower(): v for k, v in value.items()} if by_name else _normalised(value)
        result[name] = value
    return result


def _to_path(wanted: type, value: object) -> Path:
    if wanted is Path and isinstance(value, str):
        return Path(value.replace("\\", "/"))
    raise ValueError(f"Expected a path in quotes, got {value!r}")


def _explain(error: msgspec.ValidationError) -> str:
    message = str(error).replace("`$.", "`")
    if unknown := re.search(r"unknown field `(.+?)`(.*)", message):
        name, where = unknown.groups()
        if "key" in name:
            return f"unknown setting `{name}`{where}; keys belong in the environment or .env"
        return f"unknown setting `{name}`{where}{_hint(name, Settings.__struct_fields__)}"
    return message


def _hint(name: str, known: tuple[str, ...]) -> str:
    close = difflib.get_close_matches(name, known, n=1)
    return f"; did you mean `{close[0]}`?" if close else ""


def _anchored(values: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    def anchor(value: Any) -> Any:
        if isinstance(value, Path):
            return Path(os.path.abspath(folder / value.expanduser()))
        return tuple(map(anchor, value)) if isinstance(value, tuple) else value

    return {name: anchor(value) for name, value in values.items()}


def _load_keys(path: Path) -> None:
    if not path.is_file():
        return
    from dotenv import dotenv_values

    wanted = {*KEY_VARIABLES.values(), "ANTHROPIC_BASE_URL"}
    for name, value in dotenv_values(stream=io.StringIO(read_text(path, MAX_BYTES))).items():
        if name in wanted and value:
            os.environ.setdefault(name, value)


def _check_names(settings: Settings, path: Path) -> None:
    for name in settings.sources or ():
        if name not in SOURCES:
            raise FactsiteError(f"unknown source `{name}`; choose from {', '.join(SOURCES)}")
    for name, service in settings.services.items():
        if name not in BASE_URLS:
            raise InputError(path, f"unknown service `{name}`{_hint(name, tuple(BASE_URLS))}")
        if service.base_url and urlsplit(service.base_url).scheme not in ("http", "https"):
            raise InputError(path, f"services.{name}.base_url must begin with http:// or https://")
