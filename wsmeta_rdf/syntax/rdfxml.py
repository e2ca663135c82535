"""RDF/XML, through lxml first.

Oxigraph's parser alone knows only UTF-8, expands entities without limit, does not normalise line ends,
accepts a file that stops half way, and gives no line with an error.
"""

import io
import re
from contextlib import suppress
from itertools import islice

import pyoxigraph as ox
from lxml import etree

from wsmeta_rdf.errors import InputError
from wsmeta_rdf.model.namespaces import RDF
from wsmeta_rdf.model.terms import NTriples
from wsmeta_rdf.syntax.rdf_repair import Repairs
from wsmeta_rdf.syntax.xml import Element, parse_xml

_RDF = f"{{{RDF}}}"
_ONCE_UNQUALIFIED = ("ID", "about", "resource", "parseType", "type")  # RDF/XML syntax, section 6.1.4.
_REFERENCES = (_RDF + "about", _RDF + "resource", _RDF + "datatype")
_NCNAME = re.compile(r"[A-Za-z_][A-Za-z0-9_.-]*")


def read_rdfxml(data: bytes, repairs: Repairs) -> tuple[NTriples, dict[str, str]]:
    root = parse_xml(data)
    plain = _serialise(root)
    with suppress(SyntaxError):
        quads = ox.parse(plain, ox.RdfFormat.RDF_XML, base_iri=repairs.base)
        triples = ox.serialize(quads, format=ox.RdfFormat.N_TRIPLES) or b""
        # Oxigraph skips a DAML list without a word.
        if b" )>> .\n" not in triples and b'"daml:collection"' not in plain:
            return triples, _prefixes(root)
    for node in root if root.tag == _RDF + "RDF" else [root]:
        _mend(node, repairs, is_node=True)
    source = _TagByTag(_serialise(root))
    try:
        quads = ox.parse(source, ox.RdfFormat.RDF_XML, base_iri=repairs.base, lenient=True)
        return repairs.triples(quads), _prefixes(root)
    except SyntaxError as error:
        element = next(islice(root.iter("*"), max(source.start_tags() - 1, 0), None), root)
        cause = " ".join(error.msg.split())[:200]
        raise InputError(
            f"not valid RDF/XML at line {element.sourceline}: {cause}; correct it there"
        ) from None


class _TagByTag(io.BytesIO):
    """Gives a parser no more than it needs, so that the position tells where it stopped."""

    def __init__(self, data: bytes) -> None:
        super().__init__(data)
        self._data = data

    def read(self, size: int | None = -1, /) -> bytes:
        tag = self._data.find(b">", self.tell()) + 1 - self.tell()
        return super().read(tag if size is not None and 0 < tag < size else size)

    def start_tags(self) -> int:
        return self._data.count(b"<", 0, self.tell()) - self._data.count(b"</", 0, self.tell())


def _serialise(root: Element) -> bytes:
    return etree.tostring(root, encoding="utf-8")


def _prefixes(root: Element) -> dict[str, str]:
    return {name or "": namespace for name, namespace in root.nsmap.items()}


def _mend(element: Element, repairs: Repairs, is_node: bool) -> None:
    """Rewrite what older tools write and what Oxigraph wrongly refuses. Nodes and properties alternate."""
    for name, value in [(str(name), str(value)) for name, value in element.items()]:
        if not name.startswith("{"):
            del element.attrib[name]
            if name in _ONCE_UNQUALIFIED:
                element.set(_RDF + name, value)
            else:
                repairs.warn(f"the attribute {name!r} has no namespace and was left out")
    for name in _REFERENCES:
        if (value := element.get(name, "")) != value.strip():
            repairs.warn(f"the IRI {value!r} is not valid and was read without the space around it")
            element.set(name, value.strip())
    if (label := element.get(_RDF + "nodeID")) is not None:
        element.set(_RDF + "nodeID", "b" + label.encode().hex())
    if is_node and (local := element.get(_RDF + "ID")) is not None and not _NCNAME.fullmatch(local):
        del element.attrib[_RDF + "ID"]
        element.set(_RDF + "about", "#" + local)
    parse_type = element.get(_RDF + "parseType")
    if parse_type == "daml:collection":
        element.set(_RDF + "parseType", parse_type := "Collection")
    if parse_type == "Literal" and not len(element) and not element.text:
        del element.attrib[_RDF + "parseType"]
        element.set(_RDF + "datatype", RDF + "XMLLiteral")
    if parse_type in (None, "Resource", "Collection"):
        for child in element:
            _mend(child, repairs, is_node=not is_node and parse_type != "Resource")
