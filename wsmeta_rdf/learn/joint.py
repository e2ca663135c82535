"""The joint model, and its two passes over a task.

The first pass reads each item's own text. The second reads it again beside what the first believes, or a
label says, of the items around it: stacked graphical learning (Kou and Cohen, 2007).
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wsmeta_rdf.learn.blocks import Described
from wsmeta_rdf.learn.calibration import CANDIDATES
from wsmeta_rdf.learn.features import Space, Vectors
from wsmeta_rdf.learn.kernel import Index
from wsmeta_rdf.learn.matrices import Array, Sparse
from wsmeta_rdf.learn.method import Task
from wsmeta_rdf.learn.regression import Candidates, Regression, strongest
from wsmeta_rdf.learn.relations import Links, surroundings, with_labels
from wsmeta_rdf.learn.views import texts
from wsmeta_rdf.learn.vocabulary import Guesses, guess
from wsmeta_rdf.model.concepts import NO_CONCEPT, Level

_KEPT = 1 << 24  # Up to so many cosines are kept for the second pass.

Likeness = Callable[[slice], Array]  # The cosines of some rows to the examples.


@dataclass(frozen=True)
class Examples:
    """The distinct texts that have labels."""

    names: Sequence[str]
    terms: Index
    embedded: Array


@dataclass(frozen=True)
class Comparison:
    """The cosines between the rows of a task's level and the examples."""

    examples: Examples
    vectors: Vectors

    def _compute(self, rows: Array) -> Array:
        found = self.examples.terms.products(self.vectors.terms(rows))
        if self.examples.embedded.size:
            found += self.vectors.embedded[rows] @ self.examples.embedded.T
        return found

    @cached_property
    def _all(self) -> Array | None:
        count = len(self.vectors.places)
        return self._compute(np.arange(count)) if count * len(self.examples.names) <= _KEPT else None

    def cosines(self, rows: Array) -> Array:
        return self._compute(rows) if self._all is None else self._all[rows]

    def likeness(self, rows: Array) -> Likeness:
        return lambda part: self.cosines(rows[part])


def shrinkage(around: Sparse) -> Array:
    """Return what brings a unit vector back to unit length once each row of `around` is added to it."""
    rows = np.repeat(np.arange(around.shape[0]), np.diff(around.indptr))
    return (1 / np.sqrt(1 + np.bincount(rows, around.data**2, around.shape[0]))).astype(np.float32)


@dataclass(frozen=True)
class Situations:
    """The examples of the second pass: a text, in its surroundings."""

    text: Array  # For each, its place among the `Examples`.
    around: Index
    weight: float  # What the surroundings count for.

    @cached_property
    def scales(self) -> Array:
        return shrinkage(self.around.examples)

    def likeness(self, comparison: Comparison, rows: Array, around: Sparse) -> Likeness:
        def cosines(part: slice) -> Array:
            own, places = np.unique(rows[part], return_inverse=True)
            nearby = around if len(places) == len(rows) else around[part]
            found = self.around.products(nearby)
            found += comparison.cosines(own).take(self.text, axis=1)[places]
            found *= shrinkage(nearby)[:, None]
            found *= self.scales
            return found

        return cosines


@dataclass(frozen=True)
class LevelModel:
    space: Space
    examples: Examples
    trust: float  # The share of the vocabulary's guess that is kept.
    first: Regression
    second: tuple[Situations, Regression] | None = None  # None: no example had a related item.


def groups(*keys: Array) -> tuple[Array, Array]:
    """Group the items by all the keys. Return one item of each group, in order of key, and each item's group."""
    order = np.lexsort(keys[::-1])
    starts = np.ones(len(order), bool)
    starts[1:] = np.any([np.diff(key[order]) != 0 for key in keys], axis=0)
    group = np.empty(len(order), np.intp)
    group[order] = np.cumsum(starts) - 1
    return order[starts], group


