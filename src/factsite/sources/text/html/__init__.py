"""The text of an HTML page, as a reader sees it."""

import re

from lxml import etree

from factsite.errors import Unreadable
from factsite.sources.text.blocks import SourceText, joined
from factsite.sources.text.html import metadata
from factsite.sources.text.html.flow import blocks
from factsite.sources.text.html.grid import adopt_table_roles
from factsite.sources.text.html.pruning import evidence_part, remove_unseen
from factsite.sources.text.html.tree import Element
from factsite.sources.text.walls import refuse_walls

MAX_TAGS = 400_000
MAX_ATTRIBUTES = 10_000
# Old pages that never close their tags are deep but small. Work grows with depth times size.
MAX_DEPTH = 1000
MAX_DEPTH_WHEN_LARGE = 200
LARGE_PAGE_CHARS = 500_000

_CROWDED_TAG = re.compile(
    rf"""<\w++(?:\s++[^\s=<>]++(?:=(?:"[^"<]*+"|'[^'<]*+'|[^\s<>]*+))?+){{{MAX_ATTRIBUTES}}}"""
)


def read_html(html: str, *, whole: bool = False) -> SourceText:
    """Raises Unreadable. With `whole`, what is not evidence is kept too."""
    root = parse_html(html)
    published = metadata.published(root)
    title, url = metadata.title(root), metadata.address(root, html)
    remove_unseen(root)
    adopt_table_roles(root)
    body = root if whole else evidence_part(root)
    page = SourceText(
        text=joined(blocks(body, keep_links=whole), whole=whole),
        title=title,
        published=published or metadata.dateline(body),
        url=url,
    )
    return refuse_walls(page)


def parse_html(html: str) -> Element:
    if html.count("<") > MAX_TAGS:
        raise Unreadable(f"it has more than the limit of {MAX_TAGS:,} tags")
    if _CROWDED_TAG.search(html):  # the parser compares each attribute with every other
        raise Unreadable(f"a tag has more than the limit of {MAX_ATTRIBUTES:,} attributes")
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, no_network=True, huge_tree=True
    )
    try:
        root = etree.fromstring(html.replace("\0", "").encode(errors="replace"), parser)
    except etree.LxmlError as error:
        raise Unreadable(f"it is not readable as HTML ({error})") from error
    if root is None:
        raise Unreadable("it has no text")
    depth = MAX_DEPTH if len(html) <= LARGE_PAGE_CHARS else MAX_DEPTH_WHEN_LARGE
    if root.xpath("/*" * (depth + 1)):
        raise Unreadable(f"its tags are nested deeper than the limit of {depth:,}")
    return root
