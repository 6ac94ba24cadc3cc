"""YAML, TOML or JSON front matter."""

import json
import re
import tomllib
from pathlib import Path
from typing import Any

import yaml
from frontmatter.default_handlers import YAMLHandler

from factsite.documents.json_text import JsonText
from factsite.errors import InputError

MAX_CHARACTERS = 200_000
MAX_DEPTH = 20
MAX_ALIASES = 20

_YAML = YAMLHandler(fm_boundary=re.compile(r"^(?:-{3,}|\.{3})[ \t]*$", re.MULTILINE))
_TOML = re.compile(r"\+{3}[ \t]*\n(.*?)^\+{3}[ \t]*$", re.DOTALL | re.MULTILINE)
_OPENS_YAML = re.compile(  # an essay may also begin with a rule, but then no key follows it
    r"-{3,}[ \t]*\n(?:[ \t]*(?:#.*)?\n)*+(?:[ \t]*(?:\{|---|[^\n:]{1,40}:)|(?:\S.*\n){1,40}\w+:)"
)
_OPENS_JSON = re.compile(r'\{\s*["}]')
_ONE_LINE_VALUE = re.compile(r"^([\w -]+):[ \t]*+(\S.*)$(?!\n[ \t]+\S)", re.MULTILINE)
_MISREAD_BY_YAML = re.compile(
    r"""[@`%] | \*[* ]*$ | \*.*\* | \{\{            # @name, stars, emphasis, a {{template}}
    | (?:\[\[[^\[\]]*\]\] | \[[^\[\]"']*\] | "[^"\\]*") [ ,]+ [^\s\#]  # [Draft] and more words
    | \#\S | [^"'\[{&|>!] .*? (?: :(?:\s|$) | \s\#\S )  # a colon or hash in plain text
    """,
    re.VERBOSE,
)
_PADDED_NUMBER = re.compile(r"^([ \t]*[\w-]+[ \t]*=[ \t]*)(0\d+)[ \t]*$", re.MULTILINE)

# The base loader leaves every value as text, so that 012 is not octal and No is not false.
_Loader: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def split_front_matter(text: str, path: Path) -> tuple[dict[str, Any], int]:
    """The metadata, and the offset at which the rest begins. YAML values are all text."""
    start = len(text) - len(text.lstrip("\ufeff \t\n"))
    line = text.count("\n", 0, start) + 1
    try:
        if _OPENS_YAML.match(text, start):
            values, length = _read_yaml(text[start:], path, line)
        elif text.startswith("+++", start):
            values, length = _read_toml(text[start:], path, line)
        elif _OPENS_JSON.match(text, start):
            source = JsonText(text, path)
            source.position = start
            return source.value(), source.position
        else:
            return {}, 0
    except RecursionError as error:
        raise InputError(path, "front matter is nested too deeply", line) from error
    return values, start + length


def _read_yaml(text: str, path: Path, line: int) -> tuple[dict[str, Any], int]:
    try:
        block, rest = _YAML.split(text)
    except ValueError as error:
        raise InputError(path, "front matter is not closed by a line of ---", line) from error
    _check_size(block, path, line)
    block = re.sub(r"(?m)^\t+", lambda tabs: "  " * len(tabs[0]), block.replace("\xa0", " "))
    block = _ONE_LINE_VALUE.sub(_quoted, block)
    try:
        _check_structure(block, path, line)
        values = _YAML.load(block, Loader=_Loader) or {}
    except yaml.MarkedYAMLError as error:
        mark = error.context_mark if "end of stream" in str(error) else error.problem_mark
        cause = f"front matter is not valid YAML: {error.problem}"
        raise InputError(path, cause, line + (mark.line if mark else 0)) from error
    except (yaml.YAMLError, ValueError) as error:
        cause = f"front matter is not valid YAML: {str(error).splitlines()[0]}"
        raise InputError(path, cause, line) from error
    if not isinstance(values, dict):
        raise InputError(path, "front matter must be lines of `key: value`", line)
    filled = {key: value for key, value in values.items() if value not in ("null", "~")}
    return filled, len(text) - len(rest)


def _quoted(line: re.Match[str]) -> str:
    """Quote a value such as `Heat: a study`, `Pattern #5` or `**`, which YAML would misread."""
    value = re.split(r"(?:^|\s)#\s", line[2])[0].strip()
    misread = _MISREAD_BY_YAML.match(value)
    return f"{line[1]}: {json.dumps(value, ensure_ascii=False) if misread else line[2]}"


def _check_structure(block: str, path: Path, line: int) -> None:
    """Walk the events, which takes no recursion and expands no alias."""
    depth = aliases = 0
    for event in yaml.parse(block, Loader=_Loader):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        aliases += isinstance(event, yaml.AliasEvent)
        if depth > MAX_DEPTH or aliases > MAX_ALIASES:
            limit = f"{MAX_ALIASES} aliases" if depth <= MAX_DEPTH else f"{MAX_DEPTH} nested levels"
            cause = f"front matter has more than the limit of {limit}"
            raise InputError(path, cause, line)


def _read_toml(text: str, path: Path, line: int) -> tuple[dict[str, Any], int]:
    if not (fenced := _TOML.match(text)):
        raise InputError(path, "front matter is not closed by a line of +++", line)
    _check_size(fenced[1], path, line)
    if re.search(rf"(?m)^(?:[^.=\n]*+\.){{{MAX_DEPTH}}}", fenced[1]):
        raise RecursionError  # tomllib needs quadratic memory for a long dotted key
    try:
        return tomllib.loads(_PADDED_NUMBER.sub(r'\1"\2"', fenced[1])), fenced.end()
    except ValueError as error:
        cause, _, place = str(error).partition(" (at line ")
        line += int(place.partition(",")[0] or 0)
        raise InputError(path, f"front matter is not valid TOML: {cause}", line) from error


def _check_size(block: str, path: Path, line: int) -> None:
    if len(block) > MAX_CHARACTERS:
        cause = f"front matter is longer than the limit of {MAX_CHARACTERS:,} characters"
        raise InputError(path, cause, line)
