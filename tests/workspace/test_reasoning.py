import pytest

from tests.samples import EXAMPLE, column, named, repeated_triples, turtle, wsdl
from wsmeta_rdf import KnowledgeBase
from wsmeta_rdf.errors import UsageError
from wsmeta_rdf.model.namespaces import WSMETA
from wsmeta_rdf.model.terms import from_ntriples
from wsmeta_rdf.reason.shacl import check_shapes
from wsmeta_rdf.syntax.rdf import parse_rdf
from wsmeta_rdf.workspace.shipped import shipped

ANIMALS = "SELECT ?x { ?x a :Animal }"


@pytest.fixture
def cats(home, kb):
    home.write("schema.ttl", turtle(":Cat rdfs:subClassOf :Animal ; owl:disjointWith :Dog ."))
    home.write("facts.ttl", turtle(":tom a :Cat ."))
    kb.ingest(".")
    return kb


def test_queries_see_the_closure_with_each_triple_once(home, cats):
    values = ':age rdfs:subPropertyOf :number . :tom :age "07"^^xsd:int ; :number 7 ; :owner [ a :Cat ] .'
    cats.ingest(home.write("more.ttl", turtle(values)))
    assert column(cats, ANIMALS) == []
    assert cats.reason().consistent
    assert len(column(cats, ANIMALS)) == 2
    assert len(column(cats, "SELECT ?x { :tom :owner ?x . ?x a :Animal }")) == 1
    assert repeated_triples(cats) == []


@pytest.mark.parametrize("change", ["remove", "edit", "label", "vocab"])
def test_after_a_change_a_query_is_told_that_the_closure_is_gone(home, cats, caplog, change):
    cats.ingest(home.write("a.wsdl", wsdl()))
    cats.reason()
    cats.ingest(["a.wsdl", "facts.ttl"])
    assert (column(cats, ANIMALS), caplog.text) == (["http://example.org/tom"], "")
    {
        "remove": lambda: cats.remove("schema.ttl"),
        "edit": lambda: cats.ingest(home.write("facts.ttl", turtle(":tom a :Dog ."))),
        "label": lambda: cats.label({named(cats, "city").iri: "town"}),
        "vocab": lambda: cats.vocab(home.write("v.csv", "label\ntown\n")),
    }[change]()
    assert column(cats, ANIMALS) == []
    assert "run `wsmeta reason`" in caplog.text
    assert cats.status().closure == "stale"


def test_an_inconsistency_names_its_sources_and_nothing_is_stored_or_written(home, cats):
    cats.ingest(home.write("dog.ttl", turtle(":tom a :Dog .")))
    (found,) = cats.reason(out="out.ttl").inconsistencies
    assert found.rule == "cax-dw"
    assert {cause.sources for cause in found.causes} == {("dog.ttl",), ("facts.ttl",), ("schema.ttl",)}
    assert (cats.status().closure, (home.path / "out.ttl").exists()) == ("none", False)


def test_files_are_reasoned_about_with_their_imports_and_without_a_knowledge_base(home, kb):
    home.write("upper.ttl", turtle(":upper a owl:Ontology . :Cat rdfs:subClassOf :Animal ."))
    home.write("a.ttl", turtle(':a a owl:Ontology ; owl:imports :upper . :tom a :Cat ; :age "07"^^xsd:int .'))
    kb.reason("a.ttl", "out.nt")
    objects = {
        triple[2] for triple in from_ntriples((home.path / "out.nt").read_bytes()) if "tom" in triple[0]
    }
    assert objects >= {"<http://example.org/Animal>", '"07"^^<http://www.w3.org/2001/XMLSchema#int>'}
    assert not kb.path.exists()
    with pytest.raises(UsageError, match="one of the inputs"):
        kb.reason("a.ttl", "a.ttl")


@pytest.mark.parametrize(
    "terms",
    [
        ("tom", "a", "Animal"),
        (":tom", "rdf:type", "ex:Animal"),
        ("<http://example.org/tom>", "type", "http://example.org/Animal"),
    ],
)
def test_why_takes_terms_as_people_type_them(cats, terms):
    proof = cats.why(*terms)
    assert proof.rule == "cax-sco"
    assert {premise.sources for premise in proof.premises} == {("facts.ttl",), ("schema.ttl",)}


