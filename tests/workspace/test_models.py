import pytest

from tests.samples import form, named, page, wsdl
from wsmeta_rdf import Classifier, KnowledgeBase
from wsmeta_rdf.errors import InputError, UsageError, WsmetaError

KINDS = {"login": ("usr", "pwd"), "hunt": ("needle", "haystack")}


@pytest.fixture
def trained(home, kb):
    for site in range(6):
        home.write(
            f"in/{site}.html",
            page(*(form(*fields, attributes=f"id=f{n}") for n, fields in enumerate(KINDS.values()))),
        )
    kb.ingest("in")
    labels = {item.iri: list(KINDS)[item.position] for item in kb.items("form")}
    kb.label(labels | {item.iri: "the " + item.name for item in kb.items("field")})
    kb.learn(save="model.zip")
    return kb


def test_a_saved_model_works_in_a_knowledge_base_with_another_base(home, trained):
    other = KnowledgeBase("other", base="https://example.org/")
    other.ingest(home.write("new.html", page(form("needle", "haystack"))))
    other.label({named(other, "haystack").iri: "The Haystack"})
    other.predict("model.zip")
    assert [item.label for item in other.items()] == ["hunt", "the needle", "The Haystack"]
    other.ingest(home.write("newer.html", page(form("haystack"))))
    other.predict()
    assert other.items()[-1].label == "The Haystack"
    assert other.validate().valid


def test_a_saved_model_keeps_to_a_vocabulary_that_is_set(home, trained):
    other = KnowledgeBase("other")
    other.ingest(home.write("new.html", page(form("needle", "haystack"))))
    other.vocab(home.write("v.csv", "label\nsomething else\n"))
    with pytest.raises(WsmetaError, match="no concept of the datatype vocabulary"):
        other.predict("model.zip")
    other.vocab(home.write("v.csv", "label,iri\nthe needle,urn:mine:needle\n"))
    other.predict("model.zip")
    assert {item.concept for item in other.items("field")} - {None} == {"urn:mine:needle"}


def test_a_file_that_is_no_model_is_refused(home, trained):
    with pytest.raises(InputError, match="not a model"):
        trained.predict(home.write("cut.zip", (home.path / "model.zip").read_bytes()[:200]))


def test_a_classifier_reads_a_string_and_writes_nothing(home, trained):
    before = sorted(home.path.rglob("*"))
    items = Classifier("model.zip").classify(form("usr", "pwd"))
    assert [(item.level, item.label) for item in items] == [
        ("form", "login"),
        ("field", "the usr"),
        ("field", "the pwd"),
    ]
    assert sorted(home.path.rglob("*")) == before


def test_a_classifier_with_no_model_uses_the_starter_whatever_encoding_a_string_declares():
    text = '<?xml version="1.0" encoding="ISO-8859-1"?>' + wsdl(inputs=["zipCode", "Straße"])
    assert [(item.name, item.label) for item in Classifier().classify(text)[2:4]] == [
        ("zipCode", "postal code"),
        ("Straße", "street address"),
    ]
    with pytest.raises(InputError, match="format"):
        Classifier().classify("just words")


def test_a_guess_is_explained_with_the_confidence_that_is_listed(home, trained):
    trained.ingest(home.write("new.html", page(form("needle2", "haystack2"))))
    trained.learn()
    item = named(trained, "needle2")
    best = [row for row in trained.explain(item.iri) if row.label == item.label]
    assert best[0].confidence == pytest.approx(item.confidence, abs=0.01)
    assert any("needle" in row.evidence and row.weight > 0 for row in best)
    with pytest.raises(UsageError, match="not the IRI of an item"):
        trained.explain("urn:nothing")


def test_evaluation_keeps_the_user_s_groups_together_and_writes_a_report(home, trained):
    domain, datatype = trained.evaluate(folds=3, out="report.html")
    assert (domain.items, domain.accuracy, datatype.items) == (12, 1.0, 24)
    assert "<svg" in (home.path / "report.html").read_text("utf-8")
    one_group = home.write(
        "groups.csv", "source,group\n" + "".join(f"in/{site}.html,all\n" for site in range(6))
    )
    with pytest.raises(WsmetaError, match="group"):
        trained.evaluate(groups=one_group)
    with pytest.raises(InputError, match="row 2"):
        trained.evaluate(groups=home.write("groups.csv", "source,group\n0.html,a\n"))
