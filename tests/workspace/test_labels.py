import pytest

from tests.samples import column, form, named, page, repeated_triples, turtle, wsdl
from wsmeta_rdf.errors import InputError


@pytest.fixture
def weather(home, kb):
    home.write("a.wsdl", wsdl())
    kb.ingest("a.wsdl")
    return kb


def labels(kb):
    return {item.name or item.caption: item.label for item in kb.items() if item.origin == "given"}


def test_a_table_as_a_spreadsheet_saves_it_records_decisions_and_plain_facts(home, weather):
    city, zip_code = named(weather, "city").iri, named(weather, "zipCode").iri
    table = home.write("l.csv", f"IRI;Label\r\n{city}; Städte \r\n{zip_code};\r\n;\r\n".encode("cp1252"))
    assert weather.label(table).new_concepts == ("Städte",)
    assert column(weather, "SELECT ?label { ?item wsmeta:datatype/skos:prefLabel ?label }") == ["Städte"]
    assert column(weather, "SELECT ?item { [] a wsmeta:Decision ; rdf:subject ?item }") == [city]


def test_a_table_is_applied_whole_or_not_at_all(home, weather):
    city = named(weather, "city").iri
    table = home.write("l.csv", f"iri,label\n{city},town\nurn:nothing,x\n{city},village\n")
    with pytest.raises(InputError, match=r"(?s)row 3: .* not the IRI of an item.*row 4: .* another label"):
        weather.label(table)
    assert labels(weather) == {}


def test_a_new_label_replaces_the_old_one_and_the_guess_and_wins_over_the_source(home, kb):
    home.write(
        "a.wsdl", wsdl(outputs=[], inputs=["city"], part_attributes='sawsdl:modelReference="urn:x:Place"')
    )
    kb.ingest("a.wsdl")
    kb.learn()
    assert labels(kb) == {"city": "Place"}
    for label in ("village", "town"):
        kb.label({named(kb, "city").iri: label, named(kb, "Weather").iri: label})
    assert labels(kb) == {"city": "town", "Weather": "town"}
    assert (kb.status().labels, kb.status().unapplied_labels) == (2, 0)
    assert column(kb, "SELECT ?p { ?p a wsmeta:Prediction ; rdf:predicate wsmeta:category }") == []


def test_a_concept_that_a_source_brought_is_known_by_its_label(home, weather):
    home.write("b.wsdl", wsdl("B", ["spot"], [], 'sawsdl:modelReference="urn:x:Place"'))
    weather.ingest("b.wsdl")
    weather.label({named(weather, "city").iri: "place"})
    assert named(weather, "city").concept == "urn:x:Place"


def test_labels_that_come_before_any_suggestion_are_the_vocabulary(weather):
    weather.label({named(weather, "city").iri: "town"})
    weather.learn()
    assert [concept.label for concept in weather.vocab()] == ["town"]
    assert weather.status().vocabularies == {"category": "starter", "domain": "starter", "datatype": "labels"}
    assert {"town", "postal code"} <= {concept.label for concept in weather.vocab(starter=True)}


def test_labels_that_come_after_suggestions_grow_the_starter_taxonomy(weather):
    starter = weather.vocab()
    weather.learn()
    done = weather.label(
        {named(weather, "city").iri: "Postal Code", named(weather, "temperature").iri: "warmth"}
    )
    assert done.new_concepts == ("warmth",)
    assert named(weather, "city").concept == "https://w3id.org/wsmeta/datatype#PostalCode"
    assert len(weather.vocab()) == len(starter) + 1
    weather.learn()
    assert named(weather, "zipCode").label == "postal code"
    with pytest.raises(InputError, match='did you mean "PostalCode"'):
        weather.label({named(weather, "city").iri: "datatype:PostalCod"})


def test_a_set_vocabulary_is_closed_and_takes_synonyms(home, weather):
    weather.learn()
    weather.vocab(home.write("v.csv", "label,synonyms\nmunicipality,city|town\npostcode,zip code\n"))
    assert named(weather, "zipCode").origin is None
    with pytest.raises(InputError, match='did you mean "municipality"'):
        weather.label({named(weather, "city").iri: "municipalty"})
    weather.label({named(weather, "city").iri: "town"})
    weather.learn()
    assert (named(weather, "city").label, named(weather, "zipCode").label) == ("municipality", "postcode")


def test_labels_outlive_a_change_of_vocabulary(home, weather):
    weather.label({named(weather, "city").iri: "Town", named(weather, "temperature").iri: "Warmth, felt"})
    weather.vocab(home.write("v.csv", 'label\nTown\n"Warmth, felt"\n'))
    assert repeated_triples(weather) == []
    weather.vocab(home.write("v.ttl", turtle(':c1 a skos:Concept ; skos:prefLabel "town"@en .')))
    assert named(weather, "city").concept == "http://example.org/c1"
    assert named(weather, "temperature").label == "Warmth, felt"


