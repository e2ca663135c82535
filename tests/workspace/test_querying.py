import pytest
import rdflib

from tests.samples import column, turtle
from wsmeta_rdf.errors import InputError, StoreError, UsageError
from wsmeta_rdf.syntax.sparql import refuse_remote

EX = rdflib.Namespace("http://example.org/")


@pytest.fixture
def two(home, kb):
    kb.ingest([home.write("a.ttl", turtle(":a :next :b .")), home.write("b.ttl", turtle(":b :next :c ."))])
    return kb


def test_a_query_sees_the_union_unless_it_says_from(two):
    assert len(column(two, "SELECT ?from { ?from :next ?to }")) == 2
    assert column(two, "SELECT ?s FROM <urn:wsmeta:source/b.ttl> { ?s :next ?o }") == [str(EX.b)]


def test_values_come_as_python_values(two):
    (row,) = two.query("SELECT (1 AS ?i) (0.5 AS ?d) (true AS ?b) ('007' AS ?s) ?unbound {}")
    assert row == {"i": 1, "d": 0.5, "b": True, "s": "007", "unbound": None}
    assert list(two.query("ASK { ?s ?p ?o }")) == [{"answer": True}]


@pytest.mark.parametrize(
    "pattern",
    [
        "SERVICE <urn:x> {}",
        "SERVICESILENT<urn:x>{}",
        "?s ?p 1service<urn:x>{}",
        "service:x {}",
        "SERVICE#\n?x{}",
    ],
)
def test_service_is_refused_however_it_is_written(pattern):
    with pytest.raises(InputError):
        refuse_remote(f"PREFIX : <urn:> ASK {{ {pattern} }}")


def test_the_word_service_is_fine_anywhere_else(two):
    query = "SELECT ?service ?Service { ?service a service:Service, wsmeta:Service, 'SERVICE <urn:x> {}' } # SERVICE"
    assert column(two, query) == []


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("SELECT * { SERVICE <urn:x> { ?s ?p ?o } }", "never opens a connection"),
        ("SELECT *\n{ ?s nope:p ?o }", "prefix is not declared.*line 2"),
        ("SELECT ?service { ?service ?p }", "not valid SPARQL"),
        ("DELETE WHERE { ?s ?p ?o }", "only read"),
        ("LOAD <urn:x>", "only read"),
        ("SELECT (<urn:f>(1) AS ?x) {}", "cannot be run"),
    ],
)
def test_a_query_that_cannot_run_says_why(two, query, message):
    with pytest.raises(InputError, match=message):
        two.query(query)


def test_a_query_can_be_a_file_saved_on_windows(home, two):
    home.write("my query.rq", "ASK\r\n{ ?s ?p ?o }".encode("utf-8-sig"))
    assert list(two.query("my query.rq")) == [{"answer": True}]
    with pytest.raises(UsageError, match="no such file"):
        two.query("other.rq")


def test_the_rdflib_view_is_a_snapshot_of_the_union_that_cannot_be_changed(two):
    graph = two.graph()
    two.remove("b.ttl")
    assert set(graph.objects(EX.a, EX.next * "+")) == {EX.b, EX.c}
    assert {row.s for row in graph.query("SELECT ?s { ?s ex:next ?o }", initNs={"ex": EX})} == {EX.a, EX.b}
    assert (
        len(graph)
        == len(list(graph))
        == len(rdflib.Graph().parse(data=graph.serialize(format="nt"), format="nt"))
    )
    with pytest.raises(StoreError, match="read-only"):
        graph.add((EX.a, EX.a, EX.a))
    with pytest.raises(InputError, match="connection"):
        graph.query("ASK { SERVICE <urn:x> {} }")


@pytest.mark.parametrize("form", ["ASK", "SELECT *", "CONSTRUCT WHERE"])
def test_a_result_is_true_only_if_something_was_found(two, form):
    assert (bool(two.query(form + " { ?s ?p ?o }")), bool(two.query(form + " { ?s <urn:no> ?o }"))) == (
        True,
        False,
    )
