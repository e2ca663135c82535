import re
import time
from collections import Counter

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.forms import labelled_fields, lift_pages, outcome
from wsmeta_rdf.errors import LimitError
from wsmeta_rdf.lift.html import lift_html
from wsmeta_rdf.lift.resolver import Resolver
from wsmeta_rdf.model.documents import Document
from wsmeta_rdf.model.namespaces import XSD


def lift(page):
    return lift_html(Document("/page.html", page.encode() if isinstance(page, str) else page), Resolver())


def forms(page):
    return lift(page).catalogue.forms


def fields(page):
    return [field for form in forms(page) for field in form.inputs]


def owners(page):
    return {form.position: " ".join(field.name for field in form.inputs) for form in forms(page)}


def expand(page):
    """`[a]` is short for a text input named a, `(a)` for a radio button and `{a}` for a checkbox."""
    for pattern, kind in ((r"\[(\w)\]", "text"), (r"\((\w)\)", "radio"), (r"\{(\w)\}", "checkbox")):
        page = re.sub(pattern, rf"<input type={kind} name=\1>", page)
    return page


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        (
            "html-form-attribute",
            {
                "trip": {
                    "day": "Day of travel",
                    "origin": "From station",
                    "destination": "To station",
                    "class": "Travel class",
                },
                "news": {"email": "Your e-mail"},
            },
        ),
        (
            "html-form-in-table",
            {
                "phonebook": {"f1": "Family name", "f2": "Building"},
                "leave": {"f1": "First day of leave", "f2": "Last day of leave", "f3": "Reason"},
            },
        ),
        (
            "html-latin1-is-cp1252",
            {"": {"montant": "Coût de l’hôtel en €", "objet": "Objet “libre”", "recu": "Reçu joint"}},
        ),
    ],
)
def test_cases(cases, case, expected):
    found = forms((cases / case / "input.html").read_bytes())
    assert {form.name: {field.name: field.caption for field in form.inputs} for form in found} == expected


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("<table><form><tr><td>[a]</td></tr></form><tr><td>[b]</table>", {0: "a", None: "b"}),
        ("<table><tr><form><td>[a]</td></form><form><td>[b]</td></form></table>", {0: "a", 1: "b"}),
        ("<table><tr><td><form>[a]<tr><td>[b]</table>[c]</form>[d]", {0: "a b c", None: "d"}),
        ("<div><form>[a]</div>[b]</form>[c]", {0: "a b", None: "c"}),
        ("<form><div>[a]</form>[b]</div>[c]", {0: "a b", None: "c"}),
        ("<form>[a]<p>[b]", {0: "a b"}),
        ("<form>[a]<form>[b]</form>[c]</form><form>[d]</form>", {0: "a b", 2: "d", None: "c"}),
        ("<html><body><form>[a]</form></body></html><FORM>[b]</FORM>", {0: "a", 1: "b"}),
        ("<form><select name=a><option>x</form>[b]", {0: "a b"}),
        ("<form id=x></form><form><input name=a form=x><input name=b form=y></form>", {0: "a", 1: "", None: "b"}),
        ("<form id=x></form><form id=x></form><select name=a form=x></select>", {0: "a", 1: ""}),
        ("<!-- <form>[a]</form> --><script>'<form>[b]'</script><form>[c]</form>", {0: "c"}),
        ("<form>[a]<!-- </form> --><p title='</form>'>[b]</form>", {0: "a b"}),
        ("<template><form>[a]</form></template><form>[b]<noscript>[c]</noscript></form>", {1: "b c"}),
        ("<form>(a)(a){b}{b}[c][c]</form><form>(a)</form>", {0: "a b c c", 1: "a"}),
        ("<form><input name=a disabled><input name=b hidden><input type=HIDDEN name=c></form>", {0: "a b"}),
        ("<input type=hidden name=a><button>Go</button><p>No forms", {}),
    ],
)  # fmt: skip
def test_a_control_is_in_the_form_that_a_browser_submits_it_with(page, expected):
    assert owners(expand(page)) == expected


