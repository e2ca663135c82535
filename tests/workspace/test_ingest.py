import csv
import shutil
from dataclasses import asdict
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from threading import Thread

import pytest

from tests.samples import column, form, named, page, repeated_triples, turtle, wsdl
from wsmeta_rdf import KnowledgeBase
from wsmeta_rdf.errors import UsageError
from wsmeta_rdf.workspace import ingest

CASES = Path(__file__).parents[1] / "cases"
with (CASES / "cases.tsv").open(encoding="utf-8") as table:
    ROWS = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))


@pytest.mark.parametrize("whole_folder", [False, True], ids=["file", "folder"])
@pytest.mark.parametrize("case", ROWS, ids=[row["case"] for row in ROWS])
def test_each_awkward_case_gives_its_stated_counts(kb, case, whole_folder):
    done = kb.ingest(CASES / (case["case"] if whole_folder else case["input"]))
    assert (len(done.added), done.failures) == (1, ())
    counts = asdict(kb.status())
    assert {name: str(counts[name]) for name in case if name in counts and case[name]} == {
        name: value for name, value in case.items() if name in counts and value
    }
    texts = column(kb, "SELECT (STR(?o) AS ?text) { ?s ?p ?o FILTER isLiteral(?o) }")
    assert any(case["must_contain"] in text for text in texts)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("cut.wsdl", wsdl()[:300], "not well-formed"),
        ("empty.wsdl", "", "empty"),
        ("error.wsdl", page(form("q")), "web page"),
        ("other.wsdl", "<error/>", "root element is error"),
        ("bad.ttl", turtle(":a :b"), "line"),
    ],
)
def test_a_broken_file_is_named_with_its_cause_and_the_others_load(home, kb, name, content, cause):
    home.write("in/good.wsdl", wsdl())
    home.write("in/" + name, content)
    done = kb.ingest("in")
    assert done.added == ("in/good.wsdl",)
    ((source, message),) = [(failure.source, failure.message) for failure in done.failures]
    assert source == "in/" + name
    assert cause in message


def test_a_walk_goes_by_content_and_passes_over_what_is_not_ours_to_read(home, kb):
    home.write("service.asmx", wsdl())
    home.write("saved", page(form("q")))
    home.write("README.md", "Use a <form> like this")
    home.write("package.json", '{"name": "x", "description": "y"}')
    home.write("types.xsd", '<schema xmlns="http://www.w3.org/2001/XMLSchema"/>')
    home.write(".git/a.wsdl", wsdl())
    for out in ("out.ttl", "out.rdf", "out.jsonld", "out.nt"):
        kb.annotate(".", out)
    done = kb.ingest(".")
    assert (done.sources, done.failures, done.passed_over) == (("saved", "service.asmx"), (), 9)


def test_a_file_that_is_named_must_be_in_a_format_unless_another_draws_it_in(home, kb):
    files = [
        home.write("a.wsdl", wsdl()),
        home.write("a.txt", "Forecasts."),
        home.write("notes.txt", "To do."),
    ]
    assert [failure.source for failure in kb.ingest(files).failures] == ["notes.txt"]


def test_a_missing_path_or_an_address_is_a_usage_error_that_creates_nothing(kb):
    with pytest.raises(UsageError, match="no such file"):
        kb.ingest("nowhere")
    with pytest.raises(UsageError, match="--fetch"):
        kb.ingest("http://example.org/a?wsdl")
    assert not kb.path.exists()


def test_a_file_is_lifted_again_only_if_it_or_something_that_it_looked_for_changed(home, kb):
    home.write("in/a.wsdl", wsdl("A"))
    home.write("in/b.wsdl", wsdl("B"))
    kb.ingest("in")
    assert kb.ingest("in").unchanged == ("in/a.wsdl", "in/b.wsdl")
    home.write("in/b.txt", "Tide tables.")
    assert kb.ingest("in").updated == ("in/b.wsdl",)
    assert column(kb, "SELECT ?text { [] a wsmeta:Service ; dcterms:description ?text }") == ["Tide tables."]


