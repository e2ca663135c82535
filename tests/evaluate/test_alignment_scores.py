import pytest

from wsmeta_rdf.evaluate.alignment import Figures, macro_average, micro_average, score_alignment

A, B, C, D = (("a", "=", "w"), ("b", "=", "x"), ("c", "=", "y"), ("d", "=", "z"))


def test_claims_are_sorted_into_hits_wrong_and_missed():
    score = score_alignment(iter([D, A, A]), [C, B, A])
    assert (score.hits, score.wrong, score.missed) == ((A,), (D,), (B, C))
    assert (score.precision, score.recall, score.f1) == pytest.approx((1 / 2, 1 / 3, 2 / 5))


def test_relation_and_direction_must_agree():
    assert score_alignment([("a", "<", "w"), ("w", "=", "a")], [A]).hits == ()


@pytest.mark.parametrize(("found", "reference"), [([], [A]), ([A], []), ([], [])])
def test_nothing_to_divide_by_gives_zero(found, reference):
    score = score_alignment(found, reference)
    assert (score.precision, score.recall, score.f1) == (0, 0, 0)


def test_micro_weighs_claims_and_macro_weighs_tasks():
    tasks = [score_alignment([A], [A]), score_alignment([A, D], [A, B, C])]
    assert micro_average(iter(tasks)) == Figures(2 / 3, 2 / 4, 4 / 7)
    macro = macro_average(iter(tasks))
    assert (macro.precision, macro.recall, macro.f1) == pytest.approx((3 / 4, 2 / 3, 7 / 10))
    assert micro_average([]) == macro_average([]) == Figures(0, 0, 0)
