"""The reference engine: owlrl, on rdflib."""

import logging
from collections.abc import Iterable

import owlrl
import rdflib
from owlrl.AxiomaticTriples import OWLRL_Datatypes_Disjointness
from owlrl.Namespaces import ERRNS
from owlrl.XsdDatatypes import OWL_RL_Datatypes
from rdflib.term import Node

from wsmeta_rdf.errors import InputError
from wsmeta_rdf.model.terms import TYPE, Term, Triple, iri, value_of

# rdflib logs a traceback for each ill-typed literal, which owlrl reports anyway.
logging.getLogger("rdflib.term").addHandler(logging.NullHandler())

# What owlrl says of datatypes whatever the premises. It knows more of them than OWL 2 RL has.
DATATYPE_AXIOMS = {(iri(s), iri(p), iri(o)) for s, p, o in OWLRL_Datatypes_Disjointness}
DATATYPE_AXIOMS |= {(iri(datatype), TYPE, iri(rdflib.RDFS.Datatype)) for datatype in OWL_RL_Datatypes}


def _node(term: Term) -> Node:
    if term[0] == "<" and term[1] != "<":
        return rdflib.URIRef(term[1:-1])
    if term[0] != '"':
        return rdflib.BNode(term.removeprefix("_:"))  # A triple term of RDF 1.2 too, which rdflib lacks.
    suffix = term[term.rindex('"') + 1 :]
    if suffix.startswith("@"):
        return rdflib.Literal(value_of(term), lang=suffix[1:].replace("--", "-"))
    return rdflib.Literal(value_of(term), datatype=suffix[3:-1] or None, normalize=False)


def run_owlrl(premises: Iterable[Triple]) -> tuple[list[Triple], list[str]]:
    """Return owlrl's conclusions, as far as RDF can state them, and its error messages."""
    graph = rdflib.Graph()
    written: dict[Node, Term] = {}
    for triple in premises:
        s, p, o = nodes = [_node(term) for term in triple]
        written.update(zip(nodes, triple, strict=True))
        graph.add((s, p, o))
    asserted = set(graph)
    try:
        owlrl.DeductiveClosure(owlrl.OWLRL_Semantics).expand(graph)
    except (ValueError, AttributeError) as error:  # A circular list; a cardinality that is no number.
        raise InputError(f"owlrl cannot read these axioms ({error}); use the default engine") from error
    errors = []
    for report in set(graph.subjects(ERRNS.error)) - written.keys():
        errors.append(str(graph.value(report, ERRNS.error)))
        graph.remove((report, None, None))

    def term(node: Node) -> Term:
        return written.get(node) or iri(str(node))

    found = ((term(s), term(p), term(o)) for s, p, o in set(graph) - asserted)
    return sorted(
        each for each in found if not each[0].startswith(('"', "<<")) and " " not in each[1]
    ), sorted(errors)
