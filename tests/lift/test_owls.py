import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wsmeta_rdf.errors import InputError
from wsmeta_rdf.lift.owls import lift_owls
from wsmeta_rdf.lift.resolver import Resolver, read_document
from wsmeta_rdf.model.documents import Document
from wsmeta_rdf.model.items import Catalogue
from wsmeta_rdf.model.namespaces import PREFIXES, XSD
from wsmeta_rdf.model.terms import from_ntriples, to_ntriples
from wsmeta_rdf.syntax.rdf import parse_rdf


def head(release="owl-s/1.1", suffix="owl"):
    names = {name: PREFIXES[name] for name in ("rdf", "rdfs", "owl", "xsd")}
    names |= {"": "http://shop.example/terms#", "daml": "http://www.daml.org/2001/03/daml+oil#"}
    for name in ("Service", "Profile", "Process"):
        names[name.lower()] = f"http://www.daml.org/services/{release}/{name}.{suffix}#"
    return "".join(f"@prefix {name}: <{iri}> .\n" for name, iri in names.items())


def lift(path, folder=None):
    document, resolver = read_document(path), Resolver([folder or path.parent])
    triples = parse_rdf(document.data, f"urn:wsmeta:source/{path.name}").triples
    return lift_owls(document, resolver, triples), resolver.warnings


def lift_text(folder, text):
    (folder / "service.ttl").write_text(text)
    return lift(folder / "service.ttl")


def outline(service):
    def show(parameters):
        return [(p.name, *(c.partition("#")[2] for c in p.concepts or [p.xsd_type])) for p in parameters]

    return {op.name: (show(op.inputs), show(op.outputs)) for op in service.operations}


SHOP = """
<#Shop> a service:Service ; service:presents <#Profile> ; service:describedBy <#Buy> .
<#Profile> a :Retail ; profile:serviceName " Book\\n shop " ;
    profile:textDescription "Verkauft."@de , "Sells books."@en ;
    profile:serviceCategory [ profile:categoryName "NAICS" ; profile:value " Book stores " ] .
<#Buy> a process:CompositeProcess ; process:composedOf [ process:components ( [ process:process <#Find> ]
    [ process:then [ process:process <#Pay> ] ; process:else [ process:process <#Buy> ] ] ) ] .
<#Find> a process:AtomicProcess ; process:hasInput <#title> ; process:hasOutput <#book> .
<#Pay> a [ rdfs:subClassOf process:AtomicProcess ] ; process:hasInput <#book> .
<#title> process:parameterType "http://www.w3.org/2001/XMLSchema#string"^^xsd:anyURI .
<#book> process:parameterType " http://shop.example/terms#Book\\n"^^xsd:anyURI .
"""


def test_a_service_has_its_texts_categories_and_atomic_processes(tmp_path):
    catalogue, warnings = lift_text(tmp_path, head() + SHOP)
    (service,) = catalogue.services
    assert (service.name, service.description, warnings) == ("Book shop", "Sells books.", [])
    assert (service.categories, service.concepts) == (("Book stores",), ("http://shop.example/terms#Retail",))
    assert outline(service) == {
        "Find": ([("title", "string")], [("book", "Book")]),
        "Pay": ([("book", "Book")], []),
    }
    assert (service.operations[0].inputs[0].concepts, service.operations[0].inputs[0].xsd_type) == (
        (),
        XSD + "string",
    )


def test_owl_s_1_0_has_a_process_model_and_types_as_resources(tmp_path):
    text = """<#Shop> a service:Service . [] service:describes <#Shop> ; process:hasProcess <#Find> .
        <#Find> a process:AtomicProcess ; process:hasInput <#title> ; process:hasOutput <#book> .
        <#title> process:parameterType xsd:string . <#book> process:coOutput :Book ."""
    (service,) = lift_text(tmp_path, head("owl-s/1.0") + text)[0].services
    assert outline(service) == {"Find": ([("title", "string")], [("book", "Book")])}


def test_daml_s_has_processes_as_classes_and_parameters_as_properties(tmp_path):
    text = """<#Shop> a service:Service ; service:isDescribedBy [ process:hasProcess <#Buy> ] .
        <#Buy> daml:subClassOf process:CompositeProcess . <#Find> daml:subClassOf process:AtomicProcess .
        <#title> daml:subPropertyOf process:input ; daml:domain <#Find> ;
            daml:range <http://www.w3.org/2000/10/XMLschema.xsd#string> .
        <#book> rdfs:subPropertyOf process:output ; rdfs:domain <#Find> ; rdfs:range [ rdfs:subClassOf
            process:ConditionalOutput , [ daml:onProperty process:coOutput ; daml:toClass :Book ] ] ."""
    (service,) = lift_text(tmp_path, head("daml-s/2001/10", "daml") + text)[0].services
    assert outline(service) == {"Find": ([("title", "string")], [("book", "Book")])}


