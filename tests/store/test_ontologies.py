import pytest

from wsmeta_rdf.errors import LimitError
from wsmeta_rdf.model.namespaces import PREFIXES
from wsmeta_rdf.model.ontologies import Expression, Name
from wsmeta_rdf.store.ontologies import read_ontology
from wsmeta_rdf.syntax.rdf import parse_rdf

Z = "http://example.org/zoo#"


def read(turtle):
    header = "".join(f"@prefix {name}: <{space}> .\n" for name, space in (PREFIXES | {"": Z}).items())
    return read_ontology(parse_rdf((header + turtle).encode(), Z).triples)


def test_names_come_from_literals_and_from_resources_that_hold_them():
    cat = read("""
        :Cat a owl:Class ; rdfs:label "Katze"@de-AT, "cat"@en ; rdfs:comment "It  purrs." ;
            oboInOwl:hasRelatedSynonym [ rdfs:label "puss" ] ; skosxl:altLabel [ skosxl:literalForm "chat"@fr ] .
    """).entities[Z + "Cat"]
    assert cat.names == (
        Name("cat", "en"),
        Name("Katze", "de"),
        Name("chat", "fr", False),
        Name("puss", "", False),
    )
    assert (cat.label, cat.comments) == ("cat", ("It purrs.",))


def test_anonymous_parents_are_expressions():
    cat = read("""
        :Cat rdfs:subClassOf owl:Thing, :Animal,
            [ owl:onProperty :eats ; owl:allValuesFrom [ owl:unionOf (:Fish [ owl:complementOf :Plant ]) ] ],
            [ owl:onProperty [ owl:inverseOf :owns ] ; owl:maxCardinality 1 ] .
    """).entities[Z + "Cat"]
    food = Expression("or", (Expression("not", (Z + "Plant",)), Z + "Fish"))
    assert cat.parents == (Z + "Animal",)
    assert cat.restrictions == (
        Expression("all", (food,), Z + "eats"),
        Expression("max", (), Z + "owns", 1, True),
    )


def test_disjointness_and_narrower_are_seen_from_both_ends():
    terms = read("""
        :A a owl:Class . :B a owl:Class . [] a owl:AllDisjointClasses ; owl:members (:A :B) .
        :top a skos:Concept ; skos:narrower :low .
    """).entities
    assert terms[Z + "B"].disjoint == (Z + "A",)
    assert (terms[Z + "low"].kind, terms[Z + "low"].parents) == ("concept", (Z + "top",))


def test_terms_that_are_only_used_are_not_its_own():
    ontology = read("""
        <urn:people#Person> a owl:Class . :Keeper rdfs:subClassOf <urn:people#Person> . :Cage a owl:Class .
        <urn:more#Vet> a owl:Class ; rdfs:label "vet" . :ann a :Keeper ; :age 40 ; :knows [ a :Keeper ] .
    """)
    assert set(ontology.entities) == {Z + "Keeper", Z + "Cage", Z + "ann", "urn:more#Vet"}
    assert "urn:people#Person" in ontology.others
    assert (ontology.entities[Z + "ann"].types, ontology.entities[Z + "ann"].values[0]) == (
        (Z + "Keeper",),
        (Z + "age", "40"),
    )


def test_circular_expressions_end_and_deep_ones_are_refused():
    assert read(":A rdfs:subClassOf _:x . _:x owl:complementOf _:x .").entities[Z + "A"].restrictions == (
        Expression("not"),
    )
    with pytest.raises(LimitError, match="nests more than"):
        read(
            ":A rdfs:subClassOf _:x0 ." + "".join(f"_:x{n} owl:complementOf _:x{n + 1} ." for n in range(99))
        )
