import re
from dataclasses import replace
from itertools import groupby

import pytest

from wsmeta_rdf.export.owls import owls_triples
from wsmeta_rdf.lift.owls import lift_owls
from wsmeta_rdf.lift.resolver import Resolver
from wsmeta_rdf.model.concepts import Annotation, Concept
from wsmeta_rdf.model.documents import Document
from wsmeta_rdf.model.items import Catalogue, Operation, Parameter, Service
from wsmeta_rdf.model.namespaces import PREFIXES, XSD
from wsmeta_rdf.model.terms import TYPE, from_ntriples, literal, shorten, to_ntriples, value_of
from wsmeta_rdf.reason.closure import close
from wsmeta_rdf.reason.shacl import check_shapes
from wsmeta_rdf.resources import resource
from wsmeta_rdf.syntax.rdf import parse_rdf, write_rdf

OWLS = "http://www.daml.org/services/owl-s/1.2/"
NAMES = PREFIXES | {"cat": OWLS + "ServiceCategory.owl#", "x": "x:"}

CITY = Parameter("city", 0, ("from",), XSD + "string", part="body", iri="x:city")
SEATS = Parameter("seats", 1, xsd_type=XSD + "int", part="body", iri="x:seats")
FARE = Parameter("fare", 0, xsd_type=XSD + "decimal", part="result", iri="x:fare")
PORT = {"interface": "Port", "namespace": "http://air.example/my ns"}
QUOTE = Operation("quote", (CITY, SEATS), (FARE,), input_message="{urn:m}In", iri="x:quote", **PORT)
PING = Operation("ping", outputs=(Parameter("any", 0, iri="x:any"),), iri="x:ping", **PORT)
FIELDS = (
    Parameter("q", 0, caption='Your "query"', control="text", iri="x:q"),
    Parameter("", 1, control="checkbox", iri="x:box"),
)
CATALOGUE = Catalogue(
    (
        Service("Air", (QUOTE, PING), "Sells\nflights.", language="wsdl-1.1", iri="x:air"),
        Service("Fares", (QUOTE,), language="wsdl-1.1", iri="x:fares"),
        Service("Row", language="directory", iri="x:row"),
        Service("", language="wsdl-2.0", iri="x:empty"),
        Service("Rest", (Operation("get", iri="x:get"),), language="openapi", iri="x:rest"),
    ),
    (Operation("", FIELDS, buttons=("Search",), iri="x:form"),),
)
ANNOTATIONS = {
    "x:air": Annotation("x:Travel"),
    "x:row": Annotation("x:Travel", 0.6),
    "x:quote": Annotation("x:Quoting"),
    "x:form": Annotation("x:Searching", 0.7),
    "x:city": Annotation("x:City"),
    "x:q": Annotation("x:City", 0.9),
}
CONCEPTS = {
    "x:City": Concept("x:City", "city", parents=("x:Place",)),
    "x:Place": Concept("x:Place", "place", parents=("x:City",)),
    "x:Unused": Concept("x:Unused", "unused"),
}
DOCUMENTS = {item.iri: "old #1/é 100%.wsdl" for item in (*CATALOGUE.services, *CATALOGUE.forms)}
TRIPLES = list(owls_triples(CATALOGUE, ANNOTATIONS, CONCEPTS, DOCUMENTS))
EXPORT = to_ntriples(TRIPLES)
SHAPES, AXIOMS = (
    parse_rdf(resource(f"{folder}/owl-s.ttl").read_bytes(), "x:").triples
    for folder in ("shapes", "ontologies")
)


def term(name):
    prefix, _, local = name.partition(":")
    return name if name[0] == '"' else f"<{NAMES[prefix]}{local}>"


def values(subject, predicate):
    return [value_of(o) for s, p, o in TRIPLES if (s, p) == (term(subject), term(predicate))]


def changed(change):
    """Two terms remove a property of a node, and three replace it; with "+" in front they add to it."""
    triple = tuple(map(term, change.removeprefix("+").split()))
    kept = [each for each in TRIPLES if change[0] == "+" or each[:2] != triple[:2]]
    return to_ntriples(kept + [triple] * (len(triple) == 3))


@pytest.fixture(scope="module")
def real(dataset):
    names = ("Service", "Profile", "ServiceCategory", "Process", "Grounding", "generic/ObjectList")
    folder = dataset("owl-s") / "ontology" / "1.2"
    return b"".join(parse_rdf((folder / f"{n}.owl").read_bytes(), f"{OWLS}{n}.owl").triples for n in names)


@pytest.mark.parametrize("engine", ["auto", "pyshacl"])
def test_an_export_passes_the_shapes(engine):
    report = check_shapes(EXPORT, SHAPES, engine)
    assert (report.findings, report.warnings) == ((), ())


@pytest.mark.parametrize("engine", ["numpy", "owlrl"])
def test_an_export_is_consistent_and_passes_the_shapes_after_inference(engine):
    closure = close({"axioms": AXIOMS, "export": EXPORT}, engine)
    assert closure.inconsistencies == ()
    assert check_shapes(EXPORT + closure.conclusions(), SHAPES).findings == ()


