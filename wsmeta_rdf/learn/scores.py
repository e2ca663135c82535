"""From scores to probabilities. A score of about 1 is an exact match of a name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np
from scipy import sparse

from wsmeta_rdf.learn.matrices import Array, Sparse, indicator, matrix, numbered, row_argmax, scale_rows
from wsmeta_rdf.model.concepts import Concept, Level
from wsmeta_rdf.text.words import words


class Source(Enum):
    WORDS = auto()  # The item's texts, against the vocabulary's.
    PARTS = auto()  # The concepts of its parts, against the `typical` ones.
    MEANING = auto()  # The encoder's cosine.
    BORROWED = auto()  # The probability of the background concepts that mean the same.
    LETTERS = auto()  # The last resort.


@dataclass(frozen=True)
class Scale:
    even: float  # The score at which a concept is as likely as "none of these".
    steepness: float  # How fast the odds grow with the score.
    norm: float  # Sources add up by this norm. A high one is nearly a maximum.
    curves: Mapping[Source, tuple[float, float]]  # A factor and a power that make a source's value a score.

    def score(self, source: Source, values: Sparse) -> Sparse:
        factor, power = self.curves.get(source, (1, 1))
        return factor * values.power(power)

    def total(self, sources: Mapping[Source, Sparse]) -> Sparse:
        powers: Sparse = sum(self.score(*pair).power(self.norm) for pair in sources.items())
        return powers.power(1 / self.norm)


# Fitted on formasaurus, tel8, sws-tc and a ninth of programmableweb-50, with the right concept withdrawn from a
# fifth of the items, then rounded towards caution.
SCALES = {
    Level.DATATYPE: Scale(0.68, 9, 6, {Source.MEANING: (0.72, 0.5), Source.BORROWED: (0.95, 0.35)}),
    Level.DOMAIN: Scale(0.6, 7, 1.5, {Source.MEANING: (0.95, 1.1), Source.BORROWED: (1, 0.3)}),
    Level.CATEGORY: Scale(0.54, 3.5, 1.75, {Source.MEANING: (1.95, 1.2), Source.BORROWED: (0.5, 0.12)}),
}
_CEILING = 0.95  # Even an exact match of a name is sometimes wrong.
_RIVALRY = 0.25  # The best concept's parents and children are only in part its rivals.
# A concept such as "other" gets this share of "none of these": enough to lead poor matches, never to be kept.
_RESIDUE = 0.25
_RESIDUAL = {
    "other",
    "others",
    "miscellaneous",
    "misc",
    "unclassified",
    "uncategorized",
    "uncategorised",
}
_CANDIDATES = 10


def strongest(scores: Array) -> Sparse:
    """Keep each row's likeliest concepts, so that memory does not grow with the vocabulary."""
    if scores.shape[1] > _CANDIDATES:
        least = np.partition(scores, -_CANDIDATES, axis=1)[:, -_CANDIDATES, None]
        scores = np.where(scores >= least, scores, 0)
    return sparse.csr_array(scores)


def is_residual(concept: Concept) -> bool:
    """One with a parent is the rest of that branch only."""
    return not concept.parents and " ".join(words(concept.label)) in _RESIDUAL


def probabilities(scores: Sparse, level: Level, concepts: Sequence[Concept]) -> Sparse:
    """Let the concepts compete with each other and with "none of these"."""
    odds = (scores / SCALES[level].even).power(SCALES[level].steepness)
    if odds.nnz:
        parents = matrix((dict.fromkeys(c.parents, 1) for c in concepts), numbered(c.iri for c in concepts))
        best = indicator(row_argmax(odds), len(concepts))
        relatives = (best @ (parents + parents.T)).sign()
        odds = odds - (1 - _RIVALRY) * odds.multiply(relatives - relatives.multiply(best))
    whole = 1 + odds.sum(axis=1)
    residual = next((place for place, concept in enumerate(concepts) if is_residual(concept)), -1)
    odds = odds + _RESIDUE * indicator(np.full(len(whole), residual), len(concepts))
    return scale_rows(odds, _CEILING / whole)
