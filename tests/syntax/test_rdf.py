import gzip
import json
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pyoxigraph as ox
import pytest
from hypothesis import given, settings

from tests.damage import damaged
from wsmeta_rdf.errors import InputError, LimitError, UsageError
from wsmeta_rdf.model.namespaces import OWL, RDF, RDFS, XSD
from wsmeta_rdf.syntax import rdf_sniff
from wsmeta_rdf.syntax.rdf import output_syntax, parse_rdf, rdf_syntax, write_rdf

BASE, E = "urn:wsmeta:source/a.owl", "http://example.org/e#"
# One graph in every syntax, with a literal that a store would rewrite.
LINES = [
    f"<{E}a> <{RDF}type> <{E}Café>",
    f'<{E}a> <{E}size> "01"^^<{XSD}int>',
    f'<{E}a> <{RDFS}label> " x\\ny"@en',
    f"<{E}a> <{E}knows> _:x",
]
BODY = f':a a :Café ;\n :size "01"^^<{XSD}int> ;\n <{RDFS}label> " x\\ny"@en ;\n :knows [] .\n'
SAMPLES = {
    "N-Triples": "".join(f"{line} .\n" for line in LINES),
    "N-Quads": "".join(f"{line} <{E}g> .\n" for line in LINES),
    "Turtle": f"# A comment\n@prefix : <{E}> .\n{BODY}",
    "TriG": f"PREFIX : <{E}>\n:g {{\n{BODY}}}\n",
    "RDF/XML": f"""<!DOCTYPE rdf:RDF [<!ENTITY e '{E}'>]>
<rdf:RDF xmlns:rdf="{RDF}" xmlns:rdfs="{RDFS}" xmlns="{E}">
<Café rdf:about="&e;a"><size rdf:datatype="{XSD}int">01</size>
<rdfs:label xml:lang="en"> x\ny</rdfs:label><knows rdf:nodeID="x"/></Café></rdf:RDF>""",
    "JSON-LD": json.dumps(
        {
            "size": {"@value": "01", "@type": XSD + "int"},
            "@context": {"@vocab": E},
            "@id": E + "a",
            "@type": "Café",
            RDFS + "label": {"@value": " x\ny", "@language": "en"},
            "knows": {},
        },
        indent=1,
        ensure_ascii=False,
    ),
    "OWL functional syntax": f"""Prefix(:=<{E}>)
Ontology(ClassAssertion(:Café :a) # (
DataPropertyAssertion(:size :a "01"^^xsd:int)
AnnotationAssertion(rdfs:label :a " x\ny"@en)
ObjectPropertyAssertion(:knows :a _:x))""",
    "OWL/XML": f"""<Ontology xmlns="{OWL}" xml:base="{E[:-1]}"><Prefix name="" IRI="{E}"/>
<ClassAssertion><Class IRI="#Café"/><NamedIndividual abbreviatedIRI=":a"/></ClassAssertion>
<DataPropertyAssertion><DataProperty IRI="#size"/><NamedIndividual IRI="#a"/>
<Literal datatypeIRI="{XSD}int">01</Literal></DataPropertyAssertion>
<AnnotationAssertion><AnnotationProperty abbreviatedIRI="rdfs:label"/><IRI>#a</IRI>
<Literal xml:lang="en"> x\ny</Literal></AnnotationAssertion>
<ObjectPropertyAssertion><ObjectProperty IRI="#knows"/><NamedIndividual IRI="#a"/>
<AnonymousIndividual nodeID="x"/></ObjectPropertyAssertion></Ontology>""",
}
SAVINGS = {
    "utf-8": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "cp1252": lambda text: text.encode("cp1252"),
    "gzip": lambda text: gzip.compress(text.encode(), mtime=0),
}


