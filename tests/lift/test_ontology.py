import re
from pathlib import Path

import pytest

from wsmeta_rdf.errors import InputError
from wsmeta_rdf.lift.ontology import lift_ontology
from wsmeta_rdf.lift.resolver import Resolver, read_document
from wsmeta_rdf.model.namespaces import OWL, RDFS, SKOS, SKOSXL, XSD
from wsmeta_rdf.model.terms import TYPE, from_ntriples, local_name, value_of


def lift(path, folder=None):
    folder = folder or path.parent
    base = "urn:wsmeta:source/" + path.relative_to(folder).as_posix()
    return lift_ontology(read_document(path), Resolver([folder]), base)


def case(cases, name):
    lifted = lift(next((cases / f"ontology-{name}").glob("input.*")))
    return set(from_ntriples(lifted.triples)), lifted.warnings


def named(triples, *types):
    kinds = {f"<{kind}>" for kind in types}
    return {local_name(value_of(s)) for s, p, o in triples if p == TYPE and o in kinds and s[0] == "<"}


@pytest.mark.parametrize(
    ("name", "classes", "properties", "text"),
    [
        ("owlxml-as-owl", {"Publication", "Journal", "Author"}, {"writtenBy", "issn"}, "Scholarly journal"),
        ("dtd-entities", {"Place", "Region"}, {"population"}, "Région côtière"),
        ("space-in-iri", {"Document", "Credit%20Note", "Invoice"}, {"corrects"}, "Credit note to a customer"),
        ("skos-xl", {"c1", "c2", "c3"}, set(), "トウモロコシ"),
        ("dead-import-deprecated", {"C1", "C2", "C3"}, {"signedBy"}, "Sales contract"),
    ],
)
def test_cases(cases, name, classes, properties, text):
    triples, _ = case(cases, name)
    assert named(triples, OWL + "Class", SKOS + "Concept") == classes
    assert named(triples, OWL + "ObjectProperty", OWL + "DatatypeProperty") == properties
    assert text in {value_of(o) for _, _, o in triples}


def test_details_of_the_cases(cases):
    library, geo, sales = (f"<http://example.org/{name}#" for name in ("library", "geo", "sales"))
    triples, _ = case(cases, "owlxml-as-owl")
    assert (library + "Journal>", f"<{RDFS}subClassOf>", library + "Publication>") in triples
    assert (library + "Journal>", f"<{RDFS}label>", '"Scholarly journal"@en') in triples
    assert (geo + "population>", f"<{RDFS}range>", f"<{XSD}integer>") in case(cases, "dtd-entities")[0]
    triples, warnings = case(cases, "space-in-iri")
    assert (sales + "corrects>", f"<{RDFS}domain>", sales + "Credit%20Note>") in triples
    assert [re.search("licence/ |Credit Note", warning)[0] for warning in warnings] == [
        "licence/ ",
        "Credit Note",
    ]
    assert {o for _, p, o in case(cases, "skos-xl")[0] if p == f"<{SKOSXL}literalForm>"} >= {'"maize"@en-gb'}
    (warning,) = case(cases, "dead-import-deprecated")[1]
    assert "http://retired.example.org/upper.owl" in warning


def ontology(name, *imports):
    return f"<{name}> a <{OWL}Ontology> .\n" + "".join(f"<{name}> <{OWL}imports> <{i}> .\n" for i in imports)


CATALOG = """<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">
<uri name="http://example.org/2/upper" uri="lib/x.txt"/></catalog>"""
UPPER = "http://example.org/2/upper"


@pytest.mark.parametrize(
    ("reference", "files", "found"),
    [
        ("../lib/b c.ttl", {"lib/b c.ttl": ontology("urn:x:b")}, "lib/b c.ttl"),
        (UPPER, {"catalog-v001.xml": CATALOG, "lib/x.txt": ontology("urn:x:b")}, "lib/x.txt"),
        (UPPER, {"src/upper.owl": ontology(UPPER + "#")}, "src/upper.owl"),
        (UPPER, {"upper.ttl": ontology("https://mirror.example.org/2/upper")}, "upper.ttl"),
        (UPPER, {"lib/top.ttl": ontology(UPPER), "lib/a.ttl": ontology("urn:x:a", UPPER)}, "lib/top.ttl"),
        (UPPER, {"top.ttl": f"<urn:x:b> <{OWL}versionIRI> <{UPPER}> ."}, "top.ttl"),
        (UPPER, {"src/upper.owl": ontology("http://example.org/1/upper")}, None),
        (UPPER, {"../top.ttl": ontology(UPPER)}, None),
        ("../../top.ttl", {"../top.ttl": ontology(UPPER)}, None),
    ],
)
def test_imports_are_found_in_the_folder(tmp_path, reference, files, found):
    folder = tmp_path / "given"
    for name, text in {"src/main.ttl": ontology("urn:x:main", reference, "urn:x:main", OWL), **files}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    lifted = lift(folder / "src/main.ttl", folder)
    assert [Path(location) for location in lifted.imports] == ([folder / found] if found else [])
    assert sum("not" in warning and "loaded" in warning for warning in lifted.warnings) == (not found)
    assert str(tmp_path) not in lifted.triples.decode() + "".join(lifted.warnings)


def test_a_json_ld_context_is_read_only_inside_the_folder(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "c.json").write_text('{"@context": {"p": "urn:x:p"}}')
    path = tmp_path / "in/a.jsonld"
    path.write_text('{"@context": "../c.json", "@id": "urn:x:s", "p": "v"}')
    assert lift(path, tmp_path).triples == b'<urn:x:s> <urn:x:p> "v" .\n'
    with pytest.raises(InputError, match="was not loaded"):
        lift(path)


@pytest.mark.parametrize(
    ("name", "pattern", "count"),
    [
        ("benchmark", "*/onto.rdf", 51),
        ("conference", "**/*.owl", 7),
        ("anatomy", "**/*.owl", 2),
        ("humanities", "**/*.rdf", 24),
        ("queries", "data/*.ttl", 5),
        ("sws-tc", "ontology/*", 50),
        ("jgd", "ontology/*", 6),
        ("owl-s", "*/**/*.*", 64),
    ],
)
def test_real_ontologies_load(dataset, name, pattern, count):
    paths = sorted(dataset(name).glob(pattern))
    paths = [path for path in paths if path.is_file()]
    assert len(paths) == count
    for path in paths:
        if path.as_posix().endswith(("1.2/ProfileDeprecatedElements.owl", "1.1/BookNonMedicalTransport.owl")):
            with pytest.raises(InputError, match=r"not well-formed XML at line \d+"):
                lift(path)
        else:
            assert lift(path).triples, path
