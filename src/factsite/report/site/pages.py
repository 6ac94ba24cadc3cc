"""Rendering templates into whole pages."""

import traceback
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from factsite.errors import InputError
from factsite.report.site.frame import root_of, stamp

if TYPE_CHECKING:
    from jinja2 import Environment


class ReportPage(Struct, frozen=True, kw_only=True):
    """An audit's or a panel's page. The dashboard and the search list its title and summary."""

    title: str
    summary: str
    template: str
    context: dict[str, Any]


class Pages:
    def __init__(self, folders: list[Path], frame: str, compiled: dict[str, bytes]) -> None:
        self._folders = folders
        self._frame = frame
        self._compiled = compiled

    def page(self, path: str, title: str, template: str, /, **context: object) -> str:
        content = self.render(template, **{"root": root_of(path), **context})
        return stamp(self._frame, path, title, content)

    def render(self, template: str, /, **context: object) -> str:
        try:
            return self._environment.get_template(template).render(context)
        except Exception as error:
            # Jinja gives templates their own frames, so a user's mistake has a file and a line.
            for frame in reversed(traceback.extract_tb(error.__traceback__)):
                if any(Path(frame.filename).is_relative_to(own) for own in self._folders[:-1]):
                    raise InputError(frame.filename, str(error), frame.lineno) from error
            raise

    @cached_property
    def _environment(self) -> "Environment":
        from factsite.report.site.environment import make_environment

        return make_environment(self._folders, self._compiled)
