import csv
import io
import json
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

from tests.samples import EXAMPLE, page, turtle, wsdl
from wsmeta_rdf.cli import main


@pytest.fixture
def wsmeta(home, capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return SimpleNamespace(code=stop.value.code, out=out, err=err)

    return run


def test_the_main_job_on_the_example_and_each_of_its_queries(wsmeta):
    done = wsmeta("annotate", EXAMPLE / "sources", "-o", "catalogue.ttl")
    assert (done.code, done.err) == (0, "")
    assert "weak" in done.out
    assert [wsmeta(*command).code for command in (["validate"], ["validate", "catalogue.ttl"])] == [0, 0]
    for query in sorted((EXAMPLE / "queries").glob("*.rq")):
        assert json.loads(wsmeta("query", query, "--format", "json").out)["results"]["bindings"], query.name


def test_one_broken_file_gives_exit_code_3_and_only_broken_ones_1(home, wsmeta):
    home.write("in/good.wsdl", wsdl())
    home.write("in/bad.wsdl", wsdl()[:200])
    done = wsmeta("annotate", "in", "-o", "out.ttl")
    assert (done.code, (home.path / "out.ttl").exists()) == (3, True)
    assert done.err.startswith("error: in/bad.wsdl: not well-formed")
    assert wsmeta("ingest", "in/bad.wsdl").code == 1


def test_a_missing_import_is_a_warning(wsmeta, cases):
    done = wsmeta("ingest", cases / "wsdl-unreachable-import")
    assert done.code == 0
    assert "http://retired.example.org/common.xsd" in done.err


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        ("annotate nowhere -o out.ttl", 2, "no such file"),
        ("annotate a.wsdl -o out.docx", 2, ".ttl"),
        ("annotate a.wsdl -o nowhere/out.ttl", 2, "no such folder"),
        ("annotate a.wsdl -o out.ttl --vocab nowhere.csv", 2, "no such file"),
        ("annotate a.wsdl -o out.ttl --vocab a.wsdl", 1, "a.wsdl"),
        ("annotate a.wsdl -o out.ttl --min-confidence 50", 2, "between 0 and 1"),
        ("items --level nonsense", 2, "service"),
        ("items --kb nowhere", 1, "wsmeta ingest"),
        ("ingest a.wsdl --kb a.wsdl", 1, "holds something else"),
        ("label a.wsdl", 1, "iri"),
        ("label .", 1, "regular file"),
        ("predict", 1, "wsmeta learn"),
        ("export --as wadl -o out.ttl", 2, "owl-s"),
        ("export --as sssom -o out.tsv", 1, "no mappings"),
        ("reason a.wsdl", 1, "a.wsdl"),
        ("reason --engine hermit", 2, "owlrl"),
        ("validate --engine hermit", 2, "pyshacl"),
        ("why nobody a Nothing", 2, "nobody"),
    ],
)
def test_a_mistake_gets_a_message_and_no_traceback(home, wsmeta, arguments, code, message):
    wsmeta("ingest", home.write("a.wsdl", wsdl()))
    done = wsmeta(*arguments.split())
    assert (done.code, done.out) == (code, "")
    assert message in done.err


def test_the_knowledge_base_is_the_option_else_the_variable(home, wsmeta, monkeypatch):
    home.write("a.wsdl", wsdl())
    monkeypatch.setenv("WSMETA_KB", "by-variable")
    wsmeta("ingest", "a.wsdl")
    wsmeta("--kb", "before", "ingest", "a.wsdl")
    wsmeta("ingest", "a.wsdl", "--kb", "after")
    assert sorted(path.name for path in home.path.iterdir()) == ["a.wsdl", "after", "before", "by-variable"]


