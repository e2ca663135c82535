import numpy as np
import pytest

from tests.learn.records import catalogue, concept, kept, operation, service, vocabulary
from wsmeta_rdf.learn.method import Task
from wsmeta_rdf.learn.vocabulary import evidence, guess
from wsmeta_rdf.model.concepts import Level
from wsmeta_rdf.model.items import Catalogue, Parameter
from wsmeta_rdf.workspace.shipped import starter_concepts

DATATYPE, DOMAIN, CATEGORY = Level.DATATYPE, Level.DOMAIN, Level.CATEGORY


class Thesaurus:
    """An encoder with one axis for each group of words, and one for all other text."""

    groups = ("doctor physician", "weather rain forecasts", "freight cargo")

    def __init__(self):
        self.seen = set()

    def embed(self, texts):
        self.seen.update(texts)
        counts = [[len({*text.split()} & {*group.split()}) for group in self.groups] for text in texts]
        rows = np.array([[*row, not any(row)] for row in counts], np.float32)
        return rows / np.linalg.norm(rows, axis=1, keepdims=True)


class Unavailable:
    def embed(self, texts):
        return None


@pytest.fixture(scope="module")
def starters():
    return {level: starter_concepts(level) for level in Level}


def ranked(task, level=DATATYPE):
    """Return each item's ranking, with labels for IRIs."""
    known = task.vocabularies[level]
    rankings = zip(task.items(level), guess(task)[level].rankings(), strict=True)
    return {item.name: tuple((known[iri].label, p) for iri, p in ranking) for item, ranking in rankings}


def task(items, *concepts, level=DATATYPE, **more):
    return Task(items, {}, {level: vocabulary(*concepts)}, **more)


def field(name, **fields):
    return Parameter(name, 0, **{"control": "text"} | fields)


def test_the_encoder_finds_a_concept_that_shares_no_word():
    found = task(catalogue(operation("op", "physician", "flange")), "doctor", "freight", encoder=Thesaurus())
    assert kept(ranked(found)) == {"physician": "doctor"}
    assert [text for text, _ in evidence(found, DATATYPE, 0, "doctor")] == ["its text is close in meaning"]
    services = Catalogue((service("s", description="rain forecasts"),))
    found = task(services, "weather", "freight", level=CATEGORY, encoder=Thesaurus())
    assert kept(ranked(found, CATEGORY)) == {"s": "weather"}


def test_parameters_cost_one_vector_for_each_word():
    encoder, parts = Thesaurus(), ("Ship", "Crew", "Port", "Deck")
    guess(task(catalogue(operation("op", *(a + b for a in parts for b in parts))), "doctor", encoder=encoder))
    assert {"ship", "crew"} <= encoder.seen
    assert not any(" " in text for text in encoder.seen)


def test_an_encoder_without_its_model_is_as_none(starters):
    items = catalogue(operation("op", "zip", "physician"))
    results = [
        ranked(task(items, "postcode", "doctor", encoder=e, background=starters))
        for e in (Unavailable(), None)
    ]
    assert results[0] == results[1]


def test_a_concept_borrows_from_the_starter_concept_that_means_the_same(starters):
    fields = field("plz"), field("x", autocomplete="family-name"), field("y", control="tel"), field("iban")
    found = task(
        Catalogue(forms=(operation("f", *fields),)), "Postcode", "surname", "phone", background=starters
    )
    assert kept(ranked(found)) == {"plz": "Postcode", "x": "surname", "y": "phone"}
    ((text, _),) = evidence(found, DATATYPE, 0, "Postcode")
    assert '"postal code"' in text


def test_a_narrower_concept_does_not_take_over_what_the_starter_knows(starters):
    items = catalogue(operation("op", "zip", "name", "price"))
    assert not kept(
        ranked(task(items, "depot postal code", "vessel name", "fuel price", background=starters))
    )


LOGIN = Catalogue(
    forms=(operation("f", field("uname"), field("p", control="password"), field("remember_me")),)
)


def test_a_domain_borrows_typical_fields(starters):
    found = task(LOGIN, "sign in", "refund", level=DOMAIN, background=starters)
    assert kept(ranked(found, DOMAIN)) == {"f": "sign in"}


def test_starter_domains_keep_their_typical_fields_beside_datatypes_of_ones_own(starters):
    found = Task(LOGIN, {}, starters | {DATATYPE: vocabulary("flange")}, background=starters)
    assert kept(ranked(found, DOMAIN)) == {"f": "log in"}
    reasons = evidence(found, DOMAIN, 0, "https://w3id.org/wsmeta/domain#LogIn")
    assert any("typical" in text and "password" in text for text, _ in reasons)


def test_a_hierarchy_with_a_cycle_lends_all_the_same():
    background = vocabulary(
        concept("postcode", synonyms=("zip",), parents=("b",)), concept("b", parents=("postcode",))
    )
    found = task(catalogue(operation("op", "zip")), "Postcode", background={DATATYPE: background})
    assert kept(ranked(found)) == {"zip": "Postcode"}


def test_other_leads_where_nothing_fits_but_is_not_kept():
    found = ranked(task(catalogue(operation("op", "city", "flange")), "city", "Other"))
    assert found["flange"][0][0] == "Other"
    assert kept(found) == {"city": "city"}


def test_any_text_gets_a_weak_guess():
    found = ranked(task(catalogue(operation("op", "temprtur", "郵便")), "city", "temperature"))
    assert found["temprtur"][0][0] == "temperature"
    assert found["郵便"]
    assert not kept(found)


def test_names_that_mislead_the_starter_taxonomy(starters):
    items = catalogue(operation("getShippingRates", "currency", "class", "employees", "minutes", "WHSE_CD"))
    found = ranked(Task(items, {}, starters))
    assert found.pop("WHSE_CD")[0][0] == "warehouse"
    assert kept(found) == {"currency": "currency", "minutes": "duration"}


def test_evidence_is_that_of_the_item_and_concept_asked_for():
    form = operation("f", field("a"), field("b", caption="City", autocomplete="address-level2"))
    items = Catalogue((service("s", operation("op", "email")),), (form,))
    found = task(items, concept("city", autocomplete=("address-level2",)), "email")
    assert [text for text, _ in evidence(found, DATATYPE, 2, "city")] == [
        'words match in its autocomplete: "address-level2"',
        'words match in its caption: "City"',
    ]
    assert evidence(found, DATATYPE, 2, "email") == evidence(found, DATATYPE, 2, "unknown") == []
    assert evidence(found, DATATYPE, 0, "email")[0][0] == 'words match in its name: "email"'
