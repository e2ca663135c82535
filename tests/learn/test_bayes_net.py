from itertools import product

import numpy as np
import pytest
from scipy import sparse

from tests.learn.records import catalogue, kept, operation, predict, vocabulary
from wsmeta_rdf.learn.bayes_net import Network, Posterior
from wsmeta_rdf.learn.methods import train
from wsmeta_rdf.learn.naive_bayes import SMOOTHING
from wsmeta_rdf.model.concepts import Level
from wsmeta_rdf.model.items import Catalogue, Parameter


def random_network(random):
    terms = random.dirichlet(np.ones(5), 4)
    return Network(random.dirichlet(np.ones(3)), random.dirichlet(np.ones(4), 3), np.log(terms).T)


def enumerated(network, counts, domain, datatypes):
    """Sum the joint distribution over every assignment of one form."""
    domains, fields = np.zeros(3), np.zeros((len(counts), 4))
    for d, *ts in product(
        *(range(n) if g < 0 else [g] for n, g in [(3, domain), *((4, t) for t in datatypes)])
    ):
        joint = network.domain[d]
        for t, bag in zip(ts, counts, strict=True):
            joint *= network.datatype[d, t] * np.prod(np.exp(network.log_term[:, t]) ** bag)
        domains[d] += joint
        fields[range(len(ts)), ts] += joint
    return domains / domains.sum(), fields / domains.sum()


@pytest.mark.parametrize("seed", range(10))
def test_posteriors_equal_brute_force_enumeration(seed):
    random = np.random.default_rng(seed)
    network, owners = random_network(random), np.array([0, 0, 0, 2, 2])  # The second form has no field.
    counts = random.integers(0, 3, (5, 5))
    domains, datatypes = random.integers(-4, 3, 3).clip(-1), random.integers(-6, 4, 5).clip(-1)
    posterior = Posterior(network, sparse.csr_array(counts), owners, domains, datatypes)
    for form in range(3):
        own = owners == form
        expected = enumerated(network, counts[own], domains[form], datatypes[own])
        np.testing.assert_allclose(posterior.domains[form], expected[0], atol=1e-12)
        np.testing.assert_allclose(posterior.datatypes(slice(None))[own], expected[1], atol=1e-12)


def test_thousands_of_fields_and_terms_do_not_underflow():
    random = np.random.default_rng(0)
    counts = sparse.csr_array(random.integers(0, 900, (6500, 5)))
    posterior = Posterior(
        random_network(random), counts, np.zeros(6500, int), np.array([-1]), np.full(6500, -1)
    )
    np.testing.assert_allclose(posterior.datatypes(slice(None)).sum(axis=1), 1)


VOCABULARIES = {"domain": vocabulary("B", "P"), "datatype": vocabulary("bt", "au", "pt", "sn")}
LABELS = {"b": "B", "b/title": "bt", "b/author": "au", "p": "P", "p/title": "pt", "p/surname": "sn"}
TRAINING = (operation("b", "title", "author"), operation("p", "title", "surname"))


def test_tables_are_smoothed_frequencies():
    model = train("bayes-net", catalogue(*TRAINING), LABELS, {Level(k): v for k, v in VOCABULARIES.items()})
    lists, arrays = model.learned.lists, model.learned.arrays
    a = b = SMOOTHING
    author = lists["datatypes"].index("au")
    assert arrays["domain"].tolist() == [0.5, 0.5]
    assert arrays["datatype"][0, author] == pytest.approx((1 + a) / (2 + 4 * a))
    # Four terms: titl, author, surnam and the type symbol.
    assert np.exp(arrays["log_term"][lists["terms"].index("author"), author]) == pytest.approx(
        (1 + b) / (2 + 4 * b)
    )


@pytest.mark.parametrize(
    ("neighbour", "evidence", "expected"),
    [("author", {}, "bt"), ("surname", {}, "pt"), ("zz", {"x": "P"}, "pt"), ("zz", {"x/zz": "au"}, "bt")],
)
def test_a_neighbour_or_a_given_label_settles_an_ambiguous_field(neighbour, evidence, expected):
    items = catalogue(*TRAINING, operation("x", "title", neighbour))
    model = train("bayes-net", items, LABELS, {Level(k): v for k, v in VOCABULARIES.items()})
    assert kept(model.predict(items, evidence)[Level.DATATYPE])["x/title"] == expected


@pytest.mark.parametrize(
    ("labelled", "item", "expected"), [("BP", "x", "P"), (("au", "sn"), "x/surname", "sn")]
)
def test_labels_at_one_level_are_enough(labelled, item, expected):
    labels = {iri: label for iri, label in LABELS.items() if label in labelled}
    ranked = predict("bayes-net", catalogue(*TRAINING, operation("x", "surname")), labels, **VOCABULARIES)
    assert kept(ranked)[item] == expected


def test_a_field_is_read_from_its_segment():
    texts = {"a": "Author", "b": "Surname", "c": "Your surnames:"}
    forms = tuple(operation(n, Parameter("f", 0, control="text", segment=s)) for n, s in texts.items())
    ranked = predict("bayes-net", Catalogue(forms=forms), {"a/f": "au", "b/f": "sn"}, **VOCABULARIES)
    assert kept(ranked)["c/f"] == "sn"
