import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.learn.records import concept, operation, service, vocabulary
from wsmeta_rdf.errors import InputError, UsageError
from wsmeta_rdf.learn.methods import METHODS, load_model, save_model, train
from wsmeta_rdf.model.concepts import Level
from wsmeta_rdf.model.items import Catalogue, Parameter

VOCABULARIES = {
    Level.CATEGORY: vocabulary("weather", "money", concept("old category", deprecated=True)),
    Level.DOMAIN: vocabulary(concept("forecast", typical=("city",)), "pay", concept("old", deprecated=True)),
    Level.DATATYPE: vocabulary(
        "city", concept("amount", synonyms=("sum",)), concept("telex", deprecated=True)
    ),
}
ITEMS = Catalogue(
    (
        service("Rain", operation("GetForecast", "town", "telex"), description="weather reports"),
        service("Bank", operation("Pay", "sum"), description="money transfers"),
        service("Sun", operation("GetForecast2", "town", "amount", "telex"), description="weather"),
    ),
    (operation("form", Parameter("city", 0, control="text")), operation("empty")),
)
LABELS = {"Rain": "weather", "Bank": "money", "GetForecast": "forecast", "Pay": "pay"}
LABELS |= {"GetForecast/town": "city", "Pay/sum": "amount", "GetForecast/telex": "telex"}
each_method = pytest.mark.parametrize("method", METHODS)


def test_an_unknown_method_is_answered_with_the_known_ones():
    with pytest.raises(UsageError, match=r"'magic'.*bayes-net"):
        train("magic", ITEMS, {}, VOCABULARIES)


@pytest.mark.parametrize(
    ("method", "labels", "expected"),
    [
        ("svm", LABELS, "svm vocabulary vocabulary"),
        ("bayes-net", LABELS, "vocabulary bayes-net bayes-net"),
        ("default", {"Pay": "pay"}, "vocabulary default vocabulary"),
        *((method, {}, "vocabulary vocabulary vocabulary") for method in METHODS),
    ],
)
def test_a_level_that_a_method_cannot_serve_falls_to_the_vocabulary(method, labels, expected):
    model = train(method, ITEMS, labels, VOCABULARIES)
    assert [model.methods[level] for level in Level] == expected.split()
    best = {iri: r[0][0] for level in model.predict(ITEMS, labels).values() for iri, r in level.items()}
    assert (best["Sun"], best["GetForecast2"]) == ("weather", "forecast")
    assert not best.keys() & labels.keys()


@each_method
def test_a_deprecated_concept_is_never_suggested_even_with_an_example(method):
    ranked = train(method, ITEMS, LABELS, VOCABULARIES).predict(ITEMS, {})[Level.DATATYPE]
    assert {iri for ranking in ranked.values() for iri, _ in ranking} == {"city", "amount"}


@each_method
def test_a_saved_model_predicts_the_same(method):
    model = train(method, ITEMS, LABELS, VOCABULARIES)
    loaded = load_model(*save_model(model))
    assert loaded.predict(ITEMS, LABELS) == model.predict(ITEMS, LABELS)
    assert (loaded.methods, loaded.vocabularies) == (model.methods, VOCABULARIES)


def test_a_model_of_another_format_or_a_damaged_one_says_what_to_do():
    manifest, arrays = save_model(train("default", ITEMS, LABELS, VOCABULARIES))
    with pytest.raises(InputError, match="another version"):
        load_model(json.dumps(json.loads(manifest) | {"format": 0}).encode(), arrays)
    for damaged in (manifest[:-9], arrays), (manifest, arrays[:-99]), (b"[]", arrays), (manifest, b""):
        with pytest.raises(InputError, match="damaged; run `wsmeta learn`"):
            load_model(*damaged)


@each_method
def test_annotations_and_namespaces_are_not_features(method):
    def leaky(item, **fields):
        return replace(item, concepts=("money", "pay", "amount"), **fields)

    def leaky_operation(op):
        return leaky(op, namespace="urn:pay", inputs=tuple(map(leaky, op.inputs)))

    services = tuple(
        leaky(
            s,
            namespace="urn:money",
            categories=("money",),
            operations=tuple(map(leaky_operation, s.operations)),
        )
        for s in ITEMS.services
    )
    changed = replace(ITEMS, services=services)
    first, second = (train(method, c, LABELS, VOCABULARIES).predict(c, {}) for c in (ITEMS, changed))
    assert first == second


@each_method
@pytest.mark.parametrize(
    "items", [Catalogue(), Catalogue((service("a"),)), Catalogue(forms=(operation("", ""),))]
)
def test_empty_catalogues_and_vocabularies(method, items):
    assert train(method, items, {}, {}).predict(ITEMS, {}) == {level: {} for level in Level}
    ranked = train(method, ITEMS, LABELS, VOCABULARIES).predict(items, {})
    assert set(ranked) == set(Level)
    assert not ranked[Level.CATEGORY] or ranked[Level.CATEGORY]["a"][0][1] < 0.5


@each_method
@settings(max_examples=10)
@given(st.lists(st.text(max_size=12), min_size=4, max_size=4))
def test_rankings_are_ordered_probabilities_whatever_the_text(method, texts):
    a, b, c, d = texts
    field = Parameter(a, 0, control="text", caption=b, segment=c)
    items = Catalogue((*ITEMS.services, service("s", description=d)), (operation("f", field),))
    vocabularies = {level: v | vocabulary(concept(b, synonyms=(d,))) for level, v in VOCABULARIES.items()}
    for level in train(method, items, LABELS, vocabularies).predict(items, {}).values():
        for ranking in level.values():
            confidences = [confidence for _, confidence in ranking]
            assert confidences == sorted(confidences, reverse=True)
            assert 0 <= confidences[-1] <= sum(confidences) <= 1


def test_runs_repeat_exactly_and_only_training_the_svm_imports_sklearn():
    program = (
        "import sys, zlib; from tests.learn.test_methods import *;"
        "models = [train(m, ITEMS, LABELS, VOCABULARIES) for m in METHODS if m != 'svm'];"
        "print([(zlib.crc32(b''.join(save_model(m))), m.predict(ITEMS, {})) for m in models]);"
        "assert 'sklearn' not in sys.modules"
    )
    root = Path(__file__).parents[2]
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", program], cwd=root, env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    )
    assert first == second