def test_json_is_alone_on_standard_output_with_the_documented_keys(home, wsmeta):
    wsmeta("annotate", home.write("a.wsdl", wsdl()), "-o", "out.ttl")
    counts = json.loads(wsmeta("status", "--format", "json").out)
    assert [counts[key] for key in ("services", "operations", "inputs", "outputs", "forms")] == [
        1,
        1,
        2,
        1,
        0,
    ]
    (operation,) = json.loads(wsmeta("items", "--level", "operation", "--format", "json").out)
    keys = "iri level source parent name position label concept confidence origin alternatives cluster"
    assert list(operation)[:12] == keys.split()
    assert operation["parent"] == "urn:wsmeta:source/a.wsdl/service/Weather"
    assert json.loads(wsmeta("items", "--level", "form", "--format", "json").out) == []


def test_text_from_files_is_no_formula_in_a_sheet_and_no_escape_on_a_terminal(home, wsmeta):
    wsmeta("ingest", home.write("p.html", page('<form><input name="=1+1"><input name="a\x1b[2J"></form>')))
    rows = list(csv.DictReader(io.StringIO(wsmeta("items", "--level", "field", "--format", "csv").out)))
    assert rows[0]["name"] == "'=1+1"
    assert "\x1b" not in wsmeta("items").out


def test_a_listed_vocabulary_can_be_set_again(home, wsmeta):
    wsmeta("ingest", home.write("a.wsdl", wsdl()))
    listed = wsmeta("vocab", "--for", "domain", "--format", "csv").out
    assert wsmeta("vocab", home.write("mine.csv", listed), "--for", "domain").code == 0
    assert wsmeta("vocab", "--for", "domain", "--format", "csv").out == listed


def test_reason_reports_inconsistency_and_unsatisfiable_classes(home, wsmeta):
    schema = home.write(
        "schema.ttl", turtle(":Catdog rdfs:subClassOf :Cat, :Dog . :Cat owl:disjointWith :Dog .")
    )
    done = wsmeta("reason", schema)
    assert (done.code, "1 unsatisfiable class" in done.out, "inconsistent" in done.out) == (0, True, False)
    done = wsmeta("reason", schema, home.write("facts.ttl", turtle(":x a :Catdog .")))
    assert done.code == 1
    assert all(part in done.out for part in ("inconsistent", "cax-dw", "facts.ttl", "schema.ttl"))
    assert wsmeta("validate", schema, "facts.ttl").code == 1


def test_help_imports_no_heavy_library():
    script = "import sys, wsmeta_rdf.cli as cli\ntry: cli.main(['--help'])\nfinally: print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.split()
    assert "typer" in modules
    assert not {"numpy", "rdflib", "pyoxigraph", "lxml", "rich", "sklearn"} & set(modules)


def test_every_command_of_the_example_s_tour_works(home, wsmeta):
    shutil.copytree(EXAMPLE, "kb")
    commands = [
        line.split()[1:]
        for line in (EXAMPLE / "README.md").read_text().splitlines()
        if line.startswith("wsmeta ")
    ]
    assert len(commands) > 10
    assert [command for command in commands if wsmeta(*command).code] == []


def test_align_lists_mappings_and_evaluate_lists_the_misses(home, wsmeta):
    home.write("a.ttl", turtle(":Paper a owl:Class . :Venue a owl:Class ."))
    home.write("b.ttl", turtle("<urn:b:Paper> a owl:Class ."))
    (row,) = json.loads(wsmeta("align", "a.ttl", "b.ttl", "--format", "json").out)
    assert (row["source"], row["relation"], row["target"]) == ("http://example.org/Paper", "=", "urn:b:Paper")
    assert "1 mapping" in wsmeta("align", "a.ttl", "b.ttl", "-o", "out.rdf").out
    home.write(
        "ref.ttl", turtle(":Paper skos:exactMatch <urn:b:Paper> . :Venue skos:exactMatch <urn:b:Place> .")
    )
    out = wsmeta("evaluate", "out.rdf", "--reference", "ref.ttl").out
    assert all(part in out for part in ("precision 1.0", "recall 0.5", "urn:b:Place"))
