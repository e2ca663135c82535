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
    row_argmax,
    scale_rows,
    unit_rows,
)
from wsmeta_rdf.learn.method import Learned, Task
from wsmeta_rdf.learn.views import Texts, texts
from wsmeta_rdf.model.concepts import MIN_CONFIDENCE, Concept, Level, Ranking

# For each level: the score at which a concept is as likely as "none of these", and how fast the odds grow.
ODDS = {Level.DATATYPE: (0.68, 9.0), Level.DOMAIN: (0.58, 7.0), Level.CATEGORY: (0.5, 5.0)}
_CEILING = 0.95  # Even an exact match of a name is sometimes wrong.
_RIVALRY = 0.25  # The best concept's parents and children are only in part its rivals.
# The trust in the concepts of an item's parts. Fields are often all that a form has; an operation's name says
# what it does, and its parameters only what it is about.
_FROM_FIELDS = 0.75
_FROM_PARTS = 0.5
# How much each part, known or not, dilutes the rest. Most large services log in, whatever their category.
_DILUTION = {Level.DOMAIN: 0.02, Level.CATEGORY: 0.15}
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


def _probabilities(scores: Sparse, level: Level, concepts: Sequence[Concept]) -> Sparse:
    even, steepness = ODDS[level]
    odds = (scores / even).power(steepness)
    if odds.nnz:
        parents = matrix((dict.fromkeys(c.parents, 1) for c in concepts), numbered(c.iri for c in concepts))
        best = indicator(row_argmax(odds), len(concepts))
        relatives = (best @ (parents + parents.T)).sign()
        odds = odds - (1 - _RIVALRY) * odds.multiply(relatives - relatives.multiply(best))
    return scale_rows(odds, _CEILING / (1 + odds.sum(axis=1)))


def _with_labels(probabilities: Sparse, given: Array) -> Sparse:
    return scale_rows(probabilities, given < 0) + indicator(given, probabilities.shape[1])


def _typical(concepts: Sequence[Concept], below: Sequence[str]) -> Sparse:
    return matrix((dict.fromkeys(concept.typical, 1) for concept in concepts), numbered(below))


def _from_parts(holds: Sparse, probabilities: Sparse, typical: Sparse, dilution: float) -> Sparse:
    """Score each item by how many of its parts are typical of a concept, and of few others."""
    rarity = sparse.diags_array(1 / np.sqrt(np.maximum(typical.sum(axis=0), 1)), format="csr")
    # Squared, or a hundred faint guesses would add up to a sure one.
    parts = (holds @ probabilities.power(2)).tocsr()
    parts = parts.minimum(parts.sqrt()) @ rarity
    # The slack keeps a doubtful part, or one known part among many unknown, from making a full match.
    return unit_rows(parts, slack=0.17 + dilution * (holds.sum(axis=1) - 1)) @ (typical @ rarity).T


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
    forms = len(task.catalogue.forms)
    trust = {
        Level.DOMAIN: np.repeat([_FROM_PARTS, _FROM_FIELDS], [len(places) - forms, forms]),
        Level.CATEGORY: np.full(len(offers), _FROM_PARTS),
    }
    guesses = {}
    below = Level.DATATYPE
    probabilities = _probabilities(scores[below], below, concepts[below])[read[below].rows]
    for level in (Level.DOMAIN, Level.CATEGORY):
        parts = _with_labels(probabilities, task.given(below, iris[below]))
        implied = _from_parts(holds[level], parts, _typical(concepts[level], iris[below]), _DILUTION[level])
        implied = scale_rows(implied, trust[level])
        total = (scores[level][read[level].rows].power(2) + implied.power(2)).sqrt()
        probabilities = _probabilities(total, level, concepts[level])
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
    probabilities = _probabilities(own + _FROM_ABOVE * own.multiply(expected), level, concepts[level])
    return guesses | {level: Guesses(iris[level], probabilities, rows, read[level])}


def fit(task: Task, seed: int) -> Learned:
    return Learned(tuple(Level))


def predict(learned: Learned, task: Task) -> dict[Level, list[Ranking]]:
    return {level: guesses.rankings() for level, guesses in guess(task).items()}
