import numpy as np
import pytest

from tests.reason.owl_support import ZERO, check_proof, term, triple, triples, turtle
from wsmeta_rdf.errors import InputError, LimitError, UsageError
from wsmeta_rdf.reason import join
from wsmeta_rdf.reason.clashes import MOST_REPORTED
from wsmeta_rdf.reason.closure import close
from wsmeta_rdf.reason.facts import Codec
from wsmeta_rdf.reason.rules import CONSTRAINTS

ENGINES = pytest.mark.parametrize("engine", ["numpy", "owlrl"])
CLASHES = {
    "eq-diff1": ":a owl:differentFrom :c; owl:sameAs :b . :c owl:sameAs :b .",
    "eq-diff2": "[] a owl:AllDifferent; owl:members (:a :b :c) . :c owl:sameAs :a .",
    "eq-diff3": "[] a owl:AllDifferent; owl:distinctMembers (:a :b :a) .",
    "prp-irp": ":p a owl:IrreflexiveProperty . :a :p :b; owl:sameAs :b .",
    "prp-asyp": ":p a owl:AsymmetricProperty . :a :p :b . :b :p :a .",
    "prp-pdw": ":p owl:propertyDisjointWith :q . :a :p 1; :q 1.0 .",
    "prp-adp": "[] a owl:AllDisjointProperties; owl:members (:p :q :r) . :a :p :b; :r :b .",
    "prp-npa1": "[] owl:sourceIndividual :a; owl:assertionProperty :p; owl:targetIndividual :b . :a :p :b .",
    "prp-npa2": "[] owl:sourceIndividual :a; owl:assertionProperty :p; owl:targetValue 1 . :a :p 01 .",
    "cls-nothing2": ":C rdfs:subClassOf owl:Nothing . :a a :C .",
    "cls-com": ":C owl:complementOf :D . :a a :C, :D .",
    "cls-maxc1": ":a a [ owl:onProperty :p; owl:maxCardinality 0 ]; :p :b .",
    "cls-maxqc1": f":a a [ owl:onProperty :p; owl:maxQualifiedCardinality {ZERO}; owl:onClass xsd:int ]; :p 5 .",
    "cls-maxqc2": ":a a [ owl:onProperty :p; owl:maxQualifiedCardinality 0; owl:onClass owl:Thing ]; :p :b .",
    "cax-dw": ":C owl:disjointWith :D . :p rdfs:domain :D . :a a :C; :p :b .",
    "cax-adc": "[] a owl:AllDisjointClasses; owl:members (:C :D :E) . :a a :E, :C .",
    "dt-diff": ":p a owl:FunctionalProperty . :a :p 1, 2 .",
    "dt-not-type": ":p rdfs:range xsd:byte . :a :p 128 .",
}


def chain(predicate, length):
    return "".join(f":n{i} {predicate} :n{i + 1} ." for i in range(length))


@ENGINES
def test_conclusions_leave_out_premises_and_trivial_triples(engine):
    closure = close({"a": turtle(":C a owl:Class; rdfs:subClassOf :D . :a a :C . :b a :C, :D .")}, engine)
    assert triples(closure.conclusions()) == {triple(":a rdf:type :D")}
    assert (closure.asserted, closure.count()) == (5, 1)
    trivial = [":a owl:sameAs :a", ":a rdf:type owl:Thing", "xsd:int rdf:type rdfs:Datatype"]
    assert triples(closure.conclusions(trivial=True)) > set(map(triple, trivial))


@ENGINES
def test_nothing_follows_from_nothing(engine):
    for sources in ({}, {"empty": b""}):
        closure = close(sources, engine)
        assert (closure.asserted, closure.count(), closure.premises()) == (0, 0, b"")
        assert closure.inconsistencies == closure.unsatisfiable() == ()


@ENGINES
def test_conclusions_are_valid_rdf_though_the_rules_pass_through_what_is_not(engine):
    text = """:name rdfs:range :Name; rdfs:subPropertyOf [ owl:inverseOf :names ] . :names rdfs:range :Named .
              :a :name "A . B", "x"@en--ltr, <<( :s :p "o o" )>> ."""
    assert triples(close({"a": turtle(text)}, engine).conclusions()) == {triple(":a rdf:type :Named")}


def test_premises_come_back_once_each_as_written_and_in_order():
    first, second = turtle(':z :p "01"^^xsd:int, "two\\nlines . \\u2028" .'), turtle("_:x :p 1 .")
    assert close({"a": first + first, "b": second + first}).premises() == first + second


def test_every_constraint_has_a_case():
    assert {rule.name for rule in CONSTRAINTS} < CLASHES.keys()


@pytest.mark.parametrize("rule", CLASHES)
def test_an_inconsistency_names_its_rule_and_just_the_triples_that_cause_it(rule):
    premises = turtle(CLASHES[rule])
    (found,) = close({"noise": turtle(":a :other :z . :z a :Z ."), "clash": premises}).inconsistencies
    assert found.rule == rule
    assert {cause.triple for cause in found.causes} == triples(premises)
    assert {cause.sources for cause in found.causes} == {("clash",)}


@ENGINES
def test_an_inconsistency_reads_plainly(engine):
    different = turtle(":a owl:differentFrom :b .")
    sources = {"one": different, "two": turtle(":b owl:sameAs :a .") + different}
    assert str(*close(sources, engine).inconsistencies).splitlines() == [
        "<urn:x:a> and <urn:x:b> are the same, and also different (rule eq-diff1)",
        "  <urn:x:b> owl:sameAs <urn:x:a>  [two]",
        "  <urn:x:a> owl:differentFrom <urn:x:b>  [one, two]",
    ]


