"""Transitive closure as a graph search, for where joining a relation with itself would be cubic."""

from collections.abc import Iterator

import numpy as np

from wsmeta_rdf.reason.facts import Ints, Runs, pairs, unique

# The search costs about this many joined rows for each edge, and this many to start.
_ROWS_PER_EDGE = 12
_ROWS_TO_START = 20_000


def worth_searching(new: Runs, everything: Runs, p: int) -> bool:
    """Tell whether joining a predicate's new edges with all its edges would cost more than a search."""
    budget = _ROWS_PER_EDGE * sum(run.count(p) for run in everything) + _ROWS_TO_START
    fresh = sum(run.count(p) for run in new)
    if 2 * fresh * sum(run.count(p) for run in everything) < budget:
        return False
    sources, targets = pairs(new, p)
    rows = 0
    for run in everything:
        bits, prefix = run.codec.bits, run.codec.prefix(p)
        for index, ends in ((run.keys, np.sort(targets)), (run.inverse, sources)):
            low = prefix | ends << bits
            rows += int((index.searchsorted(low + (1 << bits)) - index.searchsorted(low)).sum())
    return rows > budget


def reachable(sources: Ints, targets: Ints) -> tuple[Ints, Ints]:
    """Return the closure of some edges, which are sorted by source.

    A node takes over the finished sets of its successors, largest first, and passes over any successor
    that it has thus reached. So a chain, a cycle or an already closed relation costs its closure.

    >>> s, o = reachable(np.array([1, 2]), np.array([2, 3]))
    >>> sorted(zip(s.tolist(), o.tolist()))
    [(1, 2), (1, 3), (2, 3)]
    """
    nodes = unique(sources)
    successors = dict(zip(nodes.tolist(), np.split(targets, sources.searchsorted(nodes[1:])), strict=True))
    sizes = np.zeros(max(sources.max(), targets.max()) + 1, np.int64)
    finished: dict[int, Ints] = {}

    def largest_last(node: int) -> list[int]:
        following = successors[node]
        ordered: list[int] = following[sizes[following].argsort()].tolist()
        return ordered

    for node in _postorder(successors):
        reached: set[int] = set()
        pending = largest_last(node)
        while pending:
            step = pending.pop()
            if step not in reached:
                reached.add(step)
                if step in finished:
                    reached.update(finished[step].tolist())
                elif step in successors:
                    pending += largest_last(step)
        finished[node] = np.fromiter(reached, np.int64, len(reached))
        sizes[node] = len(reached)
    order = np.array(list(finished))
    return order.repeat(sizes[order]), np.concatenate(list(finished.values()))


def _postorder(successors: dict[int, Ints]) -> Iterator[int]:
    unseen = set(successors)
    stack = [(-1, iter(successors))]
    while stack:
        node = next(filter(unseen.__contains__, stack[-1][1]), None)
        if node is not None:
            unseen.remove(node)
            stack.append((node, iter(successors[node].data)))
        elif (done := stack.pop()[0]) >= 0:
            yield done
