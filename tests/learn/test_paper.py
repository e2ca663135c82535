import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.learn.records import operation, service, vocabulary
from wsmeta_rdf.errors import UsageError
from wsmeta_rdf.learn.methods import load_model, save_model, train
from wsmeta_rdf.learn.paper import NAMES, Voter, method_named
from wsmeta_rdf.model.concepts import NO_CONCEPT, Level
from wsmeta_rdf.model.items import Catalogue

VOCABULARIES = {
    Level.CATEGORY: vocabulary("c1", "c2"),
    Level.DOMAIN: vocabulary("d1", "d2"),
    Level.DATATYPE: vocabulary("t1", "t2"),
}
RAIN = service("Rain", operation("forecast", "town"), description="weather reports")
BANK = service("Bank", operation("pay", "amount"), description="money transfers")
NEW = service("Rains", operation("forecasts", "town"), description="weather")
LABELS = {
    "Rain": "c1",
    "Bank": "c2",
    "forecast": "d1",
    "pay": "d2",
    "forecast/town": "t1",
    "pay/amount": "t2",
}
each_method = pytest.mark.parametrize(
    "method",
    [
        *(name for name in NAMES if "(" not in name),
        "Naive Bayes(A/B+C+D)",
        "svm(A:2)/hyperpipes(B+C)",
        "co-training(naive-bayes(A/B))",
    ],
)


@pytest.mark.parametrize(
    ("spelling", "plain"),
    [
        ("Naive Bayes(A/B+C+D)", "naive-bayes(A/B+C+D)"),
        (" SVM ( a / d + c ) ", "svm(A/C+D)"),
        ("HyperPipes", "hyperpipes(A/B/C+D)"),
        ("svm(A) / svm(B:1.0)", "svm(A/B)"),
        ("Co-Training(svm)", "co-training(svm(A/B/C+D))"),
        ("Bayes Net", "bayes-net"),
    ],
)
def test_spellings_of_one_method(spelling, plain):
    assert method_named(spelling) == method_named(plain) is not None


def test_mixed_learners_with_weights():
    assert method_named("svm(A:.5/D)/naive-bayes(B+C:2)").voters == (
        Voter("svm", "A", 0.5),
        Voter("svm", "D", 1),
        Voter("naive_bayes", "B+C", 2),
    )


@pytest.mark.parametrize("name", ["default", "", "svms", "magic(A)", "(A)"])
def test_other_names_are_not_the_papers(name):
    assert method_named(name) is None


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("svm(A/B", "parentheses do not match"),
        ("svm(A/E)", "'E' is not a bag"),
        ("svm(A,B)", "'A,B' is not a bag"),
        ("svm()", "a bag is missing"),
        ("svm(A+)", "a bag is missing"),
        ("svm(A+a)", "bag A twice"),
        ("svm(A:0)", "'0' is not a weight"),
        ("svm(A:nan)", "'nan' is not a weight"),
        ("svm(A)/magic(B)", "'magic' is not a learner"),
        ("svm(A)svm(B)", "not one learner with its bags"),
        ("bayes-net(A)", "takes no bags"),
        ("co-training", "two classifiers"),
        ("co-training(svm(A+B))", "two classifiers"),
    ],
)
def test_a_malformed_expression_says_what_is_wrong(name, cause):
    with pytest.raises(UsageError, match=cause):
        method_named(name)


@given(st.sampled_from(["svm(", "co-training("]), st.lists(st.sampled_from([*"AB()/+:1. ", "svm"])))
def test_any_expression_gives_voters_or_a_usage_error(start, rest):
    try:
        assert method_named(start + "".join(rest)).voters
    except UsageError as error:
        assert "cannot read the method" in str(error)


def test_listing_the_names_imports_no_numpy():
    code = "import sys, wsmeta_rdf.learn.paper; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@each_method
def test_each_method_learns_and_can_be_saved(method):
    items = Catalogue((RAIN, BANK, NEW))
    model = train(method, items, LABELS, VOCABULARIES)
    ranked = model.predict(items, LABELS)
    best = {iri: r[0][0] for level in model.learned.levels for iri, r in ranked[level].items()}
    assert best in ({"Rains": "c1"}, {"forecasts": "d1", "forecasts/town": "t1"})
    assert load_model(*save_model(model)).predict(items, LABELS) == ranked


@each_method
def test_an_item_that_fits_no_concept_is_no_example(method):
    odd = service("Odd Rain", operation("forecast2", "town", "amount"), description="money weather")
    unfit = {item.iri: NO_CONCEPT for item in Catalogue((odd,)).items()}
    with_it = train(method, Catalogue((RAIN, BANK, odd)), LABELS | unfit, VOCABULARIES)
    without = train(method, Catalogue((RAIN, BANK)), LABELS, VOCABULARIES)
    assert with_it.predict(Catalogue((NEW,)), {}) == without.predict(Catalogue((NEW,)), {})


@each_method
def test_nothing_to_learn_from_and_nothing_to_predict(method):
    assert not train(method, Catalogue(), {}, VOCABULARIES).learned.levels
    assert not train(method, Catalogue((RAIN, BANK)), {}, VOCABULARIES).learned.levels
    model = train(method, Catalogue((RAIN, BANK)), LABELS, VOCABULARIES)
    assert not any(model.predict(Catalogue(), {}).values())
