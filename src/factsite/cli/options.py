"""Options that several commands share."""

import functools
import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from factsite.cli.overwriting import protect_project
from factsite.model.check import Depth
from factsite.settings import SOURCES
from factsite.settings.loading import FILE_NAME, load_settings

Command = Callable[..., Any]
PATH = click.Path(path_type=Path)
FILE = click.Path(dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)


def finite(_ctx: object, _param: object, value: float | None) -> float | None:
    """An option's callback: NaN is inside every range, and a budget of it would never stop."""
    if value is not None and not math.isfinite(value):
        raise click.BadParameter(f"{value} is not a finite number")
    return value


def _names(_ctx: object, _param: object, value: str | None) -> tuple[str, ...] | None:
    if value is None:
        return None
    return tuple(name.strip().lower() for name in value.split(",") if name.strip())


_SETTINGS = {
    "db": click.option("--db", type=FILE, help="The database. Results live in or beside it."),
    "site_dir": click.option("--site-dir", type=FOLDER, help="Where the site is written."),
    "engine": click.option(
        "--engine",
        type=click.Choice(["auto", "claude", "local"], case_sensitive=False),
        help="Who extracts and judges. auto takes claude when there is a key.",
    ),
    "library": click.option(
        "--library",
        type=click.Path(exists=True, file_okay=False, path_type=Path),
        help="A folder of your own sources.",
    ),
    "sources": click.option(
        "--sources", metavar="A,B", callback=_names, help=f"Any of {', '.join(SOURCES)}."
    ),
    "depth": click.option(
        "--depth", type=click.Choice(Depth, case_sensitive=False), help="How hard to check."
    ),
    "concurrency": click.option(
        "--concurrency", type=click.IntRange(1, 256), metavar="N", help="Model calls at once."
    ),
    "budget": click.option(
        "--budget",
        type=click.FloatRange(min=0),
        callback=finite,
        metavar="USD",
        help="The most a run may spend.",
    ),
    "batch_api": click.option(
        "--batch-api/--no-batch-api",
        default=None,
        help="Send Claude's work as message batches, at half the token price.",
    ),
}


def with_settings(command: Command) -> Command:
    """Add --config and the flags that override settings; pass the command `settings`."""

    @functools.wraps(command)
    def wrapper(config: Path | None, **arguments: Any) -> Any:
        flags = {name: arguments.pop(name) for name in _SETTINGS}
        settings = load_settings(config, flags)
        named = (config or Path(FILE_NAME), *arguments.get("paths", ()))
        protect_project(settings, named, arguments.get("output_file"))
        return command(settings=settings, **arguments)

    decorated: Command = wrapper
    for option in reversed(_SETTINGS.values()):
        decorated = option(decorated)
    return click.option("--config", type=FILE, help="The settings file.")(decorated)


def with_output(*extra_formats: str) -> Callable[[Command], Command]:
    """Add --output and --output-file; pass the command `output` and `output_file`."""

    def decorate(command: Command) -> Command:
        formats = click.Choice(["terminal", "json", *extra_formats], case_sensitive=False)
        command = click.option("--output-file", type=FILE, help="Write the report here.")(command)
        return click.option(
            "--output", type=formats, default="terminal", help="The report's form."
        )(command)

    return decorate
