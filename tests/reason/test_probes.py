import pytest

from tests.reason.owl_support import random_ontology, term, triples, turtle
from wsmeta_rdf.model.terms import TYPE, to_ntriples
from wsmeta_rdf.reason.closure import close


def unsatisfiable(text):
    return [found.concept for found in close({"a": turtle(text)}).unsatisfiable()]


def test_an_unsatisfiable_class_is_shown_with_its_axioms_and_leaves_the_closure_alone():
    closure = close(
        {"zoo.ttl": turtle(":Bat rdfs:subClassOf :Bird, :Mammal . :Bird owl:disjointWith :Mammal .")}
    )
    before = closure.conclusions(trivial=True)
    assert str(*closure.unsatisfiable()).splitlines() == [
        "<urn:x:Bat> can have no members (rule cax-dw)",
        "  <urn:x:Bird> owl:disjointWith <urn:x:Mammal>  [zoo.ttl]",
        "  <urn:x:Bat> rdfs:subClassOf <urn:x:Bird>  [zoo.ttl]",
        "  <urn:x:Bat> rdfs:subClassOf <urn:x:Mammal>  [zoo.ttl]",
    ]
    assert closure.conclusions(trivial=True) == before
    assert closure.inconsistencies == ()


def test_probes_that_clash_only_with_each_other_blame_no_class():
    """One member of each would be the same individual; either class alone can have one."""
    text = """:p a owl:InverseFunctionalProperty . :A owl:disjointWith :B .
              :A rdfs:subClassOf :R . :B rdfs:subClassOf :R . :R owl:onProperty :p; owl:hasValue :v ."""
    assert unsatisfiable(text) == []
    assert unsatisfiable(text + ":AB rdfs:subClassOf :A, :B .") == [term(":AB")]


def test_classes_that_share_one_clash_on_an_individual_are_all_found():
    text = """:p rdfs:range :X . :v a :Y . :X owl:disjointWith :Y .
              :A rdfs:subClassOf _:r . :B rdfs:subClassOf _:r . _:r owl:onProperty :p; owl:hasValue :v ."""
    assert unsatisfiable(text) == [term(":A"), term(":B")]


def test_an_inconsistency_elsewhere_does_not_condemn_every_class():
    text = ":A owl:disjointWith :B . :x a :A, :B . :AB rdfs:subClassOf :A, :B . :C rdfs:subClassOf :A ."
    assert unsatisfiable(text) == [term(":AB")]


@pytest.mark.parametrize("seed", [0, 2])
def test_probing_together_finds_what_probing_each_class_alone_does(seed):
    classes = [term(f":c{n}") for n in range(6)]
    condemned = 0
    for premises in (random_ontology(100 * seed + n, size=14, constraints=3) for n in range(12)):
        closure = close({"a": premises})
        if not closure.inconsistencies:
            probed = {c: close({"a": premises + to_ntriples([("_:probe", TYPE, c)])}) for c in classes}
            found = closure.unsatisfiable()
            assert [each.concept for each in found] == [c for c in classes if probed[c].inconsistencies]
            assert {cause.triple for each in found for cause in each.causes} <= triples(premises)
            condemned += len(found)
    assert condemned
