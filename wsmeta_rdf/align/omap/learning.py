"""The classifiers that learn from instances (section 3.3). Each source term is a category."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from wsmeta_rdf.align.omap.classifier import DIGITS, MAX_PAIRS, Side, Weights, check_size
from wsmeta_rdf.align.omap.instances import Bag, bags

# The paper gives neither.
NEIGHBOURS = 10
SMOOTHING = 0.01

_CELLS = 1_000_000  # Of one block of target instances by source instances or categories.


class _ByInstances(ABC):
    """A target's weights are the mean of its instances' shares. Equal texts are worked on once."""

    def __init__(self, source: Side, target: Side) -> None:
        categories, self._targets = bags(source), bags(target)
        examples = sorted({bag for category in categories for bag in category})
        check_size(
            len(examples) * sum(map(len, self._targets)),
            MAX_PAIRS,
            "texts of instances",
            "leave out the classifiers naive-bayes and knn",
        )
        self._columns = {word: n for n, word in enumerate(sorted({word for bag in examples for word in bag}))}
        rows = {bag: n for n, bag in enumerate(examples)}
        self._examples = self._count(examples)
        # How often each text is an instance of each category.
        self._members = _tally(
            [(rows[bag], n) for n, category in enumerate(categories) for bag in category.elements()],
            (len(examples), len(categories)),
        )
        self.ceilings = lru_cache(maxsize=64)(self._weights)
        self._train()

    def _count(self, texts: Sequence[Bag]) -> csr_array:
        known = self._columns
        cells = [(row, known[word]) for row, bag in enumerate(texts) for word in bag if word in known]
        return _tally(cells, (len(texts), len(known)))

    def weight(self, source: int, target: int) -> float:
        return float(self.ceilings(target)[source])

    def _weights(self, target: int) -> Weights:
        instances = self._targets[target]
        total = np.zeros(self._members.shape[1])
        texts = sorted(bag for bag in instances if not self._columns.keys().isdisjoint(bag))
        step = max(1, _CELLS // max(self._members.shape))
        for start in range(0, len(texts), step):
            block = texts[start : start + step]
            total += np.array([instances[bag] for bag in block]) @ self._shares(self._count(block))
        return total / max(1, instances.total())

    @abstractmethod
    def _train(self) -> None: ...

    @abstractmethod
    def _shares(self, counts: csr_array) -> Weights:
        """Share 1 among the categories for each row of word counts."""


class NearestNeighbours(_ByInstances):
    """CL_kNN. Neighbours that tie with the kth all count, since no order among them means anything."""

    def _train(self) -> None:
        self._repeats = self._members.sum(axis=1)
        self._frequencies = csr_array((self._examples / self._examples.sum(axis=1)[:, None]).T)

    def _shares(self, counts: csr_array) -> Weights:
        # Pr(m|v) would divide a whole row by the length of v, which cancels when the row is normalised.
        rsv = counts @ self._frequencies
        for start, end in pairwise(rsv.indptr):
            values = rsv.data[start:end].round(DIGITS)
            nearest = np.argsort(-values)[:NEIGHBOURS]
            seen = self._repeats[rsv.indices[start:end][nearest]].cumsum()
            kth = nearest[min(int(np.searchsorted(seen, NEIGHBOURS)), len(nearest) - 1)]
            rsv.data[start:end][values < values[kth]] = 0
        votes = (rsv @ self._members).toarray()
        return np.asarray(votes / votes.sum(axis=1, keepdims=True))


class NaiveBayes(_ByInstances):
    """CL_NB, as the mean of Pr(S|v) with additive smoothing. Words that the source lacks are skipped."""

    def _train(self) -> None:
        counts = csr_array(self._examples.T @ self._members)
        sizes = self._members.sum(axis=0)
        self._log_prior = np.log(sizes, out=np.full(len(sizes), -np.inf), where=sizes > 0)
        # log Pr(m|S) = log1p(count / smoothing) + the log probability of an absent word, which stays sparse.
        self._log_present = (counts / SMOOTHING).log1p()
        self._log_absent = -np.log(counts.sum(axis=0) / SMOOTHING + max(1, len(self._columns)))

    def _shares(self, counts: csr_array) -> Weights:
        log = (counts @ self._log_present).toarray() + np.outer(counts.sum(axis=1), self._log_absent)
        log += self._log_prior
        odds = np.exp(log - log.max(axis=1, keepdims=True))
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def _tally(cells: Sequence[tuple[int, int]], shape: tuple[int, int]) -> csr_array:
    rows, columns = np.array(cells, int).reshape(-1, 2).T
    return csr_array((np.ones(len(cells)), (rows, columns)), shape=shape)
