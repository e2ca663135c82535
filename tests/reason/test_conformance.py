import csv

import pyoxigraph as ox

from benchmarks.conformance import passes, rule_cases, w3c_cases
from wsmeta_rdf.reason.closure import Sources
from wsmeta_rdf.reason.rules import NAMES
from wsmeta_rdf.syntax.rdf import parse_rdf

# docs/reasoning.md gives the reason for each.
DATATYPE_MISSES = {
    f"rdfbased-dat-dtype-{name}"
    for name in (
        "anyuri-illtyped",
        *("double-illtyped-hi", "double-illtyped-lo", "float-illtyped-hi", "float-illtyped-lo"),
    )
}
BEYOND_THE_RULES = {
    *("DisjointClasses-001", "DisjointClasses-003", "New-Feature-ObjectQCR-002", "WebOnt-I5.5-005"),
    *("New-Feature-DisjointDataProperties-002", "New-Feature-DisjointObjectProperties-002"),
    *("New-Feature-DisjointObjectProperties-001", "WebOnt-differentFrom-001"),
    *("owl2-rl-rules-fp-differentFrom", "owl2-rl-rules-ifp-differentFrom"),
    *("chain2trans1", "New-Feature-ObjectPropertyChain-BJP-002"),
    *("Disjoint_Props_via_Disjoint_Domains", "Disjoint_Props_via_Disjoint_Ranges"),
    *("WebOnt-I5.8-006", "WebOnt-I5.8-008", "WebOnt-I5.8-009"),
    *("WebOnt-I4.6-005-Direct", "WebOnt-equivalentClass-008-Direct"),
    "New-Feature-ReflexiveProperty-001",
}


def test_the_table_has_the_w3cs_78_rules_less_the_5_on_datatypes():
    assert len(NAMES) == 73


def test_all_rule_cases_pass_and_all_datatype_cases_that_xsd_1_1_allows(dataset):
    cases = list(rule_cases(dataset("owl2rl-rules")))
    assert len(cases) == 117 + 156
    assert {case.name for case in cases if not passes(case)} == DATATYPE_MISSES


def test_w3c_cases_pass_unless_no_rule_concludes_what_they_claim(dataset):
    cases = list(w3c_cases(dataset("owl2-w3c")))
    assert len(cases) == 78 + 14 + 31 + 7
    missed = {(case.name, case.expected) for case in cases if not passes(case)}
    assert missed == {(name, "entailed") for name in BEYOND_THE_RULES}


def test_lubm_answers(dataset):
    folder = dataset("lubm")
    sources = Sources()
    sources.add(
        "ontology", parse_rdf((folder / "univ-bench.ttl").read_bytes(), "http://example.org/").triples
    )
    assert sources.add_verbatim("data", folder / "data" / "University0.nt")
    closure = sources.close()
    store = ox.Store()
    store.load(closure.premises() + closure.conclusions(), ox.RdfFormat.N_TRIPLES)
    for number in range(1, 15):
        solutions = store.query((folder / "queries" / f"q{number}.rq").read_text())
        _, *expected = csv.reader(
            (folder / "answers" / f"answers_query{number}.csv").read_text().splitlines()
        )
        assert sorted([term.value for term in row] for row in solutions) == sorted(filter(None, expected))
