import numpy as np
import pytest
from scipy import sparse
from sklearn.naive_bayes import MultinomialNB

from tests.learn.records import predict, service, vocabulary
from wsmeta_rdf.learn import hyperpipes, naive_bayes
from wsmeta_rdf.learn.co_training import surest
from wsmeta_rdf.learn.ensemble import FLOOR, vote
from wsmeta_rdf.learn.matrices import softmax
from wsmeta_rdf.model.concepts import NO_CONCEPT
from wsmeta_rdf.model.items import Catalogue

CATEGORIES = vocabulary("c1", "c2")


def counts(seed):
    random = np.random.default_rng(seed)
    return random.poisson(1.0, (9, 6)).astype(np.float32), np.arange(9) % 3, random.poisson(1.0, (20, 6))


@pytest.mark.parametrize("seed", range(3))
def test_naive_bayes_equals_scikit_learns(seed):
    rows, targets, new = counts(seed)
    trained = naive_bayes.train(sparse.csr_array(rows[:8]), targets[:8], 4, 0)
    found = softmax(naive_bayes.logits(sparse.csr_array(new), trained))
    expected = MultinomialNB(alpha=naive_bayes.SMOOTHING).fit(rows[:8], targets[:8]).predict_proba(new)
    np.testing.assert_allclose(found[:, :3], expected, atol=1e-5)
    assert not found[:, 3].any()  # It has no example.


@pytest.mark.parametrize("seed", range(3))
def test_hyperpipes_scores_the_share_of_all_terms_in_range(seed):
    rows, targets, new = counts(seed)
    boxes = [(rows[targets == c].min(axis=0), rows[targets == c].max(axis=0)) for c in range(3)]
    expected = [[((low <= row) & (row <= high)).mean() for low, high in boxes] + [0] for row in new]
    trained = hyperpipes.train(sparse.csr_array(rows), targets, 4, 0)
    np.testing.assert_allclose(np.exp(hyperpipes.logits(sparse.csr_array(new), trained)), expected, atol=1e-9)


def ballot(odds, *weights):
    return np.log([odds] * len(weights)), np.array(weights, float)


def test_votes_are_multiplied_with_their_weights():
    found = vote([ballot([3, 1], 1, 0, 2, 0), ballot([24, 2], 1, 1, 1, 0)])
    # The root of 3 x 12; the second voter alone; the cube root of 3 x 3 x 12; nobody.
    odds = np.array([6, 12, 108 ** (1 / 3)])
    assert found[:3, 0] == pytest.approx(odds / (odds + 1))
    assert not found[3].any()


def test_no_voter_has_a_veto_and_classes_under_the_floor_keep_their_order():
    outvoted = vote([ballot([1, 1e-200], 1), ballot([FLOOR * 2, 1], 2)])
    assert outvoted.argmax() == 1
    assert np.argsort(-vote([ballot([1e-90, 1, 1e-50], 1)])[0]).tolist() == [1, 2, 0]


@pytest.mark.parametrize(("split", "expected"), [("A:3/B", "c1"), ("A/B:3", "c2"), ("A", "c1"), ("B", "c2")])
def test_the_split_and_its_weights_settle_a_disagreement(split, expected):
    services = service("rain", description="wet"), service("cash", description="rich")
    items = Catalogue((*services, service("Cash", description="wet")))
    ranked = predict(f"naive-bayes({split})", items, {"rain": "c1", "cash": "c2"}, category=CATEGORIES)
    assert ranked["Cash"][0][0] == expected


def test_the_surest_rows_of_each_class_are_taken_up_to_its_quota():
    logits = np.array([[1, 0], [900, 0], [800, 0], [0, 2], [5, 5]])
    assert [found.tolist() for found in surest(logits, np.array([2, 3]))] == [[1, 2, 3], [0, 0, 1]]


@pytest.mark.parametrize("learner", ["naive-bayes", "svm"])
def test_co_training_carries_a_label_from_one_bag_to_the_other(learner):
    # Only the description of "storm" ties it to "rain", and only its name ties "storms" to it.
    described = {"rain": "wet", "cash": "rich", "storm": "wet", "loan": "rich", "storms": "", "loans": ""}
    items = Catalogue(tuple(service(name, description=text) for name, text in described.items()))
    labels, method = {"rain": "c1", "cash": "c2"}, f"co-training({learner}(A/B))"
    assert "storms" not in predict(f"{learner}(A/B)", items, labels, category=CATEGORIES)
    ranked = predict(method, items, labels, category=CATEGORIES)
    assert (ranked["storms"][0][0], ranked["loans"][0][0]) == ("c1", "c2")
    assert "storms" not in predict(method, items, labels | {"storm": NO_CONCEPT}, category=CATEGORIES)
