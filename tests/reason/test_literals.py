import pytest

from tests.reason.owl_support import check_proof, triple, triples, turtle
from wsmeta_rdf.reason.closure import close


def rules_broken(text):
    return [found.rule for found in close({"a": turtle(text)}).inconsistencies]


@pytest.mark.parametrize(
    "values",
    [
        '1, 1.0, "+01"^^xsd:byte, "\\n 1 "^^xsd:int',
        '0, "-0.0"^^xsd:decimal',
        'true, "1"^^xsd:boolean',
        '"a", "a"^^xsd:token, "a@"^^rdf:PlainLiteral',
        '"a"@en, "a@EN"^^rdf:PlainLiteral',
        '"1e40"^^xsd:float, "INF"^^xsd:float',
        '"0.1"^^xsd:float, "0.10000000001"^^xsd:float',
        '"1999-12-31T24:00:00Z"^^xsd:dateTime, "2000-01-01T00:00:00.0+00:00"^^xsd:dateTimeStamp',
        '"ff"^^xsd:hexBinary, "FF"^^xsd:hexBinary',
        '"<a/>"^^rdf:XMLLiteral, "<a></a>"^^rdf:XMLLiteral',
        '"1"^^:unknown, "2"^^:unknown',
    ],
)
def test_a_functional_property_may_have_one_value_in_many_spellings(values):
    assert rules_broken(f":p a owl:FunctionalProperty . :a :p {values} .") == []


@pytest.mark.parametrize(
    "values",
    [
        "1, 1.0e0",
        '1, "1"',
        "1, true",
        '"a", "a"@en',
        '"a", "a"^^xsd:anyURI',
        "0.0e0, -0.0e0",
        f"{10**40}, {10**40 + 1}",
        '"2000-01-01"^^xsd:date, "2000-01-02"^^xsd:date',
        # OWL 2 Structural Specification, section 4.7: equal, but not identical.
        '"1956-06-25T04:00:00-05:00"^^xsd:dateTime, "1956-06-25T10:00:00+01:00"^^xsd:dateTime',
    ],
)
def test_but_not_two_values(values):
    assert rules_broken(f":p a owl:FunctionalProperty . :a :p {values} .") == ["dt-diff"]


@pytest.mark.parametrize(
    ("datatype", "value", "fits"),
    [
        ("xsd:int", "5.0", True),
        ("xsd:int", "5.5", False),
        ("xsd:integer", "9" * 5000, True),
        ("xsd:string", '"a"@en', False),
        ("rdf:PlainLiteral", '"a"@en', True),
        ("xsd:NCName", '"größe"', True),
        ("xsd:anyURI", '"any text {at all}"^^xsd:anyURI', True),
        ("xsd:dateTime", '"2023-02-29T00:00:00"^^xsd:dateTime', False),
        ("rdfs:Literal", '"٣"^^xsd:integer', False),
        ("xsd:date", '"last Thursday"^^xsd:date', True),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_range_holds_by_value(datatype, value, fits):
    assert rules_broken(f":p rdfs:range {datatype} . :a :p {value} .") == ([] if fits else ["dt-not-type"])


def test_keys_match_by_value_and_the_proof_says_so():
    premises = turtle(':C owl:hasKey (:id) . :a a :C; :id 7 . :b a :C; :id "007"^^xsd:int .')
    proof = close({"a": premises}).prove(triple(":a owl:sameAs :b"))
    assert {"prp-key", "dt-eq"} < check_proof(proof, triples(premises))


def test_a_conclusion_keeps_its_subjects_spelling():
    closure = close({"a": turtle(":p rdfs:subPropertyOf :q . :a :p 1 . :b :r 1.0 .")})
    assert triples(closure.conclusions()) == {triple(':a :q "1"^^xsd:integer')}
    everything = triples(closure.conclusions(trivial=True))
    assert triple(':a :q "1.0"^^xsd:decimal') in everything
    assert triple(':a :q "1"^^xsd:nonNegativeInteger') not in everything


def test_two_values_in_conflict_do_not_leak_into_other_triples():
    closure = close({"a": turtle(":p a owl:FunctionalProperty . :a :p 1, 2 . :b :size 1 .")})
    assert closure.conclusions() == b""
