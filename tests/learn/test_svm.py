import pytest

from tests.learn.records import operation, predict, service, vocabulary
from wsmeta_rdf.learn.bags import bag
from wsmeta_rdf.learn.methods import train
from wsmeta_rdf.model.concepts import Level
from wsmeta_rdf.model.items import Catalogue

CATEGORIES = vocabulary("c1", "c2", "c3")


def test_bags():
    quote = operation("getQuote", "symbol", outputs=["lastPrice"], input_message="{urn:leak}Ask")
    stocks = service("Stocks", quote, description="Delayed quotes", documentation="The markets")
    assert bag(stocks, "A") == {"delai": 1, "quot": 1}
    assert bag(stocks, "B") == {"stock": 1, "market": 1, "get": 1, "quot": 1}
    assert bag(stocks, "C+D") == {"ask": 1, "symbol": 1, "last": 1, "price": 1}
    assert bag(stocks, "A+B")["quot"] == 2


@pytest.mark.parametrize("examples", [1, 2, 6])
def test_classes_with_one_example_and_services_with_no_known_word(examples):
    services = [service(f"s{i}", description="rain forecast") for i in range(examples)]
    labels = {s.iri: "c1" for s in services} | {"bank": "c2", "mail": "c3"}
    services += [service("bank", description="loan"), service("mail", operation("send", "letter"))]
    services += [service("x", description="forecasts"), service("y", description="loans"), service("z")]
    ranked = predict("svm", Catalogue(tuple(services)), labels, category=CATEGORIES)
    assert {iri: ranking[0][0] for iri, ranking in ranked.items()} == {"x": "c1", "y": "c2"}


def test_one_class_leaves_the_level_to_the_vocabulary():
    model = train("svm", Catalogue((service("a"), service("b"))), {"a": "c1"}, {Level.CATEGORY: CATEGORIES})
    assert model.methods[Level.CATEGORY] == "vocabulary"
