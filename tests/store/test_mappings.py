from dataclasses import replace

import pyoxigraph as ox
import pytest

from tests.mapping_samples import ALIGNMENT_FILE, SSSOM_FILE, A, lift
from wsmeta_rdf.model.mappings import Correspondence, MappingSet
from wsmeta_rdf.model.namespaces import DCTERMS, PREFIXES, RDF
from wsmeta_rdf.model.terms import to_ntriples
from wsmeta_rdf.store.mappings import mapping_set_of, mapping_triples

SOURCE = "urn:wsmeta:source/a.tsv"
CLASHING = ((RDF + "subject", "x"), (DCTERMS + "license", "y"), ("comment", "z"), ("comment", "z"))
SETS = [
    lift(SSSOM_FILE).mappings,
    lift(ALIGNMENT_FILE).mappings,
    MappingSet(tuple(Correspondence(A + "x", A + "p", A + "y", n / 3000, slots=CLASHING) for n in range(12))),
    MappingSet((Correspondence(A + "x", A + "p", A + "y", 1.04),)),
    MappingSet(),
]


def stored(mappings):
    store = ox.Store()
    store.load(to_ntriples(mapping_triples(mappings, SOURCE)), ox.RdfFormat.N_TRIPLES)
    return store


@pytest.mark.parametrize("mappings", SETS)
def test_a_set_comes_back_from_a_store(mappings):
    triples = sorted((str(quad.subject), str(quad.predicate), str(quad.object)) for quad in stored(mappings))
    assert mapping_set_of(triples) == mappings
    assert all(subject.startswith(f"<{SOURCE}/") for subject, _, _ in triples)


def test_only_rows_that_assert_a_correspondence_are_mappings():
    def count(pattern):
        return len(list(stored(SETS[0]).query(f"SELECT ?m {{ {pattern} }}", prefixes=PREFIXES)))

    assert (count("?m a rdf:Statement"), count("?m a wsmeta:Mapping")) == (6, 4)
    assert count("?m wsmeta:confidence ?c FILTER(?c > 0.9 && datatype(?c) = xsd:decimal)") == 2
    assert count("?m skos:exactMatch ?o") == 0


def test_a_correspondence_keeps_its_iri_when_rows_before_it_go():
    def statements(mappings):
        return {triple for triple in mapping_triples(mappings, SOURCE) if triple[1] == f"<{RDF}object>"}

    assert statements(replace(SETS[0], correspondences=SETS[0].correspondences[1:])) < statements(SETS[0])


@pytest.mark.parametrize("mappings", SETS)
def test_every_statement_has_three_terms_and_a_confidence_within_bounds(mappings):
    query = """SELECT ?m { ?m rdf:subject ?s ; rdf:predicate ?p ; rdf:object ?o
        FILTER NOT EXISTS { ?m wsmeta:confidence ?c FILTER(?c < 0 || ?c > 1) } }"""
    assert len(list(stored(mappings).query(query, prefixes=PREFIXES))) == len(mappings.correspondences)
