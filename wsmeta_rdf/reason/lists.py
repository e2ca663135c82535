"""The RDF lists that axioms point at."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from wsmeta_rdf.errors import LimitError
from wsmeta_rdf.reason.facts import Ints, Runs, contains, pairs
from wsmeta_rdf.reason.rules import BY_LENGTH, FIRST, LIST_PREDICATES, NIL, REST, Rule, rule

# An intersection, key or property chain of n members is a rule of 3n patterns, and planning it is quadratic.
LONGEST = 256


def read_lists(runs: Runs, constants: Sequence[int]) -> tuple[Ints, Ints, list[Rule]]:
    """Return each list's head beside each of its cells, and the rules for the lengths that occur.

    A list that does not reach rdf:nil, or has a cell with no member, is no list.
    """
    starts = {p: set(pairs(runs, constants[p])[1].tolist()) for p in LIST_PREDICATES}
    heads: list[int] = []
    cells: list[int] = []
    lengths: set[tuple[str, int]] = set()
    if any(starts.values()):
        nil = constants[NIL]
        following = _links(runs, constants)
        for p, found in starts.items():
            for head in found & following.keys():
                seen, level = {head}, {head}
                while level := {after for cell in level for after in following.get(cell, ())} - seen - {nil}:
                    seen |= level
                heads += [head] * len(seen)
                cells += seen
                if p in BY_LENGTH:
                    lengths |= {(BY_LENGTH[p], n) for n in _lengths(following, head, nil, len(seen))}
    return np.array(heads, np.int64), np.array(cells, np.int64), [rule(*each) for each in sorted(lengths)]


def _links(runs: Runs, constants: Sequence[int]) -> dict[int, list[int]]:
    """Return the rdf:rest links that lead on to rdf:nil."""
    cells, rests = pairs(runs, constants[REST])
    filled = contains(pairs(runs, constants[FIRST])[0], cells)
    preceding = defaultdict(list)
    for cell, rest in zip(cells[filled].tolist(), rests[filled].tolist(), strict=True):
        preceding[rest].append(cell)
    following: dict[int, list[int]] = {}
    pending = [constants[NIL]]
    while pending:
        rest = pending.pop()
        for cell in preceding.pop(rest, ()):
            following.setdefault(cell, []).append(rest)
            pending.append(cell)
    return following


def _lengths(following: dict[int, list[int]], head: int, nil: int, cells: int) -> list[int]:
    """A list has one length, unless a cell has two rests."""
    if cells > LONGEST:
        raise LimitError(
            f"an intersection, key or property chain has {cells:,} members, and the limit is {LONGEST}; "
            "split it into nested ones"
        )
    found, level = [], {head}
    for n in range(1, cells + 1):
        level = {after for cell in level for after in following.get(cell, ())}
        if nil in level:
            found.append(n)
    return found
