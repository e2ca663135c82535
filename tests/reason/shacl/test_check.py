from importlib.util import find_spec

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wsmeta_rdf.errors import InputError, LimitError, UsageError
from wsmeta_rdf.model.namespaces import PREFIXES, SH, XSD
from wsmeta_rdf.reason.shacl import check, check_shapes
from wsmeta_rdf.syntax.rdf import parse_rdf

HEAD = "".join(f"@prefix {name}: <{iri}> . " for name, iri in (PREFIXES | {"": "x:"}).items())
ON_P = ":s sh:targetNode :a ; sh:path :p ; "

needs_fast = pytest.mark.skipif(not find_spec("shacl"), reason="the shacl package is not installed")
each_engine = pytest.mark.parametrize("engine", ["auto", "pyshacl"])


def turtle(text):
    return parse_rdf(f"{HEAD}{text} .".encode(), "x:").triples


def run(shapes, data=":a :p 1", engine="auto"):
    return check_shapes(turtle(data), turtle(shapes), engine)


def sparql(query):
    return f':s sh:targetNode :a ; sh:sparql [ sh:select """{query}""" ]'


@each_engine
def test_findings_name_the_item_and_the_rule_gravest_first(engine):
    shapes = """:Person sh:targetClass :P ;
        sh:property [ sh:path :age ; sh:maxInclusive 150 ; sh:severity sh:Warning ] ,
            [ sh:path ( :home :zip ) ; sh:minCount 1 ; sh:message "PLZ fehlt"@de , "Give a postcode."@en ]"""
    report = run(shapes, ':a a :P ; rdfs:label "Ann" ; :age 200', engine)
    assert list(map(str, report.findings)) == [
        '"Ann" (<x:a>): Give a postcode: <x:home>/<x:zip> has too few values (at least 1)'
        " [violation of shape <x:Person>]",
        '"Ann" (<x:a>): the value 200 of <x:age> is not at most 150 [warning of shape <x:Person>]',
    ]
    assert (report.findings[1].path, report.findings[1].value) == ("<x:age>", f'"200"^^<{XSD}integer>')
    assert b'"PLZ fehlt"@de' in report.graph()


@each_engine
def test_blank_nodes_keep_their_labels_and_are_described(engine):
    data = b"<x:a> <x:home> _:flat .\n_:flat <x:p> _:other .\n"
    shapes = turtle("[] sh:targetSubjectsOf :p ; sh:path :p ; sh:nodeKind sh:IRI")
    (finding,) = check_shapes(data, shapes, engine).findings
    assert (finding.focus, finding.value) == ("_:flat", "_:other")
    assert finding.shape.encode() in shapes
    assert str(finding).startswith("the blank node that is the <x:home> of <x:a>: ")


@each_engine
@pytest.mark.parametrize(
    ("constraint", "values", "failing"),
    [
        ("sh:datatype xsd:int", '"1"^^xsd:int , 2', ["2"]),
        ('sh:pattern "^0"', "01 , 1", ["1"]),
        ("sh:in ( 1 )", "01 , 1", ["01"]),
        ("sh:datatype xsd:integer", '"1_0"^^xsd:integer , " 1"^^xsd:integer , +1', [" 1", "1_0"]),
        ("sh:datatype xsd:decimal", '"1e3"^^xsd:decimal , 1.50', ["1e3"]),
        ("sh:datatype xsd:boolean", '"TRUE"^^xsd:boolean , "1"^^xsd:boolean', ["TRUE"]),
        ("sh:datatype xsd:date", '"2023-02-29"^^xsd:date , "2024-02-29"^^xsd:date', ["2023-02-29"]),
        ("sh:datatype xsd:dateTime", '"2020-01-01"^^xsd:dateTime', ["2020-01-01"]),
        ("sh:datatype xsd:token", '"a  b"^^xsd:token , "a b"^^xsd:token', ["a  b"]),
        ("sh:datatype xsd:language", '"en US"^^xsd:language , "en-US"^^xsd:language', ["en US"]),
        ("sh:datatype xsd:hexBinary", '"0g"^^xsd:hexBinary , "0f"^^xsd:hexBinary', ["0g"]),
        (r'sh:pattern "^(.)\\1$"', '"aa" , "ab"', ["ab"]),
    ],
)
def test_literals_are_judged_as_written(engine, constraint, values, failing, capfd, caplog):
    report = run(ON_P + constraint, f":a :p {values}", engine)
    assert sorted(finding.value.split('"')[1] for finding in report.findings) == failing
    assert (capfd.readouterr().err, caplog.text) == ("", "")