def lines(triples):
    """The statements, after a strict parse, with every blank node as `_:x`."""
    assert ox.serialize(ox.parse(triples, ox.RdfFormat.N_TRIPLES), format=ox.RdfFormat.N_TRIPLES) == triples
    found = re.sub(r"_:b\w+", "_:x", triples.decode()).split(" .\n")[:-1]
    return {line for line in found if not line.endswith(f"<{OWL}Ontology>")}


def parse(text, **options):
    return parse_rdf(text.encode(), BASE, **options)


def rdf_xml(body):
    return f'<rdf:RDF xmlns:rdf="{RDF}" xmlns:e="{E}">\n{body}</rdf:RDF>'


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("syntax", SAMPLES)
def test_every_syntax_gives_the_same_graph_however_it_is_saved(syntax, saving):
    data = SAVINGS[saving](SAMPLES[syntax])
    assert rdf_syntax(data) == syntax
    assert lines(parse_rdf(data, BASE).triples) == set(LINES)


@pytest.mark.parametrize("syntax", SAMPLES)
def test_blank_nodes_depend_on_the_bytes_and_the_base_alone(syntax):
    data = SAMPLES[syntax].encode()
    first, again, other = (parse_rdf(data, base).triples for base in (BASE, BASE, BASE + "2"))
    assert first == again
    assert not set(re.findall(rb"_:\w+", first)) & set(re.findall(rb"_:\w+", other))


def test_text_that_looks_like_a_blank_node_is_left_alone():
    text = '<urn:x:_:a> <urn:x:p> "> _:a ." .\n<urn:x:s> <urn:x:p> "a> _:b" .\n'
    assert parse(text).triples == text.encode()


@pytest.mark.parametrize("syntax", SAMPLES)
def test_an_invalid_iri_is_repaired_with_a_warning(syntax):
    text = SAMPLES[syntax].replace(":Café", f"<{E}Café>").replace("Café", "Café 100%")
    if syntax == "RDF/XML":
        text = rdf_xml(
            f'<rdf:Description rdf:about="{E}a"><rdf:type rdf:resource="{E}Café 100%"/></rdf:Description>'
        )
    parsed = parse(text)
    assert f"<{E}a> <{RDF}type> <{E}Café%20100%25>" in lines(parsed.triples)
    assert len(parsed.warnings) == 1
    assert "Café 100%" in parsed.warnings[0]


@pytest.mark.parametrize(
    ("written", "read"),
    [
        (" http://e.org/a ", "http://e.org/a"),
        ("http://e.org/a#b#c", "http://e.org/a#b%23c"),
        ("http://e.org/{a}|[b]", "http://e.org/%7Ba%7D%7C%5Bb%5D"),
        ("http://e.org:port/a", "http://e.org%3Aport/a"),
    ],
)
def test_repairs(written, read):
    assert lines(parse(f"<urn:x:s> <urn:x:p> <{written}> .").triples) == {f"<urn:x:s> <urn:x:p> <{read}>"}


@pytest.mark.parametrize(
    ("body", "expected", "warning"),
    [
        ('<e:A rdf:ID="a"/><e:A rdf:ID="a"/>', f"<{BASE}#a> <{RDF}type> <{E}A>", None),
        ('<e:A rdf:ID="1a"/>', f"<{BASE}#1a> <{RDF}type> <{E}A>", None),
        ('<e:A about="#a" cid="1"/>', f"<{BASE}#a> <{RDF}type> <{E}A>", "'cid'"),
        ('<e:A><e:p xml:lang="">a\r\nb</e:p></e:A>', f'_:x <{E}p> "a\\nb"', None),
        ('<e:A><e:p xml:lang="en_US">a</e:p></e:A>', f'_:x <{E}p> "a"@en-us', "read as 'en-us'"),
        ('<e:A><e:p rdf:parseType="Literal"/></e:A>', f'_:x <{E}p> ""^^<{RDF}XMLLiteral>', None),
        ('<e:A><e:p rdf:parseType="daml:collection"><e:B/></e:p></e:A>', f"_:x <{RDF}rest> <{RDF}nil>", None),
    ],
)
def test_rdf_xml_as_older_tools_wrote_it(body, expected, warning):
    parsed = parse(rdf_xml(body))
    assert expected in lines(parsed.triples)
    assert [warning in text for text in parsed.warnings] == ([True] if warning else [])


