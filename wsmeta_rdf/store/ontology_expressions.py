"""Class expressions, from the blank nodes that spell them (OWL 2 Mapping to RDF Graphs, table 13)."""

from collections.abc import Iterable

from wsmeta_rdf.errors import LimitError
from wsmeta_rdf.model.namespaces import OWL, RDF
from wsmeta_rdf.model.ontologies import Class, Expression, Operator
from wsmeta_rdf.model.terms import Term, value_of

Statements = dict[Term, dict[str, list[Term]]]  # subject -> predicate IRI -> objects

MAX_PARTS = 10_000  # Of one expression. Shared blank nodes can make it exponential in the size of the file.
MAX_DEPTH = 50

_OF_LIST: dict[str, Operator] = {
    OWL + "intersectionOf": "and",
    OWL + "unionOf": "or",
    OWL + "disjointUnionOf": "or",
    OWL + "oneOf": "one of",
}
_OF_ONE: dict[str, Operator] = {
    OWL + "complementOf": "not",
    OWL + "someValuesFrom": "some",
    OWL + "allValuesFrom": "all",
    OWL + "hasValue": "value",
}
_OF_COUNT: dict[str, Operator] = {
    OWL + "minCardinality": "min",
    OWL + "minQualifiedCardinality": "min",
    OWL + "maxCardinality": "max",
    OWL + "maxQualifiedCardinality": "max",
    OWL + "cardinality": "exactly",
    OWL + "qualifiedCardinality": "exactly",
}
_OPERATORS: dict[str, Operator] = _OF_LIST | _OF_ONE | _OF_COUNT | {OWL + "hasSelf": "self"}


class Expressions:
    """A blank node that is no well-formed expression is left out, and a restricted datatype is its base."""

    def __init__(self, said: Statements) -> None:
        self._said = said
        self._open: set[Term] = set()
        self._parts = 0

    def members(self, head: Term) -> list[Term]:
        cells: dict[Term, Term] = {}
        while head not in cells and RDF + "first" in (cell := self._said.get(head, {})):
            cells[head] = min(cell[RDF + "first"])
            head = min(cell.get(RDF + "rest", [head]))
        return list(cells.values())

    def read_all(self, terms: Iterable[Term]) -> tuple[Class, ...]:
        found = {each for each in map(self._read, terms) if each is not None}
        return tuple(sorted(found, key=str) if len(found) > 1 else found)

    def _read(self, term: Term) -> Class | None:
        if term[0] != "_":
            return value_of(term)
        about = self._said.get(term, {})
        if term in self._open:
            return None
        self._parts = self._parts + 1 if self._open else 0
        if self._parts > MAX_PARTS or len(self._open) > MAX_DEPTH:
            raise LimitError(
                f"a class expression has more than {MAX_PARTS:,} parts or nests more than {MAX_DEPTH} deep; "
                "give names to its parts"
            )
        self._open.add(term)
        found = self.build(about) or next(iter(self.read_all(about.get(OWL + "onDatatype", ()))), None)
        self._open.remove(term)
        return found

    def build(self, about: dict[str, list[Term]]) -> Expression | None:
        """Return the expression that some statements about one node spell."""
        predicate = min(_OPERATORS.keys() & about.keys(), default=None)
        if predicate is None:
            return None
        operator, value = _OPERATORS[predicate], min(about[predicate])
        if predicate in _OF_LIST:
            return Expression(operator, self.read_all(self.members(value)))
        if operator == "not":
            return Expression(operator, self.read_all([value]))
        on = min(about.get(OWL + "onProperty", ["_"]))
        inverse = on[0] == "_"
        if inverse:
            on = min(self._said.get(on, {}).get(OWL + "inverseOf", ["_"]))
        if on[0] != "<":
            return None
        if predicate not in _OF_COUNT:
            return Expression(operator, self.read_all([value] * (operator != "self")), on[1:-1], 0, inverse)
        count = value_of(value).strip()
        filler = self.read_all([*about.get(OWL + "onClass", ()), *about.get(OWL + "onDataRange", ())])
        return Expression(operator, filler, on[1:-1], int(count), inverse) if count.isdecimal() else None