def test_an_edit_keeps_iris_and_drops_what_is_gone_with_its_predictions(home, kb):
    home.write("a.wsdl", wsdl(inputs=["city", "zipCode"]))
    kb.ingest("a.wsdl")
    kb.learn()
    city = named(kb, "city").iri
    home.write("a.wsdl", wsdl(inputs=["country", "city"]))
    kb.ingest("a.wsdl")
    assert named(kb, "city").iri == city
    assert column(kb, "SELECT ?s { ?s ?p ?o FILTER CONTAINS(STR(?s), 'zipCode') }") == []


def test_a_file_that_breaks_keeps_its_last_good_version(home, kb):
    home.write("in/a.xml", wsdl())
    kb.ingest("in")
    home.write("in/a.xml", "")
    assert "before stays" in kb.ingest("in").failures[0].message
    assert kb.status().operations == 1


def test_a_moved_file_keeps_its_iris_and_a_new_file_in_its_place_gets_others(home, kb):
    file = home.write("in/a.wsdl", wsdl())
    kb.ingest("in")
    city = named(kb, "city").iri
    kb.label({city: "town"})
    file.rename("in/b.wsdl")
    kb.ingest("in")
    assert [(i.iri, i.source, i.label) for i in kb.items() if i.name == "city"] == [
        (city, "in/b.wsdl", "town")
    ]
    home.write("in/a.wsdl", wsdl(outputs=[]))
    kb.ingest("in")
    assert [(i.source, i.label) for i in kb.items() if i.name == "city"] == [
        ("in/a.wsdl", None),
        ("in/b.wsdl", "town"),
    ]


def test_a_project_folder_can_move_with_its_knowledge_base(home, kb, tmp_path):
    home.write("in/a.wsdl", wsdl())
    kb.ingest("in")
    copy = shutil.copytree(home.path, tmp_path / "copy")
    assert KnowledgeBase(copy / ".wsmeta").ingest(copy / "in").unchanged == ("in/a.wsdl",)


def test_files_elsewhere_are_named_from_the_given_folder_and_never_by_an_absolute_path(home, kb, tmp_path):
    for folder, name in (("east", "E"), ("west", "W")):
        home.write(f"../{folder}/v1/a.wsdl", wsdl(name))
    done = kb.annotate([tmp_path / "east", tmp_path / "west"], "out.ttl")
    assert done.ingested.added == ("v1/a.wsdl", "west/v1/a.wsdl")
    assert str(tmp_path) not in (home.path / "out.ttl").read_text()
    assert str(tmp_path).encode() not in kb.query("CONSTRUCT WHERE { ?s ?p ?o }").data


def test_a_source_whose_file_is_gone_is_reported_and_can_be_removed(home, kb):
    file = home.write("in/a.wsdl", wsdl())
    kb.annotate("in", "out.ttl")
    file.unlink()
    assert "is gone" in kb.ingest("in").warnings[0].message
    with pytest.raises(UsageError, match=r'did you mean "in/a\.wsdl"'):
        kb.remove("in/a.wsl")
    assert kb.remove("in") == ["in/a.wsdl"]
    assert (kb.status().sources, kb.status().predictions, kb.items()) == (0, 0, [])


@pytest.mark.parametrize("together", [True, False])
@pytest.mark.parametrize(("removed", "left"), [("a.ttl", "B"), ("b.ttl", "A")])
def test_a_triple_that_two_ontologies_share_is_seen_once_and_outlives_either(
    home, kb, together, removed, left
):
    home.write("a.ttl", turtle(':Shared a owl:Class ; :size "01"^^xsd:int . :A a owl:Class .'))
    home.write("b.ttl", turtle(":Shared a owl:Class ; :size 1 . :B a owl:Class ."))
    for paths in [["a.ttl", "b.ttl"]] if together else ["a.ttl", "b.ttl"]:
        kb.ingest(paths)
    assert (repeated_triples(kb), kb.status().classes) == ([], 3)
    kb.remove(removed)
    assert column(kb, "SELECT ?c { ?c a owl:Class }") == [
        f"http://example.org/{name}" for name in (left, "Shared")
    ]
    assert column(kb, "SELECT ?size { ?c :size ?size }") == [1]


