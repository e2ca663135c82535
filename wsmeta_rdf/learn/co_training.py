"""Co-training (Heß and Kushmerick, section 3.4): each classifier labels its surest services for all."""

from dataclasses import dataclass

import numpy as np

from wsmeta_rdf.learn.ensemble import Ensemble, View, has_terms, learner, train_voters
from wsmeta_rdf.learn.matrices import Array
from wsmeta_rdf.learn.method import Learned, Task
from wsmeta_rdf.model.concepts import Level

ROUNDS = 10
GROWTH = 0.1  # What a classifier adds to a class in a round, as a share of its real examples, rounded up.


def surest(logits: Array, quotas: Array) -> tuple[Array, Array]:
    """Return, for each class, the rows that it wins by the widest margins, up to its quota; and their classes."""
    best = logits.argmax(axis=1)
    # Confidences would not do: those of naive Bayes round to 1.
    runner_up, winner = np.sort(logits, axis=1)[:, -2:].T
    order = np.argsort(runner_up - winner, kind="stable")
    order = order[(winner > runner_up)[order]]
    rows = np.concatenate([order[best[order] == target][:quota] for target, quota in enumerate(quotas)])
    return rows, best[rows]


@dataclass(frozen=True)
class CoTraining(Ensemble):
    def fit(self, task: Task, seed: int) -> Learned:
        classes = task.classes(Level.CATEGORY)
        given = task.given(Level.CATEGORY, classes)
        # A service that a person says fits no concept is neither an example nor unlabelled.
        unlabelled = np.array([service.iri not in task.labels for service in task.catalogue.services], bool)
        views = [View.of(voter, task, unlabelled | (given >= 0)) for voter in self.voters]
        quotas = np.ceil(GROWTH * np.bincount(given[given >= 0])).astype(np.intp)
        for view in views * ROUNDS:
            pool = np.flatnonzero(unlabelled & (given < 0))
            if len(pool) and (trained := view.train(given, len(classes), seed)):
                columns, classifier = trained
                rows = view.rows[pool][:, columns]
                known = has_terms(rows)
                chosen, targets = surest(learner(view.voter).logits(rows[known], classifier), quotas)
                given[pool[known][chosen]] = targets
        return train_voters(views, given, classes, seed)
