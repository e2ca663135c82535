"""owl:sameAs by representatives: the engine keeps each triple under one name for each thing."""

from collections.abc import Iterator
from copy import copy

import numpy as np

from wsmeta_rdf.reason.facts import Columns, Ints, Mask, spread


class Equality:
    """Classes of equal terms. A valued literal represents its class; otherwise the lowest number does.

    Two different values are never merged. That is an inconsistency, and is reported as one; merging
    would also give every holder of the one value the other.
    """

    def __init__(self, valued: Mask) -> None:
        self._valued = valued
        self.representative = np.arange(len(valued))
        # The sameAs triples that joined two classes: a forest, along which proofs are found.
        self.links: list[tuple[int, int, int]] = []
        # The literals that have been equated with something that is not a value.
        self.named: dict[int, None] = {}

    def fork(self) -> "Equality":
        twin = copy(self)
        twin.links, twin.named = self.links.copy(), self.named.copy()
        return twin

    def merge(self, triples: Columns, same_value: bool = False) -> bool:
        """Join the classes of each subject and object, which are representatives. Tell if any were."""
        parent: dict[int, int] = {}

        def root(term: int) -> int:
            while term in parent:
                parent[term] = parent.get(parent[term], parent[term])
                term = parent[term]
            return term

        valued = self._valued
        for s, p, o in zip(*(column.tolist() for column in triples), strict=True):
            kept, lost = sorted((root(s), root(o)))
            if kept == lost or (valued[kept] and valued[lost] and not same_value):
                continue
            if valued[kept] != valued[lost]:
                kept, lost = (kept, lost) if valued[kept] else (lost, kept)
                self.named[kept] = None
            parent[lost] = kept
            self.links.append((s, p, o))
        if parent:
            moves = np.arange(len(valued))
            moves[list(parent)] = [root(term) for term in parent]
            self.representative = moves[self.representative]
        return bool(parent)


class Spellings:
    """The members of each class, to write a triple under all its names (eq-rep-s, -p and -o)."""

    def __init__(self, representative: Ints) -> None:
        self._members = representative.argsort(kind="stable")
        self._sizes = np.bincount(representative, minlength=len(representative))
        self._starts = self._sizes.cumsum() - self._sizes

    def expand(self, triples: Columns, position: int = 0) -> Iterator[Columns]:
        if position == len(triples):
            yield triples
            return
        column = triples[position]
        for rows, at in spread(self._starts[column], self._sizes[column]):
            s, p, o = (self._members[at] if i == position else triples[i][rows] for i in range(3))
            yield from self.expand((s, p, o), position + 1)
