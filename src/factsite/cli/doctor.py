from pathlib import Path

import click
import msgspec

from factsite.checks.doctor import examine
from factsite.cli.options import with_output, with_settings
from factsite.cli.printing import TerminalProgress, emit
from factsite.report.doctor import doctor_text
from factsite.settings import Settings


@click.command("doctor")
@with_settings
@with_output()
def command(settings: Settings, output: str, output_file: Path | None) -> int:
    """Make one small call to the engine and to each source, and say what works.

    With Claude and web search this costs about two cents. Exits 1 if anything does not work.
    """
    result = examine(settings, TerminalProgress())
    as_json = msgspec.json.format(msgspec.json.encode(result)).decode()
    emit(as_json if output == "json" else doctor_text(result), output_file)
    return int(not all(check.ok for check in result.checks))
