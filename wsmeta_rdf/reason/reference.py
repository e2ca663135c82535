"""The reference engine: owlrl, on rdflib."""

from collections.abc import Iterable

import owlrl
import rdflib
from owlrl.Namespaces import ERRNS
from rdflib.term import Node

from wsmeta_rdf.model.terms import Term, Triple, iri, value_of


def _node(term: Term) -> Node:
    if term[0] == "<":
        return rdflib.URIRef(term[1:-1])
    if term[0] == "_":
        return rdflib.BNode(term[2:])
    suffix = term[term.rindex('"') + 1 :]
    if suffix.startswith("@"):
        return rdflib.Literal(value_of(term), lang=suffix[1:])
    return rdflib.Literal(value_of(term), datatype=suffix[3:-1] or None, normalize=False)


def run_owlrl(premises: Iterable[Triple]) -> tuple[list[Triple], list[str]]:
    """Return owlrl's closure, which may have literals as subjects, and its error messages."""
    graph = rdflib.Graph()
    written: dict[Node, Term] = {}
    for triple in premises:
        s, p, o = nodes = [_node(term) for term in triple]
        written.update(zip(nodes, triple, strict=True))
        graph.add((s, p, o))
    owlrl.DeductiveClosure(owlrl.OWLRL_Semantics).expand(graph)
    errors = []
    for report in set(graph.subjects(ERRNS.error)) - written.keys():
        errors.append(str(graph.value(report, ERRNS.error)))
        graph.remove((report, None, None))

    def term(node: Node) -> Term:
        return written.get(node) or iri(str(node))

    return sorted((term(s), term(p), term(o)) for s, p, o in graph), sorted(errors)
