import numpy as np
import pytest

from tests.learn.records import operation, predict, service, vocabulary
from wsmeta_rdf.learn.bags import bag
from wsmeta_rdf.learn.ensemble import Ensemble
from wsmeta_rdf.learn.method import Task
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


def test_votes_are_multiplied_and_an_empty_bag_abstains():
    odds = iter([3, 12])

    def fixed_odds(rows, targets, classes, seed):
        return np.vstack([np.zeros((rows.shape[1], classes)), np.log([next(odds), 1])])

    services = (service("rain", description="wet"), service("cash", description="rich"), service("rains"))
    task = Task(Catalogue(services), {"rain": "c1", "cash": "c2"}, {Level.CATEGORY: CATEGORIES})
    ensemble = Ensemble(fixed_odds, "A/B")
    ranked = ensemble.predict(ensemble.fit(task, 0), task)[Level.CATEGORY]
    # Both bags: the root of 3 x 12, or 6 to 1. Bag B alone: 12 to 1.
    assert [ranking[0][1] for ranking in ranked] == pytest.approx([6 / 7, 6 / 7, 12 / 13], abs=2e-4)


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
