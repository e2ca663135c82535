"""The likeness of terms by what else is said of them: comments, instances, and links to other terms."""

from collections import defaultdict
from collections.abc import Hashable

from wsmeta_rdf.align.default.matrices import (
    Ints,
    Matrix,
    bags,
    capped,
    cells,
    empty,
    matrix,
    nearest,
    paired,
    rarity,
    scaled,
    unit,
)
from wsmeta_rdf.align.default.side import Side
from wsmeta_rdf.model.ontologies import Entity
from wsmeta_rdf.model.terms import Term, value_of
from wsmeta_rdf.text.words import stems

_CANDIDATES = 5
_LINKED = 0.95  # Below 1, which is kept for one and the same term.
_INDIRECT = 0.9  # Different terms can share a comment, or all their known instances.
_COMMENT_LENGTH = 400  # Characters. What defines a term comes first.


def by_comments(source: Side, target: Side) -> Matrix:
    def said(term: Entity) -> list[str]:
        return [word for comment in term.comments for word in stems(comment[:_COMMENT_LENGTH])]

    if not all(any(term.comments for term in side.terms) for side in (source, target)):
        return empty((source.size, target.size))
    one, other = bags([*map(said, source.terms)], [*map(said, target.terms)])
    return _cosines(one, other).power(2) * _INDIRECT  # Any two comments in one field share some words.


def by_values(source: Side, target: Side) -> Matrix:
    """Compare individuals by their literals, under whichever property."""

    def literals(term: Entity) -> list[str]:
        if term.kind != "individual":
            return []
        values = [_plain(value) for _, value in term.values if value[0] not in "<_"]
        return values + [name.text.casefold() for name in term.names]

    return _cosines(*bags([*map(literals, source.terms)], [*map(literals, target.terms)]))


def by_instances(source: Side, target: Side, individuals: Matrix) -> Matrix:
    """Compare classes by their members and properties by their facts, among the individuals that both have."""
    rows, columns, _ = cells(individuals)
    one, other = bags(_extensions(source, rows), _extensions(target, columns))
    rows, columns, _ = cells(nearest(unit(one), unit(other), _CANDIDATES))
    shared = paired(one, other, rows, columns)
    # The extra 1 keeps a single shared member from proving anything.
    either = one.sum(axis=1)[rows] + other.sum(axis=1)[columns] - shared + 1
    return matrix(rows, columns, _INDIRECT * shared / either, (source.size, target.size))


def by_links(source: Side, target: Side) -> Matrix:
    """Find the terms that have one IRI, or that are said to be equivalent to each other or to a third."""

    def identities(term: Entity) -> list[str]:
        return [term.iri] * (term.iri[:2] != "_:") + [
            each for each in term.equivalents if isinstance(each, str)
        ]

    both = [iri for iri in source.number if iri in target.number and iri[:2] != "_:"]
    rows, columns = [source.number[iri] for iri in both], [target.number[iri] for iri in both]
    linked = capped(
        nearest(*bags([*map(identities, source.terms)], [*map(identities, target.terms)]), _CANDIDATES)
    )
    return (linked * _LINKED).maximum(matrix(rows, columns, 1, linked.shape))


def _plain(literal: Term) -> str:
    return " ".join(value_of(literal).casefold().split())


def _cosines(one: Matrix, other: Matrix) -> Matrix:
    weights = rarity(one, other)
    left, right = unit(scaled(one, columns=weights)), unit(scaled(other, columns=weights))
    rows, columns, _ = cells(nearest(left, right, _CANDIDATES))
    shared = paired(one, other, rows, columns)
    # One shared word or value is thin evidence, even if it is all there is.
    return matrix(
        rows,
        columns,
        paired(left, right, rows, columns) * shared / (shared + 0.5),
        (one.shape[0], other.shape[0]),
    )


def _extensions(side: Side, individuals: Ints) -> list[list[Hashable]]:
    """An individual goes by its place in the list, which is that of its partner in the other side's."""
    places = {side.terms[number].iri: place for place, number in enumerate(individuals.tolist())}
    found: dict[int, list[Hashable]] = defaultdict(list)
    types = side.linked("type")[individuals]
    for place, number, _ in zip(
        *(each.tolist() for each in cells(types + types @ side.ancestors)), strict=True
    ):
        found[number].append(place)
    for iri, place in places.items():
        for predicate, value in side.terms[side.number[iri]].values:
            other = places.get(value_of(value)) if value[0] in "<_" else _plain(value)
            if other is not None and predicate in side.number:
                found[side.number[predicate]].append((place, other))
    return [found.get(number, []) for number in range(side.size)]
