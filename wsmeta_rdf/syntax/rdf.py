"""Reading and writing RDF. Each syntax that needs more than Oxigraph has a module, imported on use."""

import re
import zlib
from dataclasses import dataclass

import pyoxigraph as ox

from wsmeta_rdf.errors import InputError, LimitError
from wsmeta_rdf.model.terms import NTriples
from wsmeta_rdf.syntax import rdf_sniff
from wsmeta_rdf.syntax.jsonld import ContextLoader, read_jsonld
from wsmeta_rdf.syntax.rdf_output import output_syntax, write_rdf
from wsmeta_rdf.syntax.rdf_repair import MAX_NESTING, Repairs, is_iri, label_blank_nodes
from wsmeta_rdf.syntax.rdf_sniff import rdf_syntax, unzip

__all__ = ["Parsed", "output_syntax", "parse_rdf", "rdf_syntax", "write_rdf"]

# A file's start does not settle its syntax: Turtle may open like N-Triples, and TriG like Turtle.
_BLOCKS = (ox.RdfFormat.TURTLE, ox.RdfFormat.TRIG)
_CANDIDATES: dict[str | None, tuple[ox.RdfFormat, ...]] = {
    rdf_sniff.N_TRIPLES: (ox.RdfFormat.N_TRIPLES, ox.RdfFormat.N_QUADS, *_BLOCKS),
    rdf_sniff.N_QUADS: (ox.RdfFormat.N_QUADS,),
    rdf_sniff.TRIG: (ox.RdfFormat.TRIG,),
}
_REPAIRABLE = re.compile(r"IRI|[Ss]ubtag|language|percent|[Ii]nvalid character|IP")
_ERROR_PLACE = re.compile(r"Parser error (?:at|between) [^:]*: ")


@dataclass(frozen=True, slots=True)
class Parsed:
    triples: NTriples
    prefixes: dict[str, str]
    warnings: tuple[str, ...] = ()


def parse_rdf(data: bytes, base: str, load_context: ContextLoader | None = None) -> Parsed:
    """Read RDF in any syntax, known by content. Named graphs are merged; literals stay as written.

    `base` is the IRI for relative references. `load_context` gives the bytes of a JSON-LD context that
    the document refers to, or None. Nothing else is ever read.

    >>> parse_rdf(b"@prefix : <#> . :a :b <c d> .", "http://example.org/x").triples
    b'<http://example.org/x#a> <http://example.org/x#b> <http://example.org/c%20d> .\\n'
    """
    data = unzip(data)
    syntax = rdf_syntax(data)
    repairs = Repairs(base)
    if syntax == rdf_sniff.RDF_XML:
        from wsmeta_rdf.syntax.rdfxml import read_rdfxml

        triples, prefixes = read_rdfxml(data, repairs)
    elif syntax == rdf_sniff.OWL_XML:
        from wsmeta_rdf.syntax.owl import read_owlxml

        triples, prefixes = read_owlxml(data, repairs)
    elif syntax == rdf_sniff.FUNCTIONAL:
        from wsmeta_rdf.syntax.owl import read_functional

        triples, prefixes = read_functional(repairs.text(data), repairs)
    elif syntax == rdf_sniff.JSON_LD:
        triples, prefixes = read_jsonld(repairs.text(data), repairs, load_context)
    else:
        triples, prefixes = _read_turtle_family(data, syntax, repairs)
    triples = label_blank_nodes(triples, lambda: f"{base} {len(data)} {zlib.crc32(data)}")
    prefixes = {name: namespace for name, namespace in sorted(prefixes.items()) if is_iri(namespace)}
    return Parsed(triples, prefixes, tuple(repairs.warnings))


def _read_turtle_family(data: bytes, syntax: str | None, repairs: Repairs) -> tuple[NTriples, dict[str, str]]:
    candidates = _CANDIDATES.get(syntax, _BLOCKS)
    writes_triple_terms = _check_triple_terms(data)
    faults: dict[ox.RdfFormat, SyntaxError] = {}
    for candidate in candidates:
        quads = ox.parse(data, candidate, base_iri=repairs.base)
        try:
            triples = (quad.triple for quad in quads) if candidate.supports_datasets else quads
            output = ox.serialize(triples, format=ox.RdfFormat.N_TRIPLES) or b""
        except SyntaxError as error:
            faults[candidate] = error
            continue
        if writes_triple_terms or b"rdf-syntax-ns#reifies> <<(" in output:  # Annotations imply them.
            output = repairs.triples(ox.parse(output, ox.RdfFormat.N_TRIPLES))
        return output, quads.prefixes
    clean = repairs.text(data).encode()
    if clean != data:
        return _read_turtle_family(clean, syntax, repairs)
    real = max(faults, key=lambda candidate: _line(faults[candidate]))  # The one that read furthest.
    fault = faults[real]
    # The lenient parsers check no IRI or language tag, so what stops them is what cannot be repaired.
    for candidate in candidates:
        if candidate.supports_datasets and _REPAIRABLE.search(faults[candidate].msg):
            attempt = Repairs(repairs.base, delimited=True)
            quads = ox.parse(data, candidate, base_iri=repairs.base, lenient=True)
            try:
                output = attempt.triples(quads)
            except SyntaxError as error:
                fault = max(fault, error, key=_line)
                continue
            repairs.warnings |= attempt.warnings
            return output, quads.prefixes
    raise _explain(fault, real.name if syntax else None)


def _check_triple_terms(data: bytes) -> bool:
    """Tell whether RDF 1.2 triple terms are written out. Oxigraph overflows its stack on deep ones."""
    if b")" not in data or not re.search(rb"\)>>", data):  # The two fastest searches for it.
        return False
    depth = 0
    for mark in re.finditer(rb'"(?:[^"\\\n]|\\.)*+"|(<<\()|(\)>>)|<[^<>\n]*+>|#.*', data):
        depth = max(0, depth + bool(mark[1]) - bool(mark[2]))
        if depth > MAX_NESTING:
            raise LimitError(f"triple terms nest more than {MAX_NESTING} deep; flatten them")
    return True


def _line(fault: SyntaxError) -> int:
    return fault.lineno or 0


def _explain(fault: SyntaxError, syntax: str | None) -> InputError:
    cause = " ".join(_ERROR_PLACE.sub("", fault.msg, count=1).split())[:200]
    if syntax is None:
        return InputError(
            f"it is not RDF (read as Turtle, line {fault.lineno}: {cause}); save it as Turtle, RDF/XML, "
            "N-Triples, N-Quads, TriG, JSON-LD, OWL/XML or OWL functional syntax"
        )
    return InputError(
        f"not valid {syntax} at line {fault.lineno}, column {fault.offset}: {cause}; correct it there"
    )
