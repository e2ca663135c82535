"""From the scores of candidate pairs to an alignment."""

from dataclasses import dataclass

import numpy as np

from wsmeta_rdf.align.default.matrices import (
    Flags,
    Floats,
    Ints,
    Matrix,
    among_best,
    at,
    matrix,
    maxima,
    rounded,
)
from wsmeta_rdf.align.default.side import CLASS, Side

SECOND_PARTNER = 0.9  # The likeness that a term's second partner needs.
_BEHIND = 0.15  # How far its score may be behind the first's.
_NEAR_MISS = 0.5
_NEAR_MISSES = 2  # For each term.


@dataclass(frozen=True, slots=True)
class Pairs:
    rows: Ints
    columns: Ints
    shape: tuple[int, int]

    def table(self, chosen: Flags, values: Floats | None = None) -> Matrix:
        return matrix(
            self.rows[chosen], self.columns[chosen], 1 if values is None else values[chosen], self.shape
        )

    def of(self, table: Matrix) -> Floats:
        return at(table, self.rows, self.columns)

    def partners(self, chosen: Flags) -> tuple[Ints, Ints]:
        """Return the number of chosen pairs that each pair's source has, and that its target has."""
        return (
            np.bincount(self.rows[chosen], minlength=self.shape[0])[self.rows],
            np.bincount(self.columns[chosen], minlength=self.shape[1])[self.columns],
        )

    def best(self, scores: Floats, threshold: float) -> Flags:
        """Choose greedily, one to one. Pairs that tie for a term are all chosen."""
        scores = rounded(scores)
        chosen = np.zeros(len(scores), bool)
        left = np.flatnonzero(scores > threshold)
        while len(left):
            rows, columns, values = self.rows[left], self.columns[left], scores[left]
            top = values == maxima(rows, values, self.shape[0])[rows]
            top &= values == maxima(columns, values, self.shape[1])[columns]
            chosen[left[top]] = True
            left = left[~np.isin(rows, rows[top]) & ~np.isin(columns, columns[top])]
        return chosen

    def unrivalled(self, chosen: Flags) -> Flags:
        return np.asarray(chosen & (np.add(*self.partners(chosen)) == 2))


def select(
    source: Side, target: Side, pairs: Pairs, likeness: Floats, scores: Floats, threshold: float
) -> Flags:
    """Give a term one partner, or two that tie, and also a class that is all but a duplicate of its partner.

    A wider tie is a guess, and a class's own ancestor or descendant is no duplicate of it.
    """
    chosen = pairs.best(scores, threshold)
    chosen &= np.add(*pairs.partners(chosen)) <= 3
    mapping = pairs.table(chosen)
    kin = sum(
        at(one, pairs.rows, pairs.columns)
        for one in (
            source.ancestors @ mapping,
            source.ancestors.T @ mapping,
            mapping @ target.ancestors,
            mapping @ target.ancestors.T,
        )
    )
    first = np.maximum(
        maxima(pairs.rows, scores * chosen, pairs.shape[0])[pairs.rows],
        maxima(pairs.columns, scores * chosen, pairs.shape[1])[pairs.columns],
    )
    second = (np.add(*pairs.partners(chosen)) == 1) & (source.group[pairs.rows] == CLASS) & (kin == 0)
    second &= (rounded(likeness) >= SECOND_PARTNER) & (
        rounded(scores - np.maximum(threshold, first - _BEHIND)) > 0
    )
    return np.asarray(chosen | pairs.unrivalled(second))


def near_misses(pairs: Pairs, scores: Floats, chosen: Flags) -> Flags:
    """Mark the best few of the pairs that were passed over although one of their terms has no partner."""
    open_ = np.flatnonzero(
        ~chosen & (rounded(scores) > _NEAR_MISS) & (np.minimum(*pairs.partners(chosen)) == 0)
    )
    found = np.zeros(len(scores), bool)
    found[open_] = among_best(pairs.rows[open_], scores[open_], _NEAR_MISSES)
    found[open_] &= among_best(pairs.columns[open_], scores[open_], _NEAR_MISSES)
    return found
