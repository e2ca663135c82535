"""Bags of terms as sparse matrices, and matrices of probabilities as rankings."""

import struct
from array import array
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from wsmeta_rdf.model.concepts import Ranking

Array = NDArray[Any]
Sparse = Any  # A `scipy.sparse.csr_array`; scipy ships no types.
Key = TypeVar("Key", bound=Hashable)

RANKED = 5
_STEPS = 10_000  # Confidences have four decimals.
_CELLS = 1 << 21  # Dense cells at a time: this bounds memory, whatever the number of items.


def numbered(keys: Iterable[Key]) -> dict[Key, int]:
    """Number the distinct keys in order of appearance."""
    return {key: number for number, key in enumerate(dict.fromkeys(keys))}


def distinct(keys: Iterable[Key]) -> tuple[list[Key], Array]:
    """Return the distinct keys, and for each key its place among them."""
    places: dict[Key, int] = {}
    rows = np.fromiter((places.setdefault(key, len(places)) for key in keys), dtype=np.intp)
    return list(places), rows


def matrix(bags: Iterable[Mapping[str, float]], columns: Mapping[str, int]) -> Sparse:
    """Return one row for each bag. Terms that have no column are skipped."""
    values, indices, starts = array("f"), array("i"), array("i", [0])
    for bag in bags:
        for term, value in bag.items():
            if term in columns:
                indices.append(columns[term])
                values.append(value)
        starts.append(len(values))
    parts = np.array(values), np.array(indices), np.array(starts)
    return sparse.csr_array(parts, shape=(len(starts) - 1, len(columns)))


def entries_where(kept: Array, values: Array, columns: Array, starts: Array, width: int) -> Sparse:
    """Return the matrix of the chosen entries, of all that are given in CSR form."""
    places = np.flatnonzero(kept)
    parts = values[places], columns[places], np.searchsorted(places, starts).astype(columns.dtype)
    return sparse.csr_array(parts, shape=(len(starts) - 1, width))


def indicator(columns: Array, width: int) -> Sparse:
    """Return a matrix with a one in the given column of each row; -1 gives an empty row."""
    rows = np.flatnonzero(columns >= 0)
    return sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns[rows])), (len(columns), width))


def scale_rows(rows: Sparse, factors: Array) -> Sparse:
    return sparse.diags_array(factors.astype(np.float32), format="csr") @ rows


def unit_rows(rows: Sparse, slack: float | Array = 1e-12) -> Sparse:
    return scale_rows(rows, 1 / np.sqrt(rows.power(2).sum(axis=1) + slack))


def row_argmax(rows: Sparse) -> Array:
    """Return the column of each row's largest entry, or -1. SciPy's `argmax` loops in Python."""
    entries = rows.tocoo()
    largest = entries.data == rows.max(axis=1).toarray()[entries.row]
    columns = np.full(rows.shape[0], -1)
    np.maximum.at(columns, entries.row[largest], entries.col[largest])
    return columns


def chunks(height: int, width: int) -> Iterator[slice]:
    step = max(1, _CELLS // max(1, width))
    return (slice(start, start + step) for start in range(0, height, step))


def softmax(logits: Array) -> Array:
    weights: Array = np.exp(logits - logits.max(axis=1, keepdims=True))
    weights /= weights.sum(axis=1, keepdims=True)
    return weights


def best_columns(values: Array, count: int) -> tuple[Array, Array]:
    """Return the columns and values of each row's largest entries, which it sets to 0. Ties go to the earlier."""
    rows = np.arange(len(values))
    columns, best = np.zeros((len(rows), count), np.int32), np.zeros((len(rows), count), values.dtype)
    for rank in range(min(count, values.shape[1])):
        columns[:, rank] = chosen = values.argmax(axis=1)
        best[:, rank] = values[rows, chosen]
        values[rows, chosen] = 0
    return columns, best


def rankings(probabilities: Array, concepts: Sequence[str]) -> list[Ranking]:
    """Return each row's best concepts. Ties go to the earlier column; equal rankings are one object."""
    return ranked_candidates(*best_columns(probabilities.copy(), RANKED), concepts)


def ranked_candidates(columns: Array, probabilities: Array, concepts: Sequence[str]) -> list[Ranking]:
    """Return the rankings of rows whose concepts are in order already."""
    columns, probabilities = columns[:, :RANKED], probabilities[:, :RANKED]
    # Rounded down, and short of certainty, so that two equal guesses do not both reach one half.
    found = np.stack([columns, probabilities * (_STEPS - 0.01)], axis=2).astype(np.int32)
    found[~(probabilities > 0)] = -1
    keys, places = distinct(row.tobytes() for row in found)
    shared = [
        tuple([(concepts[c], steps / _STEPS) for c, steps in struct.iter_unpack("=ii", key) if c >= 0])
        for key in keys
    ]
    return [shared[place] for place in places.tolist()]
