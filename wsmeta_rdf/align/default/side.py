"""One ontology as a numbered graph with labelled edges."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from wsmeta_rdf.align.default.matrices import Matrix, capped, empty, matrix, narrow
from wsmeta_rdf.model.namespaces import OWL, SKOS
from wsmeta_rdf.model.ontologies import Class, Entity, Ontology

CLASS, PROPERTY, INDIVIDUAL = range(3)  # Only terms of one group correspond.
_GROUPS = {"class": CLASS, "concept": CLASS, "property": PROPERTY, "individual": INDIVIDUAL}
_STEPS = 4  # How far up and down a term's surroundings reach.
_FADING = 0.5  # What each step leaves of a neighbour's weight.


class Side:
    def __init__(self, ontology: Ontology) -> None:
        self.terms = [*ontology.entities.values(), *ontology.others.values()]
        self.size = len(self.terms)
        self.number = {term.iri: number for number, term in enumerate(self.terms)}
        self.group = np.array([_GROUPS[term.kind] for term in self.terms], int)
        self.own = np.arange(self.size) < len(ontology.entities)
        edges: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for term in self.terms:
            for relation, start, end in _edges(term):
                if start in self.number and end in self.number:
                    edges[relation].append((self.number[start], self.number[end]))
        self.edges = {
            relation: capped(matrix(np.array(pairs)[:, 0], np.array(pairs)[:, 1], 1, (self.size, self.size)))
            for relation, pairs in edges.items()
        }

    def linked(self, *relations: str) -> Matrix:
        none = empty((self.size, self.size))
        return capped(sum((self.edges[each] for each in relations if each in self.edges), none))

    def itself(self) -> Matrix:
        return matrix(np.arange(self.size), np.arange(self.size), 1, (self.size, self.size))

    @cached_property
    def above(self) -> Matrix:
        """What a term lies under or is necessarily related to, such as the whole that it is part of."""
        return _reach(self.linked("parent", "some", "type"), _FADING)

    @cached_property
    def ancestors(self) -> Matrix:
        return _reach(self.linked("parent"), 1.0)


def _reach(step: Matrix, fading: float) -> Matrix:
    found = reached = step
    for distance in range(1, _STEPS):
        reached = capped(narrow(reached) @ narrow(step))
        found = found.maximum(reached * fading**distance)
    return found


def _edges(term: Entity) -> Iterator[tuple[str, str, str]]:
    """Yield a relation and the IRIs at its ends. A restriction links its class, property and filler in pairs."""
    for relation, classes in (
        ("parent", term.parents),
        ("domain", term.domains),
        ("range", term.ranges),
        ("inverse", term.inverses),
        ("equivalent", term.equivalents),
        ("type", () if term.kind == "property" else [each for each in term.types if not _built_in(each)]),
    ):
        for each in classes:
            yield from ((relation, term.iri, name) for name in _members(each))
    for expression in (*term.restrictions, *term.equivalents):
        if isinstance(expression, str):
            continue
        if expression.operator == "and":
            yield from (("parent", term.iri, each) for each in expression.operands if isinstance(each, str))
        for part in expression.walk():
            if part.property:
                yield f"{part.operator} {min(part.count, 2)}", term.iri, part.property
                for filler in (name for each in part.operands for name in _members(each)):
                    yield "some" if part.operator == "some" else "filler", term.iri, filler
                    yield "reaches", part.property, filler
    for predicate, value in term.values:
        if term.kind == "individual":
            yield "has", term.iri, predicate
            if value[0] != '"':
                other = value[1:-1] if value[0] == "<" else value
                yield "fact", term.iri, other
                yield "value", predicate, other
        elif predicate == SKOS + "related":
            yield "related", term.iri, value[1:-1]


def _built_in(iri: str) -> bool:
    return iri.startswith((OWL, SKOS))


def _members(expression: Class) -> Iterator[str]:
    """Yield a named class, or the named classes of a union."""
    if isinstance(expression, str):
        yield expression
    elif expression.operator == "or":
        for operand in expression.operands:
            yield from _members(operand)
