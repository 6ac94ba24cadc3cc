"""The Jinja environment: where templates come from, and what they can call."""

from collections.abc import Callable
from pathlib import Path

import jinja2

from factsite.files import read_text
from factsite.model.scoring import star_label
from factsite.report.plain import counted
from factsite.report.site import addresses, charts, wording
from factsite.report.site.marks import pick_out

BUILT_IN = "factsite/"  # lets an override extend the template that it replaces


def make_environment(folders: list[Path]) -> jinja2.Environment:
    def load(name: str) -> tuple[str, str, Callable[[], bool]] | None:
        for folder in folders[-1:] if name.startswith(BUILT_IN) else folders:
            if (path := folder / name.removeprefix(BUILT_IN)).is_file():
                return read_text(path), str(path), lambda: True
        return None

    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(load),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(
        LOOKS=wording.LOOKS,
        CLAIM_LOOKS=wording.CLAIM_LOOKS,
        PATTERN_LOOKS=wording.PATTERN_LOOKS,
    )
    environment.tests["web_address"] = addresses.is_web_address
    environment.filters.update(
        counted=counted,
        day=wording.day,
        dollars=wording.dollars,
        humanise=wording.humanise,
        meter=charts.meter,
        number="{:,}".format,
        passage_url=addresses.passage_url,
        percent=wording.percent,
        pick_out=pick_out,
        receipt_key=addresses.receipt_key,
        sentence=wording.sentence,
        shorten=wording.shorten,
        source_key=addresses.source_key,
        stars=star_label,
    )
    return environment
