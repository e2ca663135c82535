"""Matching a rule's body against runs of triples, a table of bindings at a time."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from wsmeta_rdf.reason.facts import CHUNK, Ints, Mask, Run, Runs, contains, spread
from wsmeta_rdf.reason.rules import Atom, Rule, Slot

# Rows from which the size of a join is estimated.
_SAMPLE = 128
# A longer body, which only a long list gives, is matched once in full rather than once for each atom.
_LONGEST_INCREMENTAL = 24

Goal = tuple[Atom, Runs]


@dataclass(frozen=True, slots=True)
class Table:
    """Bindings of variables, as columns of one length."""

    size: int
    columns: dict[str, Ints]

    def knows(self, slot: Slot) -> bool:
        return not isinstance(slot, str) or slot in self.columns

    def __getitem__(self, slot: Slot) -> Ints | int:
        return self.columns[slot] if isinstance(slot, str) else slot

    def take(self, rows: Ints, keep: Collection[Slot]) -> "Table":
        return Table(len(rows), {name: column[rows] for name, column in self.columns.items() if name in keep})

    def where(self, mask: Mask) -> "Table":
        return self.take(mask.nonzero()[0], self.columns)

    def row(self, index: int) -> dict[str, int]:
        return {name: int(column[index]) for name, column in self.columns.items()}


UNIT = Table(1, {})


def _most(atom: Atom, runs: Runs) -> int:
    """Bound an atom's matches by its constants alone."""
    _, p, o = atom
    if isinstance(p, str):
        return sum(map(len, runs))
    return sum([run.count(p, None if isinstance(o, str) else o) for run in runs])


def new_matches(
    rule: Rule, views: Sequence[tuple[Runs, Runs, Runs]], keep: Collection[Slot], start: Table = UNIT
) -> Iterator[Table]:
    """Yield the matches that use a new triple (semi-naive evaluation), with the variables in `keep`.

    Each atom has a view of the triples: (old, new, all).
    """
    body = rule.body
    if not all(_most(atom, view[2]) for atom, view in zip(body, views, strict=True)):
        return
    if len(body) > _LONGEST_INCREMENTAL:
        if any(_most(atom, view[1]) for atom, view in zip(body, views, strict=True)):
            yield from matches(rule, [(a, view[2]) for a, view in zip(body, views, strict=True)], keep, start)
        return
    for index, atom in enumerate(body):
        old, new, _ = views[index]
        if _most(atom, new):
            others = [(body[i], views[i][0 if i < index else 2]) for i in range(len(body)) if i != index]
            yield from matches(rule, [(atom, new), *others], keep, start)
        if not _most(atom, old):
            return


def matches(
    rule: Rule, goals: Sequence[Goal], keep: Collection[Slot], start: Table = UNIT
) -> Iterator[Table]:
    """Yield the bindings that satisfy every goal. The cheapest goal goes next, as judged on the data."""
    keep = {*keep, *rule.apart}
    stack = [(iter([start]), goals)]
    while stack:
        tables, goals = stack[-1]
        table = next(tables, None)
        if table is None:
            stack.pop()
            continue
        if rule.apart and all(map(table.knows, rule.apart)):
            table = table.where(table.columns[rule.apart[0]] != table.columns[rule.apart[1]])
        if table.size and not goals:
            yield table
        elif table.size:
            index = _cheapest(table, goals)
            rest = [*goals[:index], *goals[index + 1 :]]
            needed = keep.union(*(atom for atom, _ in rest))
            # To equate a group it is enough to equate each member with one of them: n pairs, not n squared.
            one = rule.equates and not rest
            stack.append((_extend(table, *goals[index], needed, one), rest))


def _cheapest(table: Table, goals: Sequence[Goal]) -> int:
    ready = [index for index, (atom, _) in enumerate(goals) if table.knows(atom[1])]
    for index in ready:
        if len(ready) == 1 or all(map(table.knows, goals[index][0])):
            return index
    sample = table
    if table.size > _SAMPLE:
        sample = table.take(np.arange(0, table.size, table.size // _SAMPLE), table.columns)
    costs = {}
    for index in ready:
        atom, runs = goals[index]
        if table.columns.keys().isdisjoint(atom):
            costs[index] = _most(atom, runs) * sample.size
        else:
            costs[index] = sum(int(_ranges(sample, atom, run, atom)[3].sum()) for run in runs)
        if costs[index] <= sample.size:
            return index
    return min(costs, key=costs.__getitem__)


def _ranges(table: Table, atom: Atom, run: Run, needed: Collection[Slot]) -> tuple[Ints, bool, Ints, Ints]:
    """Return the index to read, whether it is an inverse one, and each row's start and count in it."""
    s, p, o = atom
    bits = run.codec.bits
    low, span = run.codec.prefix(table[p]), 1 << bits
    if table.knows(s):
        index, inverse, low = run.keys, False, low | table[s] << bits
    elif table.knows(o):
        index, inverse, low = run.inverse, True, low | table[o] << bits
    else:
        span <<= bits
        inverse = s != o and s not in needed
        index = run.objects if inverse else run.keys if s == o or o in needed else run.subjects
    starts = index.searchsorted(low)
    counts = index.searchsorted(low + span) - starts
    if not low.ndim:
        starts, counts = np.full(table.size, starts), np.full(table.size, counts)
    return index, inverse, starts, counts


def _extend(table: Table, atom: Atom, runs: Runs, needed: Collection[Slot], one: bool) -> Iterator[Table]:
    s, p, o = atom
    if not runs:
        return
    codec = runs[0].codec
    free = [slot for slot in (s, o) if not table.knows(slot)]
    if not free:
        keys = np.broadcast_to(codec.prefix(table[p]) | table[s] << codec.bits | table[o], table.size)
        found = np.logical_or.reduce([contains(run.keys, keys) for run in runs])
        yield table.take(found.nonzero()[0], needed)
        return
    lookups = [_ranges(table, atom, run, needed) for run in runs]
    high, low = (o, s) if lookups[0][1] else (s, o)
    if len(free) == 1 and (one or low not in needed):
        for *_, counts in lookups:
            np.minimum(counts, 1, out=counts)
    pieces = (
        (rows, index[at]) for index, _, starts, counts in lookups for rows, at in spread(starts, counts)
    )
    for rows, keys in _batched(pieces):
        if s == o:
            loops = (keys ^ keys >> codec.bits) & codec.low == 0
            rows, keys = rows[loops], keys[loops]
        result = table.take(rows, needed)
        if high in free and high in needed:
            result.columns[str(high)] = keys >> codec.bits & codec.low
        if low in needed:
            result.columns[str(low)] = keys & codec.low
        yield result


def _batched(pieces: Iterator[tuple[Ints, Ints]]) -> Iterator[tuple[Ints, Ints]]:
    """Join small pieces, or the fixed cost of later steps would multiply by the number of runs."""
    held: tuple[Ints, Ints] | None = None
    for rows, keys in pieces:
        if held is None:
            held = rows, keys
        elif len(held[0]) + len(rows) <= CHUNK:
            held = np.concatenate([held[0], rows]), np.concatenate([held[1], keys])
        else:
            yield held
            held = rows, keys
    if held is not None:
        yield held
