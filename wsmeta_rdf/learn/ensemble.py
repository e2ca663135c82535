"""One linear classifier for each bag, and a vote by product (Heß and Kushmerick, section 3.3)."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from wsmeta_rdf.learn.bags import bag
from wsmeta_rdf.learn.matrices import Array, Sparse, matrix, numbered, rankings, softmax, unit_rows
from wsmeta_rdf.learn.method import Learned, Task
from wsmeta_rdf.model.concepts import Level, Ranking

# (rows, their classes, the number of classes, seed) -> a row of weights for each term, then the intercepts.
# The softmax of its scores must be a probability.
BaseLearner = Callable[[Sparse, Array, int, int], Array]

FLOOR = 1e-3  # No single voter may veto a class.


def scores(rows: Sparse, weights: Array) -> Array:
    found: Array = rows @ weights[:-1] + weights[-1]
    return found


@dataclass(frozen=True)
class Ensemble:
    learner: BaseLearner
    split: str  # In the paper's notation: "A/B/C+D" is three classifiers.

    def fit(self, task: Task, seed: int) -> Learned:
        classes = task.classes(Level.CATEGORY)
        given = task.given(Level.CATEGORY, classes)
        lists, arrays = {"categories": classes}, {}
        for name in self.split.split("/"):
            bags = {place: bag(task.catalogue.services[place], name) for place in np.flatnonzero(given >= 0)}
            bags = {place: counts for place, counts in bags.items() if counts}
            targets = given[list(bags)]
            if len(set(targets)) > 1:
                columns = numbered(term for counts in bags.values() for term in counts)
                lists[name] = list(columns)
                arrays[name] = self.learner(
                    unit_rows(matrix(bags.values(), columns)), targets, len(classes), seed
                )
        return Learned((Level.CATEGORY,), lists, arrays) if arrays else Learned()

    def predict(self, learned: Learned, task: Task) -> dict[Level, list[Ranking]]:
        services, classes = task.catalogue.services, learned.lists["categories"]
        votes, voters = np.zeros((len(services), len(classes))), np.zeros((len(services), 1))
        for name, weights in learned.arrays.items():
            rows = unit_rows(
                matrix((bag(service, name) for service in services), numbered(learned.lists[name]))
            )
            voting = np.diff(rows.indptr) > 0  # A bag with no known term abstains.
            votes[voting] += np.log(np.maximum(softmax(scores(rows[voting], weights)), FLOOR))
            voters[voting] += 1
        # The bags are far from independent, so the bare product is too sure. Its root ranks the same.
        return {Level.CATEGORY: rankings(softmax(votes / np.maximum(voters, 1)) * (voters > 0), classes)}
