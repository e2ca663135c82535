"""Sparse matrices as indexes. A tie is never broken by position, so no result depends on a file's order."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

Matrix: TypeAlias = Any  # A scipy.sparse.csr_array; SciPy has no types.
Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

LONGEST_POSTING = 200  # A feature that more rows share proposes no candidates, which keeps the cost linear.
_BLOCK = 4096  # Rows in one product.
_PAIRS = 1 << 17  # Pairs in one comparison.
_DIGITS = 9  # Sums that were added in another order are equal to this many places.


def matrix(rows: ArrayLike, columns: ArrayLike, values: ArrayLike, shape: tuple[int, int]) -> Matrix:
    """Repeated cells are added up."""
    at = np.asarray(rows, np.int32), np.asarray(columns, np.int32)
    return sparse.csr_array((np.broadcast_to(np.asarray(values, float), len(at[0])), at), shape=shape)


def greatest(rows: Ints, columns: Ints, values: Floats, shape: tuple[int, int]) -> Matrix:
    """Of repeated cells, the greatest is kept."""
    order = np.argsort(-values)
    _, first = np.unique((rows * shape[1] + columns)[order], return_index=True)
    return matrix(rows[order[first]], columns[order[first]], values[order[first]], shape)


def cells(table: Matrix) -> tuple[Ints, Ints, Floats]:
    rows = np.repeat(np.arange(table.shape[0]), np.diff(table.indptr))
    return rows, table.indices.astype(np.int64), table.data


def row(table: Matrix, number: int) -> list[int]:
    return list(table.indices[table.indptr[number] : table.indptr[number + 1]].tolist())


def filled(table: Matrix) -> Flags:
    """Mark the rows that are not empty."""
    return np.asarray(np.diff(table.indptr) > 0)


def empty(shape: tuple[int, int]) -> Matrix:
    return matrix([], [], 1, shape)


def at(table: Matrix, rows: Ints, columns: Ints) -> Floats:
    table.sort_indices()
    return np.asarray(table[rows, columns], float) if len(rows) else np.zeros(0)


def capped(table: Matrix, most: float = 1.0) -> Matrix:
    return sparse.csr_array((np.minimum(table.data, most), table.indices, table.indptr), shape=table.shape)


def scaled(table: Matrix, rows: ArrayLike = 1.0, columns: ArrayLike = 1.0) -> Matrix:
    """Multiply each row and each column by its own factor, and drop what becomes 0."""
    by_row = np.repeat(np.broadcast_to(rows, table.shape[0]), np.diff(table.indptr))
    by_column = np.broadcast_to(columns, table.shape[1])[table.indices]
    found = table.copy()
    found.data = table.data * by_row * by_column
    found.eliminate_zeros()
    return found


def narrow(table: Matrix) -> Matrix:
    """Empty the rows of hubs, which would make products quadratic."""
    return scaled(table, rows=np.diff(table.indptr) <= LONGEST_POSTING)


def beside(tables: Sequence[Matrix]) -> Matrix:
    return sparse.hstack(tables, format="csr")


def ratio(above: ArrayLike, below: ArrayLike) -> Floats:
    """Divide, with 0 where there is nothing to divide by."""
    above, below = np.broadcast_arrays(np.asarray(above, float), np.asarray(below, float))
    return np.asarray(np.divide(above, below, out=np.zeros(above.shape), where=below > 0))


def unit(table: Matrix) -> Matrix:
    return scaled(table, rows=ratio(1, np.sqrt(table.multiply(table).sum(axis=1))))


def rounded(values: Floats) -> Floats:
    return np.round(values, _DIGITS)


def frequencies(table: Matrix) -> Ints:
    """Return the number of rows that have each column."""
    return np.bincount(table.indices, minlength=table.shape[1])


def rarity(*tables: Matrix) -> Floats:
    """Return each column's inverse document frequency."""
    documents = sum(np.count_nonzero(np.diff(table.indptr)) for table in tables)
    return np.asarray(np.log1p(ratio(documents, sum(map(frequencies, tables)))))


def bags(one: Sequence[Iterable[Hashable]], other: Sequence[Iterable[Hashable]]) -> tuple[Matrix, Matrix]:
    """Return which row has which feature, for two lists of rows over the same columns."""
    numbers: dict[Hashable, int] = {}
    columns = [[numbers.setdefault(each, len(numbers)) for each in set(bag)] for bag in (*one, *other)]
    rows = np.repeat(np.arange(len(columns)), np.fromiter(map(len, columns), int))
    both = matrix(rows, [each for row in columns for each in row], 1, (len(columns), len(numbers)))
    return both[: len(one)], both[len(one) :]


def maxima(groups: Ints, values: Floats, size: int) -> Floats:
    found = np.zeros(size)
    np.maximum.at(found, groups, values)
    return found


def among_best(groups: Ints, values: Floats, most: int) -> Flags:
    """Mark up to `most` values of each group. Values that tie for the last place all stay out."""
    # Group and value in one integer, since sorting those is many times as fast as sorting by two keys.
    span = 1 << 40
    keys = (groups + 1) * span - 1 - np.rint(values * 10**_DIGITS).clip(0, span - 1).astype(np.int64)
    sizes = np.bincount(groups)
    crowded = np.flatnonzero(sizes > most)
    limit = np.full(len(sizes), np.iinfo(np.int64).max)
    limit[crowded] = np.sort(keys)[(np.cumsum(sizes) - sizes)[crowded] + most]
    return np.asarray(keys < limit[groups])


def strongest(table: Matrix, most: int) -> Matrix:
    rows, columns, values = cells(table)
    keep = among_best(rows, values, most)
    return matrix(rows[keep], columns[keep], values[keep], table.shape)


def nearest(one: Matrix, other: Matrix, most: int) -> Matrix:
    """Return the pairs of rows of which either is among the `most` nearest to the other, by dot product."""
    rare = np.maximum(frequencies(one), frequencies(other)) <= LONGEST_POSTING
    one, other = scaled(one, columns=rare), scaled(other, columns=rare)

    def search(queries: Matrix, index: Matrix) -> Matrix:
        starts = range(0, max(1, queries.shape[0]), _BLOCK)
        return sparse.vstack([strongest(queries[i : i + _BLOCK] @ index, most) for i in starts], format="csr")

    return search(one, other.T.tocsr()).maximum(search(other, one.T.tocsr()).T).tocsr()


def paired(one: Matrix, other: Matrix, rows: Ints, columns: Ints, least: bool = False) -> Floats:
    """Return the dot product of each pair of rows, or with `least` the sum of their minima."""
    found = np.zeros(len(rows))
    one.sort_indices()
    other.sort_indices()
    for start in range(0, len(rows), _PAIRS):
        left, right = one[rows[start : start + _PAIRS]], other[columns[start : start + _PAIRS]]
        found[start : start + _PAIRS] = (left.minimum(right) if least else left.multiply(right)).sum(axis=1)
    return found
