import pytest

from tests.learn.records import concept, vocabulary
from wsmeta_rdf.evaluate.distance import mean_distance

TAXONOMY = vocabulary(
    "place",
    concept("city", parents=("place",)),
    concept("airport", parents=("place", "transport")),
    concept("capital", parents=("city",)),
    concept("train", parents=("transport",)),  # Its parent is not in the vocabulary.
    "price",
    concept("egg", parents=("hen",)),
    concept("hen", parents=("egg",)),
)


@pytest.mark.parametrize(
    ("label", "guess", "edges"),
    [
        ("city", "city", 0),
        ("capital", "place", 2),
        ("capital", "airport", 3),
        ("airport", "train", 2),
        ("city", "price", 3),  # By way of the root.
        ("egg", "hen", 1),
        ("egg", "price", 3),
    ],
)
def test_edges_by_way_of_the_nearest_common_ancestor(label, guess, edges):
    assert mean_distance({"1": label}, {"1": ((guess, 1),)}, TAXONOMY) == edges
    assert mean_distance({"1": guess}, {"1": ((label, 1),)}, TAXONOMY) == edges


def test_no_guess_counts_as_the_root_and_the_mean_is_over_items():
    truth = {"1": "capital", "2": "capital", "3": "city"}
    assert mean_distance(truth, {"3": (("city", 1),)}, TAXONOMY) == (3 + 3 + 0) / 3


def test_a_flat_vocabulary_has_no_distance():
    assert mean_distance({"1": "a"}, {"1": (("b", 1),)}, vocabulary("a", "b")) is None
