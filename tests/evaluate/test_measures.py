import numpy as np
import pytest
from sklearn import metrics
from sklearn.calibration import calibration_curve

from wsmeta_rdf.evaluate.evaluation import evaluate
from wsmeta_rdf.evaluate.measures import accuracy, calibration_error, confident, macro_f1, micro_f1, top_r
from wsmeta_rdf.model.concepts import NO_CONCEPT, Level

TRUTH = {"1": "a", "2": "a", "3": "b", "4": "b"}
RANKED = {"1": (("a", 0.9),), "2": (("b", 0.5), ("a", 0.4)), "3": (("b", 0.3),)}


def test_an_item_without_a_ranking_is_wrong():
    assert accuracy(TRUTH, RANKED) == 2 / 4
    assert top_r(TRUTH, RANKED, 2) == 3 / 4


def test_macro_f1():
    # a: precision 1, recall 1/2. b: precision 1/2, recall 1/2.
    assert macro_f1(TRUTH, RANKED) == pytest.approx((2 / 3 + 1 / 2) / 2)


def test_guesses_at_the_threshold_are_kept():
    assert confident(TRUTH, RANKED) == (2 / 4, 1 / 2)
    assert confident(TRUTH, {}) == (0, None)


def test_micro_f1_does_not_charge_precision_for_a_missing_guess():
    precision, recall = 2 / 3, 2 / 4
    assert micro_f1(TRUTH, RANKED) == pytest.approx(2 * precision * recall / (precision + recall))


def test_calibration_error():
    ranked = {"1": (("a", 1.0),), "2": (("b", 0.9),), "3": (("b", 0.3),)}
    # The last band has two guesses, at 0.95 and half right; the fourth has one, at 0.3 and right.
    assert calibration_error(TRUTH, ranked) == pytest.approx((2 * 0.45 + 0.7) / 3)
    assert calibration_error(TRUTH, {}) is None


def test_an_item_that_fits_no_concept_counts_only_against_confidence():
    ranked = {"1": (("a", 0.9),), "2": (("a", 0.9),)}
    found = evaluate(Level.DOMAIN, {"1": "a", "2": NO_CONCEPT}, ranked, {}, method="m", groups=2)
    assert (found.items, found.unfit, found.accuracy, found.macro_f1) == (1, 1, 1, 1)
    assert (found.kept_precision, found.calibration_error) == (0.5, pytest.approx(0.4))


@pytest.mark.parametrize("seed", range(3))
def test_measures_equal_scikit_learns(seed):
    random, names = np.random.default_rng(seed), np.array(list("abcdefg"))
    scores = random.dirichlet(np.full(7, 0.3), 200)
    labels, best = random.choice(names[:6], 200), names[scores.argmax(axis=1)]  # "g" is only ever a guess.
    ranked = {i: tuple((names[c], row[c]) for c in np.argsort(-row)[:5]) for i, row in enumerate(scores)}
    found = evaluate(Level.DOMAIN, dict(enumerate(labels)), ranked, {}, method="m", groups=2)

    assert found.micro_f1 == pytest.approx(metrics.f1_score(labels, best, average="micro"))
    assert found.macro_f1 == pytest.approx(metrics.f1_score(labels, best, average="macro", labels=names[:6]))
    top = [metrics.top_k_accuracy_score(labels, scores, k=r, labels=names) for r in range(1, 6)]
    assert found.top == pytest.approx(top)
    matrix = [[found.confusion.get((label, guess), 0) for guess in names] for label in names]
    assert matrix == metrics.confusion_matrix(labels, best, labels=names).tolist()
    order = [score.concept for score in found.concepts]
    np.testing.assert_allclose(
        np.array(
            [(score.precision, score.recall, score.f1, score.items) for score in found.concepts], float
        ).T,
        metrics.precision_recall_fscore_support(labels, best, labels=order, zero_division=np.nan),
    )
    np.testing.assert_allclose(
        np.transpose([(band.accuracy, band.confidence) for band in found.reliability]),
        calibration_curve(labels == best, scores.max(axis=1), n_bins=10),
    )
