"""SHACL Core, SHACL-SPARQL and SHACL-AF through pyshacl, the reference engine."""

import logging
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, NoReturn

import pyshacl
from pyshacl.errors import ShapeRecursionWarning
from rdflib import RDF, SH, BNode, Graph, Literal, URIRef
from rdflib.plugins.sparql.parser import expandUnicodeEscapes, parseQuery
from rdflib.plugins.stores.memory import Memory
from rdflib.term import Node

from wsmeta_rdf.errors import InputError, WsmetaError
from wsmeta_rdf.model.terms import NTriples, Term, Triple, from_ntriples, iri, literal, value_of
from wsmeta_rdf.reason.shacl.literals import is_ill_typed
from wsmeta_rdf.reason.shacl.report import Result
from wsmeta_rdf.reason.shacl.shapes import IMPORTS, Shapes, sh
from wsmeta_rdf.reason.shacl.syntax_rules import ones
from wsmeta_rdf.syntax.sparql import refuse_remote

MAX_DEPTH = 120  # Steps through nested shapes. pyshacl's own 15 stops ordinary, well-formed shapes.


class _LocalStore(Memory):
    """Sees each query as pyshacl finally runs it, with its prefixes and `$PATH` filled in."""

    def query(self, query: Any, *args: Any, **kwargs: Any) -> NoReturn:
        _refuse_other_graphs(query)
        raise NotImplementedError  # Tells rdflib to evaluate the query itself.


@lru_cache(maxsize=1024)
def _refuse_other_graphs(query: str) -> None:
    refuse_remote(expandUnicodeEscapes(query))  # rdflib reads \u escapes anywhere, even in a keyword.
    if parseQuery(query)[1].datasetClause:  # rdflib would load the file or URL.
        raise InputError("a SPARQL constraint sees only the data that is validated; remove its FROM")


def validate(data: NTriples, shapes: Shapes) -> tuple[list[Result], list[str]]:
    """Return the results, and any warning."""
    for _, query in shapes.uses("select", "ask", "construct"):
        refuse_remote(expandUnicodeEscapes(value_of(query)))  # Even if no node of this data runs it.
    with _quiet(), warnings.catch_warnings(record=True, action="always") as caught:
        data_graph, shapes_graph = (
            _graph(from_ntriples(data)),
            _graph([*shapes.triples, *_imported_prefixes(shapes)]),
        )
        for shape, _ in shapes.uses("target"):  # With no type, pyshacl would pass over it.
            kind = SH.PropertyShape if shapes.values(shape, "path") else SH.NodeShape
            shapes_graph.add((_node(shape), RDF.type, kind))
        for shape, name in ones(shapes):  # pyshacl goes by the value.
            shapes_graph.set((_node(shape), SH[name], Literal(False)))
        try:
            _, report, _ = pyshacl.validate(
                data_graph,
                shacl_graph=shapes_graph,
                advanced=any(shapes.uses("target", "rule", "expression", "returnType")),
                inplace=True,  # A copy would have an ordinary store.
                max_validation_depth=MAX_DEPTH,
            )
        except WsmetaError:
            raise
        except Exception as error:  # rdflib raises a bare Exception for an unknown prefix.
            raise _failure(error) from None
    if not isinstance(report, Graph):
        raise _failure(report)
    cut = any(each.category is ShapeRecursionWarning for each in caught)
    notes = ["pyshacl follows a recursive shape for a few steps only; deeper data was not checked"] * cut
    return [_result(report, node) for node in report.objects(None, SH.result)], notes


def _imported_prefixes(shapes: Shapes) -> Iterator[Triple]:
    """Prefixes are at sh:prefixes/owl:imports*/sh:declare (section 5.2.1); pyshacl takes no such step."""
    for start in {node for _, node in shapes.uses("prefixes")}:
        reached = [start]
        for node in reached:
            reached += [each for each in shapes.objects(node, IMPORTS) if each not in reached]
            yield from ((start, sh("declare"), each) for each in shapes.values(node, "declare"))


def _failure(error: Exception) -> InputError:
    cause = " ".join(str(getattr(error, "message", error)).split())
    if isinstance(error, re.error):
        cause = f"the pattern {error.pattern!r} cannot be read: {cause}"
    return InputError(f"the shapes cannot be run: {cause.rstrip('.')}; correct the shapes")


@contextmanager
def _quiet() -> Iterator[None]:
    """rdflib logs a traceback for each ill-typed literal, and pyshacl logs what it then raises."""
    loggers = [logging.getLogger(name) for name in ("rdflib.term", "pyshacl-validate")]
    before = [logger.disabled for logger in loggers]
    try:
        for logger in loggers:
            logger.disabled = True
        yield
    finally:
        for logger, disabled in zip(loggers, before, strict=True):
            logger.disabled = disabled


def _graph(triples: Iterable[Triple]) -> Graph:
    graph, node = Graph(_LocalStore()), lru_cache(maxsize=None)(_node)
    for subject, predicate, object_ in triples:
        graph.add((node(subject), node(predicate), node(object_)))
    return graph


def _node(term: Term) -> Node:
    if term[0] != '"':
        return URIRef(term[1:-1]) if term[0] == "<" else BNode(term[2:])
    text, suffix = value_of(term), term[term.rindex('"') + 1 :]
    if not suffix.startswith("^^"):
        if "--" in suffix:
            raise InputError(f"pyshacl cannot read the text direction of RDF 1.2 in {term}; remove it")
        return Literal(text, lang=suffix[1:])
    node = Literal(text, datatype=suffix[3:-1], normalize=False)
    if str(node) != text:  # rdflib mends the white space of an xsd:token, whatever `normalize` says.
        node = Literal(text)
        node._datatype = URIRef(suffix[3:-1])
    if (verdict := is_ill_typed(text, suffix[2:])) is not None:
        node._ill_typed = (
            verdict  # rdflib asks Python, for which "1_0" is an integer and a date is a dateTime.
        )
    return node


def _term(node: Node) -> Term:
    if isinstance(node, Literal):
        return literal(str(node), str(node.datatype or "")) + (f"@{node.language}" if node.language else "")
    return f"_:{node}" if isinstance(node, BNode) else iri(str(node))


def _result(report: Graph, node: Node) -> Result:
    terms = {predicate: _term(object_) for predicate, object_ in report.predicate_objects(node)}
    component, path = report.value(node, SH.sourceConstraintComponent), terms.get(SH.resultPath, "")
    # For Core, pyshacl makes up messages of its own; those of SPARQL constraints have their variables filled in.
    is_core = str(component).startswith(str(SH)) and component != SH.SPARQLConstraintComponent
    return Result(
        focus=terms[SH.focusNode],
        value=terms.get(SH.value),
        shape=terms[SH.sourceShape],
        component=terms[SH.sourceConstraintComponent],
        severity=terms[SH.resultSeverity],
        predicate=path if path.startswith("<") else None,
        constraint=terms.get(SH.sourceConstraint),
        messages=() if is_core else tuple(map(_term, report.objects(node, SH.resultMessage))),
    )