def test_a_later_line_may_show_the_real_syntax():
    start = "<urn:x:s> <urn:x:p> <urn:x:o> .\n"
    for rest in ("<urn:x:a> a <urn:x:b> .", "<urn:x:a> <urn:x:b> <urn:x:c d> <urn:x:g> .", "{<a> <b> <c>}"):
        assert len(lines(parse(start + rest).triples)) == 2


def test_triple_terms_are_left_out_with_a_warning():
    parsed = parse("PREFIX : <urn:x:> :a :b :c {| :d :e |} .")
    assert not parse("PREFIX : <urn:x:> :a :b <<( :c :d :e )>> .").triples
    assert lines(parsed.triples) == {"<urn:x:a> <urn:x:b> <urn:x:c>", "_:x <urn:x:d> <urn:x:e>"}
    assert "triple terms" in parsed.warnings[0]


@pytest.mark.parametrize(
    ("syntax", "old", "new", "message"),
    [
        ("N-Triples", '"01"', "01 02", "not valid N-Triples at line 2"),
        ("N-Triples", "size>", "size", "not valid N-Triples at line 2"),
        ("N-Quads", "@en", "@en en", "not valid N-Quads at line 3"),
        ("Turtle", ":knows", "foaf:knows", "not valid Turtle at line 6.*foaf"),
        ("TriG", ":knows", "foaf:knows", "not valid TriG at line 6.*foaf"),
        ("RDF/XML", "</rdf:RDF>", "", "not well-formed XML at line 5"),
        ("RDF/XML", '<knows rdf:nodeID="x"/>', "\n<knows><A/>\n<B/></knows>", "not valid RDF/XML at line 7"),
        ("JSON-LD", '"knows"', "knows", "not valid JSON-LD at line 15"),
        ("OWL functional syntax", ":size :a", ":size", "not valid OWL functional syntax at line 3"),
        ("OWL functional syntax", ":knows", "foaf:knows", "at line 6, near 'foaf:knows.*undefined prefix"),
        ("OWL/XML", '<DataProperty IRI="#size"/>', "", "not valid OWL/XML at line 3"),
        ("OWL/XML", "rdfs:label", "dc:title", "line 5: the prefix of 'dc:title'"),
    ],
)
def test_an_error_has_the_line_and_the_real_syntax(syntax, old, new, message):
    text = SAMPLES[syntax].replace(old, new)
    if syntax == "JSON-LD":
        text = text.replace("{", '{"@id": "a",', 1)
    with pytest.raises(InputError, match=message):
        parse(text)


def test_a_repairable_iri_does_not_hide_a_later_error():
    with pytest.raises(InputError, match="Turtle at line 3"):
        parse("@prefix : <urn:x:> .\n:a :b <c d> .\n:a :b .\n")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Base rates rose. Prefix (or suffix) them.",
        "# Title\n\n<https://example.org> is our site.",
        "import os\n",
        "@base: #fff;",
        "PREFIX : <urn:x:>\n# All\nselect * { ?s ?p ?o }",
        '{"openapi": "3.0.0", "example": {"@context": "urn:x:c"}}',
        "<html><body><p>.</p></body></html>",
        f'<svg xmlns:rdf="{RDF}"><rdf:RDF/></svg>',
        '<Ontology xmlns="urn:x:other"/>',
    ],
)
def test_other_files_are_not_rdf(text):
    assert rdf_syntax(text.encode()) is None


