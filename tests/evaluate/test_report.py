import re

import pytest
from lxml import etree, html

from tests.learn.records import vocabulary
from wsmeta_rdf.evaluate.evaluation import evaluate
from wsmeta_rdf.evaluate.report import html_report
from wsmeta_rdf.evaluate.svg import Axis, Series, line_plot, share_axis, side_by_side
from wsmeta_rdf.model.concepts import Concept, Level

AWKWARD = """<b id="x">R&D</b> 'é'"""


def evaluation(pairs, concepts=None, level=Level.DATATYPE, method="default"):
    truth = {str(item): label for item, (label, _) in enumerate(pairs)}
    ranked = {str(item): ((guess, 0.8),) for item, (_, guess) in enumerate(pairs) if guess}
    concepts = concepts or vocabulary(*truth.values())
    return evaluate(level, truth, ranked, concepts, method=method, groups=2, with_evidence=[(1, ranked)])


def page(*evaluations, method="default", folds="5 folds"):
    return html.fromstring(html_report(evaluations, method, folds))


def rows(tree, heading):
    table = tree.xpath(f"//h3[.='{heading}']/following-sibling::div[1]//tbody/tr")
    return [[cell.text_content() for cell in row] for row in table]


def test_the_figures_are_on_the_page():
    tree = page(evaluation([("a", "a"), ("a", "a"), ("a", "b"), ("b", None)]))
    assert tree.xpath("//span[.='Accuracy']/../b/text()") == ["50.0%"]
    assert rows(tree, "By concept") == [
        ["a", "3", "2", "100.0%", "66.7%", "0.800"],
        ["b", "1", "1", "0.0%", "0.0%", "0.000"],
    ]
    assert rows(tree, "Most frequent mistakes") == [
        ["a", "b", "1", "33.3%"],
        ["b", "(no guess)", "1", "100.0%"],
    ]
    cells = tree.xpath("//svg[@aria-label='Confusion matrix']/g/title/text()")
    assert cells == ["a → a: 2", "a → b: 1", "b → (no guess): 1"]


def test_users_text_stays_text_and_the_page_needs_nothing_else():
    pairs = [(AWKWARD, AWKWARD * 9), (AWKWARD * 9, AWKWARD)]
    found = [evaluation(pairs, level=level, method=AWKWARD) for level in Level]
    tree = page(*found, method=AWKWARD, folds=AWKWARD)
    assert not tree.xpath("//*[@id='x'] | //script | //link | //@src")
    assert tree.xpath("//@href") == [f"#{level}" for level in Level]
    assert not re.search(r"url\(|@import", tree.findtext(".//style"))
    assert tree.xpath("//header//p")[0].text_content().count(AWKWARD) == 2
    assert rows(tree, "By concept")[0][0] == AWKWARD


def test_with_400_concepts_the_matrix_stays_small_and_no_item_is_lost():
    tree = page(evaluation([(f"c{n}", f"c{n * 7 % 400}") for n in range(400)]))
    assert int(tree.xpath("//svg[@aria-label='Confusion matrix']/@width")[0]) < 1000
    cells = tree.xpath("//svg[@aria-label='Confusion matrix']/g/text/text()")
    assert sum(map(int, cells)) == 400
    assert len(rows(tree, "By concept")) + len(tree.xpath("//details//tbody/tr")) == 400


def test_concepts_with_one_label_are_told_apart():
    concepts = {iri: Concept(iri, "Title") for iri in ("urn:book", "urn:person")}
    tree = page(evaluation([("urn:book", "urn:person")], concepts))
    assert rows(tree, "Most frequent mistakes")[0][:2] == ["Title (book)", "Title (person)"]


def test_a_level_without_any_guess():
    tree = page(evaluation([("a", None)]))
    assert tree.xpath("//span[.='Calibration error']/../b/text()") == ["n/a"]


@pytest.mark.parametrize(
    ("lowest", "start"), [(1, 0.9), (0.9, 0.9), (0.89, 0.75), (0.6, 0.5), (0.49, 0), (0, 0)]
)
def test_an_axis_of_shares_starts_at_a_round_value_below_the_data(lowest, start):
    ticks = share_axis("", lowest).ticks
    assert (ticks[0], ticks[-1]) == (start, 1)


def test_a_plot_is_a_well_formed_file_with_its_points_in_place():
    plot = line_plot(
        AWKWARD, Axis("x", [0, 10]), share_axis("y"), [Series(AWKWARD, [(0, 0), (5, 0.25), (10, 1)])]
    )
    circles = etree.fromstring(side_by_side(AWKWARD, [plot], 1)).findall(".//{*}circle")
    (x0, y0), (x1, y1), (x2, y2) = ((float(c.get("cx")), float(c.get("cy"))) for c in circles)
    assert x0 < x2 and y0 > y2
    assert ((x1 - x0) / (x2 - x0), (y1 - y0) / (y2 - y0)) == pytest.approx((0.5, 0.25))
