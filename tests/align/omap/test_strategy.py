import random
import re
from dataclasses import replace

import pytest

from tests.omap_samples import claim, classes, matches, named, ontology, restriction, weights
from wsmeta_rdf.align.omap import CLASSIFIERS, learning, match
from wsmeta_rdf.errors import LimitError, UsageError
from wsmeta_rdf.model.matches import Wishes
from wsmeta_rdf.model.ontologies import Ontology
from wsmeta_rdf.model.terms import local_name

CARS = classes("Cars", "Automobile", "Boat"), classes("Car")


def test_the_first_classifier_with_a_say_decides():
    assert weights(*CARS).keys() == {("Cars", "Car")}
    assert weights(*CARS, classifiers=("wordnet", "same-stem")).keys() == {("Automobile", "Car")}
    assert weights(*CARS, top=5).keys() == {("Cars", "Car"), ("Automobile", "Car")}


def test_a_weight_below_the_threshold_is_no_say():
    only = ("edit-distance-1",)
    assert weights(classes("abcdefghij"), classes("abcdefghix"), classifiers=only) == {
        ("abcdefghij", "abcdefghix"): 0.9
    }
    assert weights(classes("abcdefghi"), classes("abcdefghx"), classifiers=only) == {}


def test_a_match_carries_each_classifiers_score():
    scores = matches(*CARS)["Cars", "Car"].scores
    assert list(scores) == list(CLASSIFIERS)
    assert (scores["same-name"], scores["same-stem"], scores["edit-distance-1"]) == (0, 1, 3 / 4)


def test_a_later_classifier_breaks_a_tie_and_an_unbroken_tie_gives_near_misses():
    source, target = classes("Reviewer", "Review"), classes("Reviews")
    assert matches(source, target).keys() == {("Review", "Reviews")}
    tied = matches(source, target, classifiers=("same-stem",))
    assert [each.selected for each in tied.values()] == [False, False]
    assert len(weights(source, target, classifiers=("same-stem",), top=2)) == 2


def test_decisions_hold():
    assert weights(*CARS, rejected=frozenset({claim("Cars", "Car")})).keys() == {("Automobile", "Car")}
    assert weights(*CARS, accepted=frozenset({claim("Boat", "Car")})) == {("Boat", "Car"): 1}
    narrower = matches(*CARS, accepted=frozenset({claim("Cars", "Car", "<")}))
    assert {each.claim for each in narrower.values()} == {
        claim("Cars", "Car", "<"),
        claim("Automobile", "Car"),
    }


def test_only_terms_of_one_sort_match_and_no_deprecated_target():
    source = classes("Author", "Book", "Map")
    target = ":author a owl:ObjectProperty . :Book a skos:Concept . :Map a owl:Class; owl:deprecated true ."
    assert weights(source, target) == {("Book", "Book"): 1}


def test_individuals_match_on_request_and_never_by_their_iris():
    source = ':a a :City; rdfs:label "Oslo" . :b a :City; :code "XQ" . :c a :City .'
    target = ':b a :Town; rdfs:label "Oslo" . :a a :Town; :key "XQ" . :c a :Town .'
    assert weights(source, target).keys() == {("City", "Town")}
    assert weights(source, target, instances=True).keys() == {("City", "Town"), ("a", "b"), ("b", "a")}


def test_an_empty_ontology_has_no_matches():
    for pair in ((Ontology("", {}), named("A").ontology), (named("A").ontology, Ontology("", {}))):
        assert match(*pair, Wishes()) == ()


@pytest.mark.parametrize(
    ("wishes", "message"),
    [
        ({"classifiers": ("bayes",)}, "named 'bayes'; choose from same-name, .*naive-bayes, knn, structure"),
        ({"classifiers": ("structure", "knn")}, "put it last"),
        ({"top": 0}, "1 or more"),
        ({"subsumption": True}, "only equivalences"),
    ],
)
def test_wishes_that_cannot_be_met(wishes, message):
    with pytest.raises(UsageError, match=message):
        matches(*CARS, **wishes)


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        (
            [f"n{n}" for n in range(10_001)],
            "100,020,001 pairs of names of classes, and its limit is 100,000,000",
        ),
        (["Other"] * 1500, "2,250,000 pairs of classes with equal names"),
    ],
)
def test_too_many_pairs_are_refused(labels, message):
    whole = named(*labels).ontology
    with pytest.raises(LimitError, match=message):
        match(whole, whole, Wishes())


def test_too_many_instances_are_refused(monkeypatch):
    monkeypatch.setattr(learning, "MAX_PAIRS", 3)
    text = ':a a :City; rdfs:label "Oslo" . :b a :City; rdfs:label "Rome" .'
    with pytest.raises(LimitError, match="leave out the classifiers naive-bayes and knn"):
        matches(text, text)


def library(seed, names):
    """One random ontology for a seed, with many ties, in which a third of the terms take other names."""
    chance = random.Random(seed)
    lines = [f":p{n} a owl:DatatypeProperty; rdfs:label '{names}{n}' ." for n in range(6)]
    for n in range(1, 30):
        label = chance.choice(["Other", "News", f"{names}{names}{'x' * n}"])
        limit = restriction(f"p{chance.randrange(6)}", someValuesFrom=f":C{chance.randrange(30)}")
        lines.append(f":C{n} rdfs:label '{label}'; rdfs:subClassOf :C{chance.randrange(n)} .")
        lines += [f":C{n} rdfs:subClassOf {limit} ."] * (n % 2)
        lines += [f":i{n} a :C{n}; :p{n % 4} '{chance.choice(['red', 'red fox', 'hen'])}' ."] * (n % 3 == 0)
    return lines


@pytest.mark.parametrize("classifiers", [(), ("structure",), ("knn", "structure")])
@pytest.mark.parametrize("seed", range(3))
def test_order_namespaces_and_individuals_names_do_not_matter(seed, classifiers):
    def outcome(chance):
        def shuffled(prefix, names):
            lines = library(seed, names)
            chance.shuffle(lines)
            numbers = chance.sample(range(100), 30)
            whole = ontology(
                prefix, re.sub(r":i(\d+)", lambda i: f":i{numbers[int(i[1])]}", "\n".join(lines))
            )
            return replace(
                whole, entities=dict(chance.sample(list(whole.entities.items()), len(whole.entities)))
            )

        source, target = (shuffled(f"n{chance.random()}", names) for names in ("abc", "uvw"))
        found = match(source, target, Wishes(classifiers=classifiers))
        return [
            replace(each, source=local_name(each.source), target=local_name(each.target)) for each in found
        ]

    first = outcome(random.Random(0))
    assert len(first) > 10
    assert first == outcome(random.Random(1)) == outcome(random.Random(2))