def test_why_does_not_guess_between_namesakes_or_prove_what_does_not_follow(home, cats):
    assert cats.why("tom", "a", "Dog") is None
    cats.ingest(home.write("other.ttl", turtle("<urn:other:tom> :age 7 .")))
    with pytest.raises(UsageError, match="could be any of"):
        cats.why("tom", "a", "Animal")
    assert cats.why("urn:other:tom", "age", "7").sources == ("other.ttl",)


def test_the_store_is_validated_with_its_literals_as_they_were_written(home, kb):
    kb.ingest(home.write("data.ttl", turtle(':tom :age "7"^^xsd:int . :rex :age 7 .')))
    shapes = home.write("s.ttl", turtle(":S sh:targetSubjectsOf :age ; sh:path :age ; sh:datatype xsd:int ."))
    assert [finding.focus for finding in kb.validate(shapes=shapes).report.findings] == [
        "<http://example.org/rex>"
    ]


def test_a_range_axiom_does_not_hide_a_mistyped_value_and_infer_finds_more(home, kb):
    shapes = home.write(
        "s.ttl", turtle(":S sh:targetClass :Cat ; sh:path :owner ; sh:class :Person ; sh:minCount 1 .")
    )
    mistyped = home.write("a.ttl", turtle(":owner rdfs:range :Person . :tom a :Cat ; :owner :x ."))
    assert not kb.validate(mistyped, shapes=shapes, infer=True).valid
    untyped = home.write("b.ttl", turtle(":purrs rdfs:domain :Cat . :tom :purrs true ."))
    assert kb.validate(untyped, shapes=shapes).valid
    assert not kb.validate(untyped, shapes=shapes, infer=True, report="report.ttl").valid
    assert "ValidationResult" in (home.path / "report.ttl").read_text()


@pytest.fixture(scope="module")
def everything(tmp_path_factory):
    kb = KnowledgeBase(tmp_path_factory.mktemp("example") / "kb")
    kb.ingest([EXAMPLE / "sources", EXAMPLE.parent / "tests" / "cases"])
    kb.learn()
    kb.label({kb.items("field")[0].iri: "something new"})
    assert kb.validate().valid
    return kb


def test_every_term_of_ours_that_is_stored_is_in_our_ontology(everything):
    undefined = f"""SELECT DISTINCT ?term {{ {{ ?s ?term ?o }} UNION {{ ?s ?p ?term }}
        FILTER (isIRI(?term) && STRSTARTS(STR(?term), "{WSMETA}"))
        FILTER NOT EXISTS {{ GRAPH graph:ontology {{ ?term a ?kind }} }} }}"""
    assert column(everything, undefined) == []


BROKEN = {
    "ItemSource": ":x a wsmeta:Service .",
    "OperationOwner": ":x a wsmeta:Operation .",
    "ParameterOwner": ":x a wsmeta:Parameter .",
    "FieldOwner": ":x a wsmeta:Field .",
    "Position": ":x a wsmeta:Field ; wsmeta:position -1 .",
    "OneLabel": ":x wsmeta:datatype :a, :b .",
    "Statement": ":x a wsmeta:Mapping .",
    "Confidence": ":x wsmeta:confidence 1.5 .",
    "PredictionWeight": ":x a wsmeta:Prediction .",
    "PredictionRun": ":x wsmeta:rank 1 .",
    "PredictionItem": ":x wsmeta:rank 1 .",
    "DecisionTime": ":x a wsmeta:Decision .",
}
SHAPES = shipped("shapes/knowledge-base.ttl")


@pytest.mark.parametrize("shape", sorted({s for s, p, _ in from_ntriples(SHAPES) if "#target" in p}))
def test_each_shape_of_the_knowledge_base_can_fail(shape):
    text = turtle(f"@prefix wsmeta: <{WSMETA}> . " + BROKEN[shape.rpartition("#")[2][:-1]])
    data = parse_rdf(text.encode(), "urn:x").triples
    assert shape in {finding.shape for finding in check_shapes(data, SHAPES).findings}


def test_files_with_no_shapes_are_checked_for_consistency(home, kb):
    assert kb.validate(home.write("a.ttl", turtle(":tom a :Cat .")), infer=True).valid
    assert kb.validate(home.write("b.ttl", turtle(":tom a owl:Nothing ."))).inconsistencies


def test_why_finds_a_value_in_the_spelling_that_a_query_shows(home, kb):
    file = home.write("a.ttl", turtle(':x :age "07"^^xsd:int . :age rdfs:subPropertyOf :number .'))
    assert kb.why("x", "number", "7", file).rule == "prp-spo1"
    assert kb.why("x", "number", "8", file) is None
