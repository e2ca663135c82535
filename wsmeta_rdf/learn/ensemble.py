"""One classifier for each bag, and a vote by product (Heß and Kushmerick, section 3.3)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Protocol, cast

import numpy as np

from wsmeta_rdf.learn.bags import bag
from wsmeta_rdf.learn.matrices import Array, Sparse, matrix, numbered, rankings, softmax
from wsmeta_rdf.learn.method import Learned, Task
from wsmeta_rdf.learn.paper import Voter
from wsmeta_rdf.model.concepts import Level, Ranking

FLOOR = 1e-3  # No single voter may veto a class.
_BELOW_FLOOR = 1e-9  # Classes under the floor keep their order, which the ranks after the first need.


class BaseLearner(Protocol):
    """A module with these two functions. Rows hold term counts."""

    def train(self, rows: Sparse, targets: Array, classes: int, seed: int) -> Array: ...

    def logits(self, rows: Sparse, trained: Array) -> Array:
        """Return finite scores whose softmax is each row's confidences."""


def learner(voter: Voter) -> BaseLearner:
    return cast("BaseLearner", import_module(f"wsmeta_rdf.learn.{voter.learner}"))


def has_terms(rows: Sparse) -> Array:
    found: Array = np.diff(rows.indptr) > 0
    return found


@dataclass(frozen=True)
class View:
    """What one voter sees of every service."""

    voter: Voter
    terms: list[str]
    rows: Sparse

    @classmethod
    def of(cls, voter: Voter, task: Task, wanted: Array) -> "View":
        """Count the terms of the wanted services; the others get an empty row."""
        services = zip(task.catalogue.services, wanted, strict=True)
        bags: list[Mapping[str, int]] = [
            bag(service, voter.bags) if take else {} for service, take in services
        ]
        columns = numbered(term for counts in bags for term in counts)
        return cls(voter, list(columns), matrix(bags, columns))

    def train(self, given: Array, classes: int, seed: int) -> tuple[Array, Array] | None:
        """Return the columns that the examples use and their classifier, if they are of two classes or more."""
        examples = np.flatnonzero((given >= 0) & has_terms(self.rows))
        if len(set(given[examples])) < 2:
            return None
        rows = self.rows[examples]
        columns = np.unique(rows.indices)
        return columns, learner(self.voter).train(rows[:, columns], given[examples], classes, seed)


def train_voters(views: Sequence[View], given: Array, classes: list[str], seed: int) -> Learned:
    lists, arrays = {"categories": classes}, {}
    for place, view in enumerate(views):
        if trained := view.train(given, len(classes), seed):
            columns, arrays[f"voter {place}"] = trained
            lists[f"voter {place}"] = [view.terms[column] for column in columns]
    return Learned((Level.CATEGORY,), lists, arrays) if arrays else Learned()


def vote(ballots: Sequence[tuple[Array, Array]]) -> Array:
    """Multiply confidences. A ballot is a voter's logits, and its weight in each row: 0 where it abstains."""
    votes = sum(
        weights[:, None] * (np.log(np.maximum(softmax(logits), FLOOR)) + _BELOW_FLOOR * logits)
        for logits, weights in ballots
    )
    total = np.sum([weights for _, weights in ballots], axis=0)[:, None]
    # The bags are far from independent, so the bare product is too sure. Its root ranks the same.
    confidences: Array = softmax(votes / np.where(total > 0, total, 1)) * (total > 0)
    return confidences


@dataclass(frozen=True)
class Ensemble:
    voters: tuple[Voter, ...]

    def fit(self, task: Task, seed: int) -> Learned:
        classes = task.classes(Level.CATEGORY)
        given = task.given(Level.CATEGORY, classes)
        return train_voters([View.of(voter, task, given >= 0) for voter in self.voters], given, classes, seed)

    def predict(self, learned: Learned, task: Task) -> dict[Level, list[Ranking]]:
        ballots = []
        for place, voter in enumerate(self.voters):
            if (name := f"voter {place}") in learned.arrays:
                bags = (bag(service, voter.bags) for service in task.catalogue.services)
                rows = matrix(bags, numbered(learned.lists[name]))
                logits = learner(voter).logits(rows, learned.arrays[name]).astype(np.float64)
                ballots.append((logits, voter.weight * has_terms(rows)))  # With no known term, it abstains.
        return {Level.CATEGORY: rankings(vote(ballots), learned.lists["categories"])}