def test_json_ld_contexts_come_from_the_loader_alone():
    contexts = {
        "c/a.json": {"@context": ["b.json", {"@import": "b.json"}]},
        "c/b.json": {"@context": {"p": E + "p"}},
    }
    text = '{"@context": "c/a.json", "@id": "urn:x:s", "p": "v", "q": "w"}'
    parsed = parse(text, load_context=lambda name: json.dumps(contexts[name]).encode())
    assert lines(parsed.triples) == {f'<urn:x:s> <{E}p> "v"'}
    assert parsed.warnings == ("the key 'q' is not defined by a context and was left out",)
    with pytest.raises(InputError, match=r"context c/a\.json was not loaded"):
        parse(text)
    with pytest.raises(LimitError, match="include each other"):
        parse(text, load_context=lambda _: b'{"@context": "a.json"}')


@pytest.mark.parametrize(
    "text",
    [
        '{"@id": "a", "urn:x:p": ' + "[" * 50_000 + "]" * 50_000 + "}",
        "Ontology(SubClassOf(<a> " + "ObjectComplementOf(" * 50_000 + "<b>" + ")" * 50_002,
        "PREFIX : <urn:x:> :a :b " + "<<( :a :b " * 50_000 + ":c" + " )>>" * 50_000 + ".",
        rdf_xml("<e:A><e:p>" * 50_000 + "</e:p></e:A>" * 50_000),
    ],
    ids=range(4),
)
def test_deep_nesting_is_refused(text):
    with pytest.raises(LimitError):
        parse(text)


def test_gzip_is_limited_and_checked(monkeypatch):
    data = gzip.compress(SAMPLES["Turtle"].encode())
    with pytest.raises(InputError, match="gzip data is damaged"):
        parse_rdf(data[:-10], BASE)
    monkeypatch.setattr(rdf_sniff, "MAX_UNZIPPED_BYTES", 50)
    with pytest.raises(LimitError):
        parse_rdf(data, BASE)


def test_clean_turtle_imports_nothing_heavy():
    code = (
        "import sys; from wsmeta_rdf.syntax.rdf import parse_rdf; parse_rdf(b'BASE <urn:x:> [] a [].', 'urn:x:');"
        "print([m for m in ('lxml', 'rdflib', 'pyhornedowl', 'charset_normalizer') if m in sys.modules])"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"


@settings(max_examples=600)
@given(damaged([*map(str.encode, SAMPLES.values()), SAVINGS["gzip"](SAMPLES["Turtle"])]))
def test_damage_gives_strict_triples_or_our_error(data):
    with suppress(InputError):
        lines(parse_rdf(data, BASE).triples)


@pytest.mark.parametrize(
    "suffix", [".ttl", ".nt", ".nq", ".trig", ".rdf", ".OWL", ".xml", ".jsonld", ".json", ".n3"]
)
def test_what_is_written_reads_back(suffix):
    awkward = [f"<{E}b> <{RDF}type> <{E}1>", f'<{E}b> <{E}p> "a\\r\\n<&"', f"<{E}c> <{RDF}type> <{E}2>"]
    triples = "".join(f"{line} .\n" for line in LINES + awkward).replace("_:x", "_:0a").encode()
    assert lines(parse_rdf(write_rdf(triples, Path("a" + suffix)), BASE).triples) == {*LINES, *awkward}


def test_only_the_prefixes_in_use_are_declared():
    written = write_rdf(SAMPLES["N-Triples"].encode(), Path("a.ttl"))
    assert set(re.findall(rb"@prefix (\w+):", written)) == {b"rdf", b"rdfs", b"xsd"}


@pytest.mark.parametrize("line", [f'<{E}a> <{E}1> "x" .\n', f'<{E}a> <{E}p> "\\u0001" .\n'])
def test_what_rdf_xml_cannot_hold_is_refused(line):
    with pytest.raises(UsageError, match=r"write \.ttl instead"):
        write_rdf(line.encode(), Path("a.rdf"))


def test_an_unknown_extension_is_a_usage_error():
    with pytest.raises(UsageError, match=r"a\.txt .*\.ttl"):
        output_syntax(Path("a.txt"))
