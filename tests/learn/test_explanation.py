import numpy as np
import pytest

from tests.learn.records import catalogue, operation, vocabulary
from tests.learn.test_default import ITEMS, THREE, opaque_forms
from wsmeta_rdf.errors import UsageError
from wsmeta_rdf.learn.explanation import shares
from wsmeta_rdf.learn.joint import read
from wsmeta_rdf.learn.kernel import kernel
from wsmeta_rdf.learn.method import Task
from wsmeta_rdf.learn.methods import load_model, save_model, train
from wsmeta_rdf.learn.saving import unpack
from wsmeta_rdf.model.concepts import Level

VOCABULARIES = {Level.DATATYPE: vocabulary(*THREE.values(), "weight")}


def test_a_namesake_is_explained_by_its_word_and_the_labelled_item():
    model = load_model(*save_model(train("default", ITEMS, THREE, VOCABULARIES)))
    found = model.explain(ITEMS, THREE, "CancelInvoice/kunnr")
    ranking = model.predict(ITEMS, THREE)[Level.DATATYPE]["CancelInvoice/kunnr"]
    assert tuple((each.concept, each.confidence) for each in found) == ranking
    evidence = dict(found[0].evidence)
    assert evidence['name has "kunnr"'] > 0.1
    assert evidence['like the labelled "kunnr"'] > 0.7


@pytest.mark.parametrize("labels", [{}, THREE])
def test_a_concept_with_no_example_is_explained_by_the_vocabulary(labels):
    best = train("default", ITEMS, labels, VOCABULARIES).explain(ITEMS, labels, "CancelInvoice/weight")[0]
    text, weight = best.evidence[0]
    assert (best.concept, '"weight"' in text, weight > 0.2) == ("weight", True, True)


def test_a_given_label_nearby_shows_as_evidence():
    items = catalogue(operation("new", "title", "code"))
    best = opaque_forms(60).explain(items, {"new": "jobs"}, "new/title")[0]
    assert dict(best.evidence)['its form or operation is "jobs"'] > 0


def test_the_shares_add_up_to_the_correction_that_the_model_made():
    trained, level = opaque_forms(60), Level.DATATYPE
    task = Task(catalogue(operation("new", "title", "code")), {"new": "jobs"}, trained.vocabularies)
    models = unpack(trained.learned)
    reading, first = read(task, models)
    situations, regression = models[level].second
    around = reading.around(level, situations.weight, reading.beliefs(first, {}))[[0]]
    likeness = situations.likeness(reading.comparison(level, models[level]), np.array([0]), around)
    column = task.concepts(level).index("post")
    correction = (kernel(likeness(slice(None))) @ regression.dual)[
        0, list(regression.corrected).index(column)
    ]
    found = shares(reading, level, models[level], 0, around, column)
    assert correction > 0.3
    for split in found.by_feature, found.by_example:
        assert sum(weight for _, weight in split) == pytest.approx(correction, abs=1e-3)


def test_an_unknown_item_is_refused():
    with pytest.raises(UsageError, match="no item nothing"):
        train("default", ITEMS, THREE, VOCABULARIES).explain(ITEMS, THREE, "nothing")
