"""The Jinja environment: where templates come from, and what they can call."""

from collections.abc import Callable
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket

from factsite.documents.segments import plain
from factsite.files import read_text
from factsite.model.scoring import star_label
from factsite.report.plain import counted
from factsite.report.site import addresses, charts, wording
from factsite.report.site.marks import pick_out

BUILT_IN = "factsite/"  # lets an override extend the template that it replaces


class _Compiled(jinja2.BytecodeCache):
    def __init__(self, kept: dict[str, bytes]) -> None:
        self._kept = kept

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(self._kept.get(bucket.key, b""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._kept[bucket.key] = bucket.bytecode_to_string()


def make_environment(folders: list[Path], compiled: dict[str, bytes]) -> jinja2.Environment:
    def load(name: str) -> tuple[str, str, Callable[[], bool]] | None:
        for folder in folders[-1:] if name.startswith(BUILT_IN) else folders:
            if (path := folder / name.removeprefix(BUILT_IN)).is_file():
                return read_text(path), str(path), lambda: True
        return None

    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(load),
        bytecode_cache=_Compiled(compiled),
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
        CHALLENGE_LOOKS=wording.CHALLENGE_LOOKS,
        LINK_STATES=wording.LINK_STATES,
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
        plain=plain,
        receipt_key=addresses.receipt_key,
        sentence=wording.sentence,
        share=wording.share,
        shorten=wording.shorten,
        source_name=wording.source_name,
        squares=charts.squares,
        stars=star_label,
    )
    return environment
