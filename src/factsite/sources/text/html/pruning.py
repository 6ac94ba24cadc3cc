"""Takes out of a page what a reader does not see, and what is not the source speaking."""

import re
from collections.abc import Callable
from functools import lru_cache

from lxml import etree

from factsite.sources.text.html.tree import Element, empty, is_within, text_of

_UNSEEN_TAGS = frozenset(
    """
    head title script style noscript template svg canvas iframe object video audio select textarea
    dialog del s strike annotation rt rp
    """.split()
)
_UNSEEN_STYLE = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*hidden|(?:font-size|opacity)\s*:\s*0(?:px|pt|em)?\s*(?:;|$)",
    re.I,
)
_FURNITURE_ROLES = frozenset(
    """
    navigation banner contentinfo complementary search menu menubar dialog alertdialog comment
    doc-bibliography doc-endnotes doc-toc
    """.split()
)
# Matched against each class and id, as words: "comment-list", "userComments", "ref_list".
_NOT_THE_SOURCE = re.compile(
    r"\b(?:comments?|commentlist|disqus|respond|replies|references|reflist|ref list|reference list"
    r"|bibliography|footnotes|refbegin|citation list|csl bib body)\b"
)
_FURNITURE = re.compile(
    r"\b(?:nav|navbar|navbox|navigation|menu|breadcrumbs?|sidebar|footer|masthead|toc|pagination"
    r"|cookies? (?:banner|notice|bar|consent)|consent|newsletter|share|sharing|related|recommended"
    r"|advert|advertisement|promo|popup|modal|editsection|sr only|visually hidden|sortkey)\b"
)
# Such a name describes the page's layout or subject, not the element that bears it.
_DESCRIPTIVE = re.compile(
    r"^(?:has|with|no|is|category|tag|tone|section|type)\b|\b(?:open|closed|enabled|with|has|and)\b"
)
_OWN_PARTS = ("article", "blockquote", "figure")  # a header or aside in these belongs to them
_ROLE_ENDINGS = ("wrapper", "container", "section", "list", "area", "thread")
MIN_MAIN_CHARS = 200
MAX_NAMES_CHARS = 300


def remove_unseen(root: Element) -> None:
    def unseen(element: Element) -> bool:
        hidden = element.get("hidden") not in (None, "until-found")
        style = element.get("style")
        return hidden or (style is not None and _UNSEEN_STYLE.search(style) is not None)

    # Some sites hide everything until a script has run.
    content = _holders_of_content(root)
    _remove(root, lambda e: e.tag in _UNSEEN_TAGS or (unseen(e) and e not in content))


def evidence_part(root: Element) -> Element:
    """The main content, without menus, readers' comments or reference lists."""
    content = _holders_of_content(root)
    _remove(root, lambda e: e not in content and _is_not_the_source(e))
    # Names are only a hint, and a wrapper is often named for the sidebar that it makes room for.
    wrappers = _holders_of_most_prose(root)
    _remove(root, lambda e: e not in content and _is_furniture(e, e in wrappers))
    mains = _mains(root)
    return mains[0] if len(mains) == 1 and len(text_of(mains[0])) >= MIN_MAIN_CHARS else root


def _remove(root: Element, unwanted: Callable[[Element], bool]) -> None:
    waiting = list(root)
    while waiting:
        element = waiting.pop()
        if unwanted(element):
            empty(element)
        else:
            waiting.extend(element)


def _mains(root: Element) -> list[Element]:
    return root.findall(".//main") or root.findall(".//*[@role='main']")


def _holders_of_content(root: Element) -> set[Element]:
    """The elements around the main content, the headline and the article's body."""
    mains = _mains(root)[:1]
    headline = (mains or [root])[0].find(".//h1")
    marked = [root.find("body"), *mains, root.find(".//*[@itemprop='articleBody']"), headline]
    return {
        holder
        for element in marked
        if element is not None
        for holder in (element, *element.iterancestors())
    }


def _is_named(element: Element, pattern: re.Pattern[str]) -> bool:
    names = element.get("class", "")[:MAX_NAMES_CHARS]
    # The id of a heading or section is usually made from its title, so says nothing of its role.
    identifier = element.get("id", "")
    is_role = len(identifier) <= 20 or identifier.lower().endswith(_ROLE_ENDINGS)
    if identifier and is_role and element.tag not in ("h1", "h2", "h3", "h4", "h5", "h6"):
        names += f" {identifier}"
    if label := element.get("data-testid") or element.get("aria-label"):
        names += f" {label}" if " " not in label else ""
    return bool(names) and _any_name_matches(names, pattern)


@lru_cache(maxsize=4096)
def _any_name_matches(names: str, pattern: re.Pattern[str]) -> bool:
    worded = (re.sub(r"[-_]+|(?<=[a-z])(?=[A-Z])", " ", name).lower() for name in names.split())
    return any(pattern.search(name) and not _DESCRIPTIVE.search(name) for name in worded)


def _is_not_the_source(element: Element) -> bool:
    if element.tag in ("td", "th", "span", "a", "sup") or not element.attrib:
        return False
    schema = f"{element.get('itemprop', '')} {element.get('itemtype', '')}".lower()
    return "comment" in schema or _is_named(element, _NOT_THE_SOURCE)


def _is_furniture(element: Element, is_wrapper: bool) -> bool:
    if element.tag in ("nav", "button") or element.get("role") in _FURNITURE_ROLES:
        return True
    if element.tag in ("header", "footer", "aside") and not is_within(element, *_OWN_PARTS):
        return not is_wrapper or element.tag == "footer"
    return element.tag not in ("td", "th") and not is_wrapper and _is_named(element, _FURNITURE)


def _holders_of_most_prose(root: Element) -> set[Element]:
    """The elements that hold more than half of the characters outside links."""
    starts, sizes, seen = [], {}, 0
    for event, element in etree.iterwalk(root, events=("start", "end")):
        if event == "start":
            starts.append(seen)
            seen += len((element.text or "").strip()) if element.tag != "a" else 0
        else:
            size = seen - starts.pop()
            if 2 * size > seen:
                sizes[element] = size
            seen += len((element.tail or "").strip())
    return {element for element, size in sizes.items() if 2 * size > seen}
