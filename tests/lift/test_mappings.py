import csv
import io
from contextlib import suppress

import openpyxl
import pyoxigraph as ox
import pytest
from hypothesis import given, settings
from lxml import etree

from tests.damage import damaged
from tests.mapping_samples import ALIGNMENT_FILE, SSSOM_FILE, A, B, lift
from wsmeta_rdf.errors import InputError
from wsmeta_rdf.export.alignment import write_alignment
from wsmeta_rdf.export.sssom import write_sssom
from wsmeta_rdf.lift.alignment import is_alignment
from wsmeta_rdf.lift.resolver import Resolver, read_document
from wsmeta_rdf.lift.sssom import is_sssom, lift_sssom
from wsmeta_rdf.model.mappings import ALIGN, CELL_ID, EXPRESSION, SEMAPV, UNDEFINED, values
from wsmeta_rdf.model.namespaces import SKOS
from wsmeta_rdf.model.terms import to_ntriples
from wsmeta_rdf.store.mappings import mapping_triples


def fields(lifted):
    return [(c.subject, c.predicate, c.object, c.confidence) for c in lifted.mappings.correspondences]


def test_the_spreadsheet_case(cases):
    data = (cases / "mapping-sssom-from-spreadsheet/input.sssom.tsv").read_bytes()
    lifted, shop, erp = lift(data), "http://example.org/shop#", "http://example.org/erp/"
    assert is_sssom(data)
    assert fields(lifted) == [
        (shop + "OrderNumber", SKOS + "exactMatch", erp + "0010", 0.95),
        (shop + "Screen", SKOS + "broadMatch", erp + "0020", None),
        (shop + "Region", SKOS + "closeMatch", erp + "0030", 0.6),
    ]
    labels = [dict(one.slots)["subject_label"] for one in lifted.mappings.correspondences]
    assert (labels, lifted.warnings) == (["Order # (web)", 'Screen 24" wide', "NA"], ())


def test_the_alignment_case(cases):
    lifted = lift((cases / "mapping-alignment-format/input.rdf").read_bytes())
    events, thesaurus = "http://example.org/events#", "http://example.org/thesaurus/"
    assert fields(lifted) == [
        (events + "Paper", SKOS + "exactMatch", thesaurus + "article", 1.0),
        (events + "Chair", SKOS + "broadMatch", thesaurus + "person", 0.8),
        (events + "Venue", SKOS + "exactMatch", thesaurus + "index.php?term=7&lang=en", 0.55),
    ]


def test_sssom_keeps_every_column_and_all_metadata():
    lifted = lift(SSSOM_FILE).mappings
    assert [one.asserted for one in lifted.correspondences] == [True, False, False, True, True, True]
    assert lifted.correspondences[0].slots == (
        ("author_label", "Zoe|Z"),
        ("author_label", "Al"),
        (A + "score", "1.50"),
        (UNDEFINED + "notes", "seen"),
        ("mapping_justification", SEMAPV + "LexicalMatching"),
        ("subject_label", 'x, "y"'),
    )
    assert values(lifted.slots, "mapping_set_version") == ["1.10"]
    assert values(lifted.slots, "creator_id") == [A + "zoe", A + "al"]


def test_sssom_through_a_spreadsheet():
    lines = SSSOM_FILE.decode().splitlines()
    rows = [[line] + [""] * 10 for line in lines if line[0] == "#"]
    rows += csv.reader(line for line in lines if line[0] != "#")
    book, saved = openpyxl.Workbook(), [io.BytesIO()]
    for row in rows:
        book.active.append(row)
    book.save(saved[0])
    for delimiter in ",;\t":
        csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
        saved.append(io.BytesIO(text.getvalue().encode("utf-16")))
    for file in saved:
        assert is_sssom(file.getvalue())
        assert lift(file.getvalue()) == lift(SSSOM_FILE)


def test_metadata_may_lie_beside_the_table(tmp_path):
    (tmp_path / "a.sssom.yml").write_text(f"curie_map: {{a: '{A}'}}")
    (tmp_path / "a.sssom.tsv").write_text("subject_id\tpredicate_id\tobject_id\na:x\ta:p\ta:y")
    lifted = lift_sssom(read_document(tmp_path / "a.sssom.tsv"), Resolver([tmp_path]))
    assert fields(lifted) == [(A + "x", A + "p", A + "y", None)]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b"a:y,", b"c:y,", "row 13: subject_id 'c:y' has no declared prefix"),
        (b"sssom:NoTermFound", b"", "row 13 has no object_id"),
        (b"0.950", b"high", "row 11: the confidence is 'high'"),
        (b"0.950", b"95", "row 11: the confidence is '95'"),
        (b",Not,", b",No,", "row 12: predicate_modifier is 'No'"),
        (b"1.10", b"a: b", "not valid YAML at line 5"),
    ],
)
def test_a_fault_in_sssom_is_named_with_its_row(old, new, message):
    with pytest.raises(InputError, match=message):
        lift(SSSOM_FILE.replace(old, new))


def test_an_alignment_keeps_extensions_and_expressions():
    lifted = lift(ALIGNMENT_FILE)
    assert fields(lifted) == [
        (A + "x", SKOS + "narrowMatch", B + "1", 0.5),
        ("", SKOS + "exactMatch", B + "q", None),
    ]
    simple, complex_ = lifted.mappings.correspondences
    assert dict(simple.slots) == {
        "http://example.org/matcher#measure": "0.25",
        UNDEFINED + "cid": "1",
        CELL_ID: A + "one",
        "subject_type": "owl class",
    }
    inverse = etree.fromstring(dict(complex_.slots)[EXPRESSION["subject"]])
    assert inverse.find("{*}inverse/{*}Relation").values() == [A + "p"]
    assert (ALIGN + "method", "manual") in lifted.mappings.slots


def test_a_cell_that_cannot_be_read_is_reported():
    lifted = lift(ALIGNMENT_FILE.replace(f'<entity2 rdf:resource="{B}1"/>'.encode(), b""))
    assert lifted.warnings == ("line 7: the cell has no entity2 and was left out",)


def test_real_files_keep_every_row_and_cell(dataset):
    folder, read = dataset("formats"), 0
    for path in [*folder.glob("sssom/**/*.tsv"), *folder.glob("*/**/*.rdf")]:
        document = read_document(path)
        if path.name == "unparsable_alignment.rdf":
            with pytest.raises(InputError, match="not well-formed XML at line 11"):
                lift(document.data)
        elif path.suffix == ".rdf":
            cells = len(etree.fromstring(document.data).findall(".//{*}Cell"))
            assert is_alignment(document.data)
            assert len(lift(document.data).mappings.correspondences) == cells, path
        else:
            lines = [line for line in document.data.decode().splitlines() if line.strip() and line[0] != "#"]
            assert is_sssom(document.data)
            assert len(lift_sssom(document, Resolver([folder])).mappings.correspondences) == len(lines) - 1, (
                path
            )
        read += 1
    assert read == 44 + 55 + 6 + 2


@settings(max_examples=300)
@given(damaged([SSSOM_FILE, ALIGNMENT_FILE]))
def test_damage_gives_our_error_or_a_set_that_can_be_stored_and_written(data):
    is_sssom(data)
    mappings = None
    with suppress(InputError):
        mappings = lift(data).mappings
    if mappings:
        assert list(ox.parse(to_ntriples(mapping_triples(mappings, "urn:x:s")), ox.RdfFormat.N_TRIPLES))
        for write in (write_sssom, write_alignment):
            written, warnings = write([mappings])
            assert warnings or len(lift(written).mappings.correspondences) == len(mappings.correspondences)
