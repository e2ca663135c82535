"""A laid-out page to records."""

import re
from bisect import bisect_left
from collections.abc import Hashable, Sequence

from wsmeta_rdf.lift.html.captions import Captions, accessible_name
from wsmeta_rdf.lift.html.layout import lay_out
from wsmeta_rdf.lift.html.markup import decode, parse
from wsmeta_rdf.lift.html.page import MAX_CAPTION, WIDGET, Control, Form, Page, Span
from wsmeta_rdf.lift.html.segments import segments
from wsmeta_rdf.lift.plain_text import squeeze
from wsmeta_rdf.lift.resolver import Resolver
from wsmeta_rdf.model.documents import Document, Lifted
from wsmeta_rdf.model.items import Catalogue, Operation, Parameter
from wsmeta_rdf.model.namespaces import XSD

# A heading further than this many characters above a form is about something else.
HEADING_REACH = 300

_XSD_TYPES = {
    "date": "date",
    "datetime-local": "dateTime",
    "file": "base64Binary",
    "month": "gYearMonth",
    "number": "decimal",
    "range": "decimal",
    "time": "time",
    "url": "anyURI",
}
# A page's "show password" turns the control into a text input, so its type alone does not tell.
_SECRET = re.compile(r"passw|pwd|one-time-code|cc-number|cc-csc", re.IGNORECASE)


def lift_html(document: Document, resolver: Resolver) -> Lifted:
    """Lift the forms of a page. Nothing that the page refers to is read."""
    text = decode(document.data)
    page = lay_out(parse(text))
    captions, near = Captions(page), segments(page)
    fields: dict[Form | None, list[Parameter]] = {form: [] for form in page.forms}
    starts: dict[Form | None, int] = {}
    for members in _group(page.fields):
        segment = squeeze(" ".join(near[member] for member in members))
        fields.setdefault(members[0].form, []).append(_field(page, members, captions, segment))
        starts.setdefault(members[0].form, members[0].offset)
    buttons: dict[Form | None, list[str]] = {}
    for button in page.buttons:
        if label := _button_text(page, button):
            buttons.setdefault(button.form, []).append(label)
    forms = [
        _form(page, form, inputs, buttons.get(form, []), starts.get(form)) for form, inputs in fields.items()
    ]
    forms.sort(key=lambda form: (form.position is None, form.position))
    warnings = [
        f"the <form> tag at position {position} is inside a form that is still open; "
        "as in a browser, its fields belong to that form"
        for position in page.nested_forms
    ]
    if "\ufffd" in text and any("\ufffd" in field.caption for form in forms for field in form.inputs):
        warnings.append("some captions are not in the encoding that the page declares; save it as UTF-8")
    return Lifted(Catalogue(forms=tuple(forms)), warnings=tuple(warnings))


def _group(controls: Sequence[Control]) -> list[list[Control]]:
    """The radio buttons or checkboxes of a form that share a name are one field."""
    groups: dict[Hashable, list[Control]] = {}
    for control in controls:
        name = control.attributes.get("name")
        key = (control.form, control.kind, name) if control.is_choice and name else control
        groups.setdefault(key, []).append(control)
    return list(groups.values())


def _field(page: Page, members: Sequence[Control], captions: Captions, segment: str) -> Parameter:
    first = members[0]
    caption, options = captions.of_field(members)
    is_switch = first.kind == "checkbox" and len(members) == 1
    notes = (first.get("aria-label"), first.get("title"), page.referred(first.attributes, "aria-describedby"))
    return Parameter(
        name=first.get("name"),
        position=min(member.position for member in members),
        xsd_type=XSD + ("boolean" if is_switch else _XSD_TYPES.get(first.kind, "string")),
        caption=caption,
        description=" ".join(dict.fromkeys(note for note in notes if note and note != caption)),
        options=options,
        control=first.kind,
        html_id=first.get("id"),
        css_class=first.get("class"),
        placeholder=first.get("placeholder") or first.get("aria-placeholder"),
        autocomplete=first.get("autocomplete").lower(),
        value=_value(first) if len(members) == 1 else "",
        legend=captions.legend(first.group),
        segment=segment,
        required=any("required" in it.attributes or it.get("aria-required") == "true" for it in members),
    )


def _value(control: Control) -> str:
    names = " ".join(control.get(name) for name in ("name", "id", "autocomplete"))
    if control.kind == "password" or _SECRET.search(names):
        return ""
    return (squeeze("".join(control.content)) or control.get("value"))[:MAX_CAPTION]


def _button_text(page: Page, button: Control) -> str:
    return (
        squeeze("".join(button.content))[:MAX_CAPTION]
        or accessible_name(page, button.attributes)
        or button.get("alt")
        or button.get("value")
        or button.get("title")
    )


def _form(
    page: Page, form: Form | None, inputs: list[Parameter], buttons: list[str], first_field: int | None
) -> Operation:
    fields = tuple(sorted(inputs, key=lambda field: field.position))
    title = page.title[:MAX_CAPTION]
    if form is None:
        heading = _heading(page, first_field or 0, first_field or 0)
        return Operation("", fields, description=heading, buttons=tuple(buttons), page_title=title)
    given = {name: squeeze(value) for name, value in form.attributes.items()}
    heading = _heading(page, form.start, min(max(form.start, first_field or form.end), form.end))
    about = (accessible_name(page, form.attributes), given.get("title"), heading)
    method = given.get("method", "").upper()
    return Operation(
        name=given.get("name") or given.get("id", ""),
        inputs=fields,
        description=" ".join(dict.fromkeys(text for text in about if text)),
        method=method if method in ("POST", "DIALOG") else "GET",
        address=given.get("action", ""),
        position=form.position,
        html_id=given.get("id", ""),
        css_class=given.get("class", ""),
        buttons=tuple(buttons),
        links=tuple(text for link in _between(page.links, form.start, form.end) if (text := page.read(link))),
        page_title=title,
    )


def _between(spans: list[Span], start: int, end: int) -> list[Span]:
    first, last = (bisect_left(spans, offset, key=lambda span: span.start) for offset in (start, end))
    return spans[first:last]


def _heading(page: Page, start: int, first_field: int) -> str:
    """The last heading before the first field, unless another form's controls lie between."""
    for heading in _between(page.headings, start - HEADING_REACH, first_field + 1)[-1:]:
        if WIDGET not in page.text[heading.end : start]:
            return page.read(heading)
    return ""