def test_with_no_process_the_profile_gives_the_parameters(tmp_path):
    text = """<#Shop> a service:Service ; service:presents [ profile:serviceName "Shop" ;
        profile:input [ profile:parameterName "isbn" ; profile:restrictedTo :ISBN ] ] ."""
    (service,) = lift_text(tmp_path, head("daml-s/0.9", "daml") + text)[0].services
    assert outline(service) == {"Shop": ([("isbn", "ISBN")], [])}


SPLIT = """<> owl:imports <process.ttl> , <http://shop.example/big.owl> .
    <#Shop> a service:Service ; service:describedBy <process.ttl#Find> ."""


def test_a_process_in_another_file_is_read_and_gives_no_second_service(tmp_path):
    text = """<#Find> a process:AtomicProcess ; process:hasInput <#title> ;
        service:describes <service.ttl#Shop> . <service.ttl#Shop> a service:Service .
        <#title> process:parameterType :Title ."""
    (tmp_path / "process.ttl").write_text(head() + text)
    catalogue, warnings = lift_text(tmp_path, head() + SPLIT)
    assert (outline(*catalogue.services), warnings) == ({"Find": ([("title", "Title")], [])}, [])
    assert lift(tmp_path / "process.ttl") == (Catalogue(), [])


@pytest.mark.parametrize("content", [None, "<broken"])
def test_a_lost_process_is_named_and_the_service_stays(tmp_path, content):
    if content:
        (tmp_path / "process.ttl").write_text(content)
    catalogue, warnings = lift_text(tmp_path, head() + SPLIT)
    assert [(service.name, service.operations) for service in catalogue.services] == [("Shop", ())]
    assert "process.ttl#Find is not described" in warnings[-1]


def test_another_ontology_named_service_is_just_an_ontology(tmp_path):
    text = "<#Cleaning> a <http://hotel.example/Service.owl#Service> ."
    assert lift_text(tmp_path, text) == (Catalogue(), [])


def test_sws_tc_gives_its_listed_parameters_without_a_warning(dataset):
    folder = dataset("sws-tc")
    with (folder / "parameters.tsv").open(encoding="utf-8") as file:
        expected = [tuple(row) for row in csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)][1:]
    found = []
    for path in (folder / "services" / "OWLS-1.1").iterdir():
        catalogue, warnings = lift(path, folder)
        assert (len(catalogue.services), warnings) == (1, [])
        (operation,) = catalogue.operations()
        for side, parameters in (("input", operation.inputs), ("output", operation.outputs)):
            name = path.relative_to(folder).as_posix()
            found += [(name, side, p.name, *(p.concepts or [p.xsd_type])) for p in parameters]
    assert len(found) == 2445
    assert sorted(found) == sorted(expected)


def test_each_real_example_is_one_service_or_a_part_of_one(dataset):
    folder = dataset("owl-s")
    paths = [path for path in folder.glob("examples/*/*") if path.stem != "BookNonMedicalTransport"]
    lifted = {f"{path.parent.name}/{path.stem}": lift(path, folder) for path in paths}
    assert [warning for _, warnings in lifted.values() for warning in warnings] == []
    assert {name for name, (catalogue, _) in lifted.items() if len(catalogue.services) != 1} == {
        *("1.2/BravoAirProfile", "1.2/BravoAirProcess", "1.2/BravoAirGrounding"),
        "1.2/MindswapProfileHierarchy",
    }
    (bravo,) = lifted["1.2/BravoAirService"][0].services
    assert bravo.categories == ("Airline reservation services", "Travel Agent")
    assert list(outline(bravo)) == [
        *("GetDesiredFlightDetails", "SelectAvailableFlight", "LogIn", "ConfirmReservation")
    ]
    assert lift(folder / "ontology" / "1.2" / "Service.owl")[0] == Catalogue()


TRIPLES = list(from_ntriples(parse_rdf((head() + SHOP).encode(), "urn:shop").triples))
PLACES = st.integers(0, len(TRIPLES) - 1)
JUNK = ['""', '"<a> #"@en', "_:lost", "<urn:lost>", "<http://example.invalid/lost#it>"]


@given(
    st.lists(
        st.tuples(PLACES, PLACES, st.sampled_from([*JUNK, *sorted({t[2] for t in TRIPLES})])), min_size=3
    )
)
def test_a_damaged_graph_still_gives_records(changes):
    triples = list(TRIPLES)
    for place, other, object_ in changes:
        triples[place] = (TRIPLES[place][0], TRIPLES[place][1], object_)
        triples.append((TRIPLES[place][0], TRIPLES[other][1], object_))
    catalogue = lift_owls(Document("/shop.nt", b""), Resolver(), to_ntriples(triples))
    assert catalogue.services
    assert all(":" in c for op in catalogue.operations() for p in op.parameters for c in p.concepts)


@given(st.integers(0, len(SHOP)), st.integers(0, 40), st.binary(max_size=3))
def test_a_damaged_file_gives_records_or_our_own_error(start, length, junk):
    data = (head() + SHOP[:start]).encode() + junk + SHOP[start + length :].encode()
    try:
        catalogue = lift_owls(Document("/shop.ttl", data), Resolver(), parse_rdf(data, "urn:shop").triples)
    except InputError as error:
        assert str(error)
    else:
        assert len(catalogue.services) <= 1
