"""The input formats: how each is known by its content, and what lifts it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import PurePath

from wsmeta_rdf.errors import InputError
from wsmeta_rdf.lift.alignment import is_alignment, lift_alignment
from wsmeta_rdf.lift.directory import is_directory, lift_directory
from wsmeta_rdf.lift.html import lift_html
from wsmeta_rdf.lift.ontology import lift_ontology
from wsmeta_rdf.lift.openapi import is_openapi, lift_openapi
from wsmeta_rdf.lift.owls import lift_owls
from wsmeta_rdf.lift.resolver import Resolver
from wsmeta_rdf.lift.sssom import is_sssom, lift_sssom
from wsmeta_rdf.lift.wsdl import lift_wsdl
from wsmeta_rdf.model.documents import Document, Lifted
from wsmeta_rdf.syntax.rdf import rdf_syntax
from wsmeta_rdf.syntax.xml import parse_xml, root_tag

_WSDL_ROOT = re.compile(r"(\{.*wsdl.*\}|\w+:)?definitions|\{.*wsdl.*\}description", re.IGNORECASE)
_WSDL_IMPORT = re.compile(rb"(?:import|include)[^<>]{0,1000}\slocation\s*=")
_MARKUP = re.compile(rb"(\xef\xbb\xbf)?\s*<")
_HTML_TAG = re.compile(rb"<(!doctype\s+html|html|form|input)[\s>]", re.IGNORECASE)
_OUR_EXPORT = re.compile(rb"wsmeta[#:]Export\b")
_PAGE_SUFFIXES = (".html", ".htm", ".xhtml", ".shtml")


def _is_wsdl(data: bytes) -> bool:
    root = root_tag(data) or ""
    # Some put the root in a namespace of their own. BPMN's root is also `definitions`, but has no port type.
    return bool(_WSDL_ROOT.fullmatch(root)) or (root.endswith("}definitions") and b"portType" in data)


def _is_html(data: bytes) -> bool:
    root = root_tag(data) or ""
    if root.startswith("{"):
        return root.startswith("{http://www.w3.org/1999/xhtml}")
    return bool(_MARKUP.match(data) and _HTML_TAG.search(data))


def _lift_rdf(document: Document, resolver: Resolver, base: str) -> Lifted:
    lifted = lift_ontology(document, resolver, base)
    return replace(lifted, catalogue=lift_owls(document, resolver, lifted.triples))


@dataclass(frozen=True, slots=True)
class Format:
    name: str
    title: str
    recognises: Callable[[bytes], object]
    lift: Callable[[Document, Resolver, str], Lifted]  # The last argument is the base for relative IRIs.
    suffixes: tuple[str, ...] = ()  # A file with such a name that is in no format is broken, not unrelated.


def _no_base(lift: Callable[[Document, Resolver], Lifted]) -> Callable[[Document, Resolver, str], Lifted]:
    return lambda document, resolver, _: lift(document, resolver)


_RDF_SUFFIXES = (".owl", ".rdf", ".rdfs", ".ttl", ".nt", ".nq", ".trig", ".jsonld", ".owx", ".ofn", ".owls")
WSDL = Format("wsdl", "WSDL", _is_wsdl, _no_base(lift_wsdl), (".wsdl", ".sawsdl"))
HTML = Format("html", "HTML", _is_html, _no_base(lift_html))
RDF = Format("rdf", "RDF or OWL", rdf_syntax, _lift_rdf, _RDF_SUFFIXES)
# The first that recognises a file has it: an alignment is also RDF.
FORMATS = (
    WSDL,
    Format("alignment", "the Alignment format", is_alignment, _no_base(lift_alignment)),
    RDF,
    HTML,
    Format("openapi", "OpenAPI", is_openapi, _no_base(lift_openapi)),
    Format("sssom", "SSSOM", is_sssom, _no_base(lift_sssom), (".sssom.tsv",)),
    Format("directory", "a table with name and description columns", is_directory, _no_base(lift_directory)),
)


def recognise(document: Document, expected: bool) -> Format | None:
    """Return a document's format, or None if it is unrelated or only there to be imported.

    Raises if it is in no format although it was `expected` to be, or its name says that it is.
    """
    name = PurePath(document.location).name.lower().removesuffix(".gz")
    found = next((known for known in FORMATS if known.recognises(document.data)), None)
    claimed = next((known for known in FORMATS if name.endswith(known.suffixes)), None)
    if found is HTML and claimed:
        raise InputError(
            f"it is a web page, not {claimed.title}; the download probably failed, so save it again"
        )
    if found or name.endswith(_PAGE_SUFFIXES):  # Any text is HTML to a browser.
        return found or HTML
    root = root_tag(document.data) or ""
    if root.endswith("}schema") or not (claimed or expected):
        return None
    if not document.data.strip():
        raise InputError("it is empty")
    if claimed is WSDL:
        parse_xml(document.data)
    what = f"its root element is {root}, so it is" if root else "it is"
    raise InputError(f"{what} not {claimed.title if claimed else _all_titles()}")


def is_our_export(document: Document) -> bool:
    return bool(_OUR_EXPORT.search(document.data, 0, 4096))


def imports_wsdl(head: bytes) -> bool:
    """Tell from a file's start, without parsing, whether it may be a WSDL that imports another."""
    return bool(_WSDL_IMPORT.search(head.replace(b"\0", b"")))


def has_service(data: bytes) -> bool:
    """Tell, without parsing, whether a WSDL seems to have a service element of its own."""
    return b"service>" in data


def _all_titles() -> str:
    return "in a format that wsmeta reads: " + ", ".join(known.title for known in FORMATS)
