"""What a page declares about itself. Nothing is guessed from its prose or its address."""

import re

import msgspec

from factsite.sources.text.blocks import MAX_TITLE, squeezed
from factsite.sources.text.dates import read_date
from factsite.sources.text.html.tree import Element, is_within, short_text, text_of

_DATE_NAMES = (
    "citation_publication_date",
    "citation_date",
    "article:published_time",
    "og:published_time",
    "datepublished",
    "dcterms.issued",
    "dc.date.issued",
    "govuk:first-published-at",
    "citation_online_date",
    "dc.date",
    "dcterms.date",
    "pubdate",
    "publishdate",
    "publish-date",
    "publish_date",
    "publication_date",
    "parsely-pub-date",
    "date",
)
MAX_STRUCTURED_CHARS = 1_000_000
# Left by "Save page as" in Chrome and Edge, and by SingleFile.
_SAVED_FROM = re.compile(r"(?:saved from url=\(\d+\)|SingleFile\s+url: )(https?://\S+)")


def title(root: Element) -> str:
    declared = _meta(root)
    shown = (text_of(element) for tag in ("head/title", ".//h1") for element in root.iterfind(tag))
    found = declared.get("citation_title") or next(filter(None, shown), declared.get("og:title"))
    return squeezed(found or "")[:MAX_TITLE]


def address(root: Element, html: str) -> str:
    saved = _SAVED_FROM.search(html, 0, 4096)
    canonical = root.find(".//link[@rel='canonical']")
    for url in (
        saved[1] if saved else "",
        "" if canonical is None else canonical.get("href", ""),
        _meta(root).get("og:url", ""),
    ):
        if url.startswith(("http://", "https://")):
            return squeezed(url)
    return ""


def published(root: Element) -> str:
    declared = _meta(root)
    values = [declared[name] for name in _DATE_NAMES if name in declared]
    for script in root.iterfind(".//script[@type='application/ld+json']"):
        values += _structured_dates((script.text or "")[:MAX_STRUCTURED_CHARS])
    return next(filter(None, map(read_date, values)), "")


def dateline(body: Element) -> str:
    """The date that the article itself is marked with, once comments and teasers are gone."""
    headline = body.find(".//h1")
    own = [] if headline is None else list(headline.iterancestors("article"))
    for element in body.iter("time", "meta", "span", "abbr"):
        names = f"{element.get('itemprop', '')} {element.get('class', '')}".lower()
        marked = "published" in names or "entry-date" in names or "pubdate" in element.attrib
        in_header = element.tag == "time" and is_within(element, "header")
        if marked or (in_header and not re.search("updated|modified", names)):
            if own and next(element.iterancestors("article"), own[0]) not in own:
                continue  # it dates a teaser for another article
            value = element.get("datetime") or element.get("content") or short_text(element, 80)
            if date := read_date(value or ""):
                return date
    return ""


def _meta(root: Element) -> dict[str, str]:
    found: dict[str, str] = {}
    for meta in root.iter("meta"):
        # A stray tag ends the head early. In the body, an itemprop may be a comment's.
        item = meta.get("itemprop") if is_within(meta, "head") else ""
        name = meta.get("name") or meta.get("property") or item or ""
        found.setdefault(name.lower(), meta.get("content", ""))
    return found


def _structured_dates(json: str) -> list[str]:
    """Only the page's own: nested ones belong to comments, citations and related pages."""
    try:
        data = msgspec.json.decode(json)
    except (msgspec.DecodeError, RecursionError):
        return []
    items = data.get("@graph", [data]) if isinstance(data, dict) else data
    return [
        str(item["datePublished"])
        for item in (items if isinstance(items, list) else [items])
        if isinstance(item, dict) and "datePublished" in item and item.get("@type") != "Comment"
    ]