@each_engine
def test_an_owl_class_that_is_a_shape_targets_its_instances(engine):
    report = run(":C a owl:Class , sh:NodeShape ; sh:nodeKind sh:Literal", ":a a :C", engine)
    assert [finding.focus for finding in report.findings] == ["<x:a>"]


@each_engine
@pytest.mark.parametrize(
    ("shapes", "cause"),
    [
        (ON_P + "sh:mincount 1", r"shape <x:s> is ill-formed: .* no sh:mincount \(is it sh:minCount\?\)"),
        (ON_P + 'sh:minCount "1"', "sh:minCount must be a whole number"),
        (ON_P + "sh:minCount 1 , 2", "more than one sh:minCount"),
        (ON_P + 'sh:datatype "xsd:int"', "sh:datatype must be an IRI"),
        (ON_P + "sh:nodeKind :Other", "must be a node kind"),
        (ON_P + "sh:in :a", "sh:in must be a list"),
        (ON_P + "sh:or _:l . _:l rdf:first :t ; rdf:rest _:l", "sh:or must be a list"),
        (ON_P + 'sh:pattern "("', r"the pattern '\(' cannot be read"),
        (":s sh:targetNode :a ; sh:minCount 1", "needs an sh:path"),
        (":s sh:property [ sh:class :C ]", "shape <x:s> .* sh:property needs an sh:path"),
        (':s sh:path "p"', "sh:path must be an IRI, a list"),
        (":s sh:path _:p . _:p sh:inversePath _:p", "contains itself"),
        (ON_P + "sh:js []", "sh:js is not supported"),
        (":a :p 1", "no shapes"),
        (sparql("SELECT $this WHERE {"), "cannot be run"),
        (sparql("SELECT $this { $this nope:p 1 }"), "prefix"),
    ],
)
def test_ill_formed_shapes_are_refused_with_the_cause(engine, shapes, cause):
    with pytest.raises(InputError, match=cause):
        run(shapes, engine=engine)


@pytest.mark.parametrize(
    ("shapes", "warning"),
    [
        (ON_P + "sh:minCount 1 . <> owl:imports <http://example.invalid/more>", "was not followed"),
        (":s a sh:NodeShape ; sh:class :C", "no shape has a target"),
        (':s sh:targetNode :a ; sh:closed "1"^^xsd:boolean', "write true"),
    ],
)
@each_engine
def test_what_goes_unchecked_is_said(engine, shapes, warning):
    report = run(shapes, engine=engine)
    assert report.conforms
    assert [warning in each for each in report.warnings] == [True]


@pytest.mark.parametrize("keyword", ["SERVICE ", "service silent", r"\\u0053ERVICE "])
def test_a_constraint_cannot_call_a_service(keyword):
    with pytest.raises(InputError, match="SERVICE is not allowed"):
        run(sparql(f"SELECT $this {{ {keyword}<http://example.invalid/> {{ ?s ?p ?o }} }}"))


def test_a_constraint_cannot_read_a_file(tmp_path):
    (tmp_path / "other.ttl").write_text("<x:a> <x:secret> 1 .")
    with pytest.raises(InputError, match="FROM"):
        run(sparql(f"SELECT $this ?value FROM <{(tmp_path / 'other.ttl').as_uri()}> {{ $this ?p ?value }}"))


def test_a_query_is_guarded_with_its_prefixes_filled_in():
    namespace = "x:> SELECT * { SERVICE <http://example.invalid/> { ?s ?p ?o } } #"
    shapes = f""":s sh:targetNode :a ; sh:sparql [ sh:select "" ; sh:prefixes :o ] .
        :o sh:declare [ sh:prefix "a" ; sh:namespace "{namespace}"^^xsd:anyURI ]"""
    with pytest.raises(InputError, match="SERVICE is not allowed"):
        run(shapes)


def test_shapes_beyond_core_go_to_pyshacl():
    shapes = """:s sh:targetNode :a ; sh:sparql [ sh:message "{?value} is no service" ;
        sh:select "SELECT $this ?value { $this <x:p> ?value FILTER (?value != 'service') }" ]"""
    report = run(shapes)
    assert report.engine == "pyshacl"
    assert [finding.message for finding in report.findings] == [
        "1 is no service: 1 fails a SPARQL constraint"
    ]


