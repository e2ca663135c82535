import pytest

from tests.omap_samples import claim, classes, matches, restriction, weights
from wsmeta_rdf.align.omap import extension
from wsmeta_rdf.align.omap.structural import best_sum, compare
from wsmeta_rdf.errors import LimitError
from wsmeta_rdf.model.ontologies import Expression

BOTH = ("same-name", "structure")
TABLE_1 = {"and or": 1 / 4, "some all": 1 / 4, "max min": 1 / 3}
BOOLEANS, QUANTIFIERS = ["and", "or", "not"], ["some", "all", "max", "min", "exactly"]


def tree(*paths):
    """A directory: each node is named by its last step, and its IRI spells its path."""
    nodes = {tuple(path.split("/")[:end]) for path in paths for end in range(1, path.count("/") + 2)}
    return "".join(
        f':{"_".join(node)} a owl:Class; rdfs:label "{node[-1]}"'
        + (f"; rdfs:subClassOf :{'_'.join(node[:-1])} .\n" if node[1:] else " .\n")
        for node in nodes
    )


@pytest.mark.parametrize("first", BOOLEANS + QUANTIFIERS)
def test_table_1_times_the_weights_of_the_parts(first):
    known = {("C", "D"): 0.5, ("r", "s"): 0.8}
    for second in BOOLEANS + QUANTIFIERS:
        one = Expression(first, ("C",), "r" * (first in QUANTIFIERS), 1)
        other = Expression(second, ("D",), "s" * (second in QUANTIFIERS), 2)
        entry = TABLE_1.get(f"{first} {second}") or TABLE_1.get(f"{second} {first}") or first == second
        assert compare(one, other, known) == pytest.approx(entry * (0.4 if first in QUANTIFIERS else 0.5))


def test_rule_4_takes_the_best_set_over_the_smaller_size():
    known = {("A", "X"): 0.9, ("A", "Y"): 0.8, ("B", "X"): 0.7}  # Taking 0.9 first would be worse.
    one, other = Expression("or", ("A", "B")), Expression("or", ("X", "Y", "Z"))
    assert compare(one, other, known) == pytest.approx((0.8 + 0.7) / 2)
    assert best_sum([]) == best_sum([[], []]) == 0


def test_a_property_is_not_its_inverse():
    one, other = (Expression("some", ("C",), "r", inverse=inverse) for inverse in (False, True))
    assert compare(one, other, {("r", "r"): 1, ("C", "C"): 1}) == 0


def test_rule_2_is_recursive_and_counts_anonymous_parents():
    def text(**by):
        return classes("Person", "Work") + (
            f":Book rdfs:subClassOf :Work, {restriction('by', **by)} . :Novel rdfs:subClassOf :Book ."
        )

    found = weights(text(someValuesFrom=":Person"), text(allValuesFrom=":Person"), classifiers=BOTH)
    book = (1 + 1 + 1 / 4) / 3
    assert found.pop(("Book", "Book")) == pytest.approx(book)
    assert found.pop(("Novel", "Novel")) == pytest.approx((1 + book) / 2)
    assert found == {("Person", "Person"): 1, ("Work", "Work"): 1, ("by", "by"): 1}


def test_an_equivalent_intersection_gives_parents_and_a_datatype_is_itself():
    def text(datatype):
        parts = f":Work {restriction('year', allValuesFrom=datatype)}"
        return classes("Book", "Work") + f":Book owl:equivalentClass [ owl:intersectionOf ({parts}) ] ."

    assert weights(text("xsd:gYear"), text("xsd:gYear"), classifiers=BOTH)["Book", "Book"] == 1
    assert weights(text("xsd:gYear"), text("xsd:date"), classifiers=BOTH)["Book", "Book"] == pytest.approx(
        2 / 3
    )


def test_a_cycle_returns_the_other_classifiers_weight():
    def text(quantifier):
        return "".join(
            f":{one} rdfs:subClassOf {restriction('of', **{quantifier: ':' + other})} ."
            for one, other in (("Hen", "Egg"), ("Egg", "Hen"))
        )

    found = weights(text("someValuesFrom"), text("allValuesFrom"), classifiers=BOTH)
    assert found["Hen", "Hen"] == found["Egg", "Egg"] == (1 + 1 / 4) / 2


