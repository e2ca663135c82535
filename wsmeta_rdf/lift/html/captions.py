"""The caption that a person would read for a field: what the markup says, else what the layout shows."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import pairwise

from wsmeta_rdf.lift.html.page import (
    BLOCK,
    BREAK,
    MAX_CAPTION,
    WIDGET,
    Cell,
    Control,
    Group,
    Page,
    Span,
    has_words,
)
from wsmeta_rdf.lift.plain_text import squeeze

# Text on another line that is longer than this is prose, not a caption.
MAX_LOOSE_CAPTION = 80

_LINE_END = re.compile(f"[{BLOCK}{BREAK}{WIDGET}]")


def _first(texts: Iterable[str]) -> str:
    return next((text for text in texts if has_words(text)), "")


def tidy(caption: str) -> str:
    """Drop the colon and the star of a required field.

    >>> tidy("* Family name :")
    'Family name'
    """
    return squeeze(caption).strip(" :*：＊")


def accessible_name(page: Page, attributes: dict[str, str]) -> str:
    return page.referred(attributes, "aria-labelledby") or squeeze(attributes.get("aria-label", ""))


class Captions:
    """Ask for the fields in the order of the page: one without a caption shares its neighbour's."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.offsets = [control.offset for control in page.fields]
        self.previous = {right: left for left, right in pairwise(page.fields)}
        self.labels = self._attach_labels()
        self.taken = sorted((label for labels in self.labels.values() for label in labels), key=_start)
        self.label_ends = {label.end for label in page.labels}
        self.found: dict[Control, str] = {}

    def of_field(self, members: Sequence[Control]) -> tuple[str, tuple[str, ...]]:
        """Return the caption and the options of a control, or of a radio or checkbox group."""
        first = members[0]
        if not first.is_choice:
            caption = self._of_control(first)
            options = [squeeze("".join(option)) for option in first.options]
        elif len(members) == 1 and first.kind == "checkbox":
            caption, options = self._of_choice(first) or self._of_control(first), []
        else:
            caption, options = self._of_group(members)
        self.found[first] = tidy(caption)
        return self.found[first], tuple(option for option in options if option)

    def legend(self, group: Group | None) -> str:
        for _ in range(8):  # Bounded, since unclosed fieldsets nest without end.
            if group is None:
                break
            if name := self.page.read(group.legend) or accessible_name(self.page, group.attributes):
                return tidy(name[:MAX_CAPTION])
            group = group.outer
        return ""

    def _of_control(self, control: Control) -> str:
        if stated := self._stated(control):
            return stated
        line, above, is_label = self._text_before(control)
        around = self.page.read(control.label)  # A label around several controls is attached to none.
        return _first(
            (
                line,
                around if len(around) <= MAX_LOOSE_CAPTION else "",
                above if is_label or above.endswith(":") or self._starts_own_cell(control, above) else "",
                self._from_table(control),
                control.get("placeholder"),
                control.get("title"),
                self._shared(control),
                above if len(above) <= MAX_LOOSE_CAPTION else "",
                self._text_after(control)[:MAX_LOOSE_CAPTION] if self._ends_line(control) else "",
            )
        )

    def _of_choice(self, control: Control) -> str:
        """A checkbox or radio button has its text after it, in the next cell if it has a cell to itself."""
        cell = control.cell
        alone = cell and not has_words(self.page.read(cell))
        beside = cell.right if cell and alone and cell.right and not cell.right.has_fields else None
        # In `Name [ ] Age [ ]` laid out in cells, a cell that a field follows is that field's caption.
        if beside and beside.right and beside.right.has_fields and cell and self._cell_before(cell):
            beside = None
        return self._stated(control) or _first((self._text_after(control), self.page.read(beside)))

    def _of_group(self, members: Sequence[Control]) -> tuple[str, list[str]]:
        first = members[0]
        texts = [self._of_choice(member) for member in members]
        line, above, _ = self._text_before(first)
        if len(members) > 1 and line and all(texts[:-1]) and not texts[-1]:  # Married: Yes ( ) No ( )
            line, _, own = line.rpartition(":")
            before = [own, *texts[:-1]]
            texts = [self._stated(member) or text for member, text in zip(members, before, strict=True)]
        options = [tidy(text) or member.get("value") for member, text in zip(members, texts, strict=True)]
        legend = self.legend(first.group)
        is_own_legend = first.group and self._count_fields(first.group) == len(members)
        caption = _first(
            (
                legend if is_own_legend else "",
                line,
                self._from_table(first),
                above,
                legend,
                first.get("title"),
                self._shared(first),
                texts[0] if len(members) == 1 else "",
            )
        )
        return caption, options

    def _stated(self, control: Control) -> str:
        """Unlike in the accessible name, labels come before `aria-label`: they are what is seen."""
        labels = " ".join(self.page.read(label) for label in self.labels.get(control, ()))
        referred = self.page.referred(control.attributes, "aria-labelledby")
        return _first((referred, labels, control.get("aria-label")))

    def _attach_labels(self) -> dict[Control, list[Span]]:
        """Pages repeat ids and write `for` with a name, so a label takes the nearest control that fits."""
        by_id: dict[str, list[Control]] = {}
        by_name: dict[str, list[Control]] = {}
        wrapped: dict[Span | None, Control] = {}
        for control in self.page.fields:
            by_id.setdefault(control.attributes.get("id", ""), []).append(control)
            if not control.is_choice:
                by_name.setdefault(control.attributes.get("name", ""), []).append(control)
            wrapped.setdefault(control.label, control)
        labels: dict[Control, list[Span]] = {}
        for label in self.page.labels:
            key = label.attributes.get("for")
            # One that was left unclosed holds the captions of later fields too.
            target = wrapped.get(label) if self._count_fields(label) == 1 else None
            if key and (fits := by_id.get(key) or (None if target else by_name.get(key))):
                index = bisect_left(fits, label.start, key=lambda control: control.offset)
                near = fits[max(0, index - 1) : index + 1]
                target = min(near, key=lambda it: max(label.start - it.offset, it.offset - label.end))
            if target:
                labels.setdefault(target, []).append(label)
        return labels

    def _text_before(self, control: Control) -> tuple[str, str, bool]:
        """Return the free text before it on its line, that of the line above, and whether that is a label."""
        own = [label.start for label in self.labels.get(control, ()) if control.is_choice]
        end = min([control.offset, *(start for start in own if self._count(start, control.offset) == 0)])
        start = max(0, end - MAX_CAPTION)
        if control.form and control.form.start <= end:
            start = max(start, control.form.start)
        if control.cell and not has_words(self.page.text[max(start, control.cell.start) : end]):
            # A caption in another cell is found by the table's shape, unless the table only frames the field.
            if control.cell.left or control.cell.above:
                return "", "", False
        elif control.cell:
            start = max(start, control.cell.start)
        if (index := bisect_left(self.taken, end, key=_start)) and self.taken[index - 1].end <= end:
            start = max(start, self.taken[index - 1].end)
        if (widget := self.page.text.rfind(WIDGET, start, end)) >= 0:
            start = widget + 1
        lines = _LINE_END.split(self.page.text[start:end])
        if widget >= 0 and (previous := self.previous.get(control)) and previous.offset == widget:
            # The rest of another field's line is that field's: a checkbox's text, a unit, a hint.
            if len(lines) > 1:
                lines[0] = " " * len(lines[0])
            elif previous.is_choice and not control.is_choice and not lines[0].rstrip().endswith(":"):
                return "", "", False
        if has_words(lines[-1]):
            return squeeze(lines[-1]), "", False
        for line in reversed(lines):
            if has_words(line):
                ends = range(end - len(line) + len(line.rstrip(" *:")), end + 1)
                return "", squeeze(line), not self.label_ends.isdisjoint(ends)
            end -= len(line) + 1
        return "", "", False

    def _text_after(self, control: Control) -> str:
        start, end = control.offset + 1, control.offset + 1 + MAX_CAPTION
        if (index := bisect_left(self.taken, start, key=_start)) < len(self.taken):
            end = min(end, self.taken[index].start)
        return squeeze(_LINE_END.split(self.page.text[start:end], maxsplit=1)[0])

    def _ends_line(self, control: Control) -> bool:
        end = _LINE_END.search(self.page.text, control.offset + 1)
        return end is None or end[0] != WIDGET

    def _starts_own_cell(self, control: Control, above: str) -> bool:
        return bool(above and control.cell and self.page.read(control.cell).startswith(above))

    def _from_table(self, control: Control) -> str:
        cell = control.cell
        if cell is None or self._count(cell.start, control.offset):
            return ""
        before = self._cell_before(cell)
        above = cell.above
        header = self.page.read(above) if above and (above.width <= cell.width or not before) else ""
        in_grid = above and above.is_header and cell.right and cell.right.has_fields
        if len(header) > MAX_LOOSE_CAPTION:
            header = ""
        return _first((header, before) if in_grid else (before, header))

    def _cell_before(self, cell: Cell) -> str:
        left = cell.left
        for _ in range(3):  # Past cells that hold only a spacer, a star or a colon.
            if left is None or self._count_fields(left):
                break
            if has_words(text := self.page.read(left)):
                return text
            left = left.left
        return ""

    def _shared(self, control: Control) -> str:
        """The parts of `Date of birth [  ] / [  ] / [    ]` have one caption."""
        previous = self.previous.get(control)
        if previous is None or previous.form is not control.form:
            return ""
        between = self.page.text[previous.offset + 1 : control.offset]
        if has_words(between) or BLOCK in between or BREAK in between:
            return ""
        return self.found.get(previous, "")

    def _count(self, start: int, end: int) -> int:
        return max(0, bisect_left(self.offsets, end) - bisect_left(self.offsets, start))

    def _count_fields(self, span: Span) -> int:
        return self._count(span.start, span.end)


def _start(span: Span) -> int:
    return span.start
