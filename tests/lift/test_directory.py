import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wsmeta_rdf.errors import InputError
from wsmeta_rdf.lift.directory import is_directory, lift_directory
from wsmeta_rdf.lift.resolver import Resolver
from wsmeta_rdf.model.documents import Document
from wsmeta_rdf.model.items import Service

ROWS = [
    ["Name", "label", "Description", "Category", "URL"],
    ["Rain", "Not read", "Météo  du jour", "News, Weather", "https://rain.example/"],
    ["Pay", "", "Takes payments", "urn:x:pay|Banking", ""],
]
SERVICES = (
    Service(
        "Rain",
        description="Météo du jour",
        language="directory",
        addresses=("https://rain.example/",),
        position=0,
        categories=("News, Weather",),
    ),
    Service(
        "Pay",
        description="Takes payments",
        language="directory",
        position=1,
        categories=("Banking",),
        concepts=("urn:x:pay",),
    ),
)
TSV = "\n".join(map("\t".join, ROWS)).encode()


def lift(data):
    return lift_directory(Document("/services", data), Resolver())


def workbook():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in ROWS:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "data", [TSV, "\r\n".join(map(";".join, ROWS)).encode("cp1252"), workbook()], ids=["tsv", "csv", "xlsx"]
)
def test_each_row_is_a_service(data):
    assert is_directory(data)
    assert lift(data).catalogue.services == SERVICES


def test_other_tables_are_not_directories():
    assert not is_directory(b"label,description\ncity,A large town\n")


def test_a_row_without_text_is_reported_and_keeps_its_position():
    lifted = lift(b"id,name,description\n1,,\n2,Rain,\n")
    assert [(service.name, service.position) for service in lifted.catalogue.services] == [("Rain", 1)]
    assert lifted.warnings == ("rows with neither a name nor a description were left out: 2",)


@given(st.integers(0, len(TSV)), st.integers(0, 20), st.binary(max_size=4))
def test_damage_gives_records_or_our_own_error(start, length, noise):
    try:
        services = lift(TSV[:start] + noise + TSV[start + length :]).catalogue.services
    except InputError as error:
        assert str(error)
    else:
        assert all(service.name or service.description for service in services)


def test_a_real_directory_with_stray_quote_marks_is_intact(dataset):
    data = (dataset("programmableweb-50") / "labels.tsv").read_bytes()
    rows = [line.split("\t") for line in data.decode().split("\n")[1:] if line]
    services = lift(data).catalogue.services
    assert len(services) == 8733
    assert [[it.name.split(), it.description.split()] for it in services] == [
        [name.split(), description.split()] for _, _, name, description in rows
    ]
    assert not any(service.categories for service in services)