def test_a_deep_hierarchy_needs_no_deep_stack():
    chain = "".join(f":C{n + 1} rdfs:subClassOf :C{n} ." for n in range(1500))
    assert list(weights(chain, chain, classifiers=BOTH).values()) == [1] * 1501


def test_mappings_extend_to_parents_children_and_restricted_properties():
    def text(parent, child, one, many):
        limits = f"{restriction(one, maxCardinality=1)}, {restriction(many, minCardinality=1)}"
        return f":Book rdfs:subClassOf :{parent}, {limits} . :{child} rdfs:subClassOf :Book ."

    found = matches(text("Work", "Novel", "title", "author"), text("Oeuvre", "Roman", "titre", "auteur"))
    assert found.keys() == {
        ("Book", "Book"),
        ("Work", "Oeuvre"),
        ("Novel", "Roman"),
        ("title", "titre"),
        ("author", "auteur"),
    }
    scores = dict(found["title", "titre"].scores)
    assert scores.pop("structure") == max(scores.values()) < 0.91


def test_siblings_that_structure_cannot_tell_apart_are_left_alone_however_many(monkeypatch):
    source, target = (tree(*(f"Top/{letter}{n}" for n in range(40))) for letter in "ab")
    monkeypatch.setattr(extension, "MAX_CANDIDATES", 4)
    assert weights(source, target, classifiers=BOTH) == {("Top", "Top"): 1}
    monkeypatch.setattr(extension, "MAX_CANDIDATES", 3)
    with pytest.raises(LimitError, match="leave out the classifier structure"):
        weights(source, target, classifiers=BOTH)


def test_in_a_directory_the_path_tells_equal_names_apart():
    source = tree("Top/Music/History/People", "Top/Science/History/People", "Top/Sport/History")
    target = tree("Top/Arts/Music/History/People", "Top/Sciences/History/People", "Top/Travel")
    found = weights(source, target)
    assert {pair for pair in found if "History" in pair[1]} == {
        ("Top_Music_History", "Top_Arts_Music_History"),
        ("Top_Music_History_People", "Top_Arts_Music_History_People"),
        ("Top_Science_History", "Top_Sciences_History"),
        ("Top_Science_History_People", "Top_Sciences_History_People"),
    }
    assert not any("History" in other for _, other in weights(source, target, classifiers=("same-name",)))


def test_alone_it_goes_by_shape_whatever_the_names_say():
    source, target = tree("R/A/B/C", "R/D"), tree("D/C/B/A", "D/R")
    assert weights(source, target, classifiers=("structure",)) == {
        ("R", "D"): 1,
        ("R_A", "D_C"): 1,
        ("R_A_B", "D_C_B"): 1,
        ("R_A_B_C", "D_C_B_A"): 1,
        ("R_D", "D_R"): 1,
    }


def test_an_accepted_claim_seeds_it():
    source, target = tree("A/B", "C/D"), tree("W/X", "Y/Z")
    assert weights(source, target, classifiers=("structure",)) == {}
    found = weights(source, target, classifiers=("structure",), accepted=frozenset({claim("A", "Y")}))
    assert found == {("A", "Y"): 1, ("A_B", "Y_Z"): 1}


@pytest.mark.parametrize("classifiers", [("structure",), BOTH])
def test_it_adds_no_rejected_pair_and_no_deprecated_target(classifiers):
    source, target = tree("Top/A"), tree("Top/B")
    assert ("Top_A", "Top_B") in weights(source, target, classifiers=classifiers)
    rejected = frozenset({claim("Top_A", "Top_B")})
    assert weights(source, target, classifiers=classifiers, rejected=rejected) == {("Top", "Top"): 1}
    assert weights(source, target + ":Top_B owl:deprecated true .", classifiers=classifiers) == {
        ("Top", "Top"): 1
    }
