from hypothesis import given
from hypothesis import strategies as st
from pyoxigraph import NamedNode

from wsmeta_rdf.model.concepts import Level
from wsmeta_rdf.model.iris import concept_iri, identify, source_iri
from wsmeta_rdf.model.items import Catalogue, Operation, Parameter, Service

names = st.sampled_from(["", "a", "a~2", "a/a", "in", "..", "~1", "_"]) | st.text(max_size=3)


def test_an_iri_spells_the_source_and_the_names():
    operation = Operation("Get", outputs=(Parameter("city", 0, path=("address",)),), interface="Port")
    found = identify(Catalogue((Service("S", (operation,)),)), source_iri("urn:wsmeta:", "old/my file.wsdl"))
    assert [item.iri.removeprefix("urn:wsmeta:source/old/my%20file.wsdl/") for item in found.items()] == [
        "service/S",
        "operation/Port/Get",
        "operation/Port/Get/out/address/city",
    ]


@given(
    st.lists(
        st.tuples(names, st.lists(st.tuples(names, st.lists(names, max_size=2)), max_size=4)), max_size=4
    )
)
def test_any_names_give_distinct_valid_iris(forms):
    operations = tuple(
        Operation(name, tuple(Parameter(leaf, 0, tuple(path)) for leaf, path in leaves))
        for name, leaves in forms
    )
    iris = [
        NamedNode(item.iri)
        for item in identify(Catalogue((Service("", operations),), operations), "urn:s").items()
    ]
    assert len(set(iris)) == len(iris)


def test_labels_that_differ_only_in_case_or_spacing_are_one_concept():
    iris = [concept_iri("urn:x:", Level.DOMAIN, label) for label in ("Log in", "log  in", "log_in", "log-in")]
    assert iris[0] == iris[1]
    assert len(set(iris)) == 3
