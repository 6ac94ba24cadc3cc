from pathlib import Path

import click

from factsite.cli.options import FOLDER
from factsite.sample import copy_sample


@click.command()
@click.argument("folder", type=FOLDER, default=".")
def command(folder: Path) -> int:
    """Start a project in FOLDER, with the sample. No existing file is changed."""
    kept = copy_sample(folder)
    for name in kept:
        click.echo(f"Kept your own {name}.", err=True)
    enter = "" if folder.resolve() == Path.cwd() else f"in {folder}, "
    click.echo(f"The project is ready. Next, {enter}run `factsite build` and open site/index.html.")
    return 0
