"""One pass over the tree, without recursion, that lays a page out and gives each control its form."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise

from selectolax.lexbor import LexborHTMLParser, LexborNode

from wsmeta_rdf.lift.html.markup import CONTROL_MARK, FORM_MARK, MARK, NUMBER
from wsmeta_rdf.lift.html.page import BLOCK, BREAK, WIDGET, Cell, Control, Form, Group, Page, Span
from wsmeta_rdf.lift.plain_text import squeeze

_BUTTONS = {"submit", "reset", "button", "image"}
_INPUT_TYPES = _BUTTONS | {
    *("hidden", "text", "search", "tel", "url", "email", "password", "date", "month", "week", "time"),
    *("datetime-local", "number", "range", "color", "checkbox", "radio", "file"),
}
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCKS = _HEADINGS | {
    *("address", "article", "aside", "blockquote", "caption", "center", "dd", "details", "dialog", "div"),
    *("dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "header", "hr", "legend", "li"),
    *("main", "nav", "ol", "p", "pre", "search", "section", "summary", "table", "td", "th", "tr", "ul"),
}
_NOT_SHOWN = {"script", "style", "iframe", "noembed", "noframes"}

Closer = Callable[[], object]


def lay_out(tree: LexborHTMLParser) -> Page:
    layout = _Layout(tree)
    layout.walk(tree.root.parent if tree.root else None)
    return layout.finish()


def _attributes(node: LexborNode) -> dict[str, str]:
    return {
        name: MARK.sub("", value) if value and NUMBER in value else value or ""
        for name, value in node.attributes.items()
    }


def _integer(text: str, default: int) -> int:
    return int(text) if text.isdecimal() and len(text) < 10 else default


@dataclass(slots=True)
class _Table:
    row: list[Cell] = field(default_factory=list)
    headers: dict[int, Cell] = field(default_factory=dict)

    def end_row(self) -> None:
        if not any(cell.has_fields for cell in self.row):
            self.headers = {cell.column: cell for cell in self.row}
        self.row = []


class _Layout:
    def __init__(self, tree: LexborHTMLParser) -> None:
        self.page = Page()
        self.pieces: list[str] = []
        self.length = 0
        self.control_numbers: list[int] = []
        self.form_numbers: list[int] = []
        self.form_ends: dict[int, int] = {}  # The number of each </form>, and its place in the text.
        self.inert_forms: list[int] = []
        # What is open at this point of the walk. Text goes to `sink` instead of the page, if there is one.
        self.sink: list[str] | None = None
        self.form: Form | None = None
        self.label: Span | None = None
        self.cell: Cell | None = None
        self.group: Group | None = None
        self.select: Control | None = None
        self.table = _Table()
        self.closers: list[Closer] = []
        self.referred = {
            key
            for name in ("aria-labelledby", "aria-describedby")
            for node in tree.css(f"[{name}]")
            for key in (node.attrs.get(name) or "").split()
        }
        self.roles = {node.mem_id for node in tree.css("[role=radiogroup], [role=group]")}
        self.openers: dict[str, Callable[[LexborNode], object]] = {
            "-comment": self.on_comment,
            "a": lambda node: self.page.links.append(self.cover(Span(self.length))),
            "br": lambda node: self.write(BREAK),
            "button": self.on_button,
            "datalist": self.mute,
            "fieldset": self.on_group,
            "form": self.on_form,
            "img": self.on_image,
            "input": self.on_input,
            "label": self.on_label,
            "legend": self.on_legend,
            "option": self.on_option,
            "select": self.on_select,
            "svg": self.mute,
            "table": lambda node: self.within("table", _Table()),
            "td": self.on_cell,
            "template": self.on_template,
            "textarea": self.on_textarea,
            "th": self.on_cell,
            "title": self.on_title,
            "tr": lambda node: self.closers.append(self.table.end_row),
        } | dict.fromkeys(_HEADINGS, lambda node: self.page.headings.append(self.cover(Span(self.length))))

    def walk(self, document: LexborNode | None) -> None:
        closers, openers, end_block = self.closers, self.openers, partial(self.write, BLOCK)
        parents: list[tuple[LexborNode, int]] = []
        node = document.first_child if document else None
        while node is not None or parents:
            if node is None:
                node, height = parents.pop()
                while len(closers) > height:
                    closers.pop()()
            elif (tag := node.tag or "") == "-text":
                self.on_text(node.text_content or "")
            elif tag not in _NOT_SHOWN:
                parents.append((node, len(closers)))
                if tag in _BLOCKS:
                    end_block()
                    closers.append(end_block)
                if self.referred and tag[:1] != "-" and (key := node.id) in self.referred:
                    self.page.by_id.setdefault(key, self.cover(Span(self.length)))
                if self.roles and node.mem_id in self.roles and tag != "fieldset":
                    self.on_group(node)
                if opener := openers.get(tag):
                    opener(node)
                node = node.first_child
                continue
            node = node.next

    def write(self, text: str) -> None:
        if self.sink is None:
            self.pieces.append(text)
            self.length += len(text)
        else:
            self.sink.append(text)

    def within(self, name: str, value: object) -> None:
        """Set an attribute until the current element ends."""
        self.closers.append(partial(setattr, self, name, getattr(self, name)))
        setattr(self, name, value)

    def cover(self, span: Span) -> Span:
        """Let a span end where the current element does."""
        self.closers.append(lambda: setattr(span, "end", self.length))
        return span

    def mute(self, node: LexborNode) -> None:
        self.within("sink", [])

    def on_text(self, text: str) -> None:
        if NUMBER in text:
            text = MARK.sub("", text)
        if words := text.split():
            self.write(" " * text[0].isspace() + " ".join(words) + " " * text[-1].isspace())
        elif self.sink is not None or (self.pieces and not self.pieces[-1][-1].isspace()):
            self.write(" ")

    def on_image(self, node: LexborNode) -> None:
        if alt := node.attrs.get("alt"):
            self.on_text(f" {alt} ")

    def on_title(self, node: LexborNode) -> None:
        if self.sink is None and not self.page.title:
            self.page.title = squeeze(MARK.sub("", node.text()))
        self.mute(node)

    def on_comment(self, node: LexborNode) -> None:
        if mark := FORM_MARK.fullmatch(node.comment_content or ""):
            if mark[1]:
                self.form_ends[int(mark[2])] = self.length
            else:
                self.form_numbers.append(int(mark[2]))

    def on_template(self, node: LexborNode) -> None:
        """Its content is not on the page, but its tags take up positions."""
        markup = node.html or ""
        self.control_numbers += map(int, CONTROL_MARK.findall(markup))
        self.inert_forms += (int(number) for closing, number in FORM_MARK.findall(markup) if not closing)

    def on_form(self, node: LexborNode) -> None:
        attributes = _attributes(node)
        form = Form(self.length, attributes=attributes, number=_integer(attributes.get(NUMBER, ""), 0))
        self.page.forms.append(form)
        self.within("form", self.cover(form))

    def on_label(self, node: LexborNode) -> None:
        self.write(" ")
        self.page.labels.append(self.cover(Span(self.length, attributes=_attributes(node))))
        self.within("label", self.page.labels[-1])

    def on_group(self, node: LexborNode) -> None:
        self.within("group", self.cover(Group(self.length, attributes=_attributes(node), outer=self.group)))

    def on_legend(self, node: LexborNode) -> None:
        if self.group and not self.group.legend:
            self.group.legend = self.cover(Span(self.length))

    def on_cell(self, node: LexborNode) -> None:
        cell = Cell(
            self.length, width=_integer(node.attrs.get("colspan") or "", 1), is_header=node.tag == "th"
        )
        if self.table.row:
            cell.left = left = self.table.row[-1]
            cell.column, left.right = left.column + left.width, cell
        cell.above = self.table.headers.get(cell.column)
        self.table.row.append(cell)
        self.within("cell", self.cover(cell))

    def add(self, kind: str, attributes: dict[str, str], has_position: bool = True) -> Control:
        number = _integer(attributes.get(NUMBER, ""), 0)
        control = Control(kind, attributes, number, self.length, self.form, self.label, self.cell, self.group)
        if has_position:
            self.control_numbers.append(number)
        if kind == "hidden":
            return control
        self.pieces.append(WIDGET)
        self.length += 1
        if kind in _BUTTONS:
            self.page.buttons.append(control)
        else:
            self.page.fields.append(control)
            if self.cell:
                self.cell.has_fields = True
        return control

    def on_input(self, node: LexborNode) -> None:
        attributes = _attributes(node)
        kind = attributes.get("type", "").strip().lower()
        self.add(kind if kind in _INPUT_TYPES else "text", attributes)

    def on_button(self, node: LexborNode) -> None:
        self.within("sink", self.add("button", _attributes(node), has_position=False).content)

    def on_select(self, node: LexborNode) -> None:
        self.within("select", self.add("select", _attributes(node)))
        self.mute(node)

    def on_option(self, node: LexborNode) -> None:
        if self.select:
            label = node.attrs.get("label")
            self.select.options.append([label] if label else [])
            self.within("sink", [] if label else self.select.options[-1])

    def on_textarea(self, node: LexborNode) -> None:
        # One that is never closed holds the rest of the page's markup, values of hidden controls included.
        self.add("textarea", _attributes(node)).content.append(MARK.split(node.text(), maxsplit=1)[0])
        self.mute(node)

    def finish(self) -> Page:
        page = self.page
        page.text = "".join(self.pieces)
        self.control_numbers.sort()
        for control in page.fields:
            control.position = bisect_left(self.control_numbers, control.number)
        numbers = sorted(self.form_numbers + self.inert_forms)
        for form in page.forms:
            form.position = bisect_left(numbers, form.number)
        ignored = set(self.form_numbers) - {form.number for form in page.forms}
        page.nested_forms = [bisect_left(numbers, number) for number in sorted(ignored)]
        _assign_forms(page, self.form_ends)
        return page


def _assign_forms(page: Page, form_ends: dict[int, int]) -> None:
    """The owner is the form that `form=` names, else the one whose tags enclose it, else an ancestor."""
    pointer: dict[int, Form | None] = {-1: None} | dict.fromkeys(form_ends)
    pointer |= {form.number: form for form in page.forms}
    changes = sorted(pointer)
    for number, following in pairwise(changes):
        if (form := pointer[number]) and following in form_ends:
            form.end = max(form.start, form_ends[following])
    by_id = {form.attributes.get("id"): form for form in reversed(page.forms)}
    for control in page.fields + page.buttons:
        if "form" in control.attributes:
            control.form = by_id.get(control.attributes["form"])
        else:
            control.form = pointer[changes[bisect_left(changes, control.number) - 1]] or control.form
            if control.form:
                control.form.end = max(control.form.end, control.offset + 1)
