import json

import pytest

from tests.learn.records import operation, service, vocabulary
from wsmeta_rdf.errors import LimitError, UsageError
from wsmeta_rdf.evaluate.cross_validation import MAX_TRAININGS, cross_validate
from wsmeta_rdf.learn.methods import train
from wsmeta_rdf.model.concepts import NO_CONCEPT, Level
from wsmeta_rdf.model.items import Catalogue

VOCABULARIES = {Level.DOMAIN: vocabulary("B", "P"), Level.DATATYPE: vocabulary("bt", "pt")}
# All forms read alike, so only a given label can tell them apart.
FORMS = tuple(operation(f"{domain}{site}", "title") for site in range(4) for domain in "BP")
GROUPS = {form.iri: "site" + form.iri[1] for form in FORMS}
LABELS = {form.iri: form.iri[0] for form in FORMS} | {f"{f.iri}/title": f.iri[0].lower() + "t" for f in FORMS}


class Spy:
    """Records what it is trained on and asked, and answers with the network."""

    def __init__(self):
        self.folds = []

    def __call__(self, catalogue, labels):
        self.folds.append(
            {"items": {item.iri for item in catalogue.items()}, "labels": dict(labels), "asked": []}
        )
        self.model = train("bayes-net", catalogue, labels, VOCABULARIES)
        self.methods = self.model.methods
        return self

    def predict(self, catalogue, labels):
        self.folds[-1]["asked"].append(({item.iri for item in catalogue.items()}, dict(labels)))
        return self.model.predict(catalogue, labels)


def run(labels=LABELS, groups=GROUPS, folds=2, forms=FORMS, services=(), **options):
    spy = Spy()
    return cross_validate(
        Catalogue(services, forms), labels, VOCABULARIES, groups, spy, folds, **options
    ), spy.folds


@pytest.mark.parametrize(("folds", "trainings"), [(2, 2), (None, 4), (10, 4)])
def test_each_item_is_held_out_once_with_its_group_and_no_label_leaks(folds, trainings):
    found, seen = run(folds=folds)
    assert len(seen) == trainings
    assert sorted(item for fold in seen for item in fold["asked"][0][0]) == sorted(LABELS)
    for fold in seen:
        [(held_out, evidence)] = fold["asked"]
        assert fold["labels"].keys() == fold["items"] == LABELS.keys() - held_out
        assert {item[1] for item in held_out}.isdisjoint(item[1] for item in fold["items"])
        assert not evidence
    assert [(e.level, e.items, e.groups, e.accuracy) for e in found] == [
        (Level.DOMAIN, 8, 4, 0.5),
        (Level.DATATYPE, 8, 4, 0.5),
    ]


def test_an_operation_that_two_groups_share_gives_no_label_away():
    shared = operation("shared", "title")
    services, labels = (service("s1", shared), service("s2", shared)), {"shared": "B", "shared/title": "bt"}
    found, seen = run(labels, {"s1": "1", "s2": "2"}, forms=(), services=services)
    assert [fold["labels"] for fold in seen] == [{}, {}]
    assert [(e.items, e.method) for e in found] == [(1, "vocabulary")] * 2


def test_a_group_without_labels_is_never_held_out():
    _, seen = run(groups=GROUPS | {"new": "elsewhere"}, forms=(*FORMS, operation("new")), folds=None)
    assert ["new" in fold["items"] for fold in seen] == [True] * 4


def test_the_curves_give_the_other_levels_labels_as_evidence():
    (domains, datatypes), _ = run(curve=True)
    assert [point.share for point in domains.curve] == [0, 0.25, 0.5, 0.75, 1]
    scores = [point.micro_f1 for point in domains.curve]
    assert scores == sorted(scores)
    assert (scores[0], scores[-1]) == (0.5, 1)
    assert [(point.share, point.micro_f1) for point in datatypes.curve] == [(0, 0.5), (1, 1)]


def test_one_labelled_level_has_one_evaluation_and_no_curve():
    [found], _ = run({form.iri: LABELS[form.iri] for form in FORMS} | {"B0/title": NO_CONCEPT}, curve=True)
    assert (found.level, found.curve) == (Level.DOMAIN, ())
    row = json.loads(json.dumps(found.row()))
    assert (row["level"], row["method"], row["top_2"], row["distance"]) == ("domain", "bayes-net", 1, None)


def test_progress_counts_the_folds():
    calls = []
    run(progress=lambda done, total: calls.append((done, total)))
    assert calls == [(0, 2), (1, 2), (2, 2)]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"labels": {}}, "no item is labelled"),
        ({"labels": {"B0": NO_CONCEPT, "B1": NO_CONCEPT, "gone": "B"}}, "no item is labelled"),
        ({"labels": {"B0": "B", "P0": "P"}}, "all labels are in one group, 'site0'"),
        ({"folds": 1}, "2 folds or more, not 1"),
        ({"folds": 0}, "2 folds or more, not 0"),
    ],
)
def test_too_little_to_validate(options, cause):
    with pytest.raises(UsageError, match=cause):
        run(**options)


def test_too_many_trainings_are_refused_before_the_first():
    forms = tuple(operation(str(number)) for number in range(MAX_TRAININGS + 1))
    labels, groups = {form.iri: "B" for form in forms}, {form.iri: form.iri for form in forms}
    with pytest.raises(LimitError, match=r"501 folds.*--folds"):
        cross_validate(Catalogue(forms=forms), labels, VOCABULARIES, groups, pytest.fail, None)
