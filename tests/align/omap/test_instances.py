import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB

from tests.omap_samples import ontology, side, weights
from wsmeta_rdf.align.omap.instances import gather
from wsmeta_rdf.align.omap.learning import NEIGHBOURS, SMOOTHING, NaiveBayes, NearestNeighbours


def populated(**members):
    return "".join(f'[] a :{name}; :text "{text}" .\n' for name, texts in members.items() for text in texts)


def built(classifier, categories, instances):
    source, target = ontology("s", populated(**categories)), ontology("t", populated(T=instances))
    return classifier(side(source, *categories), side(target, "T"))


def test_the_texts_of_the_papers_two_individuals():
    whole = ontology(
        "s",
        """:x1 a :Conference; rdfs:label "3rd European Semantic Web Conference";
            :location [ a :Address; :city "Budva"; :country "Montenegro" ] .""",
    )
    (x2,) = (each for each in whole.others.values() if each.kind == "individual")
    assert gather(whole.entities["urn:s#x1"], whole) == ["3rd European Semantic Web Conference", "Address"]
    assert gather(x2, whole) == ["Address", "Budva", "Montenegro"]


def test_a_value_without_a_type_is_its_propertys_range():
    whole = ontology("s", ":location rdfs:range :Address . :x1 a :Conference; :location :somewhere .")
    assert gather(whole.entities["urn:s#x1"], whole) == ["Address"]


def test_knn_shares_each_instance_by_rsv():
    # With its type's name, u is (a, red, red, fox) or (b, red), and v is (t, red), (t, fox) or (t, zebra).
    # RSV with "red" is 2/4 * 1/2 and 1/2 * 1/2; "fox" is like A alone; "zebra" is like nothing.
    knn = built(NearestNeighbours, {"A": ["red red fox"], "B": ["red"]}, ["red", "fox", "zebra"])
    assert knn.ceilings(0) == pytest.approx([(1 / 2 + 1) / 3, (1 / 2) / 3])


@pytest.mark.parametrize(("near", "expected"), [(NEIGHBOURS, 0), (NEIGHBOURS - 1, (2 / 3) / (9 / 2 + 2 / 3))])
def test_knn_counts_the_k_nearest_and_those_that_tie_with_the_last(near, expected):
    knn = built(NearestNeighbours, {"A": ["red"] * near, "B": ["red fox", "red hen"]}, ["red"])
    assert knn.weight(1, 0) == pytest.approx(expected)


def test_naive_bayes_is_the_mean_of_scikit_learns_posteriors():
    categories = {"A": ["red fox", "red hen", "red hen"], "B": ["red red car"], "C": ["car", "blue fox"]}
    instances = ["red", "fox zebra", "red car car", "red"]
    counter = CountVectorizer(token_pattern=r"\w+")
    examples = [(f"{name} {text}", name) for name, texts in categories.items() for text in texts]
    texts, names = zip(*examples, strict=True)
    oracle = MultinomialNB(alpha=SMOOTHING).fit(counter.fit_transform(texts), names)
    expected = oracle.predict_proba(counter.transform(instances)).mean(axis=0)
    assert built(NaiveBayes, categories, instances).ceilings(0) == pytest.approx(expected)


def test_naive_bayes_does_not_underflow_on_a_long_text():
    bayes = built(NaiveBayes, {"A": ["red fox"], "B": ["blue hen"]}, ["red fox " * 2000])
    assert np.array_equal(bayes.ceilings(0), [1, 0])


@pytest.mark.parametrize("classifier", ["naive-bayes", "knn"])
def test_the_papers_creator_is_an_author_or_else_an_editor(classifier):
    source = """:author a owl:DatatypeProperty . :editor a owl:DatatypeProperty .
        [] a :Book; :author "Ada Byron Lovelace"; :editor "Grace Brewster Hopper" ."""
    names = ["Ada Byron Lovelace"] * 39 + ["Grace Brewster Hopper"] * 11
    target = ":creator a owl:DatatypeProperty ." + "".join(f'[] a :Work; :creator "{n}" .' for n in names)
    found = weights(source, target, classifiers=(classifier,), top=2)
    assert found["author", "creator"] == pytest.approx(0.78, abs=1e-4)
    assert found["editor", "creator"] == pytest.approx(0.22, abs=1e-4)
    assert ("editor", "creator") not in weights(source, target, classifiers=(classifier,))


@pytest.mark.parametrize("classifier", ["naive-bayes", "knn"])
def test_instances_with_no_word_in_common_say_nothing(classifier):
    assert weights(populated(A=["red"]), populated(B=["blue"]), classifiers=(classifier,)) == {}