def test_reports_are_bounded_and_a_common_fault_does_not_hide_a_rare_one():
    text = ":C owl:disjointWith :D ." + "".join(f":i{n} a :C, :D ." for n in range(500)) + CLASHES["dt-diff"]
    found = close({"a": turtle(text)}).inconsistencies
    assert len(found) == MOST_REPORTED
    assert {each.rule for each in found} == {"cax-dw", "dt-diff"}


def test_a_proof_shows_sources_and_a_shared_step_once():
    schema = turtle(":Both owl:intersectionOf (:B :C) . :A rdfs:subClassOf :B, :C . :p rdfs:domain :A .")
    proof = close({"schema.ttl": schema, "data.ttl": turtle(":x :p :y .")}).prove(triple(":x rdf:type :Both"))
    lines = str(proof).splitlines()
    assert lines[0] == "<urn:x:x> rdf:type <urn:x:Both>  [cls-int1]"
    assert lines.count("      <urn:x:x> <urn:x:p> <urn:x:y>  [asserted in data.ttl]") == 1
    assert lines.count("    <urn:x:x> rdf:type <urn:x:A>  [proved above]") == 1


@pytest.mark.parametrize(
    "text", [":b :p :a", ":a :p :unknown", ":a owl:sameAs :b", "owl:oneOf owl:sameAs owl:oneOf"]
)
def test_what_does_not_follow_has_no_proof(text):
    assert close({"a": turtle(":a :p :b .")}).prove(triple(text)) is None


def test_a_proof_may_be_deeper_than_pythons_stack():
    premises = turtle(chain(":p", 1100) + ":n0 a :C . :C owl:onProperty :p; owl:allValuesFrom :C .")
    proof = close({"a": premises}).prove(triple(":n1100 rdf:type :C"))
    assert str(proof).count("[cls-avf]") == 1100
    assert check_proof(proof, triples(premises)) == {"asserted", "cls-avf"}


N = 400


@pytest.mark.parametrize(
    ("text", "conclusions", "goal"),
    [
        (chain("rdfs:subClassOf", N), N * (N - 1) // 2, f":n0 rdfs:subClassOf :n{N}"),
        (
            chain("rdfs:subClassOf", N) + "".join(f":i{i} a :n{i} ." for i in range(N)),
            N * N,
            f":i0 rdf:type :n{N}",
        ),
        (
            chain(":p", N) + ":p a owl:TransitiveProperty, owl:SymmetricProperty .",
            (N + 1) ** 2 - N,
            ":n9 :p :n9",
        ),
        (
            chain(":p", N) + ":p a owl:TransitiveProperty; owl:inverseOf :q . :q a owl:TransitiveProperty .",
            N * N,
            f":n{N} :q :n0",
        ),
        (chain("owl:sameAs", N), N * N, f":n{N} owl:sameAs :n0"),
        (
            "".join(f':n{i} :p "" .' for i in range(N)) + ":p a owl:InverseFunctionalProperty .",
            N * (N - 1),
            ":n7 owl:sameAs :n9",
        ),
    ],
    ids=["classes", "members", "symmetric", "inverse", "same", "shared key"],
)
def test_long_chains_cost_no_more_than_their_closure(text, conclusions, goal, monkeypatch):
    """Joining a chain with itself would take N**3 / 6 rows: over 60 for each conclusion."""
    rows, spread = [], join.spread
    monkeypatch.setattr(
        join, "spread", lambda starts, counts: rows.append(counts.sum()) or spread(starts, counts)
    )
    closure = close({"a": turtle(text)})
    assert closure.count() == conclusions
    assert sum(rows) < 20 * conclusions
    check_proof(closure.prove(triple(goal)), triples(turtle(text)))


def test_a_long_intersection_needs_all_its_members():
    classes = [f":c{n}" for n in range(30)]
    text = f":All owl:intersectionOf ({' '.join(classes)}) . :a a {','.join(classes)} . :b a {','.join(classes[1:])} ."
    members = {s for s, _, o in triples(close({"a": turtle(text)}).conclusions()) if o == term(":All")}
    assert members == {term(":a")}


@pytest.mark.parametrize(
    "cells",
    ["rdf:first :A; rdf:rest :list", "rdf:first :A", "rdf:rest (:A)"],
    ids=["circular", "open", "gap"],
)
def test_a_broken_list_is_no_list(cells):
    assert close({"a": turtle(f":U owl:unionOf :list . :list {cells} . :a a :A .")}).count() == 0


def test_refusals_name_the_next_step():
    with pytest.raises(UsageError, match="numpy or owlrl"):
        close({}, "hermit")
    with pytest.raises(LimitError, match="split it"):
        close({"a": turtle(f":C owl:intersectionOf ({' :A' * 257}) .")}).count()
    with pytest.raises(InputError, match="default engine"):
        close({"a": turtle(":U owl:unionOf :l . :l rdf:first :A; rdf:rest :l .")}, "owlrl").count()


def test_too_many_properties_are_refused_not_confused():
    with pytest.raises(LimitError, match="room for 16,383 properties"):
        Codec(2**23).pack(0, np.arange(2**14), 0)
