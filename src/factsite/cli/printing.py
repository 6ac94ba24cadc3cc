"""Results go to standard output, and progress and problems to standard error."""

import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path

import click

from factsite.checks.run import Progress
from factsite.errors import InputError
from factsite.files import write_atomic
from factsite.report.plain import printable


def emit(report: str | Iterator[str], output_file: Path | None) -> None:
    """Print a report, or save it. Colour from `click.style` reaches only a terminal."""
    pieces = chain([report] if isinstance(report, str) else report, "\n")
    if output_file is None:
        for piece in pieces:
            click.echo(piece, nl=False)
    elif output_file.is_symlink() or output_file.is_char_device() or output_file.is_fifo():
        # An atomic write would put a file in the place of the link or device.
        with output_file.open("w", encoding="utf-8") as file:
            file.writelines(map(click.unstyle, pieces))
    else:
        write_atomic(output_file, map(click.unstyle, pieces))


def report_problems(problems: Iterable[InputError]) -> None:
    for problem in problems:
        click.echo(f"Error: {printable(str(problem))}", err=True)


class TerminalProgress(Progress):
    def say(self, message: str) -> None:
        click.echo(printable(message), err=True)

    @contextmanager
    def bar(self, label: str, total: int) -> Iterator[Callable[[], None]]:
        lock = threading.Lock()
        title = label if sys.stderr.isatty() else f"{label} ({total})"
        with click.progressbar(
            length=total, label=title, file=sys.stderr, show_pos=True, fill_char="█", empty_char="░"
        ) as bar:

            def advance() -> None:
                with lock:
                    bar.update(1)

            yield advance
