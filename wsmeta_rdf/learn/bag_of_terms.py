"""The two baselines of Heß and Kushmerick, section 2.6: each form and each field is classified alone."""

import numpy as np

from wsmeta_rdf.learn import naive_bayes
from wsmeta_rdf.learn.bayes_net import field_bags
from wsmeta_rdf.learn.matrices import Sparse, chunks, indicator, matrix, numbered, rankings, softmax
from wsmeta_rdf.learn.method import Learned, Task
from wsmeta_rdf.model.concepts import Level, Ranking


def _by_level(task: Task, fields: Sparse) -> dict[Level, Sparse]:
    """A form's bag holds the terms of all its fields."""
    forms = (indicator(task.owners, len(task.operations)).T @ fields).tocsr()
    return {Level.DOMAIN: forms, Level.DATATYPE: fields}


def fit(task: Task, seed: int) -> Learned:
    bags, places = field_bags(task)
    columns = numbered(term for bag in bags for term in bag)
    terms, arrays = list(columns), {}
    lists: dict[str, list[str]] = {}
    for level, rows in _by_level(task, matrix(bags, columns)[places]).items():
        classes = task.classes(level)
        given = task.given(level, classes)
        examples = rows[given >= 0]
        seen = np.unique(examples.indices)
        if len(classes) > 1 and len(seen):
            lists |= {f"{level}": classes, f"{level} terms": [terms[column] for column in seen]}
            arrays[f"{level}"] = naive_bayes.train(examples[:, seen], given[given >= 0], len(classes), seed)
    return Learned(tuple(map(Level, arrays)), lists, arrays)


def predict(learned: Learned, task: Task) -> dict[Level, list[Ranking]]:
    bags, places = field_bags(task)
    ranked = {}
    for level in learned.levels:
        classes, trained = learned.lists[level], learned.arrays[level]
        rows = _by_level(task, matrix(bags, numbered(learned.lists[f"{level} terms"]))[places])[level]
        ranked[level] = [
            ranking
            for part in chunks(rows.shape[0], len(classes))
            for ranking in rankings(softmax(naive_bayes.logits(rows[part], trained)), classes)
        ]
    return ranked
