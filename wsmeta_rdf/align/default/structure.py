"""Matching two ontologies as graphs, for when names say little.

Graduated assignment: a soft mapping says which edges correspond, the edges give a better mapping, and so on
to a fixed point. Any two graphs have a best mapping, so it is believed only if it carries most of one
ontology's edges over to the other.
"""

from collections.abc import Iterator

import numpy as np

from wsmeta_rdf.align.default.matrices import (
    Flags,
    Floats,
    Ints,
    Matrix,
    at,
    bags,
    beside,
    cells,
    empty,
    filled,
    frequencies,
    matrix,
    maxima,
    nearest,
    paired,
    rarity,
    ratio,
    rounded,
    scaled,
    unit,
)
from wsmeta_rdf.align.default.side import Side

WORTH_TRYING = 0.85  # The share of the edges between anchors that must correspond.
TRUSTED = 0.7  # The share of all edges that must correspond in the end.
NAME_ODDS = 6.0  # The logarithm of what equal names do to a pair's odds; also the odds on having a partner.
TRAIT = 0.5  # The weight of a degree beside an edge, of which it is a shadow.
_BY_CHANCE = 10  # Edges. Graphs this small are alike by accident.
_NEIGHBOURS = 3  # That must correspond, if the terms' names differ although all others agree.
_CANDIDATES = 40
_PAIRS = 300_000  # In one round. Past it, each term has fewer candidates.
_ROUNDS = 20
_MESSAGES = 30
_HIGHEST_DEGREE = 12
_FAINT = 0.01  # A pair that is less probable says nothing of its neighbours.

Relations = list[tuple[Matrix, Matrix]]


def by_structure(source: Side, target: Side, anchors: Matrix, prior: Matrix, overlap: float) -> Matrix:
    """Return the probabilities of the pairs that structure picks among the terms that are not anchors."""
    names = sorted(source.edges.keys() & target.edges.keys())
    direct = [(source.edges[name], target.edges[name]) for name in names]
    relations = [
        (one, other)
        for one, other in [*direct, (source.ancestors, target.ancestors)]
        if one.nnz and other.nnz
    ]
    free = ~filled(anchors), anchors.sum(axis=0) == 0
    between = sum(
        min(scaled(one, ~free[0], ~free[0]).nnz, scaled(other, ~free[1], ~free[1]).nnz)
        for one, other in relations
    )
    # The benefit of the doubt, where there are few anchors to judge by.
    promising = _conserved(relations, anchors) + _BY_CHANCE >= WORTH_TRYING * (between + _BY_CHANCE)
    if not (relations and promising and free[0].any() and free[1].any()):
        return empty(anchors.shape)
    soft = _fixed_point(source, target, _both_ways(relations), anchors, scaled(prior, *free), free)
    edges = sum(min(one.nnz, other.nnz) for one, other in relations)
    if _conserved(relations, anchors + soft) < TRUSTED * (edges + _BY_CHANCE * (1 - overlap)):
        return empty(anchors.shape)
    rows, columns, probability = cells(soft)
    neighbours = sum(
        paired(one @ (anchors + soft), other, rows, columns) for one, other in _both_ways(direct)
    )
    # Where names work, the last two leaves under one parent are not the same for being the last.
    backed = (neighbours + _FAINT >= _NEIGHBOURS * overlap) | (at(prior, rows, columns) > 0.5)
    keep = backed & (probability > 0.5 + _FAINT)
    return matrix(rows[keep], columns[keep], probability[keep], anchors.shape)


def _both_ways(relations: Relations) -> Relations:
    return relations + [(one.T.tocsr(), other.T.tocsr()) for one, other in relations]


def _conserved(relations: Relations, mapping: Matrix) -> float:
    return float(sum((mapping.T @ one @ mapping).minimum(other).sum() for one, other in relations))


def _fixed_point(
    source: Side,
    target: Side,
    relations: Relations,
    anchors: Matrix,
    prior: Matrix,
    free: tuple[Flags, Flags],
) -> Matrix:
    ones, others = ([_weighted(pair[side], free[side]) for pair in relations] for side in (0, 1))
    traits = bags(list(_traits(source, ones)), list(_traits(target, others)))
    weights = TRAIT * rarity(*traits) * (frequencies(traits[0]) > 0) * (frequencies(traits[1]) > 0)
    left, right = (scaled(each, rows, np.sqrt(weights)) for each, rows in zip(traits, free, strict=True))
    right = beside([right, *others])
    sizes = beside([left, *ones]).power(2).sum(axis=1), right.power(2).sum(axis=1)
    most = int(np.clip(_PAIRS // (free[0].sum() + free[1].sum()), 3, _CANDIDATES))
    soft = prior.power(4)
    soft = scaled(soft, *(np.maximum(1, soft.sum(axis=axis)) ** -0.5 for axis in (1, 0)))
    for turn in range(1, _ROUNDS + 1):
        mapping = anchors + soft
        carried = beside([left, *(one @ mapping for one in ones)])
        rows, columns, _ = cells(
            nearest(scaled(carried, ratio(1, np.sqrt(sizes[0]))), unit(right), most) + prior
        )
        comparable = source.group[rows] == target.group[columns]
        rows, columns = rows[comparable], columns[comparable]
        odds = paired(carried, right, rows, columns) - (sizes[0][rows] + sizes[1][columns]) / 4
        odds += NAME_ODDS * at(prior, rows, columns)
        sharpness = min(1, 2 * turn / _ROUNDS)
        # Rounding keeps the noise of arithmetic from growing until it decides between twins.
        probability = _assign(rows, columns, rounded(sharpness * odds), anchors.shape).round(6)
        keep = probability > _FAINT
        last, soft = soft, matrix(rows[keep], columns[keep], probability[keep], anchors.shape)
        if sharpness == 1 and abs(soft - last).sum() < _FAINT * max(1, soft.sum()):
            break
    return soft


def _weighted(edges: Matrix, free: Flags) -> Matrix:
    """An edge tells as much as its far end has few such edges. The two sides' weights are multiplied."""
    return scaled(edges, free, np.sqrt(rarity(edges)))


def _traits(side: Side, relations: list[Matrix]) -> Iterator[list[object]]:
    """Yield what can be said of each term with no mapping: its sort, and at least how many edges it has."""
    degrees = np.array([np.diff(each.indptr) for each in relations]).T.clip(0, _HIGHEST_DEGREE).tolist()
    for term, group, own in zip(side.terms, side.group.tolist(), degrees, strict=True):
        least = [(relation, count) for relation, degree in enumerate(own) for count in range(degree)]
        yield [group, *(term.types if term.kind == "property" else ()), *least]


def _assign(rows: Ints, columns: Ints, odds: Floats, shape: tuple[int, int]) -> Floats:
    """Return each pair's probability, given that a term has one partner at most, by belief propagation."""
    odds = odds - odds.min(initial=0)
    best = maxima(rows, odds, shape[0])[rows] + maxima(columns, odds, shape[1])[columns]
    weight = offer = np.exp(odds - best / 2 + NAME_ODDS)
    for _ in range(_MESSAGES):
        claim = weight / (1 + np.bincount(rows, offer, shape[0])[rows] - offer)
        offer = weight / (1 + np.bincount(columns, claim, shape[1])[columns] - claim)
    return np.asarray(offer / (1 + np.bincount(rows, offer, shape[0])[rows]))
