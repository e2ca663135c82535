"""XML parsing that reads nothing but the bytes it is given."""

import re
from contextlib import suppress
from typing import Any

from lxml import etree

from wsmeta_rdf.errors import InputError, LimitError
from wsmeta_rdf.model.namespaces import OWL, RDF, RDFS, SKOS
from wsmeta_rdf.syntax.encoding import decode

Element = etree._Element

# What a prefix means in a file that uses it without declaring it.
CUSTOMARY = {
    **dict.fromkeys(("xs", "xsd", "s"), "http://www.w3.org/2001/XMLSchema"),
    "xml": "http://www.w3.org/XML/1998/namespace",
    "wsdl": "http://schemas.xmlsoap.org/wsdl/",
    "soap": "http://schemas.xmlsoap.org/wsdl/soap/",
    "soap12": "http://schemas.xmlsoap.org/wsdl/soap12/",
    **dict.fromkeys(("soapenc", "SOAP-ENC"), "http://schemas.xmlsoap.org/soap/encoding/"),
    "sawsdl": "http://www.w3.org/ns/sawsdl",
    "rdf": RDF,
    "rdfs": RDFS,
    "owl": OWL,
    "skos": SKOS,
}

_OPTIONS: dict[str, Any] = {
    "resolve_entities": "internal",
    "no_network": True,
    "remove_comments": True,
    "remove_pis": True,
}
_OPENS_WITH_TAG = re.compile(rb"[\s\0\xef\xbb\xbf\xfe\xff]*<")  # Byte order marks and UTF-16's zeros pass.
_DECLARATION = re.compile(r"<\?xml\s[^>]*>")
_MISDECLARED = ("ENCODING", "RESERVED_XML_NAME", "XMLDECL", "SPACE_REQUIRED", "DOCUMENT_EMPTY")
_LOCAL_NAME = re.compile(r"[A-Za-z_][\w.-]*", re.ASCII)
_BLANKS_FIRST = re.compile(rb"\A(\s+)(<\?xml\s[^>]*>)")
_SAYS_LATIN_1 = re.compile(rb"<\?xml[^>]+encoding\s*=\s*.(iso-8859-1|latin-?1)\b", re.IGNORECASE)
_CHUNK = 2048


def parse_xml(data: bytes, *, keep_indentation: bool = True) -> Element:
    """Return the root. Internal entities are expanded, within libxml2's limits; external ones never.

    Faults in the use of namespaces pass. A name whose prefix is neither declared nor `CUSTOMARY` stays
    as it was written, colon included. Without its indentation a tree is quicker to build.
    """
    data = _BLANKS_FIRST.sub(rb"\2\1", data, count=1)
    if _SAYS_LATIN_1.match(data) and not data.isascii():  # Any bytes pass as that, so no fault would show.
        with suppress(InputError):
            data = _without_declaration(data)
    root, fault = _parse(data, keep_indentation)
    if fault is not None and any(kind in fault.type_name for kind in _MISDECLARED):
        with suppress(InputError):
            root, fault = _parse(_without_declaration(data), keep_indentation)
    if root is None:
        raise _explain(fault)
    return root


def root_tag(data: bytes) -> str | None:
    """Return the root's name, reading no further than its start tag; None if this is not XML.

    >>> root_tag(b'<a xmlns="urn:x"><b></c>'), root_tag(b"<urn:s> <urn:p> <urn:o> .")
    ('{urn:x}a', None)
    """
    if not _OPENS_WITH_TAG.match(data):
        return None
    with suppress(InputError):
        tag = _qualified(_first_tag(data) or _first_tag(_without_declaration(data) + b"\n"))
        if tag and ":" not in tag.rpartition("}")[2]:
            return tag
    return None


def text_of(element: Element) -> str:
    """Return the text of an element and of the markup inside it, with runs of white space collapsed."""
    text = " ".join(map(str, element.itertext())) if len(element) else element.text or ""
    return " ".join(text.split())


def _parse(data: bytes, keep_indentation: bool) -> tuple[Element | None, Any]:
    """Return the root, or else the first fault that matters."""
    parser = etree.XMLParser(remove_blank_text=not keep_indentation, **_OPTIONS)
    with suppress(etree.XMLSyntaxError):
        root = etree.fromstring(data, parser)
        if not parser.error_log.filter_from_errors():
            return root, None
    faults = parser.error_log.filter_from_errors()
    serious = [fault for fault in faults if fault.domain_name not in ("NAMESPACE", "VALID")]
    if serious or not faults:
        return None, next(iter(serious), None)
    root = etree.fromstring(data, etree.XMLParser(recover=True, **_OPTIONS))
    for element in root.iter("*"):
        if (tag := _qualified(element.tag)) != element.tag:
            element.tag = tag
        for name, value in element.items():
            if (qualified := _qualified(str(name))) != name:
                element.set(qualified, value)
                del element.attrib[name]
    return root, None


def _qualified(name: str) -> str:
    prefix, _, local = name.partition(":")
    return f"{{{CUSTOMARY[prefix]}}}{local}" if prefix in CUSTOMARY and _LOCAL_NAME.fullmatch(local) else name


def _without_declaration(data: bytes) -> bytes:
    """Editors change a file's encoding and leave its declaration as it was. Lines keep their numbers."""
    text = decode(data).lstrip("\ufeff")
    return _DECLARATION.sub(lambda found: "\n" * found[0].count("\n"), text, count=1).encode()


def _first_tag(data: bytes) -> str:
    parser: Any = etree.XMLPullParser(["start"], **_OPTIONS)
    for start in range(0, len(data), _CHUNK):
        damaged = False
        try:
            parser.feed(data[start : start + _CHUNK])
        except etree.XMLSyntaxError:
            damaged = True
        for _, element in parser.read_events():
            return str(element.tag)
        if damaged:
            break
    return ""


def _explain(fault: Any) -> InputError:
    if fault is None or fault.type_name == "ERR_DOCUMENT_EMPTY":
        return InputError("it is not XML: it does not start with a tag; save the document itself again")
    place, cause = f"line {fault.line}, column {fault.column}", " ".join(fault.message.split())
    if fault.type_name in ("ERR_RESOURCE_LIMIT", "ERR_ENTITY_LOOP"):
        cause = re.split(r",? (?:use|try|see) (?:XML_|xml)", cause)[0]  # The rest is for C programmers.
        return LimitError(
            f"{place}: past a limit on XML ({cause}); flatten the file or write its entities out"
        )
    if "UNDECLARED_ENTITY" in fault.type_name:
        return InputError(
            f"{place}: {cause}; external entities are never read, so write its text in the file"
        )
    return InputError(f"not well-formed XML at {place}: {cause}; correct the file there")