def test_a_form_tag_that_browsers_ignore_is_reported():
    (warning,) = lift("<form><form>").warnings
    assert "position 1" in warning


def test_positions_count_the_tags_in_the_order_of_the_source():
    # The parser moves c before the table.
    page = (
        "<input type=hidden><button></button>(a)(a)<template>[x]</template><table><tr><td>[b]</tr>[c]</table>"
    )
    assert [(field.name, field.position) for field in fields(expand(page))] == [("a", 1), ("b", 4), ("c", 5)]


def test_controls_without_a_name_are_fields_of_their_own():
    assert [field.caption for field in fields("<input type=checkbox>A<input type=checkbox>B")] == ["A", "B"]


@pytest.mark.parametrize(
    ("page", "captions"),
    [
        ("<input id=x placeholder=P><p>Other<label for=x>* Town:</label>", ["Town"]),
        ("<label>Size <select><option>S</select></label>", ["Size"]),
        ("<label for=a>Town</label><p>Other<p>[a]", ["Town"]),
        ("<label for=x>A</label><input id=x><p>more text<p><label for=x>B</label><input id=x>", ["A", "B"]),
        ("<b id=p>Billing</b><i id=q>town</i><p><input aria-labelledby='p q'>", ["Billing town"]),
        ("Other <input aria-label=Town>", ["Town"]),
        ("<label>Town [a]<br>Zip [b]", ["Town", "Zip"]),
        ("<label><div>[a][b]</div>Phone</label>", ["Phone", "Phone"]),
        ("From [a] to [b]", ["From", "to"]),
        ("Born [a] / [b] - [c]<br>[d]", ["Born", "Born", "Born", ""]),
        ("Town<br>[a] (optional)<br>Street<br>[b]", ["Town", "Street"]),
        ("<h2>Sign in</h2><input placeholder=Email>", ["Email"]),
        ("<label>Town</label><div><input placeholder=Paris></div>", ["Town"]),
        ("<dl><dt>Town<dd>[a]</dl>", ["Town"]),
        ("<img alt=Town>[a]", ["Town"]),
        ("<div>[a]<span>Town</span></div>", ["Town"]),
        ("<p>Elsewhere</p><form>[a]</form>", [""]),
        ("<script>code</script><style>rule</style>[a]", [""]),
        ("Options: {a} Gift wrap {b} Express<br>[c]", ["Gift wrap", "Express", ""]),
        ("Subscribe {a}", ["Subscribe"]),
        ("<table><tr><td>Town<td>*<td>[a]<td>Zip<td>[b]</table>", ["Town", "Zip"]),
        ("<table><tr><td>Town<td>Zip<tr><td>[a]<td>[b]<tr><td>[c]<td>[d]</table>", ["Town", "Zip"] * 2),
        ("<table><tr><th>Item<th>Count<th>Price<tr><td>Tea<td>[a]<td>[b]</table>", ["Count", "Price"]),
        ("<table><tr><th>Field<th>Value<tr><td>Town<td>[a]</table>", ["Town"]),
        ("<table><tr><td colspan=2>A<td>B<tr><td>[a]<td>[b]<td>[c]</table>", ["A", "", "B"]),
        ("<table><tr><td>{a}<td>Gift wrap<tr><td>Express<td>{b}</table>", ["Gift wrap", "Express"]),
    ],
)
def test_the_caption_is_what_a_person_would_read(page, captions):
    assert [field.caption for field in fields(expand(page))] == captions


@pytest.mark.parametrize(
    "page",
    [
        "Married (a) Yes (a) No",
        "Married: Yes (a) No (a)",
        "<p>Married</p><label>(a) Yes</label><br><label>(a) No</label>",
        "Married <label for=y>Yes</label><input type=radio name=a id=y><label>No (a)</label>",
        "<fieldset><legend>Married</legend><p>Pick one<p>{a} Yes {a} No</fieldset>",
        "<div role=radiogroup aria-label=Married>(a) Yes (a) No</div>",
        "<table><tr><td>Married<td>(a) Yes (a) No</table>",
        "Married <input type=radio name=a value=Yes><input type=radio name=a value=No>",
    ],
)
def test_a_group_has_one_caption_and_its_members_are_options(page):
    (field,) = fields(expand(page))
    assert (field.caption, field.options) == ("Married", ("Yes", "No"))


