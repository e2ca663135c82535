"""Sets of triples as sorted arrays, one 64-bit key to a triple."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from wsmeta_rdf.errors import LimitError

Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]
Columns = tuple[Ints, Ints, Ints]

NO_KEYS: Ints = np.empty(0, np.int64)
# Rows handled at once: bounds the memory of a join, and keeps its columns in the processor's cache.
CHUNK = 1 << 16
# Below this size, merging a run costs less than searching it separately.
_SMALL_RUN = 1 << 14


class Codec:
    """Packs (subject, predicate, object) as predicate | subject | object.

    Few terms are predicates, so they are numbered again, from 1, and fit in the bits that remain.
    """

    def __init__(self, terms: int) -> None:
        self.terms = terms
        self.bits = terms.bit_length()
        self.low = (1 << self.bits) - 1
        self._slots = np.zeros(terms, np.int64)
        self._predicates = np.zeros(1, np.int64)

    def prefix(self, p: Ints | int) -> Ints:
        """Return the least key of a predicate; no triple has that of a term never used as one."""
        return self._slots[p]

    def pack(self, s: Ints | int, p: Ints | int, o: Ints | int) -> Ints:
        prefix = self._slots[p]
        if not prefix.all():
            self._enrol(unique(np.atleast_1d(p)[np.atleast_1d(prefix) == 0]))
            prefix = self._slots[p]
        return np.atleast_1d(prefix | o | (s << self.bits))

    def _enrol(self, fresh: Ints) -> None:
        known, room = len(self._predicates), 1 << max(62 - 2 * self.bits, 0)
        if known + len(fresh) > room:
            raise LimitError(
                f"with this many distinct terms the reasoner has room for {room - 1:,} properties, "
                "and there are more; reason over the data in parts"
            )
        self._slots[fresh] = np.arange(known, known + len(fresh)) << 2 * self.bits
        self._predicates = np.concatenate([self._predicates, fresh])

    def unpack(self, keys: Ints) -> Columns:
        return keys >> self.bits & self.low, self._predicates[keys >> 2 * self.bits], keys & self.low


class Run:
    """An immutable set of triples, with the indexes that joins have asked for so far."""

    def __init__(self, keys: Ints, codec: Codec) -> None:
        self.keys = keys
        self.codec = codec
        self._counts: dict[tuple[int, int | None], int] = {}

    def __len__(self) -> int:
        return len(self.keys)

    @cached_property
    def inverse(self) -> Ints:
        """The keys as predicate | object | subject."""
        bits, keys = self.codec.bits, self.keys.copy()
        for part in chunks(keys):
            swap = (part ^ part >> bits) & self.codec.low
            part ^= swap | swap << bits
        keys.sort()
        return keys

    @cached_property
    def subjects(self) -> Ints:
        """One key for each predicate and subject."""
        return _drop_repeats(self.keys & ~self.codec.low)

    @cached_property
    def objects(self) -> Ints:
        """One inverse key for each predicate and object."""
        return _drop_repeats(self.inverse & ~self.codec.low)

    def having(self, p: int, o: int | None = None) -> Ints:
        """Return the keys of a predicate, or the inverse keys of a predicate and object."""
        start, bits = int(self.codec.prefix(p)), self.codec.bits
        if o is None:
            return between(self.keys, start, 1 << 2 * bits)
        return between(self.inverse, start | o << bits, 1 << bits) if self.count(p) else NO_KEYS

    def count(self, p: int, o: int | None = None) -> int:
        if (p, o) not in self._counts:
            self._counts[p, o] = len(self.having(p, o))
        return self._counts[p, o]


Runs = Sequence[Run]


def between(keys: Ints, start: int, span: int) -> Ints:
    return keys[keys.searchsorted(start) : keys.searchsorted(start + span)]


def chunks(array: Ints) -> Iterator[Ints]:
    return (array[start : start + CHUNK] for start in range(0, len(array), CHUNK))


def _drop_repeats(ordered: Ints) -> Ints:
    first = np.ones(len(ordered), np.bool_)
    np.not_equal(ordered[1:], ordered[:-1], out=first[1:])
    return ordered[first]


def unique(values: Ints) -> Ints:
    """Sort and drop repeats. `np.unique` hashes, which is many times slower on these keys."""
    return _drop_repeats(np.sort(values))


def union(parts: Iterable[Ints]) -> Ints:
    """Unite arrays that are each sorted and free of repeats."""
    filled = [part for part in parts if len(part)]
    if len(filled) < 2:
        return filled[0] if filled else NO_KEYS
    keys = np.concatenate(filled)
    keys.sort(kind="stable")  # Timsort, which merges the sorted stretches that it finds.
    return _drop_repeats(keys)


def contains(ordered: Ints, keys: Ints) -> Mask:
    if not len(ordered):
        return np.zeros(len(keys), np.bool_)
    found: Mask = ordered.take(ordered.searchsorted(keys), mode="clip") == keys
    return found


def without(keys: Ints, runs: Runs) -> Ints:
    """Return the sorted keys that are in none of the runs."""
    for run in runs:
        if len(keys):
            near = between(run.keys, int(keys[0]), int(keys[-1] - keys[0]) + 1)
            keys = keys[~contains(near, keys)]
    return keys


def with_run(runs: Runs, run: Run) -> Runs:
    """Add a run, merging so that sizes fall geometrically: a small round never copies a large store."""
    runs = list(runs)
    while runs and len(run) and len(runs[-1]) < max(2 * len(run), _SMALL_RUN):
        run = Run(union([runs.pop().keys, run.keys]), run.codec)
    return [*runs, run] if len(run) else runs


def pairs(runs: Runs, p: int) -> tuple[Ints, Ints]:
    """Return the subjects and objects of a predicate, sorted by subject."""
    if not runs:
        return NO_KEYS, NO_KEYS
    s, _, o = runs[0].codec.unpack(union(run.having(p) for run in runs))
    return s, o


def instances(runs: Runs, p: int, o: int) -> Ints:
    """Return the subjects that have a predicate and object."""
    return union(run.having(p, o) & run.codec.low for run in runs)


def spread(starts: Ints, counts: Ints) -> Iterator[tuple[Ints, Ints]]:
    """Enumerate ranges in chunks, as (which range, position).

    >>> [(rows.tolist(), at.tolist()) for rows, at in spread(np.array([7, 0, 3]), np.array([2, 0, 1]))]
    [([0, 0, 2], [7, 8, 3])]
    """
    ends = counts.cumsum()
    total = int(ends[-1]) if len(ends) else 0
    shifts = starts + counts - ends
    for low in range(0, total, CHUNK):
        high = min(low + CHUNK, total)
        if total <= CHUNK:
            rows = np.arange(len(counts)).repeat(counts)
        else:
            first, last = ends.searchsorted(low, "right"), ends.searchsorted(high) + 1
            rows = np.arange(first, last).repeat(np.diff(np.minimum(ends[first:last], high), prepend=low))
        yield rows, np.arange(low, high) + shifts[rows]
