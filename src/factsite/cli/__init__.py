"""The command line. Each command is a module here that parses, calls and prints."""

import gc
import io
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

import click

from factsite import __version__
from factsite.errors import FactsiteError

COMMANDS = {
    "build": "build",
    "verify": "verify",
    "gate": "gate",
    "import": "import_cache",
    "review": "review",
    "lint": "lint",
    "audit": "audit",
    "panel": "panel",
    "eval": "evaluate",
    "doctor": "doctor",
    "init": "init",
    "serve": "serve",
    "backup": "backup",
}
BAD_USAGE = 64
INCOMPLETE = 4
INTERRUPTED = 130


class _LazyGroup(click.Group):
    """Imports only the command that is run."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{COMMANDS[cmd_name]}").command
        return command


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="factsite")
def cli() -> None:
    """Fact-check essays, and publish every verdict with its receipt."""


def run(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit code, which is what the command's function returns."""
    try:
        return int(cli.main(arguments, prog_name="factsite", standalone_mode=False) or 0)
    except click.ClickException as error:
        error.show()
        return BAD_USAGE
    except FactsiteError as error:
        click.echo(f"Error: {error}", err=True)
        return error.exit_code
    except click.Abort:
        click.echo("Interrupted. Finished work is saved; run again to continue.", err=True)
        return INTERRUPTED
    except OSError as error:
        import errno

        where = f"{error.filename}: " if error.filename else ""
        click.echo(f"Error: {where}{error.strerror or error}. Finished work is saved.", err=True)
        return INCOMPLETE if error.errno in (errno.ENOSPC, errno.EFBIG) else BAD_USAGE


def main() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # A run makes many objects and few cycles, so frequent collection only costs time.
    gc.set_threshold(50_000)
    code = run()
    gc.freeze()
    sys.exit(code)