@pytest.mark.parametrize("textarea", ["<textarea name=f2>", "<textarea name=f2></textarea>"])
def test_the_segmentation_example_of_the_paper(textarea):
    page = f"<form> a <input name=f1> b c {textarea} d </form>"
    assert [field.segment for field in fields(page)] == ["a b", "c d"]


def test_a_tie_goes_to_the_following_field_and_segments_end_with_the_form():
    page = expand("before <form> [a] one two three [b] four </form> after")
    assert [field.segment for field in fields(page)] == ["one", "two three four"]


def test_what_a_form_and_its_fields_say_of_themselves():
    (form,) = forms(
        """<title> The  shop </title><h2>Your order</h2>
        <form id=f class=wide method=post action=/order aria-label=Checkout>
        <fieldset><legend>Delivery</legend>
        <label>Day <input name=d id=d class=c type=DATE placeholder=When autocomplete=BDAY value=2020-01-02
            required aria-describedby=hint></label><small id=hint>Not Sundays</small>
        <select name=s><optgroup label=G><option>One<option label=Two>2</optgroup></select></fieldset>
        <a href=/help>Help</a><button><b>Pay</b> now</button><input type=image alt=Go><input type=reset value=Undo>
        </form><a href=/>Home</a>"""
    )
    assert (form.name, form.method, form.address, form.css_class) == ("f", "POST", "/order", "wide")
    assert (form.description, form.page_title) == ("Checkout Your order", "The shop")
    assert (form.buttons, form.links) == (("Pay now", "Go", "Undo"), ("Help",))
    day, choice = form.inputs
    assert (day.control, day.html_id, day.css_class, day.value) == ("date", "d", "c", "2020-01-02")
    assert (day.placeholder, day.autocomplete, day.legend) == ("When", "bday", "Delivery")
    assert (day.description, day.required, choice.required) == ("Not Sundays", True, False)
    assert choice.options == ("One", "Two")


@pytest.mark.parametrize(
    ("kind", "xsd_type"),
    [("date", "date"), ("number", "decimal"), ("url", "anyURI"), ("checkbox", "boolean"), ("new", "string")],
)
def test_the_control_gives_the_xsd_type(kind, xsd_type):
    assert fields(f"<input type={kind}>")[0].xsd_type == XSD + xsd_type


def test_passwords_and_hidden_values_are_never_kept():
    lifted = lift(
        """<form><input type=password value=s3cret><input type=hidden value=s3cret>
        <input autocomplete=current-password value=s3cret><textarea><input type=hidden value=s3cret></form>"""
    )
    assert len(lifted.catalogue.forms[0].inputs) == 3
    assert "s3cret" not in repr(lifted)


def test_text_that_only_looks_like_a_tag_is_intact():
    assert fields("<input placeholder='a <form> or <input x>'>")[0].placeholder == "a <form> or <input x>"


@pytest.mark.parametrize(
    ("declared", "encoding", "text"),
    [
        ("iso-8859-1", "cp1252", "Coût “€”"),
        ("us-ascii", "cp1252", "Coût “€”"),
        ("", "cp1252", "Coût de l’hôtel"),
        ("", "utf-8", "Coût “€”"),
        ("iso-8859-1", "utf-8", "Coût “€”"),
        ("windows-1251", "utf-8", "Фамилия"),
        ("windows-1251", "cp1251", "Фамилия"),
        ("shift_jis", "cp932", "名前①"),
        ("iso-2022-jp", "iso2022_jp", "名前"),
        ("gb2312", "gbk", "姓名镕"),
        ("utf-8", "utf-16", "Coût “€”"),
        ("utf-16", "utf-8-sig", "Coût “€”"),
        ("no-such-charset", "utf-8", "Coût"),
    ],
)
def test_encodings(declared, encoding, text):
    assert fields(f'<meta charset="{declared}"><p>{text} <input>'.encode(encoding))[0].caption == text