def test_a_label_that_two_concepts_share_asks_for_the_iri(home, weather):
    weather.vocab(
        home.write("v.ttl", turtle(':a a owl:Class ; rdfs:label "x" . :b a owl:Class ; rdfs:label "x" .'))
    )
    with pytest.raises(InputError, match="names 2 concepts"):
        weather.label({named(weather, "city").iri: "x"})
    weather.label({named(weather, "city").iri: "http://example.org/b"})
    assert named(weather, "city").concept == "http://example.org/b"


def test_concepts_are_read_from_skos_xl_obo_and_owl(home, kb, cases):
    maize = next(c for c in kb.vocab(cases / "ontology-skos-xl/input.ttl") if c.iri.endswith("c2"))
    assert (maize.label, set(maize.synonyms)) == ("maize", {"トウモロコシ", "corn"})
    obo = """@prefix o: <http://www.geneontology.org/formats/oboInOwl#> .
        :A a owl:Class ; rdfs:label "Herz"@de, "heart"@en ; o:hasExactSynonym "cor" ;
           o:hasRelatedSynonym [ rdfs:label "ticker" ] ; rdfs:subClassOf :B, owl:Thing, [ a owl:Restriction ] .
        :B a owl:Class ; owl:deprecated true ."""
    organ, heart = kb.vocab(home.write("o.owl", turtle(obo)))
    assert (heart.label, heart.synonyms, heart.parents) == ("heart", ("Herz", "cor", "ticker"), (organ.iri,))
    assert (organ.label, organ.deprecated, heart.deprecated) == ("B", True, False)


def test_a_deprecated_class_is_never_suggested(home, kb, cases):
    home.write("a.wsdl", wsdl(inputs=["Customer"]))
    kb.annotate("a.wsdl", "out.ttl", vocab=cases / "ontology-dead-import-deprecated/input.owl")
    assert named(kb, "Customer").concept.endswith("C2")
    assert column(kb, "SELECT ?c { [] rdf:object ?c . ?c owl:deprecated true }") == []


def test_a_directory_s_categories_are_labels(home, kb):
    kb.ingest(home.write("d.csv", "name,description,category\nA,Rain and sun,Met Office\nB,Wind and rain,\n"))
    assert labels(kb) == {"A": "Met Office"}


def test_labels_come_back_with_their_source(weather, caplog):
    weather.label({named(weather, "city").iri: "town"})
    weather.remove("a.wsdl")
    assert "kept but not applied" in caplog.text
    assert (weather.status().labels, weather.status().unapplied_labels) == (0, 1)
    weather.ingest("a.wsdl")
    assert labels(weather) == {"city": "town"}


LOGIN, JOIN, SEARCH = form("user", "pass"), form("user", "pass", "email"), form("q")


@pytest.mark.parametrize(
    ("before", "after", "applies"),
    [
        ([LOGIN], [LOGIN, SEARCH], True),
        ([LOGIN, SEARCH], [form("user", "pass", "remember"), SEARCH], True),
        ([LOGIN], [form("q", attributes='action="/find"'), LOGIN], True),
        ([LOGIN, LOGIN], [LOGIN, LOGIN, "<p>Edited</p>", form("q", attributes="id=s")], True),
        ([LOGIN], [SEARCH], False),
        ([LOGIN], [JOIN, LOGIN], False),
        ([LOGIN, JOIN], [JOIN], False),
        ([LOGIN, JOIN], [JOIN, LOGIN], False),
    ],
)
def test_a_label_follows_its_nameless_form_or_is_set_aside(home, kb, before, after, applies):
    kb.ingest(home.write("p.html", page(*before)))
    login, user = kb.items()[:2]
    kb.label({login.iri: "login", user.iri: "account"})
    kb.ingest(home.write("p.html", page(*after)))
    assert [item.label for item in kb.items() if item.origin] == (["login", "account"] if applies else [])
    assert kb.status().unapplied_labels == (0 if applies else 2)


def test_a_label_is_not_passed_on_to_a_namesake_field_even_by_the_same_table(home, kb):
    def fields(*captions):
        return page(
            "<form name=f>" + "".join(f"<label>{c} <input name=x></label>" for c in captions) + "</form>"
        )

    kb.ingest(home.write("p.html", fields("From", "To")))
    table = {kb.items("field")[1].iri: "destination"}
    kb.label(table)
    home.write("p.html", fields("From", "Via", "To"))
    kb.annotate("p.html", "out.ttl", labels=table)
    assert labels(kb) == {}
