"""Small helpers for lxml's trees."""

from lxml import etree

from factsite.sources.text.blocks import squeezed

Element = etree._Element


def text_of(element: Element) -> str:
    return squeezed(etree.tostring(element, method="text", encoding="unicode", with_tail=False))


def number_in(element: Element, attribute: str, default: int) -> int:
    value = element.get(attribute, "").strip()[:6]
    return int(value) if value.isascii() and value.isdigit() and int(value) else default


def is_within(element: Element, *tags: str) -> bool:
    return next(element.iterancestors(*tags), None) is not None


def empty(element: Element) -> None:
    """Take away all that the element holds, and leave the text after it in place."""
    element.clear(keep_tail=True)  # type: ignore[call-arg]
