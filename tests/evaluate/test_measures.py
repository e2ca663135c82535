import pytest

from wsmeta_rdf.evaluate.measures import accuracy, confident, macro_f1, top_r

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
