from dataclasses import replace
from itertools import product

import pytest

from benchmarks.labelled import SETS
from benchmarks.learn import cross_validate
from tests.learn.records import catalogue, kept, operation, predict, vocabulary
from wsmeta_rdf.evaluate.measures import accuracy, calibration_error, confident
from wsmeta_rdf.learn.methods import train
from wsmeta_rdf.model.concepts import NO_CONCEPT, Level
from wsmeta_rdf.model.items import Catalogue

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
    assert calibration_error(truth, ours) < 0.07


def test_unlike_examples_of_each_concept_still_reach_their_namesakes():
    names = ["kunnr", "debitor", "matnr", "artikel", "werks", "fabrik", "bukrs", "firma"]
    concepts = ["customer", "material", "plant", "company"]
    items = catalogue(operation("First", *names), operation("Second", *reversed(names), "remark"))
    labels = {f"First/{name}": concepts[i // 2] for i, name in enumerate(names)}
    found = kept(predict("default", items, labels, datatype=vocabulary(*concepts)))
    assert found == {item.replace("First", "Second"): concept for item, concept in labels.items()}


def test_a_label_of_no_concept_withdraws_the_guess_from_namesakes_only():
    ranked = predict(
        "default", ITEMS, {"CreateOrder/state": NO_CONCEPT}, datatype=vocabulary("state", "city")
    )
    assert kept(ranked) == {"CreateOrder/city": "city", "CancelInvoice/city": "city"}
    assert NO_CONCEPT not in {concept for ranking in ranked.values() for concept, _ in ranking}


@pytest.mark.parametrize("labels", [{}, THREE])
def test_a_rejection_counts_against_namesakes_and_leaves_the_rest(labels):
    vocabularies = {Level.DATATYPE: vocabulary("state", "city", *THREE.values())}
    rejected = {"CreateOrder/state": frozenset({"state"})}
    before = train("default", ITEMS, labels, vocabularies).predict(ITEMS, labels)[Level.DATATYPE]
    model = train("default", ITEMS, labels, vocabularies, rejected=rejected)
    after = model.predict(ITEMS, labels, rejected)[Level.DATATYPE]
    assert "state" not in dict(after.get("CreateOrder/state", ()))
    assert kept(before)["CancelInvoice/state"] == "state"
    assert kept(after) == {item: concept for item, concept in kept(before).items() if concept != "state"}


def test_a_rejection_does_not_weaken_another_concept_for_the_same_text():
    vocabularies = {Level.DATATYPE: vocabulary(*THREE.values())}
    model = train(
        "default", ITEMS, THREE, vocabularies, rejected={"CancelInvoice/kunnr": frozenset({"plant"})}
    )
    assert kept(model.predict(ITEMS, THREE)[Level.DATATYPE]) == {"CancelInvoice/kunnr": "customer"}


def opaque_forms(count):
    """Forms whose text says nothing of whether they are about books or jobs; only the labels tell."""
    forms = [
        replace(operation(f"f{i}", "title", "code"), name="", description=f"page {i // 2}")
        for i in range(count)
    ]
    labels = {}
    for i in range(count):
        domain, title, code = [("books", "work", "isbn"), ("jobs", "post", "grade")][i % 2]
        labels |= {f"f{i}": domain, f"f{i}/title": title, f"f{i}/code": code}
    vocabularies = {
        Level.DOMAIN: vocabulary("books", "jobs"),
        Level.DATATYPE: vocabulary("work", "isbn", "post", "grade"),
    }
    return train("default", Catalogue(forms=tuple(forms)), labels, vocabularies)


@pytest.mark.parametrize(
    ("given", "item", "expected"),
    [
        ({"new": "books"}, "new/title", "work"),
        ({"new": "jobs"}, "new/title", "post"),
        ({"new/code": "isbn"}, "new/title", "work"),
        ({"new/code": "grade"}, "new/title", "post"),
        ({"new/code": "isbn"}, "new", "books"),
        ({"new/code": "grade"}, "new", "jobs"),
    ],
)
def test_a_given_label_is_evidence_downwards_sideways_and_upwards(given, item, expected):
    new = Catalogue(forms=(replace(operation("new", "title", "code"), name=""),))
    ranked = {i: r for level in opaque_forms(60).predict(new, given).values() for i, r in level.items()}
    (best, confidence), (_, runner_up), *_ = ranked[item]
    assert best == expected
    assert confidence > runner_up + 0.1


def test_an_item_is_ranked_the_same_alone_as_among_others():
    model = train("default", ITEMS, THREE, {Level.DATATYPE: vocabulary(*THREE.values(), "city")})
    alone = model.predict(catalogue(ITEMS.services[0].operations[1]), {})[Level.DATATYPE]
    together = model.predict(ITEMS, {})[Level.DATATYPE]
    for item, ranking in alone.items():
        assert dict(ranking) == pytest.approx(dict(together[item]), abs=2e-4)


def test_thousands_of_concepts_without_examples_add_no_columns():
    names = ["".join(letters) for letters in product("bcdfg", "aeiou", "klmnp", "aeiou", "rstvz")]
    items = catalogue(operation("First", "kunnr"), operation("Second", "kunnr", names[7]))
    labels = {"First/kunnr": "customer"}
    model = train("default", items, labels, {Level.DATATYPE: vocabulary("customer", *names)})
    found = kept(model.predict(items, labels)[Level.DATATYPE])
    assert found == {"Second/kunnr": "customer", f"Second/{names[7]}": names[7]}
    assert model.learned.arrays["datatype first dual"].shape[1] < 10


def test_past_the_limit_the_frequent_concept_gives_up_examples(monkeypatch):
    monkeypatch.setattr("wsmeta_rdf.learn.training.MOST_EXAMPLES", 4)
    items = catalogue(*(operation(f"op{i}", "kunnr") for i in range(9)), operation("last", "matnr"))
    labels = {f"op{i}/kunnr": "customer" for i in range(9)} | {"last/matnr": "material"}
    model = train("default", items, labels, {Level.DATATYPE: vocabulary("customer", "material")})
    assert model.learned.lists["datatype names"] == ["kunnr", "kunnr", "kunnr", "matnr"]
