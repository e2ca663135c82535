"""An ontology or a thesaurus, as a matcher sees it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from wsmeta_rdf.model.matches import Kind
from wsmeta_rdf.model.terms import NTriples, Term

Operator = Literal["and", "or", "not", "one of", "some", "all", "value", "self", "min", "max", "exactly"]


@dataclass(frozen=True, slots=True)
class Expression:
    """An anonymous class. A restriction has a `property`, and its filler, if any, as its one operand."""

    operator: Operator
    operands: tuple["Class", ...] = ()  # For "one of" and "value": individuals' IRIs, or literals' texts.
    property: str = ""
    count: int = 0  # For "min", "max" and "exactly".
    inverse: bool = False  # The restriction is on the inverse of `property`.

    def walk(self) -> Iterator["Expression"]:
        """Yield this expression and all those inside it."""
        yield self
        for operand in self.operands:
            if isinstance(operand, Expression):
                yield from operand.walk()


Class = str | Expression  # The IRI of a class or datatype, or an anonymous class.


@dataclass(frozen=True, slots=True)
class Name:
    text: str
    language: str = ""  # The tag's first part, such as "en"; empty if there is no tag.
    preferred: bool = True  # A label, as opposed to a synonym.


@dataclass(frozen=True, slots=True)
class Entity:
    """A term and what is asserted of it. No tuple's order depends on the order of the file."""

    iri: str
    kind: Kind
    label: str  # For display: the best label, else the end of the IRI.
    names: tuple[Name, ...] = ()  # All labels, then all synonyms. The end of the IRI is not among them.
    comments: tuple[str, ...] = ()
    parents: tuple[str, ...] = ()  # Named superclasses, superproperties or broader concepts; never owl:Thing.
    restrictions: tuple[Expression, ...] = ()  # The anonymous superclasses.
    equivalents: tuple[Class, ...] = ()  # By OWL's equivalences, owl:sameAs or skos:exactMatch.
    disjoint: tuple[Class, ...] = ()  # Given on both sides, with groups of up to 200 spelled out.
    domains: tuple[Class, ...] = ()
    ranges: tuple[Class, ...] = ()
    inverses: tuple[str, ...] = ()  # Given on both sides.
    types: tuple[str, ...] = ()  # An individual's classes; owl:ObjectProperty and the like for a property.
    values: tuple[tuple[str, Term], ...] = ()  # Every other statement: a property's IRI and an RDF term.
    deprecated: bool = False


@dataclass(frozen=True, slots=True)
class Ontology:
    iri: str  # Empty if none is declared.
    entities: Mapping[str, Entity]  # Its own terms and named individuals: what can be aligned.
    # Evidence only: terms of other vocabularies that it uses, and anonymous individuals (as "_:label").
    others: Mapping[str, Entity] = field(default_factory=dict)
    triples: NTriples = field(default=b"", repr=False)  # What it was read from, for the reasoner.
