"""Small helpers for lxml's trees."""

from collections.abc import Iterator

from lxml import etree

from factsite.sources.text.blocks import squeezed

Element = etree._Element
MAX_INDENTATION = 500


def text_of(element: Element) -> str:
    return squeezed(etree.tostring(element, method="text", encoding="unicode", with_tail=False))


def short_text(element: Element, limit: int) -> str | None:
    """The element's text; None, without reading on, if there is more than `limit` of it."""
    size = 0
    for part in element.itertext():
        size += len(part)
        if size > limit + MAX_INDENTATION:
            return None
    return text if len(text := text_of(element)) <= limit else None


def outermost(element: Element, *tags: str) -> Iterator[Element]:
    """The descendants with these tags, but not those inside one another."""
    waiting = list(reversed(element))
    while waiting:
        child = waiting.pop()
        if child.tag in tags:
            yield child
        else:
            waiting.extend(reversed(child))


def number_in(element: Element, attribute: str, default: int) -> int:
    value = element.get(attribute, "").strip()[:6]
    return int(value) if value.isascii() and value.isdigit() and int(value) else default


def is_within(element: Element, *tags: str) -> bool:
    return next(element.iterancestors(*tags), None) is not None


def empty(element: Element) -> None:
    """Take away all that the element holds, and leave the text after it in place."""
    element.clear(keep_tail=True)  # type: ignore[call-arg]
