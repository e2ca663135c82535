"""Writing triples in the syntax that a file's name asks for."""

import re
from pathlib import Path

import pyoxigraph as ox

from wsmeta_rdf.errors import UsageError
from wsmeta_rdf.model.namespaces import PREFIXES
from wsmeta_rdf.model.terms import NTriples
from wsmeta_rdf.syntax.rdf_repair import label_blank_nodes

_SYNTAXES = {
    **dict.fromkeys((".ttl", ".n3"), ox.RdfFormat.TURTLE),  # Turtle is a subset of N3.
    ".nt": ox.RdfFormat.N_TRIPLES,
    ".nq": ox.RdfFormat.N_QUADS,
    ".trig": ox.RdfFormat.TRIG,
    **dict.fromkeys((".rdf", ".owl", ".xml"), ox.RdfFormat.RDF_XML),
    **dict.fromkeys((".jsonld", ".json"), ox.RdfFormat.JSON_LD),
}
_CONTROLS = bytes(set(range(0x20)) - set(b"\t\n\r"))
# What Oxigraph writes for an IRI that does not end in an XML name. No XML parser reads it.
_NAMELESS_NODE = re.compile(rb'\n\t<oxprefix: xmlns:oxprefix=("[^"]*")( [^>]*?)(/?)>')
_NAMELESS_PROPERTY = re.compile(rb'<oxprefix: xmlns:oxprefix="([^"]*)"')


def output_syntax(name: Path) -> ox.RdfFormat:
    """Return the syntax that a file name's extension picks."""
    if name.suffix.lower() not in _SYNTAXES:
        raise UsageError(f"{name.name} does not name an RDF syntax; end it in one of {' '.join(_SYNTAXES)}")
    return _SYNTAXES[name.suffix.lower()]


def write_rdf(triples: NTriples, name: Path) -> bytes:
    """Serialise triples, in their order, in the syntax that a file name's extension picks."""
    syntax = output_syntax(name)
    if syntax in (ox.RdfFormat.N_TRIPLES, ox.RdfFormat.N_QUADS):
        return triples
    if syntax == ox.RdfFormat.RDF_XML:
        triples = label_blank_nodes(triples, str)  # An XML name cannot start with a digit.
    quads = ox.parse(triples, ox.RdfFormat.N_TRIPLES, lenient=True)  # They were checked on the way in.
    written = ox.serialize(quads, format=syntax, prefixes=_used_prefixes(triples)) or b""
    return _well_formed(written) if syntax == ox.RdfFormat.RDF_XML else written


def _used_prefixes(triples: NTriples) -> dict[str, str]:
    """One pass in all: each search goes on from the last find, for the namespaces not yet seen."""
    unseen = {namespace.encode(): prefix for prefix, namespace in PREFIXES.items()}
    position = 0
    while unseen and (found := re.compile(_any_of(sorted(unseen))).search(triples, position)):
        del unseen[found[0][1:]]
        position = found.end()
    return {prefix: namespace for prefix, namespace in PREFIXES.items() if namespace.encode() not in unseen}


def _any_of(namespaces: list[bytes]) -> bytes:
    return b"<(?:" + b"|".join(map(re.escape, namespaces)) + b")"


def _well_formed(xml: bytes) -> bytes:
    def described(node: re.Match[bytes]) -> bytes:
        end = b"\n\t</rdf:Description>" if node[3] else b""
        return b"\n\t<rdf:Description%b>\n\t\t<rdf:type rdf:resource=%b/>%b" % (node[2], node[1], end)

    xml = _NAMELESS_NODE.sub(described, xml).replace(b"\n\t</oxprefix:>", b"\n\t</rdf:Description>")
    if found := _NAMELESS_PROPERTY.search(xml):
        raise UsageError(f"RDF/XML cannot name the property <{found[1].decode()}>; write .ttl instead")
    if len(xml.translate(None, _CONTROLS)) < len(xml) or re.search(rb"\xef\xbf[\xbe\xbf]", xml):
        raise UsageError("RDF/XML cannot hold the control characters in some text; write .ttl instead")
    return xml.replace(b"\r", b"&#13;")  # A parser would read a raw one as a line feed.
