"""The default method: the joint model at each level that has labels, and the vocabulary's guess elsewhere."""

from wsmeta_rdf.learn.joint import read
from wsmeta_rdf.learn.matrices import ranked_candidates
from wsmeta_rdf.learn.method import Learned, Task
from wsmeta_rdf.learn.saving import pack, unpack
from wsmeta_rdf.learn.training import fit_levels
from wsmeta_rdf.model.concepts import Level, Ranking


def fit(task: Task, seed: int) -> Learned:
    return pack(fit_levels(task))


def predict(learned: Learned, task: Task) -> dict[Level, list[Ranking]]:
    models = unpack(learned)
    reading, first = read(task, models)
    beliefs = reading.beliefs(first, {})
    ranked: dict[Level, list[Ranking]] = {level: [()] * len(task.items(level)) for level in Level}
    for level, found in first.items():
        if (model := models.get(level)) and model.second:
            found = reading.second_pass(level, model, reading.around(level, model.second[0].weight, beliefs))
        ranked[level] = ranked_candidates(found.columns, found.values, reading.concepts[level])
    return ranked
