import numpy as np
import pytest
from scipy import sparse

from wsmeta_rdf.learn import kernel
from wsmeta_rdf.learn.calibration import CANDIDATES, Estimates, fit_curve, probabilities

CHANCE = np.random.default_rng(0)
POINTS = CHANCE.normal(size=(12, 5))
GRAM = (POINTS @ POINTS.T + np.eye(12)).astype(np.float32)
TARGETS = CHANCE.normal(size=(12, 3)).astype(np.float32)
FOLDS = np.arange(12) // 4


def refitted(rows, column):
    """The estimates at all points, from a plain solve on some."""
    return GRAM[:, rows] @ np.linalg.solve(GRAM[np.ix_(rows, rows)], TARGETS[rows, column])


def test_held_out_estimates_are_those_of_training_without_the_fold():
    solution = kernel.solve(GRAM.copy(), TARGETS, np.ones((12, 3), bool), FOLDS)
    for fold in range(3):
        expected = refitted(np.flatnonzero(fold != FOLDS), slice(None))[fold == FOLDS]
        assert solution.held_out[fold == FOLDS] == pytest.approx(expected, abs=1e-4)


def test_an_unknown_target_has_no_influence():
    known = np.ones((12, 3), bool)
    known[11, 1:] = False
    dual = kernel.solve(GRAM.copy(), TARGETS, known, FOLDS).dual
    assert GRAM @ dual[:, 1] == pytest.approx(refitted(np.arange(11), 1), abs=1e-4)


@pytest.mark.parametrize("small", [0, 1 << 22])
def test_the_index_gives_plain_dot_products(monkeypatch, small):
    monkeypatch.setattr(kernel, "_SMALL", small)
    examples, vectors = (sparse.random_array((n, 40), density=0.08, format="csr", rng=n) for n in (50, 7))
    assert kernel.Index(examples).products(vectors) == pytest.approx((vectors @ examples.T).toarray())


def two_candidates(count, first, second):
    values = np.zeros((count, CANDIDATES), np.float32)
    values[:, :2] = first, second
    return Estimates(np.tile(np.arange(CANDIDATES), (count, 1)), values, 1 - values.sum(axis=1))


def test_the_curve_finds_the_observed_frequencies():
    estimates, truth = two_candidates(2000, 0.6, 0.35), np.repeat([0, 1, -1], [1700, 200, 100])
    found = probabilities(estimates, fit_curve(estimates, truth, 0.9))
    assert found[0, :3] == pytest.approx([0.85, 0.1, 0], abs=0.02)


def test_labels_that_always_fit_do_not_make_a_faint_estimate_sure():
    faint = two_candidates(2000, 0.2, 0)
    assert probabilities(faint, fit_curve(faint, np.zeros(2000, int), 0.9))[0, 0] <= 1 - 0.8**3 + 1e-6
