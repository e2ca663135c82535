from dataclasses import fields

from hypothesis import given
from hypothesis import strategies as st

from wsmeta_rdf.model.iris import identify
from wsmeta_rdf.model.items import Catalogue, Operation, Parameter, Service
from wsmeta_rdf.store.items import item_triples, read_catalogues
from wsmeta_rdf.store.store import Store

SOURCE = "urn:wsmeta:source/a.wsdl"


def stored_and_read(catalogue):
    store = Store.in_memory()
    store.add(SOURCE, item_triples(catalogue, SOURCE))
    return read_catalogues(store, [SOURCE])[SOURCE]


def filled(record, text, **members):
    """A record with a value in every field, so that a field which the store forgets fails the test."""
    values = {}
    for field in fields(record):
        by_type = {str: text, bool: True, tuple[str, ...]: (text,)}
        values[field.name] = by_type.get(field.type, 0)
    iris = {name: ("urn:a", "urn:b") if name == "concepts" else "urn:t" for name in ("concepts", "xsd_type")}
    return record(**values | {name: iris[name] for name in iris if name in values} | members)


@given(st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\n"), min_size=1))
def test_every_field_of_every_record_comes_back_whatever_its_text(text):
    parameter = filled(Parameter, text)
    operation = filled(Operation, text, inputs=(parameter,), outputs=(parameter,))
    catalogue = identify(Catalogue((filled(Service, text, operations=(operation,)),), (operation,)), SOURCE)
    assert stored_and_read(catalogue) == catalogue


def test_an_operation_of_two_services_is_stored_once():
    shared = Operation("Get", inputs=tuple(Parameter(name, i) for i, name in enumerate("zyxwvutsrqpo")))
    catalogue = identify(Catalogue((Service("A", (shared,)), Service("B", (shared,)))), SOURCE)
    read = stored_and_read(catalogue)
    assert read == catalogue
    assert len(list(read.operations())) == 1
