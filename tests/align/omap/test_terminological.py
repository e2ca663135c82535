from math import exp

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.omap_samples import named, weights
from wsmeta_rdf.align.omap import CLASSIFIERS

BY_NAME = ["same-name", "same-stem", "edit-distance-1", "edit-distance-2", "i-sub", "wordnet"]
PIECES = ["a", "b", "ab", "abc", "Car", "auto", "gondola", "s", "_", " ", "é", "+"]
labels = st.lists(st.lists(st.sampled_from(PIECES), max_size=5).map("".join), min_size=1, max_size=5)


@pytest.mark.parametrize(
    ("classifier", "source", "target", "expected"),
    [
        ("same-name", "Spinal_Cord", "spinal cord", 1),
        ("same-name", "Pre\u0301nom", "prénom", 1),
        ("same-name", "Book", "Books", 0),
        ("same-stem", "reviewedPapers", "Reviewing paper", 1),
        (
            "same-stem",
            "generalization",
            "generous",
            1,
        ),  # Porter's algorithm of 1980; its successor parts them.
        ("same-stem", "+", "-", 0),
        ("edit-distance-1", "Organisation", "organization", 1 - 1 / 12),
        ("edit-distance-2", "Organisation", "organization", exp(-1 / 24)),
        ("i-sub", "Author", "authorship", 0.75 + 0.4 * 0.25),
        ("wordnet", "ZipCode", "postcode", 1),
        ("wordnet", "author", "authorship", 2 * 6 / 16),
        # {auto, automobile, car, machine, motorcar} and {car, gondola, gondola car} share one
        # of seven, which is more than the 2 / 17 of a common substring of one letter.
        ("wordnet", "automobile", "gondola", 1 / 7),
    ],
)
def test_weights(classifier, source, target, expected):
    built = CLASSIFIERS[classifier].build(named(source), named(target))
    assert built.weight(0, 0) == pytest.approx(expected)


@pytest.mark.parametrize("classifier", BY_NAME)
@given(sources=labels, targets=labels)
def test_no_weight_is_above_its_ceiling(classifier, sources, targets):
    built = CLASSIFIERS[classifier].build(named(*sources), named(*targets))
    for target in range(len(targets)):
        for source, ceiling in enumerate(built.ceilings(target)):
            assert built.weight(source, target) <= ceiling + 1e-12


def test_the_name_is_any_label_and_only_without_one_the_end_of_the_iri():
    source = ':Book a owl:Class; rdfs:label "Volume"@en, "Livre"@fr . :Thesis a owl:Class .'
    target = (
        ':A a owl:Class; rdfs:label "livre"@fr . :B a owl:Class; rdfs:label "thesis" . :Book a owl:Class .'
    )
    assert weights(source, target, classifiers=("same-name",)) == {("Book", "A"): 1, ("Thesis", "B"): 1}