def test_an_imported_ontology_becomes_a_source_of_its_own(home, kb):
    home.write("main.ttl", turtle(":main a owl:Ontology ; owl:imports :upper ."))
    home.write("top.ttl", turtle(":upper a owl:Ontology . :Thing a owl:Class ."))
    assert kb.ingest("main.ttl").added == ("main.ttl", "top.ttl")
    assert kb.ingest("main.ttl").unchanged == ("main.ttl", "top.ttl")


def test_a_wsdl_that_another_imports_is_counted_once_in_whatever_order_they_come(kb):
    folder = CASES / "wsdl-circular-imports"
    for path in (folder / "contract.wsdl", folder, folder):
        kb.ingest(path)
    assert (kb.status().sources, kb.status().operations) == (1, 1)


def test_worker_processes_give_what_one_process_gives(home, kb, monkeypatch):
    kb.ingest(CASES)
    monkeypatch.setattr(ingest, "_PARALLEL_FROM_BYTES", 0)
    steps = []
    parallel = KnowledgeBase("other", progress=lambda done, total: steps.append(done == total))
    parallel.ingest(CASES)
    assert (parallel.items(), parallel.status()) == (kb.items(), kb.status())
    assert steps.count(True) == 1


def test_the_base_is_set_once(home):
    home.write("a.wsdl", wsdl())
    KnowledgeBase(base="https://example.org/id").ingest("a.wsdl")
    assert KnowledgeBase().items("service")[0].iri == "https://example.org/id/source/a.wsdl/service/Weather"
    with pytest.raises(UsageError, match="was created with"):
        KnowledgeBase(base="urn:other:").ingest("a.wsdl")
    with pytest.raises(UsageError, match="absolute IRI"):
        KnowledgeBase("new", base="no iri").ingest("a.wsdl")


def test_the_service_of_an_imported_wsdl_is_counted_once_and_alone_when_it_is_given_alone(home, kb):
    home.write("in/a.wsdl", wsdl("Inner"))
    outer = (
        '<definitions xmlns="http://schemas.xmlsoap.org/wsdl/"><import namespace="urn:t" location="a.wsdl"/>'
    )
    home.write("in/z.wsdl", outer + "</definitions>")
    assert kb.ingest("in").added == ("in/z.wsdl",)
    assert kb.ingest("in").sources == ("in/z.wsdl",)
    assert (kb.status().services, kb.status().operations) == (1, 1)
    assert kb.ingest("in/a.wsdl").added == ("in/a.wsdl",)


def test_an_edited_file_moves_with_the_others_of_its_folder(home, kb):
    home.write("in/a.wsdl", wsdl("A", ["city"]))
    home.write("in/b.wsdl", wsdl("B", []))
    kb.ingest("in")
    kb.label({named(kb, "city").iri: "town"})
    (home.path / "in").rename("moved")
    home.write("moved/a.wsdl", wsdl("A", ["city", "country"]))
    assert kb.ingest("moved").updated == ("moved/a.wsdl", "moved/b.wsdl")
    assert named(kb, "city").label == "town"


def test_a_definitions_root_in_any_namespace_is_wsdl_only_if_it_has_port_types(home, kb, dataset):
    home.write("process.xml", '<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL"/>')
    done = kb.ingest([".", dataset("wsdl-fixtures")])
    assert (done.failures, "process.xml" in done.sources) == ((), False)
    assert "node-soap/wsdl/attachments.wsdl" in done.sources


@pytest.mark.loopback
def test_with_fetch_an_address_is_a_source_whose_query_stays_out_of_the_export(home, kb):
    home.write("site/weather.asmx", wsdl())
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory="site")) as server:
        Thread(target=server.handle_request, daemon=True).start()
        host = f"127.0.0.1:{server.server_port}"
        done = kb.annotate(f"http://{host}/weather.asmx?wsdl&key=SECRET", "out.ttl", fetch=True)
    assert (done.ingested.added, done.exported.counts["operations"]) == ((f"{host}/weather.asmx",), 1)
    assert "SECRET" not in (home.path / "out.ttl").read_text()
