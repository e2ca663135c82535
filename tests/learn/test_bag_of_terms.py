import pytest

from tests.learn.records import catalogue, operation, predict, vocabulary
from wsmeta_rdf.learn.naive_bayes import SMOOTHING

VOCABULARIES = {"domain": vocabulary("B", "P"), "datatype": vocabulary("bt", "au", "pt", "sn")}
LABELS = {"b": "B", "b/title": "bt", "b/author": "au", "p": "P", "p/title": "pt", "p/surname": "sn"}
ITEMS = catalogue(
    *(operation(n, "title", other) for n, other in zip("bpx", ("author", "surname", "author"), strict=True))
)


def test_a_form_is_one_bag_of_all_its_terms():
    # Both domains have the same terms but for one, which the first has once and the second never.
    odds = (1 + SMOOTHING) / SMOOTHING
    best = predict("bag-of-terms", ITEMS, LABELS, **VOCABULARIES)["x"][0]
    assert best == ("B", pytest.approx(odds / (odds + 1), abs=2e-4))


def test_a_field_learns_nothing_from_its_neighbours_or_its_domain():
    ranked = predict("bag-of-terms", ITEMS, LABELS, **VOCABULARIES)
    assert dict(ranked["x/title"])["bt"] == dict(ranked["x/title"])["pt"] > 0.4
    assert ranked["x/author"][0][0] == "au"
