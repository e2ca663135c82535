from difflib import SequenceMatcher
from math import exp

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wsmeta_rdf.text.similarity import (
    edit_similarity,
    exponential_edit_similarity,
    i_sub,
    substring_similarity,
)

MEASURES = [edit_similarity, exponential_edit_similarity, i_sub, substring_similarity]
texts = st.text("abcé", max_size=14)


def test_kitten_is_three_edits_from_sitting():
    assert edit_similarity("kitten", "sitting") == pytest.approx(1 - 3 / 7)
    assert exponential_edit_similarity("kitten", "sitting") == pytest.approx(exp(-3 / 13))


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        # "pages" and "num" are common: Comm = 16/21; nothing of the first is left; the prefix is 3.
        ("numpages", "numberofpages", 16 / 21 + 0.3 * 5 / 21),
        # "ore" is common: Comm = 6/10; u = v = 2/5; the prefix is 1.
        ("store", "score", 0.6 - 0.16 / (0.6 + 0.4 * (0.8 - 0.16)) + 0.1 * 0.4),
        ("firstname", "namefirst", 1),
        # Two characters are too few to count: 0 - 1 + 0.2 is below 0.
        ("abx", "aby", 0),
    ],
)
def test_i_sub(first, second, expected):
    assert i_sub(first, second) == pytest.approx(expected)


@given(texts, texts)
def test_the_longest_common_substring_is_the_one_that_difflib_finds(first, second):
    size = SequenceMatcher(None, first, second, autojunk=False).find_longest_match().size
    assert substring_similarity(first, second) * (len(first) + len(second)) == pytest.approx(2 * size)


@pytest.mark.parametrize("measure", MEASURES)
@given(first=texts, second=texts)
def test_measures_are_symmetric_and_bounded(measure, first, second):
    assert 0 <= measure(first, second) == measure(second, first) <= 1
    assert measure(first + "abc", first + "abc") == 1


def test_i_sub_does_not_join_what_a_common_substring_kept_apart():
    # Only "wxyz" is common, not "abc": Comm = 8/14 and u = v = 3/7; the prefix is 2.
    difference = (9 / 49) / (0.6 + 0.4 * (6 / 7 - 9 / 49))
    assert i_sub("abwxyzc", "abcwxyz") == pytest.approx(8 / 14 - difference + 0.2 * 6 / 14)
