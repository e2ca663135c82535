import pytest
import rdflib
from rdflib.namespace import OWL, RDF, SKOS

from tests.samples import column, repeated_triples, turtle
from wsmeta_rdf.errors import InputError, UsageError

A, B = rdflib.Namespace("http://example.org/"), rdflib.Namespace("http://other.example/")
LEFT = ":Paper a owl:Class . :Author a owl:Class . :Venue a owl:Class . :title a owl:DatatypeProperty ."
RIGHT = f"@prefix : <{B}> . " + LEFT.replace("Venue", "Zq")
SAME = {(str(A[name]), "=", str(B[name])) for name in ("Paper", "Author", "title")}


@pytest.fixture(autouse=True)
def files(home):
    home.write("a.ttl", turtle(LEFT))
    home.write("b.ttl", turtle(RIGHT))


def claims(alignment):
    return {match.claim for match in alignment.selected}


@pytest.mark.parametrize("method", ["default", "omap"])
@pytest.mark.parametrize("out", ["out.sssom.tsv", "out.rdf", "out.ttl"])
def test_two_files_align_with_no_knowledge_base_into_each_format(home, kb, method, out):
    assert claims(kb.align("a.ttl", "b.ttl", out, method=method)) == SAME
    assert not kb.path.exists()
    reference = home.write(
        "ref.ttl", turtle(f"<{B.Paper}> owl:equivalentClass :Paper . :Venue skos:exactMatch <{B.Zq}> .")
    )
    score = kb.evaluate_alignment(reference, out)
    assert (score.precision, score.recall, score.missed) == (1 / 3, 1 / 2, ((str(A.Venue), "=", str(B.Zq)),))
    assert kb.ingest(".").sources == ("a.ttl", "b.ttl", "ref.ttl")


def test_turtle_has_the_axiom_for_each_kind_and_says_that_it_is_a_guess(kb):
    kb.align("a.ttl", "b.ttl", "owl.ttl")
    graph = rdflib.Graph().parse("owl.ttl")
    assert {(A.Paper, OWL.equivalentClass, B.Paper), (A["title"], OWL.equivalentProperty, B["title"])} <= set(
        graph
    )
    assert len(list(graph.subjects(RDF.type, RDF.Statement))) == 3
    kb.align("a.ttl", "b.ttl", "skos.ttl", skos=True)
    assert (A.Paper, SKOS.exactMatch, B.Paper) in rdflib.Graph().parse("skos.ttl")


def test_saved_mappings_are_weighted_statements_with_scores_and_never_facts(kb):
    for _ in range(2):
        kb.align("a.ttl", "b.ttl", save=True)
    query = """SELECT DISTINCT ?m { ?m a wsmeta:Mapping ; rdf:predicate skos:exactMatch ; wsmeta:confidence ?weight ;
        ?matcher ?score ; prov:wasGeneratedBy/wsmeta:method "default" FILTER CONTAINS(STR(?matcher), "/score#") }"""
    assert len(column(kb, query)) == 3
    assert column(kb, "SELECT ?s { ?s skos:exactMatch|owl:equivalentClass ?o }") == []
    assert (kb.status().alignments, kb.status().mappings, kb.validate().valid) == (1, 0, True)
    assert kb.export("out.sssom.tsv", "sssom").counts == {"mappings": 3}
    assert kb.evaluate_alignment("out.sssom.tsv").f1 == 1


def test_ingested_sources_are_aligned_as_their_files_are_now_or_without_them(home, kb):
    kb.ingest(".")
    home.write("a.ttl", turtle(LEFT + ":Zq a owl:Class ."))
    (home.path / "b.ttl").unlink()
    assert len(kb.align("a.ttl", "b.ttl").selected) == 4
    assert kb.status().alignments == 1
    kb.remove("b.ttl")
    assert (kb.status().alignments, column(kb, "SELECT ?m { ?m a wsmeta:Mapping }")) == (0, [])


def test_decisions_hold_at_once_in_later_runs_and_the_other_way_round(home, kb):
    kb.align("a.ttl", "b.ttl", save=True)
    rows = {row.name: row.iri for row in kb.review() if row.name == row.suggestion}
    sheet = home.write(
        "s.csv", f"iri,label,verdict\n{rows['Paper']},,yes\n{rows['title']},,no\n{rows['Author']},zq,\n"
    )
    assert kb.label(sheet).mappings == 4
    expected = {(str(A.Paper), "=", str(B.Paper)), (str(A.Author), "=", str(B.Zq))}
    kb.export("now.sssom.tsv", "sssom")
    assert (home.path / "now.sssom.tsv").read_text().count("ManualMappingCuration") == 2
    assert kb.export("now.rdf", "alignment").counts == {"mappings": 2}
    assert claims(kb.align("a.ttl", "b.ttl")) == expected
    assert kb.label(sheet).mappings == 4
    assert claims(kb.align("b.ttl", "a.ttl")) == {claim[::-1] for claim in expected}
    assert [row for row in kb.review() if row.iri in rows.values()] == []
    assert len(column(kb, "SELECT ?s { ?s skos:exactMatch ?o }")) == 2
    assert (repeated_triples(kb), kb.validate().valid) == ([], True)


def test_a_target_that_the_ontology_lacks_gets_the_nearest(kb):
    kb.align("a.ttl", "b.ttl", save=True)
    with pytest.raises(InputError, match='did you mean "Author"'):
        kb.label({kb.review()[0].iri: "Autor"})


def test_mistakes_are_named_before_any_work(home, kb):
    with pytest.raises(UsageError, match=r"sssom\.tsv"):
        kb.align("a.ttl", "b.ttl", "out.docx")
    with pytest.raises(UsageError, match="one of the inputs"):
        kb.align("a.ttl", "b.ttl", "b.ttl")
    with pytest.raises(UsageError, match="no such file"):
        kb.align("a.ttl", "c.ttl")
    with pytest.raises(InputError, match="no class"):
        kb.align("a.ttl", home.write("empty.ttl", turtle(":o a owl:Ontology .")))


def test_an_exported_alignment_is_of_one_pair_in_one_direction(home, kb):
    home.write("c.ttl", turtle("<urn:c:Paper> a owl:Class ."))
    for pair in ("a.ttl", "b.ttl"), ("b.ttl", "a.ttl"), ("a.ttl", "c.ttl"):
        kb.align(*pair, save=True)
    with pytest.raises(UsageError, match="2 pairs"):
        kb.export("out.rdf", "alignment")
    assert kb.export("out.rdf", "alignment", sources=["a.ttl", "b.ttl"]).counts == {"mappings": 3}