def test_an_export_is_consistent_with_the_real_ontologies(real):
    assert close({"OWL-S": real, "export": EXPORT}).inconsistencies == ()
    assert close({"OWL-S": real, "export": changed("+x:quote process:hasOutput x:city")}).inconsistencies


def test_only_terms_that_owl_s_defines_are_used(real):
    defined = {s for s, p, _ in from_ntriples(real) if p == TYPE}
    used = {
        t for triple in from_ntriples(EXPORT + AXIOMS + SHAPES) for t in triple if t.startswith("<" + OWLS)
    }
    assert len(used) > 50
    assert used - defined == set()


def test_each_axiom_follows_from_the_real_ontologies(real):
    facts = {tuple(map(shorten, t)) for t in from_ntriples(real + close({"OWL-S": real}).conclusions())}

    def at_most_one(prop):
        """If all of a property's domain has at most one value of it, it is functional."""
        ones = {s for s, p, o in facts if p in ("owl:cardinality", "owl:maxCardinality") and o[:3] == '"1"'}
        return any({(r, "owl:onProperty", prop), (prop, "rdfs:domain", r)} <= facts for r in ones)

    def follows(s, p, o):
        return (s, p, o) in facts or (o == "owl:FunctionalProperty" and at_most_one(s))

    assert not follows("process:hasInput", "rdf:type", "owl:FunctionalProperty")
    assert [t for t in from_ntriples(AXIOMS) if not follows(*map(shorten, t))] == []


BREAKS = {
    "ServiceProfile": "x:air service:presents",
    "ServiceProcess": "+x:air service:describedBy x:quote",
    "SameProcess": "x:fares/~profile profile:has_process x:ping",
    "ServiceGrounding": "x:rest service:supports x:get",
    "ProfileName": 'x:air/~profile profile:serviceName ""',
    "ProfileDescription": '+x:air/~profile profile:textDescription "more"',
    "ProfileCategory": "x:air/~category cat:code",
    "ProcessName": "x:quote process:name",
    "Inputs": "+x:quote process:hasInput x:fare",
    "Outputs": "+x:fares/~profile profile:hasOutput x:city",
    "ParameterType": "x:city process:parameterType x:City",
    "ParameterLabel": "x:fare rdfs:label",
    "CompositeChoice": "x:air/~process process:composedOf",
    "ChoiceComponents": "x:air/~process/choice process:components x:quote",
    "BagEnd": "x:air/~process/choice/2 list:rest x:air/~process/choice/1",
    "BagFirst": "x:air/~process/choice/1 list:first x:quote",
    "BagRest": "x:air/~process/choice/2 list:rest rdf:nil",
    "PerformProcess": "x:air/~process/choice/1/perform process:process",
    "GroundingService": "x:fares service:supports x:air/~grounding",
    "GroundingParts": "x:air/~grounding grounding:hasAtomicProcessGrounding",
    "GroundedProcess": "x:quote/~grounding grounding:owlsProcess x:air/~process",
    "GroundedDocument": 'x:quote/~grounding grounding:wsdlDocument "a.wsdl"',
    "GroundedOperation": "x:quote/~operation grounding:portType",
    "MappedPart": "x:quote/~grounding/input1 grounding:wsdlMessagePart",
    "MappedInputs": "x:quote/~grounding/input1 grounding:owlsParameter x:fare",
    "MappedOutput": "+x:quote/~grounding/output1 grounding:owlsParameter x:any",
    "OneConcept": "+x:city wsmeta:datatype x:Place",
    "ConceptLabel": "x:City skos:prefLabel",
    "GuessItem": "x:q/~prediction rdf:subject",
    "GuessLevel": "x:q/~prediction rdf:predicate rdf:type",
    "GuessConcept": "x:q/~prediction rdf:object x:Unused",
    "GuessConfidence": f"x:q/~prediction wsmeta:confidence {literal(1.5)}",
    "GuessIsNoFact": "x:q wsmeta:datatype x:City",
}


@pytest.mark.parametrize("shape", BREAKS)
def test_each_shape_catches_an_export_that_breaks_it(shape):
    fast, reference = (check_shapes(changed(BREAKS[shape]), SHAPES, e).findings for e in ("auto", "pyshacl"))
    assert f"<https://w3id.org/wsmeta/shapes/owl-s#{shape}>" in {finding.shape for finding in fast}
    assert fast == reference


def test_no_shape_lacks_a_name_a_message_or_a_broken_export():
    triples = list(from_ntriples(SHAPES))
    named = {s for s, _, _ in triples if s[0] == "<"}
    assert (
        named == {s for s, p, _ in triples if "#target" in p} == {s for s, p, _ in triples if "#message" in p}
    )
    assert {value_of(shape).partition("#")[2] for shape in named} == set(BREAKS)


