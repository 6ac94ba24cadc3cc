"""Exits 0 if `factsite build` would use the local engine with these arguments, else 1."""

import sys

import click

from factsite.cli.build import command
from factsite.errors import FactsiteError
from factsite.model.check import EngineName
from factsite.settings.loading import load_settings


def uses_local_engine(arguments: list[str]) -> bool:
    try:
        given = command.make_context("build", arguments).params
        settings = load_settings(given["config"], {"engine": given["engine"]})
    except (click.ClickException, click.exceptions.Exit, FactsiteError):
        return False  # the build itself will say what is wrong
    checks = not given["no_verify"] and not given["dry_run"]
    return checks and settings.engine_name is EngineName.LOCAL


if __name__ == "__main__":
    sys.exit(0 if uses_local_engine(sys.argv[1:]) else 1)
