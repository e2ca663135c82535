import csv
import io

import openpyxl
import pytest

from tests.samples import column, named, page, wsdl
from wsmeta_rdf.errors import InputError, WsmetaError
from wsmeta_rdf.workspace.reports import Question


@pytest.fixture
def learned(home, kb):
    kb.ingest(home.write("a.wsdl", wsdl(inputs=["city", "zipCode", "country"])))
    kb.learn()
    return kb


def answer(home, kb, **cells):
    """Fill in a sheet's rows by name, save it as Excel does in German, and read it back."""
    kb.review(out="sheet.csv")
    rows = list(csv.DictReader(io.StringIO((home.path / "sheet.csv").read_text("utf-8-sig"))))
    text = io.StringIO()
    writer = csv.DictWriter(text, rows[0], delimiter=";")
    writer.writeheader()
    writer.writerows(row | cells.get(row["name"], {}) for row in rows)
    return kb.label(home.write("sheet.csv", text.getvalue().encode("cp1252")))


def test_a_sheet_that_nobody_filled_in_records_nothing(home, learned):
    done = answer(home, learned)
    assert (done.items, done.rejections, learned.status().labels) == (0, 0, 0)


def test_a_row_shows_what_it_takes_to_judge_it_and_the_levels_take_turns(learned):
    rows = learned.review()
    assert [row.level for row in rows[:3]] == ["service", "operation", "parameter"]
    zip_code = next(row for row in rows if row.name == "zipCode")
    assert (zip_code.suggestion, zip_code.context) == ("postal code", "in GetWeather; beside city, country")
    assert [row.level for row in learned.review(2, level="parameter")] == ["parameter"] * 2


def test_each_kind_of_answer_holds_through_later_learning(home, learned):
    answer(
        home,
        learned,
        city={"verdict": "Yes"},
        zipCode={"verdict": "no"},
        country={"verdict": "no", "label": "nation state"},
        temperature={"verdict": "none fits"},
    )
    for _ in range(2):
        items = {item.name: item for item in learned.items("parameter")}
        assert [(items[n].label, items[n].origin) for n in ("city", "country", "temperature")] == [
            ("city", "given"),
            ("nation state", "given"),
            (None, "given"),
        ]
        assert "postal code" not in items["zipCode"].alternatives
        assert learned.validate().valid
        learned.learn()
    assert {row.name for row in learned.review(level="parameter")} == {"zipCode"}
    assert len(column(learned, "SELECT ?item { ?item wsmeta:datatype ?concept }")) == 2
    learned.export("out.ttl")
    assert "NoConcept" not in (home.path / "out.ttl").read_text()


def test_rejecting_a_label_takes_it_back_and_none_is_a_label_like_any_other(home, learned):
    city = named(learned, "city").iri
    learned.label({city: "none"})
    assert named(learned, "city").label == "none"
    learned.label(home.write("no.csv", f"iri,label,verdict\n{city},none,no\n"))
    assert named(learned, "city").origin is None
    assert column(learned, "SELECT ?item { ?item wsmeta:datatype ?concept }") == []


def test_an_annotation_in_a_source_can_be_rejected(home, kb):
    kb.ingest(home.write("a.wsdl", wsdl("S", ["city"], [], 'sawsdl:modelReference="urn:x:Wrong"')))
    kb.label(home.write("no.csv", f"iri,label,verdict\n{named(kb, 'city').iri},Wrong,no\n"))
    kb.learn()
    assert (named(kb, "city").label, named(kb, "city").origin) == ("city", "predicted")


def test_an_unclear_verdict_is_refused_with_its_row(home, learned):
    with pytest.raises(InputError, match=r'row 2: the verdict "x"'):
        answer(home, learned, Weather={"verdict": "x"}, city={"verdict": "yes"})
    assert learned.status().labels == 0


def test_a_sheet_with_unrecorded_answers_is_not_overwritten(home, learned):
    sheet = home.write(
        "sheet.csv", f"{','.join(Question.COLUMNS)}\n,,city,,yes,,,,,{named(learned, 'city').iri}\n"
    )
    with pytest.raises(WsmetaError, match="not recorded"):
        learned.review(out=sheet)
    learned.label(sheet)
    assert learned.review(out=sheet)
    mine = home.write("mine.csv", f"iri,label,notes\n{named(learned, 'city').iri},city,checked twice\n")
    with pytest.raises(WsmetaError, match="another name"):
        learned.review(out=mine)


def test_a_workbook_holds_text_as_text_and_is_read_back(home, kb):
    kb.ingest(home.write("p.html", page('<form><label>E-mail <input name="=1+1"></label></form>')))
    kb.learn()
    kb.review(level="field", out="sheet.xlsx")
    book = openpyxl.load_workbook("sheet.xlsx")
    cells = {header.value: cell for header, cell in zip(*book.active.iter_rows(), strict=True)}
    assert (cells["name"].value, cells["name"].data_type) == ("=1+1", "s")
    cells["verdict"].value = True
    book.save("sheet.xlsx")
    kb.label("sheet.xlsx")
    assert (kb.items("field")[0].label, kb.items("field")[0].origin) == ("email address", "given")
