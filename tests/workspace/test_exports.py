import pytest
import rdflib

from tests.samples import EXAMPLE, named, turtle, wsdl
from wsmeta_rdf import KnowledgeBase, Level
from wsmeta_rdf.errors import InputError, InvalidExportError, UsageError
from wsmeta_rdf.export import owls
from wsmeta_rdf.model.namespaces import PROCESS, PROFILE, XSD
from wsmeta_rdf.model.terms import TYPE
from wsmeta_rdf.workspace import exports, validation
from wsmeta_rdf.workspace.validation import validate_owls


def parameter_type(path, item):
    return str(
        rdflib.Graph().parse(path).value(rdflib.URIRef(item.iri), rdflib.URIRef(PROCESS + "parameterType"))
    )


def test_the_example_passes_the_reference_engines_too(kb):
    kb.annotate(EXAMPLE / "sources", "out.ttl")
    assert kb.validate("out.ttl", engine="pyshacl").valid
    assert kb.validate("out.ttl", engine="owlrl").valid


def test_a_weak_guess_keeps_its_xsd_type_and_is_counted(home, kb):
    done = kb.annotate(home.write("a.wsdl", wsdl(inputs=["zipCode", "qzx7"], outputs=[])), "out.ttl")
    coverage = done.exported.coverage[Level.DATATYPE]
    assert (coverage.given, coverage.guessed, coverage.weak) == (0, 1, 1)
    assert parameter_type("out.ttl", named(kb, "qzx7")) == XSD + "string"
    assert parameter_type("out.ttl", named(kb, "zipCode")) == named(kb, "zipCode").concept
    kb.export("strict.ttl", min_confidence=1)
    assert parameter_type("strict.ttl", named(kb, "zipCode")) == XSD + "string"


def test_annotate_exports_the_given_paths_alone_and_the_same_bytes_each_time(home, kb):
    kb.ingest(home.write("b.wsdl", wsdl("Other")))
    home.write("a.wsdl", wsdl())
    for out in ("1.ttl", "2.ttl"):
        kb.annotate("a.wsdl", out)
    kb.export("3.ttl", sources="a.wsdl")
    assert len({(home.path / f"{n}.ttl").read_bytes() for n in (1, 2, 3)}) == 1
    names = rdflib.Graph().parse("1.ttl").objects(None, rdflib.URIRef(PROFILE + "serviceName"))
    assert list(map(str, names)) == ["Weather"]


@pytest.mark.parametrize(
    ("damage", "rule"),
    [
        (lambda city: (city, f"<{PROCESS}parameterType>", f'"urn:other"^^<{XSD}anyURI>'), "parameterType"),
        (lambda city: (city, TYPE, f"<{PROCESS}Output>"), "inconsistent"),
    ],
)
def test_an_invalid_export_names_the_item_and_the_rule_and_is_not_written(
    home, kb, monkeypatch, damage, rule
):
    kb.ingest(home.write("a.wsdl", wsdl()))
    city, whole = named(kb, "city").iri, owls.owls_triples
    monkeypatch.setattr(owls, "owls_triples", lambda *records: [*whole(*records), damage(f"<{city}>")])
    out = home.write("out.ttl", "the last good export")
    with pytest.raises(InvalidExportError) as error:
        kb.export(out)
    assert city in str(error.value)
    assert rule in str(error.value)
    assert out.read_text() == "the last good export"
    assert sorted(path.name for path in home.path.iterdir()) == [".wsmeta", "a.wsdl", "out.ttl"]


def test_an_export_never_overwrites_an_input(home, kb):
    source = home.write("in/a.xml", wsdl())
    with pytest.raises(UsageError, match="one of the inputs"):
        kb.annotate("in", source)
    kb.ingest("in")
    with pytest.raises(UsageError, match="one of the inputs"):
        kb.export(source)
    assert source.read_text() == wsdl()


def test_annotate_with_a_bad_label_table_changes_nothing(home, kb):
    kb.ingest(home.write("a.wsdl", wsdl()))
    with pytest.raises(InputError):
        kb.annotate(home.write("b.wsdl", wsdl("B")), "out.ttl", labels={"urn:nothing": "x"})
    assert kb.status().sources == 1


@pytest.mark.parametrize(("format", "out"), [("sssom", "out.sssom.tsv"), ("alignment", "out.rdf")])
@pytest.mark.parametrize("case", ["mapping-alignment-format", "mapping-sssom-from-spreadsheet"])
def test_mappings_go_out_in_either_format_and_come_back(kb, cases, case, format, out):
    query = "SELECT ?s ?o ?c { ?m a wsmeta:Mapping ; rdf:subject ?s ; rdf:object ?o } ORDER BY ?s"
    kb.ingest(cases / case)
    kb.export(out, format)
    other = KnowledgeBase("other")
    other.ingest(out)
    assert list(other.query(query)) == list(kb.query(query))
    assert other.status().mappings == 3
    assert kb.validate().valid
    assert kb.ingest(".").added == ()


def test_a_large_export_is_checked_in_parts_that_lose_nothing_and_are_valid_alone(home, kb, monkeypatch):
    checked = []
    monkeypatch.setattr(exports, "_PART_BYTES", 1)
    monkeypatch.setattr(validation, "validate_owls", lambda part: checked.append(part) or validate_owls(part))
    done = kb.annotate(EXAMPLE / "sources", "out.nt")
    assert len(checked) == len(done.ingested.sources)
    assert set(b"".join(checked).splitlines()) == set((home.path / "out.nt").read_bytes().splitlines())


def test_a_concept_s_ancestors_are_exported_with_their_labels(home, kb):
    vocabulary = home.write("v.csv", "label,iri,parent\nthing,urn:1,\nplace,urn:2,thing\ncity,urn:3,place\n")
    kb.annotate(home.write("a.wsdl", wsdl()), "out.ttl", vocab=vocabulary)
    assert (
        str(rdflib.Graph().parse("out.ttl").value(rdflib.URIRef("urn:1"), rdflib.SKOS.prefLabel)) == "thing"
    )


def test_an_export_never_overwrites_a_vocabulary(home, kb):
    kb.vocab(home.write("v.ttl", turtle(":City a owl:Class .")))
    with pytest.raises(UsageError, match="one of the inputs"):
        kb.annotate(home.write("a.wsdl", wsdl()), "v.ttl")


def test_a_file_that_breaks_is_exported_as_it_last_was(home, kb):
    home.write("in/a.wsdl", wsdl("A"))
    home.write("in/b.wsdl", wsdl("B"))
    kb.annotate("in", "before.ttl")
    home.write("in/b.wsdl", wsdl("B")[:100])
    assert kb.annotate("in", "after.ttl").ingested.failures
    assert (home.path / "after.ttl").read_bytes() == (home.path / "before.ttl").read_bytes()


def test_an_export_before_any_learning_says_so(home, kb):
    kb.ingest(home.write("a.wsdl", wsdl()))
    assert "wsmeta learn" in kb.export("out.ttl").warnings[0]
