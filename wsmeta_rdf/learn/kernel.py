"""Kernel ridge regression, with each example's estimate when it is held out."""

from dataclasses import dataclass

import numpy as np

from wsmeta_rdf.learn.matrices import Array, Sparse, chunks, entries_where

# Chosen by grouped cross-validation, with one value for every set and level.
_CONJUNCTIONS = 0.45  # The share of the squared likeness, by which two features count more together.

_FREQUENT = 0.08  # A term that this share of the examples has is faster to multiply in a dense matrix.
_SMALL = 1 << 22  # With so few cells, all are.


def gain(likeness: Array) -> Array:
    """Return the kernel divided by the likeness."""
    return likeness * np.float32(_CONJUNCTIONS) + np.float32(1 - _CONJUNCTIONS)


def kernel(likeness: Array) -> Array:
    """Turn cosines into the kernel, in place."""
    for part in chunks(len(likeness), 16 * likeness.shape[1]):
        likeness[part] *= gain(likeness[part])
    return likeness


class Index:
    """Sparse vectors of examples, laid out for their dot products with other vectors."""

    def __init__(self, examples: Sparse) -> None:
        self.examples = examples
        by_term = examples.T.tocsr()
        frequent = np.diff(by_term.indptr) > _FREQUENT * examples.shape[0]
        frequent |= examples.shape[0] * examples.shape[1] <= _SMALL
        self._places = np.where(frequent, np.cumsum(frequent) - 1, -1).astype(np.int32)
        self._dense = by_term[frequent].toarray()
        by_term.data[np.repeat(frequent, np.diff(by_term.indptr))] = 0
        by_term.eliminate_zeros()
        self._rare = by_term

    def products(self, vectors: Sparse) -> Array:
        if len(self._dense) == len(self._places):
            return np.asarray(vectors @ self._dense)
        places = self._places[vectors.indices]
        found: Array = (
            entries_where(places >= 0, vectors.data, places, vectors.indptr, len(self._dense)) @ self._dense
        )
        found += (vectors @ self._rare).toarray()
        return found


@dataclass(frozen=True)
class Solution:
    dual: Array  # A weight for each example and concept.
    held_out: Array  # Each example's estimate from the folds other than its own.


def solve(gram: Array, targets: Array, known: Array, folds: Array) -> Solution:
    """Fit the targets where `known`; an unknown one has no influence. `gram`, with its ridge, is overwritten.

    Where a row is known only in part, its targets are upper bounds. Cubic in the number of examples.
    """
    from scipy.linalg import blas, lapack

    factor, _ = lapack.spotrf(gram.T, overwrite_a=True)
    inverse, _ = lapack.spotri(factor, overwrite_c=True)  # Its upper triangle.

    def without(rows: Array, dual: Array) -> Array:
        # Rasmussen and Williams (2006), equation 5.12, for a block of rows.
        block = inverse[np.ix_(rows, rows)]
        estimates: Array = targets[rows] - np.linalg.solve(block + np.triu(block, 1).T, dual[rows])
        return estimates

    dual = blas.ssymm(1, inverse, targets)
    if (partial := np.flatnonzero(~known.all(axis=1))).size:
        expected = without(partial, dual)
        targets = targets.copy()
        targets[partial] = np.where(known[partial], np.minimum(targets[partial], expected), expected)
        dual = blas.ssymm(1, inverse, targets)
    held_out = np.empty_like(targets)
    for fold in np.unique(folds):
        rows = np.flatnonzero(folds == fold)
        held_out[rows] = without(rows, dual)
    return Solution(np.ascontiguousarray(dual), held_out)
