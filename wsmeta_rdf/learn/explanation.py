"""The evidence behind a prediction: the terms of the very sum that the model took."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from wsmeta_rdf.learn import vocabulary
from wsmeta_rdf.learn.blocks import facts
from wsmeta_rdf.learn.joint import LevelModel, Reading, read, shrinkage
from wsmeta_rdf.learn.kernel import gain
from wsmeta_rdf.learn.matrices import Array, Sparse
from wsmeta_rdf.learn.method import Learned, Task
from wsmeta_rdf.learn.relations import wordings
from wsmeta_rdf.learn.saving import unpack
from wsmeta_rdf.model.concepts import Level

Evidence = list[tuple[str, float]]

_FEATURES = 6
_EXAMPLES = 2
_NEGLIGIBLE = 0.005


@dataclass(frozen=True)
class Shares:
    """What the labels add to a concept's estimate, split in two ways that each sum to the whole."""

    by_feature: Evidence
    by_example: Evidence


def _features(
    reading: Reading, level: Level, model: LevelModel, row: int, weights: Array
) -> Iterator[tuple[str, float]]:
    """`weights` says what a unit of likeness to each of the model's examples adds."""
    vectors, space = reading.comparison(level, model).vectors, model.space
    terms = vectors.terms(np.array([row])).toarray()[0] * (model.examples.terms.examples.T @ weights)
    for block, word, share in space.by_word(reading.described(level), row, terms):
        yield (
            f"{block.title}: {word}" if block.reader is facts else f'{block.title} has "{word.strip()}"',
            share,
        )
    yield "the meaning of its text", float(vectors.embedded[row] @ (weights @ model.examples.embedded))


def shares(
    reading: Reading, level: Level, model: LevelModel, place: int, around: Sparse, column: int
) -> Shares:
    rows, comparison = reading.described(level).rows[[place]], reading.comparison(level, model)
    situations, regression = model.second or (None, model.first)
    if column not in regression.corrected:
        return Shares([], [])
    dual = regression.dual[:, np.searchsorted(regression.corrected, column)]
    if situations:
        [likeness] = situations.likeness(comparison, rows, around)(slice(None))
    else:
        [likeness] = comparison.cosines(rows)
    weights = gain(likeness) * dual
    weights *= regression.damping(likeness @ weights)
    by_example, related = likeness * weights, []
    if situations:
        weights *= shrinkage(around) * situations.scales
        parts = around.toarray()[0] * (situations.around.examples.T @ weights)
        related = list(zip(wordings(reading.task, level), parts.tolist(), strict=True))
        weights, by_example = (np.bincount(situations.text, found) for found in (weights, by_example))
    names = (f'like the labelled "{name}"' for name in model.examples.names)
    return Shares(
        [*_features(reading, level, model, rows[0], weights), *related],
        list(zip(names, by_example.tolist(), strict=True)),
    )


def _weightiest(evidence: Evidence, count: int) -> Evidence:
    totals: defaultdict[str, float] = defaultdict(float)
    for text, weight in evidence:
        totals[text] += weight
    ordered = sorted(totals.items(), key=lambda pair: -abs(pair[1]))[:count]
    return [(text, round(weight, 3)) for text, weight in ordered if abs(weight) >= _NEGLIGIBLE]


def evidence(
    learned: Learned, task: Task, level: Level, place: int, concepts: Sequence[str]
) -> list[Evidence]:
    """Return the evidence for each of the concepts, at a level that the joint model serves."""
    models = unpack(learned)
    model, (reading, first) = models[level], read(task, models)
    around = reading.around(level, model.second[0].weight if model.second else 0, reading.beliefs(first, {}))[
        [place]
    ]
    guesses, rows = reading.prior(level, model.trust)
    prior = guesses.take(rows[place])
    found = []
    for concept in concepts:
        column = reading.concepts[level].index(concept)
        guessed = float(prior.values[prior.columns == column].sum())
        reasons = vocabulary.evidence(task, level, place, concept) if guessed else []
        total = sum(abs(weight) for _, weight in reasons)
        reasons = [(f"vocabulary: {text}", guessed * weight / total) for text, weight in reasons if weight]
        taught = shares(reading, level, model, place, around, column)
        found.append(
            _weightiest(reasons + taught.by_feature, _FEATURES) + _weightiest(taught.by_example, _EXAMPLES)
        )
    return found
