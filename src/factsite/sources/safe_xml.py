"""XML from users' files and from services, parsed within limits."""

from lxml import etree

from factsite.errors import Unreadable

MAX_XML_BYTES = 50 * 2**20
MAX_XML_TAGS = 2_000_000


def parse_xml(data: bytes) -> etree._Element:
    """The root element. libxml2 itself refuses nesting deeper than 256."""
    if len(data) > MAX_XML_BYTES or data.count(b"<") > MAX_XML_TAGS:
        raise Unreadable(
            f"its XML is over the limit of {MAX_XML_BYTES // 2**20} MB or {MAX_XML_TAGS:,} tags"
        )
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        raise Unreadable(f"its XML is damaged or nested too deeply ({error.msg})") from error
    if root.getroottree().docinfo.internalDTD is not None:
        raise Unreadable("its XML declares a document type, which is not allowed")
    return root


def local_name(element: etree._Element) -> str:
    return str(element.tag).rpartition("}")[2]
