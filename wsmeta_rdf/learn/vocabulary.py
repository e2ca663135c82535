"""Guesses from the vocabularies alone: each level's text, then the `typical` links between the levels."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from wsmeta_rdf.learn.match import match
from wsmeta_rdf.learn.matrices import (
    Array,
    Sparse,
    chunks,
    indicator,
    matrix,
    numbered,
    rankings,
    scale_rows,
    unit_rows,
)
from wsmeta_rdf.learn.method import Learned, Task
from wsmeta_rdf.learn.views import Texts, texts
from wsmeta_rdf.model.concepts import MIN_CONFIDENCE, Concept, Level, Ranking

# For each level: the score at which a concept is as likely as "none of these", and how fast the odds grow.
ODDS = {Level.DATATYPE: (0.68, 9.0), Level.DOMAIN: (0.6, 6.0), Level.CATEGORY: (0.5, 4.0)}
_CEILING = 0.95  # Even an exact match of a name is sometimes wrong.
_FROM_BELOW = 0.7  # The trust in the concepts of an item's parts.
_FROM_ABOVE = 0.15  # What a datatype's score gains when it is typical of the operation's domain.


@dataclass(frozen=True)
class Guesses:
    """The probabilities of one level's concepts. Items with the same evidence share a row."""

    concepts: Sequence[str]
    probabilities: Sparse
    rows: Array  # For each item, its row.
    texts: Texts

    def rankings(self) -> list[Ranking]:
        found: list[Ranking] = []
        for part in chunks(*self.probabilities.shape):
            found += rankings(self.probabilities[part].toarray(), self.concepts)
        return [found[row] for row in self.rows.tolist()]


def _probabilities(scores: Sparse, level: Level) -> Sparse:
    even, steepness = ODDS[level]
    odds = (scores / even).power(steepness)
    return scale_rows(odds, _CEILING / (1 + odds.sum(axis=1)))


def _with_labels(probabilities: Sparse, given: Array) -> Sparse:
    return scale_rows(probabilities, given < 0) + indicator(given, probabilities.shape[1])


def _typical(concepts: Sequence[Concept], below: Sequence[str]) -> Sparse:
    return matrix((dict.fromkeys(concept.typical, 1) for concept in concepts), numbered(below))


def _with_parts(scores: Sparse, parts: Sparse, typical: Sparse) -> Sparse:
    """Add the cosine between the concepts that each item's parts have and those typical of each concept."""
    rarity = sparse.diags_array(1 / np.sqrt(np.sqrt(np.maximum(typical.sum(axis=0), 1))), format="csr")
    parts = parts.minimum(1) @ rarity
    # The 1 keeps a lone or doubtful part from counting as a full match.
    parts = scale_rows(parts, 1 / np.sqrt(0.25 + parts.power(2).sum(axis=1)))
    cosines = _FROM_BELOW * parts @ unit_rows(typical @ rarity).T
    return (scores.power(2) + cosines.power(2)).sqrt()


def guess(task: Task) -> dict[Level, Guesses]:
    """Work up from datatypes to categories, then let each operation's domain settle close datatypes."""
    known = {iri: concept for vocabulary in task.vocabularies.values() for iri, concept in vocabulary.items()}
    iris = {level: task.concepts(level) for level in Level}
    concepts = {level: [task.vocabularies[level][iri] for iri in iris[level]] for level in Level}
    read = {level: texts(task, level) for level in Level}
    scores = {level: match(level, read[level], concepts[level], known) for level in Level}

    places = numbered(map(id, task.operations))
    offers = [[places[id(op)] for op in service.operations] for service in task.catalogue.services]
    holds = {
        Level.DOMAIN: indicator(task.owners, len(places)).T,
        Level.CATEGORY: matrix(
            ({str(p): 1 for p in ps} for ps in offers), {str(p): p for p in places.values()}
        ),
    }
    guesses = {}
    below = Level.DATATYPE
    probabilities = _probabilities(scores[below], below)[read[below].rows]
    for level in (Level.DOMAIN, Level.CATEGORY):
        parts = holds[level] @ _with_labels(probabilities, task.given(below, iris[below]))
        total = _with_parts(
            scores[level][read[level].rows], parts.tocsr(), _typical(concepts[level], iris[below])
        )
        probabilities = _probabilities(total, level)
        guesses[level] = Guesses(iris[level], probabilities, np.arange(total.shape[0]), read[level])
        below = level

    level = Level.DATATYPE
    likely = _with_labels(guesses[Level.DOMAIN].probabilities, task.given(Level.DOMAIN, iris[Level.DOMAIN]))
    domain = np.full(len(places), -1)
    operations, domains = (likely >= MIN_CONFIDENCE).nonzero()
    domain[operations] = domains
    width = len(iris[Level.DOMAIN])
    keys, rows = np.unique(read[level].rows * (width + 1) + domain[task.owners] + 1, return_inverse=True)
    own = scores[level][keys // (width + 1)]
    expected = indicator(keys % (width + 1) - 1, width) @ _typical(concepts[Level.DOMAIN], iris[level])
    probabilities = _probabilities(own + _FROM_ABOVE * own.multiply(expected), level)
    return guesses | {level: Guesses(iris[level], probabilities, rows, read[level])}


def fit(task: Task, seed: int) -> Learned:
    return Learned(tuple(Level))


def predict(learned: Learned, task: Task) -> dict[Level, list[Ranking]]:
    return {level: guesses.rankings() for level, guesses in guess(task).items()}
