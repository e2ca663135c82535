import re
from collections import Counter, defaultdict

import pytest
import rdflib
from rdflib import RDF, SKOS, Graph, Literal, Namespace

from wsmeta_rdf.model import namespaces
from wsmeta_rdf.resources import resource

WSMETA = Namespace(namespaces.WSMETA)
LEVELS = ["category", "domain", "datatype"]
MATCHES = [SKOS.exactMatch, SKOS.closeMatch, SKOS.broadMatch]

# https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#autofill-field
# Without `webauthn`, which says how to fill a field and not what it means.
AUTOFILL_FIELD_NAMES = """
    name honorific-prefix given-name additional-name family-name honorific-suffix nickname
    organization-title username new-password current-password one-time-code organization
    street-address address-line1 address-line2 address-line3
    address-level4 address-level3 address-level2 address-level1 country country-name postal-code
    cc-name cc-given-name cc-additional-name cc-family-name cc-number cc-exp cc-exp-month cc-exp-year
    cc-csc cc-type transaction-currency transaction-amount language
    bday bday-day bday-month bday-year sex url photo
    tel tel-country-code tel-national tel-area-code tel-local tel-local-prefix tel-local-suffix
    tel-extension email impp
"""

# The input types of HTML that say something about meaning; no concept is a week.
TELLING_INPUT_TYPES = "search tel url email password date month time datetime-local number range color file"

# Heß and Kushmerick, figures 3 and 5 and the text of sections 1 to 3, with abbreviations written out.
PAPER = {
    "category": """business, communication, converter, country info, developers, finder, games, mathematics,
        money, news, web, travel, information provider""",
    "domain": """search books, find college, search college books, query flight, find job, find stock quote,
        book airline ticket, airline timetable, flight status, check balance, purchase""",
    "datatype": """address, number of adults, airline, author, book code, book condition, book details,
        book edition, book format, book search type, book subject, book title, number of children, city,
        class, college, college subject, company name, country, currency, departure date, return date,
        dest airport, dest city, duration, email, employee level, salary, person title, departure time,
        departure airport, number of passengers, zip code""",
}


@pytest.fixture(scope="module")
def graphs():
    return {level: Graph().parse(resource(f"ontologies/starter/{level}.ttl")) for level in LEVELS}


@pytest.fixture(params=LEVELS)
def level(request):
    return request.param


@pytest.fixture
def graph(graphs, level):
    return graphs[level]


def concepts(graph):
    return set(graph.subjects(RDF.type, SKOS.Concept))


def owners(graph):
    """The concepts of each label, with spaces and punctuation removed as in a parameter's name."""
    found = defaultdict(set)
    for concept, label in graph.subject_objects(SKOS.prefLabel | SKOS.altLabel):
        found[squeeze(label)].add(concept)
    return found


def squeeze(label):
    return re.sub(r"\W", "", label)


def test_concepts_have_camel_case_names_in_their_level_and_one_scheme(graph, level):
    (scheme,) = graph.subjects(RDF.type, SKOS.ConceptScheme)
    assert len(concepts(graph)) >= {"category": 40, "domain": 60, "datatype": 250}[level]
    assert set(graph.subjects()) == concepts(graph) | {scheme}
    for concept in concepts(graph):
        assert re.fullmatch(re.escape(namespaces.PREFIXES[level]) + "[A-Z][A-Za-z0-9]*", concept)
        assert list(graph.objects(concept, SKOS.inScheme)) == [scheme]


def test_no_property_is_misspelt(graph):
    text = {SKOS.prefLabel, SKOS.altLabel, SKOS.definition}
    ours = {WSMETA.autocomplete, WSMETA.control, WSMETA.typical}
    assert set(graph.predicates()) <= {RDF.type, SKOS.inScheme, SKOS.broader, *text, *MATCHES, *ours}


def test_each_concept_has_a_label_synonyms_and_a_one_sentence_definition(graph):
    for concept in concepts(graph):
        (label,) = graph.objects(concept, SKOS.prefLabel)
        (definition,) = graph.objects(concept, SKOS.definition)
        synonyms = set(graph.objects(concept, SKOS.altLabel))
        assert label.language == definition.language == "en"
        assert re.fullmatch(r"[A-Z][^.]+\.", definition)
        assert synonyms, concept
        assert label not in synonyms  # SKOS, integrity condition S13
        for text in (label, *synonyms):
            assert text.language
            assert str(text) == " ".join(text.lower().split())


def test_no_label_names_two_concepts(graph):
    assert {label: found for label, found in owners(graph).items() if len(found) > 1} == {}


def test_the_hierarchy_is_a_shallow_forest(graph):
    assert set(graph.objects(None, SKOS.broader)) <= concepts(graph)
    assert max(Counter(graph.subjects(SKOS.broader)).values()) == 1
    for concept in concepts(graph):
        ancestors = set(graph.objects(concept, SKOS.broader * "+"))
        assert concept not in ancestors
        assert len(ancestors) <= 3


def test_matches_are_terms_of_schema_org(graph):
    targets = {target for match in MATCHES for target in graph.objects(None, match)}
    assert targets
    assert targets - set(dir(rdflib.SDO)) == set()


def test_no_two_concepts_are_equated_through_an_exact_match(graphs):
    targets = Counter(o for graph in graphs.values() for _, o in graph.subject_objects(SKOS.exactMatch))
    assert [target for target, count in targets.items() if count > 1] == []


@pytest.mark.parametrize(("upper", "lower"), [("category", "domain"), ("domain", "datatype")])
def test_each_concept_names_typical_concepts_one_level_down(graphs, upper, lower):
    without = concepts(graphs[upper]) - set(graphs[upper].subjects(WSMETA.typical))
    assert {iri.fragment for iri in without} <= {"Games"}  # No domain is particular to games.
    assert set(graphs[upper].objects(None, WSMETA.typical)) - concepts(graphs[lower]) == set()


@pytest.mark.parametrize(
    ("predicate", "tokens"),
    [(WSMETA.autocomplete, AUTOFILL_FIELD_NAMES), (WSMETA.control, TELLING_INPUT_TYPES)],
    ids=["autocomplete", "control"],
)
def test_each_html_token_is_on_exactly_one_datatype(graphs, predicate, tokens):
    used = Counter(token for _, token in graphs["datatype"].subject_objects(predicate))
    assert used == Counter(map(Literal, tokens.split()))


def test_the_concepts_of_the_paper_are_covered(graph, level):
    assert {squeeze(name) for name in PAPER[level].split(",")} - set(owners(graph)) == set()


@pytest.mark.parametrize(
    "name", ["FirstName", "LastName", "EmailAddress", "PhoneNumber", "PostalCode", "City", "Password"]
)
def test_the_commonest_fields_have_synonyms_in_seven_languages(graphs, name):
    synonyms = graphs["datatype"].objects(Namespace(namespaces.DATATYPE)[name], SKOS.altLabel)
    assert {synonym.language for synonym in synonyms} == {"en", "de", "fr", "es", "it", "nl", "pt"}
