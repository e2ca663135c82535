"""XML parsing that reads nothing but the bytes it is given."""

from lxml import etree

from wsmeta_rdf.errors import InputError

Element = etree._Element


def parse_xml(data: bytes) -> Element:
    """Return the root. Internal entities are expanded, within libxml2's limits; external ones never."""
    parser = etree.XMLParser(
        resolve_entities="internal", no_network=True, remove_comments=True, remove_pis=True
    )  # type: ignore[arg-type]
    try:
        return etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"not well-formed XML: {error.msg}") from None
