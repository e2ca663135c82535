from hypothesis import given
from hypothesis import strategies as st

from wsmeta_rdf.evaluate.folds import grouped_folds


@given(st.dictionaries(st.text(max_size=3), st.sampled_from("abcdefg")), st.integers(1, 5))
def test_folds_hold_each_item_once_and_never_split_a_group(groups, count):
    folds = grouped_folds(groups, count)
    assert sorted(item for fold in folds for item in fold) == sorted(groups)
    assert sum(len({groups[item] for item in fold}) for fold in folds) == len(set(groups.values()))
    assert all(folds)
    assert folds == grouped_folds(dict(reversed(groups.items())), count)


def test_folds_are_balanced():
    groups = {
        f"{group}{i}": group for group, size in zip("abcd", (4, 2, 1, 1), strict=True) for i in range(size)
    }
    assert [len(fold) for fold in grouped_folds(groups, 2)] == [4, 4]
