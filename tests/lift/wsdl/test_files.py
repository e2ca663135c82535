"""Whole files: the awkward cases, the public sets, and damaged copies."""

import csv
import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from wsmeta_rdf.errors import InputError
from wsmeta_rdf.lift.resolver import Resolver, read_document
from wsmeta_rdf.lift.wsdl import lift_wsdl
from wsmeta_rdf.model.documents import Document

CASES = Path(__file__).parents[2] / "cases"
with (CASES / "cases.tsv").open(encoding="utf-8") as table:
    ROWS = [r for r in csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE) if r["kind"] == "wsdl"]
LEAVES = {
    "wsdl-bom": ["postalCode weightKg express -> price currency"],
    "wsdl-circular-imports": [
        "badgeNumber -> employee/fullName employee/email"
        " employee/department/title employee/department/costCentre"
    ],
    "wsdl-rpc-encoded-arrays": ["keywords maxResults -> books/title books/isbn books/price"],
    "wsdl-overloaded-operations": [
        "city country -> temperature",
        "latitude longitude day -> temperature",
        "airportCode -> temperature windSpeed",
    ],
    "wsdl-unreachable-import": ["invoiceNumber customerNumber -> total dueDate paid"],
}


def paths(parameters):
    return " ".join("/".join((*p.path, p.name)) for p in parameters)


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["case"])
def test_each_case_gives_its_stated_result(row):
    resolver = Resolver([CASES / row["case"]])
    lifted = lift_wsdl(read_document(CASES / row["input"]), resolver)
    operations = list(lifted.catalogue.operations())
    assert (len(lifted.catalogue.services), len(operations)) == (int(row["services"]), int(row["operations"]))
    assert [f"{paths(op.inputs)} -> {paths(op.outputs)}" for op in operations] == LEAVES[row["case"]]
    assert row["must_contain"] in repr(lifted.catalogue)
    missing = ["http://retired.example.org/common.xsd"] if row["case"] == "wsdl-unreachable-import" else []
    assert [warning.split()[0] for warning in (*resolver.warnings, *lifted.warnings)] == missing


@pytest.mark.parametrize(
    ("name", "files", "refused", "operations"),
    [
        ("wsdl-wild", "**/*.wsdl", 1, 11_670),  # An HTML page.
        ("wsdl-fixtures", "**/*.wsdl", 4, 480),  # Bare schemas.
        ("wsdl-4cat", "wsdl/*", 0, 4_500),
        ("jgd", "wsdl/*", 0, 62),
        ("sws-tc", "wsdl/*", 10, 815),  # Not well-formed.
    ],
)
def test_public_sets_load_but_for_their_broken_files(dataset, name, files, refused, operations):
    errors, found = [], 0
    for path in dataset(name).glob(files):
        try:
            found += len(
                list(lift_wsdl(read_document(path), Resolver([dataset(name)])).catalogue.operations())
            )
        except InputError as error:
            errors.append(error)
    assert len(errors) == refused and found >= operations


def records_or_our_error(path, data):
    with suppress(InputError):
        for op in lift_wsdl(Document(str(path), data), Resolver([path.parent])).catalogue.operations():
            assert [p.position for p in op.inputs] == list(range(len(op.inputs)))


SAMPLES = st.sampled_from([CASES / row["input"] for row in ROWS])
TAGS = """element complexType simpleType extension restriction group attribute attributeGroup union list
    simpleContent complexContent import include redefine schema types part message header binding service"""
ATTRIBUTES = "name type ref base element message extends interface schemaLocation location substitutionGroup"
ODD = ["", ":", "a:b:c", "#", "{x}y", "%00", "http://[", "file:", "..", "/", "x" * 300, "\\\\host\\a", "?"]


@settings(max_examples=150)
@given(SAMPLES, st.integers(0, 4000), st.integers(0, 40), st.binary(max_size=8))
def test_damaged_bytes_give_records_or_our_error(path, start, length, junk):
    data = path.read_bytes()
    start %= len(data)
    records_or_our_error(path, data[:start] + junk + data[start + length :])


@settings(max_examples=200)
@given(SAMPLES, st.randoms(use_true_random=False))
def test_damaged_structure_gives_records_or_our_error(path, random):
    root = etree.parse(path).getroot()
    values = ODD + re.findall(r'="([^"]*)"', etree.tostring(root, encoding="unicode"))
    for _ in range(8):
        elements = list(root.iter("*"))
        victim, other = random.choice(elements[1:]), random.choice(elements)
        match random.randrange(4):
            case 0:
                victim.tag = random.choice(TAGS.split())
            case 1:
                victim.set(random.choice(ATTRIBUTES.split()), random.choice(values))
            case 2:
                victim.attrib.clear()
            case 3 if victim not in (other, *other.iterancestors()):
                other.append(victim)
    records_or_our_error(path, etree.tostring(root))
