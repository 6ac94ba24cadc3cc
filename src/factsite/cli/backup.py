from pathlib import Path

import click

from factsite.cli.options import FILE, with_settings
from factsite.files import shortest, unused_name
from factsite.settings import Settings
from factsite.store.backup import write_backup


@click.command()
@click.option("--output-file", type=FILE, help="Write the archive here, not in backups/.")
@with_settings
def command(settings: Settings, output_file: Path | None) -> int:
    """Archive the database, its snapshots and the decisions. A run may be in progress."""
    archive = output_file or unused_name(settings.db.parent / "backups", "factsite", ".tar.gz")
    write_backup(settings.db, settings.reviews, archive)
    click.echo(shortest(archive))
    return 0
