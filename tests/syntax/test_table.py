import csv
import datetime
import io
from contextlib import suppress

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.damage import damaged
from wsmeta_rdf.errors import InputError, LimitError
from wsmeta_rdf.syntax import workbook
from wsmeta_rdf.syntax.table import has_columns, read_table, write_table

CLEAN = 'label,note\nCafé,"a, ""b"";\nc"\nNA,\n'
CELLS = [{"label": "Café", "note": 'a, "b";\nc'}, {"label": "NA", "note": ""}]


def cells(data, required=("label",)):
    return [dict(row.cells) for row in read_table(data, required).rows]


def xlsx(*sheets, formats=()):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    for cell, shown in formats:
        sheet[cell].number_format = shown
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


SAVED = [
    *(CLEAN.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
    CLEAN.replace("\n", "\r\n").encode(),
    CLEAN.replace("\n", "\r").encode(),
    'label;note\nCafé;"a, ""b"";\nc"\nNA'.encode(),
    'label\tnote\nCafé\t"a, ""b"";\nc"\nNA\t\n'.encode("utf-16"),
    'sep=~\nlabel~note\nCafé~"a, ""b"";\nc"\nNA~\n'.encode(),
    'Terms, 2020\n,,,\n, Label ,"NOTE",\n, Café , "a, ""b"";\nc" ,\n,,,\n\n,NA,,\n'.encode(),
    CLEAN.replace("é", "e\u0301").encode(),
    f"```csv\n{CLEAN}```\n".encode(),
    (CLEAN + "label,note\n").encode(),
    xlsx([["Read me"]], [["Terms"], [], [None, "Label", "note"], [None, *CELLS[0].values()], [None, "NA"]]),
]


@pytest.mark.parametrize("data", SAVED, ids=range(len(SAVED)))
def test_every_way_of_saving_gives_the_same_cells(data):
    assert cells(data) == CELLS
    assert has_columns(data, ["label", "note"])
    assert not has_columns(data, ["label", "iri"])


def test_rows_have_the_line_on_which_they_start():
    assert [row.number for row in read_table(b"Title\n\n" + CLEAN.encode(), ["label"]).rows] == [4, 6]


def test_one_column_is_not_split():
    assert cells(b'label\nParis, France\n"a ""b"""\nx;y\n') == [
        {"label": label} for label in ("Paris, France", 'a "b"', "x;y")
    ]


def test_unquoted_tsv_keeps_its_quote_marks():
    rows = [['"Best API', "a"], ["b", 'Screen 24"'], ['"Whole"', '"Smart" search']]
    data = "label\tnote\n" + "".join("\t".join(row) + "\n" for row in rows)
    assert [list(row.values()) for row in cells(data.encode())] == rows


def test_a_quote_that_is_never_closed_swallows_nothing():
    assert [row["label"] for row in cells(b'label,note\n"a,1\nb,2\n"c",3\n')] == ['"a', "b", "c"]


def test_a_real_unquoted_table_comes_intact(dataset):
    data = (dataset("programmableweb-50") / "labels.tsv").read_bytes()
    expected = [[cell.strip() for cell in line.split("\t")] for line in data.decode().split("\n")[1:-1]]
    assert len(expected) == 8733
    assert [list(row.values()) for row in cells(data)] == expected


def test_workbook_values_read_as_typed():
    values = [7, 2.0, 0.1 + 0.2, 10, 0.95, True, datetime.date(2024, 2, 1)]
    data = xlsx([["label"], *([value] for value in values)], formats=[("A5", "0000"), ("A6", "0%")])
    assert [row["label"] for row in cells(data)] == ["7", "2", "0.3", "0010", "95%", "TRUE", "2024-02-01"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"Terms\nName;IRI\na;b\n", "no column is named 'label' .found 'name', 'iri'"),
        (xlsx([["term", "iri"]]), "found 'term', 'iri'"),
        (b"\n\n", "empty"),
        (b"label,note\na,b\nParis, France,c\n", "line 3 has 3 cells but the header has 2"),
        (b"label,Label\na,b\n", "two columns are named 'label'"),
        (b"\xd0\xcf\x11\xe0", r"\.xls or password-protected"),
        (SAVED[-1][:-40], "not a readable xlsx"),
    ],
    ids=range(7),
)
def test_an_error_names_the_cause(data, message):
    with pytest.raises(InputError, match=message):
        read_table(data, ["label"])


def test_a_workbook_that_unpacks_too_far_is_refused(monkeypatch):
    monkeypatch.setattr(workbook, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(LimitError):
        read_table(SAVED[-1], ["label"])


def test_text_never_becomes_a_formula():
    written = write_table(["a"], [["=1+1"], ["@x"], [" +x"], ["-x"], [-1.5], ["it's"]], ",")
    assert [row[0] for row in csv.reader(io.StringIO(written))][1:] == [
        *("'=1+1", "'@x", "' +x", "'-x", "-1.5", "it's")
    ]


TEXT = st.text("a1é=+-@'\",;\t\n |", max_size=6).map(str.strip)


@settings(max_examples=300)
@given(st.lists(st.tuples(TEXT.filter(bool), TEXT), max_size=4), st.sampled_from(",\t;"))
def test_what_is_written_reads_back(rows, delimiter):
    data = write_table(["label", "note"], rows, delimiter).encode()
    assert [tuple(row.values()) for row in cells(data)] == rows


@settings(max_examples=200)
@given(damaged(SAVED))
def test_damage_gives_a_table_or_our_error(data):
    assert has_columns(data, ["label"]) in (True, False)
    with suppress(InputError):
        assert "label" in read_table(data, ["label"]).columns
