"""Stamping a page into the empty one that MkDocs built."""

from functools import lru_cache
from html import escape

from factsite.errors import FactsiteError

ROOT = "FACTSITE_ROOT"
TITLE = "FACTSITE_TITLE"
CONTENT = "FACTSITE_CONTENT"


def root_of(path: str) -> str:
    """The way from a page back to the top of the site."""
    return "../" * path.count("/") or "./"


def stamp(frame: str, path: str, title: str, content: str) -> str:
    head, tail = _halves(frame, root_of(path), path.partition("/")[0])
    return head.replace(TITLE, escape(title)) + content + tail


@lru_cache(maxsize=8)
def _halves(frame: str, root: str, section: str) -> tuple[str, str]:
    head, found, tail = frame.replace(ROOT, root[:-1]).partition(CONTENT)
    if not found:
        raise FactsiteError("the template theme/main.html must show {{ page.meta.stamped }}")
    tab = f'data-section="{section}"'
    return head.replace(tab, f'{tab} aria-current="page"'), tail
