from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.learn.records import catalogue, operation, service
from wsmeta_rdf.learn import active
from wsmeta_rdf.learn.active import review_order
from wsmeta_rdf.model.concepts import NO_CONCEPT, Level
from wsmeta_rdf.model.items import Catalogue, Parameter


def order(names, count=10, rankings=None, labels=None):
    """Each name is a parameter of an operation of its own; rankings and labels go by its place."""
    items = catalogue(*(operation(str(place), name) for place, name in enumerate(names)))
    iris = [op.inputs[0].iri for op in items.operations()]
    rankings, labels = ({iris[place]: v for place, v in (by or {}).items()} for by in (rankings, labels))
    return [iris.index(iri) for iri in review_order(items, rankings, labels, Level.DATATYPE, count)]


def test_the_doubtful_come_before_the_sure():
    rankings = {0: (("a", 0.99),), 1: (("a", 0.7), ("b", 0.1)), 2: (("a", 0.45), ("b", 0.45))}
    assert order(["city", "price", "title"], rankings=rankings) == [2, 1, 0]


def test_what_has_many_copies_comes_first_and_only_once():
    assert order(["price", "zipCode", "zip_code", "ZIP-code"]) == [1, 0]


def test_the_most_doubtful_copy_stands_for_the_others():
    assert order(["city", "city"], rankings={0: (("a", 0.9),), 1: (("a", 0.2),)}) == [1]


def test_a_batch_takes_one_of_each_family_before_a_second():
    names = ["customerEmail", "customerEmailAddress", "customerEmails", "totalPrice", "totalPrices"]
    assert sorted(names[place][:5] for place in order(names, 2)) == ["custo", "total"]


@pytest.mark.parametrize("label", ["email", NO_CONCEPT])
def test_what_is_like_a_labelled_item_waits(label):
    names = ["customerEmail", "customerEmail", "customerEmails", "price"]
    assert order(names, labels={0: label})[0] == 3


def test_one_name_in_two_elements_is_two_things():
    assert len(order([Parameter("Name", 0, path=(outer,)) for outer in ("Company", "Person")])) == 2


def test_each_level_gives_its_own_items_even_without_any_text():
    items = Catalogue(
        (service("s", operation("get", "x")),), (operation("", Parameter("", 0, control="text")),)
    )
    found = [sorted(review_order(items, {}, {}, level, 9)) for level in Level]
    assert found == [["s"], ["", "get"], ["/", "get/x"]]
    assert review_order(Catalogue(), {}, {}, Level.DOMAIN, 9) == []


@given(
    st.lists(st.sampled_from(["", "a", "city", "cityName", "name", "郵便番号"]), max_size=8),
    st.sets(st.integers(0, 7)),
    st.integers(0, 7),
)
def test_a_batch_is_as_full_as_the_distinct_unlabelled_items_allow(names, labelled, count):
    labels = {place: "x" for place in labelled if place < len(names)}
    found = order(names, count, labels=labels)
    waiting = {name for place, name in enumerate(names) if place not in labels}
    assert len({names[place] for place in found}) == len(found) == min(count, len(waiting))
    assert not labels.keys() & found
    assert found == order(names, count + 1, labels=labels)[:count]


def test_a_sample_keeps_the_worthiest_and_still_fills_a_large_batch(monkeypatch):
    monkeypatch.setattr(active, "_POOL", 30)
    names = ["".join(letters) for letters in product("bcdfg", "aeiou", "klmn")] + ["zzz"] * 2000
    assert names[order(names, 1)[0]] == "zzz"
    assert len(order(names, 60)) == 60
