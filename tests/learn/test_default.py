import pytest

from benchmarks.labelled import SETS
from benchmarks.learn import cross_validate
from tests.learn.records import catalogue, kept, operation, predict, vocabulary
from wsmeta_rdf.evaluate.measures import accuracy, confident
from wsmeta_rdf.model.concepts import Level

ITEMS = catalogue(
    operation("CreateOrder", "kunnr", "matnr", "werks", "remark", "city", "state"),
    operation("CancelInvoice", "kunnr", "reason", "city", "weight", "state"),
)
THREE = {"CreateOrder/kunnr": "customer", "CreateOrder/matnr": "material", "CreateOrder/werks": "plant"}


def test_three_labels_reach_their_namesakes_and_nothing_else():
    ranked = predict("default", ITEMS, THREE, datatype=vocabulary(*THREE.values()))
    assert kept(ranked) == {"CancelInvoice/kunnr": "customer"}


def test_a_concept_with_no_example_is_still_predicted():
    ranked = predict("default", ITEMS, THREE, datatype=vocabulary(*THREE.values(), "weight"))
    assert kept(ranked) == {"CancelInvoice/kunnr": "customer", "CancelInvoice/weight": "weight"}


def test_a_correction_overrules_the_vocabulary_for_namesakes():
    datatypes = vocabulary("state", "status", "city")
    found = kept(predict("default", ITEMS, {"CreateOrder/state": "status"}, datatype=datatypes))
    assert found == {
        "CancelInvoice/state": "status",
        "CreateOrder/city": "city",
        "CancelInvoice/city": "city",
    }


@pytest.mark.parametrize("count", [1, 30, 300])
def test_many_labels_of_one_concept_do_not_spread_to_other_items(count):
    items = catalogue(*(operation(f"op{i}", "kunnr", "weight", "remark") for i in range(count + 1)))
    labels = {f"op{i}/kunnr": "customer" for i in range(count)}
    found = kept(predict("default", items, labels, datatype=vocabulary("customer", "weight")))
    assert found == {f"op{count}/kunnr": "customer"} | {f"op{i}/weight": "weight" for i in range(count + 1)}


def test_with_full_labels_it_beats_the_network_on_unseen_sites(dataset):
    dataset("tel8")
    data = SETS["tel8"]()
    truth = data.labels[Level.DOMAIN]
    ours, network = (cross_validate(data, method)[Level.DOMAIN] for method in ("default", "bayes-net"))
    assert accuracy(truth, ours) > accuracy(truth, network) > 0.8
    assert min(confident(truth, ours)) > 0.85