def test_captions_that_cannot_be_decoded_are_reported():
    assert "encoding" in lift("<meta charset=utf-8>Coût <input>".encode("cp1252")).warnings[0]


@pytest.mark.parametrize(
    "row",
    [
        "<tr><td><font size={0}>Item {0}<td><input name=n{0}>",
        "<label for=x>Item</label><input id=x>",
        "<fieldset><label>Item {0} <input>",
        "<input type=radio name=a> Item {0}",
        "<h2>Item</h2><form><a>link</a><input></form>",
    ],
)
def test_time_is_linear_in_the_number_of_controls(row):
    def seconds(count):
        page = "<table>" * row.startswith("<tr>") + "".join(map(row.format, range(count)))
        start = time.process_time()
        assert sum(len(field.options) or 1 for field in fields(page)) == count
        return time.process_time() - start

    assert seconds(4000) < 25 * seconds(500) + 0.1  # Quadratic would be 64 times.


@pytest.mark.parametrize(
    "page", ["<div>" * 200_000, "".join(f"<p><b id={n}>x" for n in range(3000))], ids=len
)
def test_nesting_past_the_limit_is_refused(page):
    with pytest.raises(LimitError, match="open at once"):
        lift(page)


def test_comparisons_in_a_script_are_not_nesting():
    assert owners("<script>" + "if (a <b ) c();" * 20_000 + "</script><input name=a>") == {None: "a"}


PIECES = re.findall(
    r"<[^>]*>|\S+",
    """<form id=f> </form> <table> </table> <tr> <td colspan=²> <th> <input name=a id=a> <input type=radio name=r>
    <input type=checkbox form=f> <input aria-labelledby=a> <select> </select> <option> <textarea> </textarea>
    <label for=a> <label> </label> <fieldset> <legend> <div role=group> </div> <button> <template> </template>
    <svg> <title> <h1> <a> <b> <br> <frameset> </html> <?pi?> <!doctype html> <!-- --> " word: &#1; &#xD800; é
    <!wsmeta-tag:7> <input wsmeta-tag=x> <img alt>""",
)


@given(st.lists(st.sampled_from([piece.encode() for piece in PIECES]) | st.binary(max_size=3), min_size=30))
def test_any_markup_gives_records_that_can_be_written(pieces):
    found = forms(b"".join(pieces))
    assert sum(form.position is None for form in found) <= 1
    for field in (field for form in found for field in form.inputs):
        assert not re.search("[\x00-\x1f\ud800-\udfff]", field.caption + field.segment + field.name)


def test_formasaurus_fields_are_in_their_forms_except_where_forms_nest(dataset):
    folder = dataset("formasaurus")
    pages = lift_pages(folder)
    rows = [row for row in labelled_fields(folder) if not row["label"].endswith(" button")]
    assert Counter(outcome(row, pages) for row in rows)["right form"] == 3381
    # The data's README names these among the pages where an HTML5 parser finds other forms.
    elsewhere = {row["page"] for row in rows if outcome(row, pages) == "another form"}
    assert elsewhere == {"315.html", "557.html", "559.html"}


def test_tel8_captions_are_the_text_that_starts_their_paragraph(dataset):
    folder = dataset("tel8")
    pages = lift_pages(folder)
    assert {outcome(row, pages) for row in labelled_fields(folder)} == {"right form"}
    compared = []
    for name, found in pages.items():
        tree = lxml.html.fromstring((folder / "pages" / name).read_bytes())
        for form, element in zip(found, tree.xpath("//form"), strict=True):
            by_name = {field.name: field for field in form.inputs}
            for paragraph in element.xpath("p[*]"):
                field = by_name[paragraph[0].get("name")]
                text = " ".join((paragraph.text or "").split()).strip(" :*")
                if re.search(r"[^\W_]", text) and field.xsd_type != XSD + "boolean":
                    compared.append((field.caption, text))
    assert len(compared) > 2000
    assert [pair for pair in compared if pair[0] != pair[1]] == []