def fingerprints(rows: Sparse) -> Array:
    """Return a number for each row that only equal rows share."""
    found: Array = rows @ np.sqrt(np.pi + np.arange(rows.shape[1]))
    return found


class Reading:
    """What has been worked out about one task, each thing once."""

    def __init__(self, task: Task, guessed: Task) -> None:
        """`guessed` is the task as the vocabulary match is to see it, if a level needs that."""
        self.task, self.links = task, Links(task)
        self.concepts = {level: task.concepts(level) for level in Level}
        self.levels = [level for level in Level if self.concepts[level] and task.items(level)]
        self._guessed = guessed
        self._guesses: Mapping[Level, Guesses] = {}
        self._described: dict[Level, Described] = {}
        self.comparisons: dict[Level, Comparison] = {}

    def described(self, level: Level) -> Described:
        if level not in self._described:
            read = self._guesses[level].texts if self._guesses else texts(self.task, level)
            self._described[level] = Described(self.task, level, read)
        return self._described[level]

    def comparison(self, level: Level, model: LevelModel) -> Comparison:
        if level not in self.comparisons:
            vectors = model.space.vectors(self.described(level), self.task.encoder)
            self.comparisons[level] = Comparison(model.examples, vectors)
        return self.comparisons[level]

    def prior(self, level: Level, trust: float) -> tuple[Candidates, Array]:
        """Return the distinct guesses of the vocabulary, and which of them each item has."""
        if not trust:
            nothing = Candidates(np.zeros((1, CANDIDATES), np.int32), np.zeros((1, CANDIDATES), np.float32))
            return nothing, np.zeros(len(self.task.items(level)), np.intp)
        self._guesses = self._guesses or guess(self._guessed)
        found = strongest(self._guesses[level].probabilities)
        return Candidates(found.columns, trust * found.values), self._guesses[level].rows

    def labels(self, level: Level) -> tuple[Array, Array]:
        """Return the place of each item's concept or -1, and whether it has a concept or is known to have none."""
        given = self.task.given(level, [*self.concepts[level], NO_CONCEPT])
        return np.where(given < len(self.concepts[level]), given, -1), given >= 0

    def first_pass(self, level: Level, model: LevelModel | None, items: Array | None = None) -> Candidates:
        """Return the probabilities of the given items, or of all."""
        chosen = slice(None) if items is None else items
        prior, guessed = self.prior(level, model.trust if model else 1)
        guessed = guessed[chosen]
        if model is None:
            return prior.take(guessed)
        rows = self.described(level).rows[chosen]
        some, group = groups(rows, guessed)
        likeness = self.comparison(level, model).likeness(rows[some])
        return model.first.predict(likeness, prior.take(guessed[some])).take(group)

    def beliefs(
        self, first: Mapping[Level, Candidates], shares: Mapping[Level, float]
    ) -> dict[Level, Candidates]:
        """A label is wholly believed, unless its level has a share."""
        return {
            level: with_labels(found, *self.labels(level), shares.get(level, 1))
            for level, found in first.items()
        }

    def around(self, level: Level, weight: float, beliefs: Mapping[Level, Candidates]) -> Sparse:
        widths = {other: len(concepts) for other, concepts in self.concepts.items()}
        return surroundings(self.links, level, beliefs, widths, weight)

    def second_pass(self, level: Level, model: LevelModel, around: Sparse) -> Candidates:
        assert model.second
        situations, regression = model.second
        (prior, guessed), rows = self.prior(level, model.trust), self.described(level).rows
        some, group = groups(rows, guessed, fingerprints(around))
        likeness = situations.likeness(self.comparison(level, model), rows[some], around[some])
        return regression.predict(likeness, prior.take(guessed[some])).take(group)


def read(task: Task, models: Mapping[Level, LevelModel]) -> tuple[Reading, dict[Level, Candidates]]:
    """Read a task for prediction, and make the first pass."""
    reading = Reading(task, task)
    return reading, {level: reading.first_pass(level, models.get(level)) for level in reading.levels}
