import json

import pytest

from tests.samples import column, named, repeated_triples, wsdl
from wsmeta_rdf import KnowledgeBase
from wsmeta_rdf.errors import UsageError, WsmetaError

PREDICTIONS = "CONSTRUCT { ?s ?p ?o } WHERE { GRAPH graph:predictions { ?s ?p ?o } }"


def predictions(kb):
    return sorted(kb.query(PREDICTIONS).data.splitlines())


@pytest.fixture
def learned(home, kb):
    kb.ingest(home.write("a.wsdl", wsdl()))
    kb.learn()
    return kb


def test_a_guess_is_a_ranked_statement_of_a_recorded_run_and_never_a_fact(learned):
    (row,) = learned.query("""SELECT * {
        ?item wsmeta:name "zipCode" .
        [] a rdf:Statement ; rdf:subject ?item ; rdf:predicate wsmeta:datatype ; rdf:object ?concept ;
           wsmeta:confidence ?confidence ; wsmeta:rank 1 ; wsmeta:ranking ?ranking ;
           prov:wasGeneratedBy [ a prov:Activity ; wsmeta:method "default" ; wsmeta:seed 0 ] .
        ?concept skos:prefLabel ?label }""")
    item = named(learned, "zipCode")
    assert (row["label"], row["confidence"], item.origin) == ("postal code", item.confidence, "predicted")
    assert json.loads(row["ranking"])[0] == [item.concept, item.confidence]
    assert item.alternatives[0] == "postal code"
    assert column(learned, "SELECT ?s { ?s wsmeta:datatype|wsmeta:domain|wsmeta:category ?o }") == []


def test_learning_reads_the_store_and_not_the_files(home, learned):
    before = predictions(learned)
    (home.path / "a.wsdl").unlink()
    learned.learn()
    assert predictions(learned) == before != []


def test_a_run_replaces_the_one_before(learned):
    learned.label({named(learned, "city").iri: "city", named(learned, "GetWeather").iri: "forecasting"})
    learned.learn("bayes-net")
    assert column(learned, "SELECT ?method { [] a prov:Activity ; wsmeta:method ?method }") == ["bayes-net"]
    assert len(column(learned, "SELECT DISTINCT ?run { ?s prov:wasGeneratedBy ?run }")) == 1
    assert repeated_triples(learned) == []
    assert learned.validate().valid


def test_learning_after_an_edit_gives_what_learning_from_nothing_gives(home, learned):
    learned.ingest(home.write("b.wsdl", wsdl("Mail", ["email"], [])))
    learned.learn()
    fresh = KnowledgeBase("fresh")
    fresh.ingest(["a.wsdl", "b.wsdl"])
    fresh.learn()
    assert predictions(learned) == predictions(fresh)


def test_predict_applies_the_stored_model_to_new_items_alone(home, learned):
    learned.ingest(home.write("x.wsdl", wsdl("X", ["wxyzCd"], [])))
    learned.label({named(learned, "wxyzCd").iri: "station"})
    learned.learn()
    before = predictions(learned)
    learned.ingest(home.write("y.wsdl", wsdl("Y", ["wxyz_cd"], [])))
    learned.predict()
    assert named(learned, "wxyz_cd").label == "station"
    assert set(before) < set(predictions(learned))


def test_predict_refuses_a_model_of_another_vocabulary(home, learned):
    learned.vocab(home.write("v.csv", "label\ntown\n"))
    with pytest.raises(WsmetaError, match="wsmeta learn"):
        learned.predict()


def test_an_unknown_method_lists_the_known_ones(learned):
    with pytest.raises(UsageError, match="bayes-net"):
        learned.learn("bayes")