@pytest.mark.parametrize(
    "change",
    [
        "+x:quote process:hasOutput x:city",
        "+x:air/~profile profile:has_process x:quote",
        f"+x:city process:parameterType {literal('x:Other', XSD + 'anyURI')}",
    ],
)
def test_the_axioms_find_an_inconsistent_export(change):
    assert close({"axioms": AXIOMS, "export": changed(change)}).inconsistencies


def test_a_service_has_one_process_whatever_its_number_of_operations():
    processes = [
        values(f"x:{name}", "service:describedBy") for name in ("air", "fares", "row", "form/~service")
    ]
    kinds = [values(process, "rdf:type")[0].partition("#")[2] for (process,) in processes]
    assert kinds == ["CompositeProcess", "AtomicProcess", "SimpleProcess", "AtomicProcess"]
    performed = [values(f"x:air/~process/choice/{n}/perform", "process:process") for n in (1, 2)]
    assert performed == [["x:quote"], ["x:ping"]]


def test_parameters_have_their_concept_or_else_their_xsd_type():
    found = {n: values(f"x:{n}", "process:parameterType") for n in ("city", "q", "seats", "any", "box")}
    types = ["x:City", "x:City", XSD + "int", XSD + "anyType", XSD + "string"]
    assert list(found.values()) == [[each] for each in types]
    labels = [values(f"x:{name}", "rdfs:label") for name in ("city", "q", "box", "form")]
    assert labels == [["from/city"], ['Your "query"'], ["checkbox"], ["Search"]]


def test_only_wsdl_is_grounded_and_by_valid_uris():
    assert [s for s, p, _ in TRIPLES if p == term("service:supports")] == ["<x:air>", "<x:fares>"]
    assert values("x:quote/~grounding", "grounding:wsdlDocument") == ["old%20%231/%C3%A9%20100%25.wsdl"]
    assert values("x:quote/~grounding", "grounding:wsdlInputMessage") == ["urn:m#In"]
    assert values("x:quote/~operation", "grounding:operation") == ["http://air.example/my%20ns#quote"]


def test_a_guess_is_reified_and_a_given_concept_is_a_fact():
    facts = {value_of(s) for s, p, _ in TRIPLES if re.search("#(category|domain|datatype)>", p)}
    assert facts == {"x:air", "x:quote", "x:city"}
    assert values("x:row/~prediction", "wsmeta:confidence") == ["0.6000"]
    assert values("x:row/~prediction", "rdf:object") == values("x:row/~category", "cat:code") == ["x:Travel"]
    assert (values("x:Place", "skos:prefLabel"), values("x:Unused", "skos:prefLabel")) == (["place"], [])


def test_triples_come_once_grouped_by_subject_with_no_blank_nodes():
    subjects = [subject for subject, _ in groupby(triple[0] for triple in TRIPLES)]
    assert (len(set(subjects)), len(set(TRIPLES))) == (len(subjects), len(TRIPLES))
    assert not any(each[0] == "_" for triple in TRIPLES for each in triple)


@pytest.mark.parametrize("suffix", ["ttl", "nt", "rdf", "jsonld"])
def test_lifting_an_export_gives_back_what_was_given_and_no_guess(tmp_path, suffix):
    data = write_rdf(EXPORT, tmp_path / f"out.{suffix}")
    assert re.search(rb"wsmeta[#:]Export|<Export ", data[:4096])
    resolver = Resolver([tmp_path])
    lifted = lift_owls(Document(str(tmp_path / "out"), data), resolver, parse_rdf(data, "x:").triples)
    operations = list(lifted.operations())
    items = [*lifted.services, *operations, *(each for op in operations for each in op.parameters)]
    assert {item.name: item.concepts for item in items if item.concepts} == {
        "Air": ("x:Travel",),
        "quote": ("x:Quoting",),
        "from/city": ("x:City",),
    }
    assert [len(service.operations) for service in lifted.services] == [2, 1, 0, 0, 1, 1]
    assert [(s.description, s.categories) for s in lifted.services] == [
        ("Sells flights.", ()),
        *[("", ())] * 5,
    ]
    assert (len(operations), operations[-1].inputs[0].name, resolver.warnings) == (4, "q", [])


def test_thousands_of_operations_and_parameters_stay_valid_and_linear():
    count = 2000
    wide = replace(QUOTE, outputs=tuple(replace(FARE, iri=f"x:out{n}") for n in range(count)))
    operations = (wide, *(Operation(f"op{n}", iri=f"x:op{n}") for n in range(count)))
    catalogue = Catalogue((Service("Big", operations, language="wsdl-1.1", iri="x:air"),))
    export = to_ntriples(owls_triples(catalogue, {}, {}, DOCUMENTS))
    assert sum(b"<x:out7>" in line for line in export.splitlines()) == 4
    assert check_shapes(export, SHAPES).conforms
    closure = close({"axioms": AXIOMS, "export": export})
    assert closure.inconsistencies == ()
    assert closure.conclusions().count(b"\n") < export.count(b"\n")
    (service,) = lift_owls(Document("/out.nt", export), Resolver(), export).services
    assert len(service.operations) == count + 1
