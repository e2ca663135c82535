"""The asserted triples, numbered, and the sources that state each."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from wsmeta_rdf.model.terms import NTriples
from wsmeta_rdf.reason.dictionary import Dictionary, Rows, Terms
from wsmeta_rdf.reason.facts import NO_KEYS, Codec, Ints, chunks, unique


class Premises:
    def __init__(self, dictionary: Dictionary, sources: Mapping[str, Sequence[Rows]]) -> None:
        self.terms = Terms(dictionary)
        # The upper half of the numbers is for probes: one possible member of each class.
        self.codec = Codec(2 * len(self.terms))
        # Whether a term is the subject or object of a premise.
        self.mentioned = np.zeros(len(self.terms), np.bool_)
        keys = [NO_KEYS]
        for blocks in sources.values():
            for rows in blocks:
                s, p, o = rows.T.astype(np.int64, order="C")
                self.mentioned[s] = self.mentioned[o] = True
                keys.append(self.codec.pack(s, p, o))
        self._written = np.concatenate(keys)
        self._names = list(sources)
        self._ends = np.cumsum([sum(map(len, blocks)) for blocks in sources.values()])
        self.keys = unique(self._written)

    @cached_property
    def _order(self) -> Ints:
        return self._written.argsort(kind="stable")

    def sources(self, key: int) -> tuple[str, ...]:
        start, end = self._written.searchsorted([key, key + 1], sorter=self._order)
        found = self._ends.searchsorted(self._order[start:end], "right")
        return tuple(self._names[index] for index in unique(found))

    def write(self) -> NTriples:
        """Return each premise once, in the order of the sources."""
        firsts = self._order[self._written[self._order].searchsorted(self.keys)]
        keys = self._written[np.sort(firsts)]
        return b"".join(self.terms.write(self.codec.unpack(part)) for part in chunks(keys))
