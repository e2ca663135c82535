"""The engine, with all its shortcuts, concludes what owlrl and a literal reading of the table do."""

import pytest

from tests.reason.owl_support import (
    RULES,
    check_proof,
    naive_closure,
    random_ontology,
    triple,
    triples,
    turtle,
)
from wsmeta_rdf.reason import facts, join, transitive
from wsmeta_rdf.reason.closure import close
from wsmeta_rdf.syntax.rdf import parse_rdf


@pytest.fixture(params=["small", "large"])
def either_size(request, monkeypatch):
    """Send small inputs down the paths of large ones too: chunks, several runs, graph search."""
    if request.param == "large":
        monkeypatch.setattr(facts, "CHUNK", 32)
        monkeypatch.setattr(facts, "_SMALL_RUN", 0)
        monkeypatch.setattr(join, "CHUNK", 32)
        monkeypatch.setattr(join, "_SAMPLE", 4)
        monkeypatch.setattr(transitive, "_ROWS_PER_EDGE", 0)
        monkeypatch.setattr(transitive, "_ROWS_TO_START", 0)


@pytest.mark.parametrize("seed", range(8))
def test_closure_and_verdict_are_owlrls(seed):
    sources = {"random": random_ontology(seed, size=20, padded=True)}
    ours, reference = close(sources), close(sources, "owlrl")
    assert triples(ours.conclusions()) == triples(reference.conclusions())
    assert bool(ours.inconsistencies) == bool(reference.inconsistencies)


def test_closure_of_a_slice_of_lubm_is_owlrls(dataset):
    """`python -m benchmarks.reason` makes the same comparison at 10,000 triples."""
    folder = dataset("lubm")
    with (folder / "data" / "University0.nt").open("rb") as lines:
        data = b"".join(next(lines) for _ in range(500))
    ontology = parse_rdf((folder / "univ-bench.ttl").read_bytes(), "http://example.org/").triples
    sources = {"ontology": ontology, "data": data}
    assert triples(close(sources).conclusions()) == triples(close(sources, "owlrl").conclusions())


@pytest.mark.parametrize("seed", range(8))
def test_closure_is_the_tables_even_where_the_vocabulary_is_used_as_data(seed, either_size):
    premises = random_ontology(seed, size=14, reflection=seed % 2)
    closure = close({"random": premises})
    ours = triples(closure.conclusions(trivial=True))
    datatypes = {each for each in ours if each[1:] == triple(":x rdf:type rdfs:Datatype")[1:]}
    expected, clashing = naive_closure(triples(premises) | datatypes)
    assert ours == {(s, p, o) for s, p, o in expected if s[0] != '"' and p[0] == "<"} - triples(premises)
    assert closure.count(trivial=True) == len(ours)
    assert bool(closure.inconsistencies) == bool(clashing)
    for found in closure.inconsistencies[:2]:
        assert found.rule in naive_closure({cause.triple for cause in found.causes})[1]


def test_every_step_of_every_proof_is_an_instance_of_its_rule(either_size):
    used = set()
    for seed in range(24):
        premises = random_ontology(seed, reflection=seed % 3 == 0)
        closure, asserted = close({"random": premises}), triples(premises)
        conclusions = sorted(triples(closure.conclusions(trivial=seed % 5 == 0)))
        for conclusion in conclusions[:: len(conclusions) // 15 + 1]:
            proof = closure.prove(conclusion)
            assert proof.triple == conclusion
            used |= check_proof(proof, asserted)
    assert len(used & RULES.keys()) >= 35


def test_owlrl_ignores_the_last_property_of_a_key_and_we_do_not():
    sources = {"a": turtle(':C owl:hasKey (:id) . :a a :C; :id "1" . :b a :C; :id "2" .')}
    assert triple(":a owl:sameAs :b") in triples(close(sources, "owlrl").conclusions())
    assert triple(":a owl:sameAs :b") not in triples(close(sources).conclusions())


@pytest.mark.parametrize(
    "text",
    [
        "[] a owl:AllDifferent; owl:members (:a :b) . :a owl:sameAs :b .",
        "[] a owl:AllDisjointProperties; owl:members (:p :q) . :a :p :b; :q :b .",
        ":p a owl:FunctionalProperty . :a :p 1, 2 .",
        ':p rdfs:range xsd:integer . :a :p "one" .',
    ],
)
def test_inconsistencies_that_owlrl_misses(text):
    assert not close({"a": turtle(text)}, "owlrl").inconsistencies
    assert close({"a": turtle(text)}).inconsistencies
