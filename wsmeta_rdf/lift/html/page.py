"""A page laid out as one text, with the places of its controls, labels, cells and forms in it."""

import re
from dataclasses import dataclass, field

from wsmeta_rdf.lift.plain_text import squeeze

# The text has its white space collapsed, which frees three white-space characters to show structure.
BLOCK = "\n"  # The start or end of a block.
BREAK = "\r"  # <br>
WIDGET = "\t"  # A field or a button.

# A caption can be shared by any number of fields, so its length is bounded to keep the output linear.
MAX_CAPTION = 500

_WORD = re.compile(r"[^\W_]")


def has_words(text: str) -> bool:
    """Tell a caption from the `*`, `/` and `-` that stand between fields."""
    return _WORD.search(text) is not None


@dataclass(slots=True, eq=False)
class Span:
    """The part of the page's text that an element covers."""

    start: int
    end: int = 0
    attributes: dict[str, str] = field(default_factory=dict)


@dataclass(slots=True, eq=False)
class Group(Span):
    """A fieldset, or an element with the role of one."""

    legend: Span | None = None
    outer: "Group | None" = None


@dataclass(slots=True, eq=False)
class Cell(Span):
    column: int = 0
    width: int = 1
    is_header: bool = False
    has_fields: bool = False
    left: "Cell | None" = None
    right: "Cell | None" = None
    above: "Cell | None" = None  # The nearest cell of its column in a row without fields.


@dataclass(slots=True, eq=False)
class Form(Span):
    number: int = 0
    position: int = 0


@dataclass(slots=True, eq=False)
class Control:
    """A field, one member of a radio or checkbox group, or a button."""

    kind: str  # An input's type, "select" or "textarea".
    attributes: dict[str, str]
    number: int
    offset: int
    form: Form | None
    label: Span | None  # The label around it.
    cell: Cell | None
    group: Group | None
    position: int = 0
    content: list[str] = field(default_factory=list)  # The text inside a button or textarea.
    options: list[list[str]] = field(default_factory=list)

    def get(self, name: str) -> str:
        return squeeze(self.attributes[name]) if name in self.attributes else ""

    @property
    def is_choice(self) -> bool:
        return self.kind in ("radio", "checkbox")


@dataclass(slots=True)
class Page:
    """Every list is in the order of the text."""

    text: str = ""
    title: str = ""
    forms: list[Form] = field(default_factory=list)
    fields: list[Control] = field(default_factory=list)
    buttons: list[Control] = field(default_factory=list)
    labels: list[Span] = field(default_factory=list)
    headings: list[Span] = field(default_factory=list)
    links: list[Span] = field(default_factory=list)
    by_id: dict[str, Span] = field(default_factory=dict)  # The elements that ARIA attributes refer to.
    nested_forms: list[int] = field(default_factory=list)  # Positions of form tags that a browser ignores.

    def read(self, span: Span | None) -> str:
        return squeeze(self.text[span.start : min(span.end, span.start + MAX_CAPTION)]) if span else ""

    def referred(self, attributes: dict[str, str], name: str) -> str:
        """Return the text of the elements that `aria-labelledby` or `aria-describedby` lists."""
        if name not in attributes:
            return ""
        return squeeze(" ".join(self.read(self.by_id.get(key)) for key in attributes[name].split()))
