"""Stamping a page into the empty one that MkDocs built."""

from html import escape

from factsite.errors import FactsiteError

ROOT = "FACTSITE_ROOT"
TITLE = "FACTSITE_TITLE"
CONTENT = "FACTSITE_CONTENT"


def root_of(path: str) -> str:
    """The way from a page back to the top of the site."""
    return "../" * path.count("/") or "./"


def stamp(frame: str, path: str, title: str, content: str) -> str:
    head, found, tail = frame.replace(ROOT, root_of(path)[:-1]).partition(CONTENT)
    if not found:
        raise FactsiteError("the template theme/main.html must show {{ page.meta.stamped }}")
    tab = f'data-section="{path.partition("/")[0]}"'
    head = head.replace(tab, f'{tab} aria-current="page"').replace(TITLE, escape(title))
    return head + content + tail