def test_a_sparql_target_is_honoured_and_guarded():
    shapes = ':s sh:class :C ; sh:target [ a sh:SPARQLTarget ; sh:select "SELECT ?this {} {{ ?this ?p 1 }}" ]'
    assert [finding.focus for finding in run(shapes.format("")).findings] == ["<x:a>"]
    with pytest.raises(InputError, match="FROM"):
        run(shapes.format("FROM <http://example.invalid/>"))


@needs_fast
def test_the_fast_engine_is_the_default_and_never_skips_a_constraint():
    assert run(ON_P + "sh:minCount 1").engine == "shacl"
    with pytest.raises(InputError, match="beyond SHACL Core"):
        run(sparql("SELECT $this {}"), engine="shacl")


def test_without_the_fast_engine_pyshacl_runs(monkeypatch):
    monkeypatch.setattr(check, "find_spec", lambda name: None)
    report = run(ON_P + "sh:minCount 2")
    assert (report.engine, report.findings[0].component) == ("pyshacl", f"<{SH}MinCountConstraintComponent>")
    for engine in ("shacl", "other"):
        with pytest.raises(UsageError, match="engine"):
            run(ON_P + "sh:minCount 2", engine=engine)


@needs_fast
def test_recursion_that_is_cut_short_never_passes_in_silence():
    shapes = ":s sh:targetNode :n0 ; sh:nodeKind sh:IRI ; sh:property [ sh:path :p ; sh:node :s ]"
    data = "".join(f":n{n} :p :n{n + 1} . " for n in range(100)) + ":n100 :p 1"
    with pytest.raises(LimitError, match="recursive shape"):
        run(shapes, data)
    assert "recursive shape" in run(shapes, data, "pyshacl").warnings[0]


def test_rdf_1_2_is_refused_where_an_engine_would_misjudge_it():
    with pytest.raises(InputError, match="triple terms"):
        check_shapes(b"<x:a> <x:p> <<( <x:a> <x:b> <x:c> )>> .\n", turtle(ON_P + "sh:nodeKind sh:IRI"))
    with pytest.raises(InputError, match="direction"):
        run(ON_P + "sh:nodeKind sh:IRI", ':a :p "a"@en--ltr', "pyshacl")


NODES = [":a", ":b", "_:c"]
VALUES = [*NODES, ":C", "0", "01", "1", "2.5", '""', '"a"', '"b"@en', '"c"@en', '"1"^^xsd:int']
PATHS = [":p", "( :p :q )", "[ sh:inversePath :p ]", "[ sh:zeroOrMorePath :q ]", "[ sh:oneOrMorePath :p ]"]
CONSTRAINTS = [
    *("sh:minCount 2", "sh:maxCount 1", "sh:class :C", "sh:datatype xsd:integer", "sh:nodeKind sh:IRI"),
    *(
        "sh:minInclusive 1",
        "sh:maxLength 1",
        'sh:pattern "1"',
        'sh:languageIn ( "en" )',
        "sh:uniqueLang true",
    ),
    *("sh:equals :q", "sh:disjoint :q", "sh:hasValue 1", "sh:in ( :a 1 )", "sh:not [ sh:class :C ]"),
    "sh:node [ sh:closed true ; sh:ignoredProperties ( :p ) ]",
    "sh:xone ( [ sh:nodeKind sh:Literal ] [ sh:datatype xsd:string ] )",
    "sh:qualifiedValueShape [ sh:nodeKind sh:Literal ] ; sh:qualifiedMinCount 2",
]


@needs_fast
@given(
    st.lists(st.tuples(*map(st.sampled_from, (NODES, [":p", ":q", "a"], VALUES))), min_size=5, max_size=15),
    st.lists(st.tuples(st.sampled_from(PATHS), st.sampled_from(CONSTRAINTS)), min_size=3, max_size=8),
)
def test_the_fast_engine_agrees_with_pyshacl_on_random_graphs(triples, rules):
    data = " . ".join(map(" ".join, triples))
    properties = "".join(f"; sh:property [ sh:path {path} ; {rule} ]" for path, rule in rules)
    shapes = f":s sh:targetNode :a ; sh:targetSubjectsOf :p {properties}"
    assert run(shapes, data, "shacl").findings == run(shapes, data, "pyshacl").findings
