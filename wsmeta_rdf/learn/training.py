"""Fitting the joint model to labels and rejections."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from wsmeta_rdf.learn.features import fit_space
from wsmeta_rdf.learn.joint import Comparison, Examples, LevelModel, Reading, Situations, fingerprints, groups
from wsmeta_rdf.learn.kernel import Index
from wsmeta_rdf.learn.matrices import Array, distinct, matrix, numbered
from wsmeta_rdf.learn.method import Task
from wsmeta_rdf.learn.regression import Candidates, Lessons, fit_regression
from wsmeta_rdf.model.concepts import NO_CONCEPT, Level
from wsmeta_rdf.model.items import Catalogue, Item, Operation, Parameter

# These were chosen by grouped cross-validation, with one value for every set and level.
_RIDGE = {Level.DATATYPE: 0.05, Level.DOMAIN: 0.05, Level.CATEGORY: 0.35}  # Categories overlap: more noise.
_HALF_WAY = 100  # The number of distinct examples at which a level's maturity is one half.
_DISTRUST = 0.6  # How much of the vocabulary's guess many examples take away.
_OUTGROWN = 800  # With so many examples, and one of each concept, the guess no longer helps.
# A mature second pass trains on this share of held-out beliefs, since it will mostly see beliefs. The rest
# is the label, so that it also learns from related items whose text says nothing.
_HELD_OUT = 0.8

MOST_EXAMPLES = 10_000  # At one level. Memory grows with the square: this is 400 MB.
# Neighbours in a catalogue tend to share a site or provider, so a fold is a run of them.
_FOLDS = 40
_BYSTANDERS = 100  # Of each kind: items with no label that are read for the frequencies of their words.


def _studied(task: Task) -> Task:
    """Leave out most of what is not near a label: training then costs what the labels do."""
    decided = task.labels.keys() | task.rejected.keys()

    def chosen(operations: Sequence[Operation]) -> list[Operation]:
        step = 1 + len(operations) // _BYSTANDERS
        return [
            operation
            for place, operation in enumerate(operations)
            if place % step == 0
            or operation.iri in decided
            or any(p.iri in decided for p in operation.parameters)
        ]

    kept = set(map(id, chosen(list(task.catalogue.operations()))))
    step, services = 1 + len(task.catalogue.services) // _BYSTANDERS, []
    for place, service in enumerate(task.catalogue.services):
        operations = tuple(operation for operation in service.operations if id(operation) in kept)
        if service.iri in decided:
            services.append(service)
        elif operations or place % step == 0:
            services.append(replace(service, operations=operations))
    return replace(task, catalogue=Catalogue(tuple(services), tuple(chosen(task.catalogue.forms))))


def _taught(task: Task, level: Level) -> Array:
    """Return the items that have a label or a rejection that can be learned from."""
    concepts = set(task.concepts(level))
    items, seen = task.items(level), Counter[str]()
    labels = concepts | {NO_CONCEPT} if concepts else set()
    turns = {}
    for place, item in enumerate(items):
        label = task.labels.get(item.iri, "")
        if label in labels or not concepts.isdisjoint(task.rejected.get(item.iri, ())):
            turns[place] = seen[label]
            seen[label] += 1
    # Past the limit, the most frequent concepts give up examples.
    return np.sort(np.array(sorted(turns, key=turns.__getitem__)[:MOST_EXAMPLES], np.intp))


def _name(item: Item) -> str:
    if isinstance(item, Parameter):
        return (item.name or item.caption or item.control)[:60]
    return (item.name or (" ".join(item.buttons) or "form" if isinstance(item, Operation) else ""))[:60]


def _maturity(count: int) -> float:
    return count / (count + _HALF_WAY)


@dataclass(frozen=True)
class _FirstPass:
    model: LevelModel
    taught: Array  # The items that are the lessons.
    lessons: Lessons
    text: Array  # For each lesson, its place among the examples.
    believed: Candidates  # For each item; held out, if it is a lesson.


def _fit_first(reading: Reading, level: Level, taught: Array) -> _FirstPass:
    task, concepts, described = reading.task, reading.concepts[level], reading.described(level)
    items = task.items(level)
    found, example = distinct(described.rows[taught].tolist())
    rows, count = np.array(found), len(found)
    truth, labelled = (array[taught] for array in reading.labels(level))
    maturity = _maturity(count)
    trust = 1 - _DISTRUST * maturity
    if len(task.classes(level)) == len(concepts):
        trust *= float(np.clip(2 - 2 * count / _OUTGROWN, 0, 1))
    space = fit_space(described, rows, maturity**0.5, task.encoder)
    vectors = space.vectors(described, task.encoder)
    names = [_name(items[place]) for place in taught[groups(example)[0]]]
    examples = Examples(names, Index(vectors.terms(rows)), vectors.embedded[rows])
    comparison = reading.comparisons[level] = Comparison(examples, vectors)
    prior, guessed = reading.prior(level, trust)
    refusals = (dict.fromkeys(sorted(task.rejected.get(items[place].iri, ())), 1) for place in taught)
    lessons = Lessons(
        prior.take(guessed[taught]),
        truth,
        labelled,
        matrix(refusals, numbered(concepts)),
        example * _FOLDS // count,
        _RIDGE[level],
    )
    regression, held_out = fit_regression(comparison.likeness(rows), example, lessons, maturity)
    model = LevelModel(space, examples, trust, regression)
    others = np.setdiff1d(np.arange(len(items)), taught)
    predicted = reading.first_pass(level, model, others)
    both = Candidates(
        np.vstack([held_out.columns, predicted.columns]), np.vstack([held_out.values, predicted.values])
    )
    return _FirstPass(
        model, taught, lessons, example, both.take(np.argsort(np.concatenate([taught, others])))
    )


def _fit_second(
    reading: Reading, level: Level, first: _FirstPass, beliefs: Mapping[Level, Candidates]
) -> LevelModel:
    weight = _maturity(len(first.taught)) ** 0.5
    around = reading.around(level, weight, beliefs)[first.taught]
    if not around.nnz:
        return first.model
    some, example = groups(first.text, fingerprints(around))
    situations = Situations(first.text[some], Index(around[some]), weight)
    rows = reading.described(level).rows[first.taught[some]]
    likeness = situations.likeness(reading.comparison(level, first.model), rows, around[some])
    regression, _ = fit_regression(likeness, example, first.lessons, first.model.first.maturity)
    return replace(first.model, second=(situations, regression))


def fit_levels(task: Task) -> dict[Level, LevelModel]:
    """Return a model for each level at which a person has decided something."""
    task = _studied(task)
    taught = {level: found for level in Level if (found := _taught(task, level)).size}
    if not taught:
        return {}
    # The guess is made without the labels as evidence, since the items to predict will mostly have none near.
    reading = Reading(task, replace(task, labels={}, rejected={}))
    fitted = {level: _fit_first(reading, level, places) for level, places in taught.items()}
    believed = {
        level: fitted[level].believed if level in fitted else reading.first_pass(level, None)
        for level in reading.levels
    }
    shares = {level: 1 - _HELD_OUT * first.model.first.maturity for level, first in fitted.items()}
    beliefs = reading.beliefs(believed, shares)
    return {level: _fit_second(reading, level, first, beliefs) for level, first in fitted.items()}
