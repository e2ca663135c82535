"""The values of literals, and the rules of table 8 (`dt-*`) that follow from them."""

from collections.abc import Iterator

import numpy as np

from wsmeta_rdf.model.namespaces import XSD
from wsmeta_rdf.model.terms import Term, literal, value_of
from wsmeta_rdf.reason.datatypes import DATATYPES, DATE, SPACES, Datatype, Value
from wsmeta_rdf.reason.dictionary import LITERAL, Terms
from wsmeta_rdf.reason.facts import Ints, Mask
from wsmeta_rdf.reason.rules import ID, VOCABULARY

_BY_SUFFIX = {f"^^{VOCABULARY[ID[name]]}\n".encode(): datatype for name, datatype in DATATYPES.items()}
_BY_SUFFIX[f"^^<{XSD}date>\n".encode()] = DATE
_CODES = {space: code for code, space in enumerate(SPACES, 1)}
# These have one spelling to a value and no ill-typed forms, so they need not be read.
_UNREAD = {b"\n": _CODES["string"], f"^^<{XSD}anyURI>\n".encode(): _CODES["uri"]}


class Literals:
    """A literal is `valued` if it is a well-typed one of a known datatype; others compare as terms."""

    def __init__(self, terms: Terms, size: int) -> None:
        self._terms = terms
        self._values: dict[int, Value] = {}
        self._all: Ints = (terms.kinds == LITERAL).nonzero()[0]
        self.ill_typed: list[int] = []
        self._spaces = np.zeros(size, np.int8)
        lines = terms.lines
        self._spaces[self._all] = [
            _UNREAD.get(suffix := lines[number].rpartition(b'"')[2]) or self._read(number, suffix)
            for number in self._all.tolist()
        ]
        self.valued: Mask = self._spaces > 0

    def _read(self, number: int, suffix: bytes) -> int:
        if suffix.startswith(b"@"):
            return _CODES["tagged"]
        datatype = _BY_SUFFIX.get(suffix)
        if datatype is None or datatype.read is None:
            return 0
        value = datatype.value(value_of(self._terms[number]))
        if value is None:
            if datatype is not DATE:
                self.ill_typed.append(number)
            return 0
        self._values[number] = value
        return _CODES[value[0]]

    def equal(self) -> Iterator[tuple[int, int]]:
        """dt-eq: yield pairs that link the spellings of each value."""
        first: dict[Value, int] = {}
        for number, value in self._values.items():
            if value not in first:
                unread = self._unread_spelling(value)
                first[value] = number if unread is None else unread
            if first[value] != number:
                yield number, first[value]

    def _unread_spelling(self, value: Value) -> int | None:
        match value:
            case "string", str(text):
                return self._terms.number(literal(text))
            case "tagged", (str(text), str(tag)):
                return self._terms.number(f"{literal(text)}@{tag}")
        return None

    def within(self, datatype: Datatype, numbers: Ints) -> Mask:
        """Tell which terms denote a value of a datatype."""
        inside = np.array([False, *(space in datatype.spaces for space in SPACES)])[self._spaces[numbers]]
        if datatype.test is not None:
            inside[inside] = [bool(datatype.test(self._value(number))) for number in numbers[inside].tolist()]
        return inside

    def _value(self, number: int) -> object:
        return self._values[number][1] if number in self._values else value_of(self._terms[number])

    def members(self, name: str) -> Ints:
        """dt-type2: return the literals of a datatype."""
        if name == "rdfs:Literal":
            return self._all
        return self._all[self.within(DATATYPES[name], self._all)]


def value_of_literal(term: Term) -> Value | None:
    """Return the value of a well-typed literal of a known datatype.

    >>> value_of_literal(f'"07"^^<{XSD}int>') == value_of_literal(f'"7.0"^^<{XSD}decimal>') is not None
    True
    """
    datatype = _BY_SUFFIX.get(term.rpartition('"')[2].encode() + b"\n")
    return datatype.value(value_of(term)) if datatype and datatype.read else None
