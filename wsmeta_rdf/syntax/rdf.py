"""Reading and writing RDF."""

from dataclasses import dataclass
from pathlib import Path

import pyoxigraph as ox

from wsmeta_rdf.model.namespaces import PREFIXES
from wsmeta_rdf.model.terms import NTriples


@dataclass(frozen=True, slots=True)
class Parsed:
    triples: NTriples
    prefixes: dict[str, str]
    warnings: tuple[str, ...] = ()


def parse_rdf(data: bytes, base: str) -> Parsed:
    """Read RDF in any syntax, known by content. Named graphs are merged; literals stay as written."""
    syntax = ox.RdfFormat.RDF_XML if data.lstrip().startswith(b"<?xml") else ox.RdfFormat.TURTLE
    quads = ox.parse(data, syntax, base_iri=base, rename_blank_nodes=True)
    return Parsed(ox.serialize(quads, format=ox.RdfFormat.N_TRIPLES) or b"", quads.prefixes)


def write_rdf(triples: NTriples, name: Path) -> bytes:
    """Serialise triples in the syntax that a file name's extension picks."""
    syntax = ox.RdfFormat.from_extension(name.suffix[1:])
    return ox.serialize(ox.parse(triples, ox.RdfFormat.N_TRIPLES), format=syntax, prefixes=PREFIXES) or b""
