"""SHACL Core through the `shacl` package, which is written in Rust."""

import shacl

from wsmeta_rdf.errors import LimitError
from wsmeta_rdf.model.namespaces import XSD
from wsmeta_rdf.model.terms import NTriples, Term, from_ntriples, iri, to_ntriples
from wsmeta_rdf.reason.shacl.literals import has_ill_typed
from wsmeta_rdf.reason.shacl.paths import OPERATORS
from wsmeta_rdf.reason.shacl.report import Result, Unsupported
from wsmeta_rdf.reason.shacl.shapes import FIRST, Shapes, sh

_BEYOND_CORE = ("sparql", "validator", "nodeValidator", "propertyValidator", "target", "rule", "expression")
# The engine takes any text, or too much, for these datatypes.
_ANY_TEXT = (
    *("normalizedString", "token", "language", "Name", "NCName", "NMTOKEN"),
    *("hexBinary", "base64Binary", "dateTimeStamp"),
)

# The engine renames blank nodes. A blank shape gets an IRI here; blank data cannot, as sh:nodeKind would tell.
_NAMED = "<urn:wsmeta:blank:"
_PROBE = "<urn:wsmeta:blank>"
_PROBE_SHAPE = [
    (_PROBE, sh("targetSubjectsOf"), _PROBE),
    (_PROBE, sh("path"), _PROBE),
    (_PROBE, sh("nodeKind"), sh("IRI")),
]


def validate(data: NTriples, shapes: Shapes) -> list[Result]:
    for name in _BEYOND_CORE:
        if any(shapes.uses(name)):
            raise Unsupported(f"sh:{name}, which is beyond SHACL Core")
    terms = [value for _, value in shapes.uses("targetNode", "hasValue")]
    terms += [member for _, head in shapes.uses("in") for member in shapes.members(head) or ()]
    if any(term[0] == "_" for term in terms):
        raise Unsupported("shapes that name a blank node of the data")
    for name in _ANY_TEXT:
        if any(value == iri(XSD + name) for _, value in shapes.uses("datatype")) and has_ill_typed(
            data, name
        ):
            raise Unsupported(f"the form of an xsd:{name}")
    compiled = _compile(shapes)
    results = _run(compiled, data)
    if any(term and term[0] == "_" for result in results for term in (result.focus_node, result.value)):
        results = _run(compiled, data + _probes(data))
    labels = {result.value: _label(result.focus_node) for result in results if result.source_shape == _PROBE}
    return [
        Result(
            focus=labels.get(result.focus_node, result.focus_node),
            value=labels.get(result.value, result.value),
            shape=_label(result.source_shape or ""),
            component=iri(result.component_iri),
            severity=iri(result.severity_iri),
            predicate=result.path if result.component == "ClosedConstraintComponent" else None,
        )
        for result in results
        if result.source_shape != _PROBE
    ]


def _compile(shapes: Shapes) -> shacl.Shapes:
    # Lists and paths are known by being blank, and have no other property of SHACL.
    structure = {cell for cell, _ in shapes.pairs(FIRST)} | {node for node, _ in shapes.uses(*OPERATORS)}

    def rename(term: Term) -> Term:
        return _name(term) if term[0] == "_" and term not in structure else term

    triples = [
        (rename(subject), predicate, rename(object_)) for subject, predicate, object_ in shapes.triples
    ]
    triples += [
        (rename(shape), sh("targetClass"), shape) for shape in shapes.classes()
    ]  # It misses owl:Class.
    try:
        return shacl.Shapes.from_text(to_ntriples(triples + _PROBE_SHAPE).decode(), "ntriples")
    except ValueError as error:  # For example a back-reference in a pattern, which XPath allows.
        raise Unsupported(f"these shapes ({' '.join(str(error).split())})") from None


def _run(compiled: shacl.Shapes, data: NTriples) -> list[shacl.Result]:
    try:
        return compiled.validate_text(data.decode(), "ntriples").results
    except ValueError as error:
        if "recursion limit" in str(error):  # pyshacl would back out even earlier, and call the data valid.
            raise LimitError(
                "a recursive shape goes too deep into this data; give it a target instead of using sh:node"
            ) from None
        raise Unsupported(f"this data ({error})") from None


def _probes(data: NTriples) -> NTriples:
    """Return triples that each fail the probe shape, with a blank node as value and its label as focus."""
    blanks = {
        term for subject, _, object_ in from_ntriples(data) for term in (subject, object_) if term[0] == "_"
    }
    return to_ntriples((_name(blank), _PROBE, blank) for blank in blanks)


def _name(blank: Term) -> Term:
    return f"{_NAMED}{blank[2:]}>"


def _label(term: Term) -> Term:
    return f"_:{term[len(_NAMED) : -1]}" if term.startswith(_NAMED) else term
