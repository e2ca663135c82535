"""What the default model reads of an item: blocks of text, each with a weight."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from wsmeta_rdf.learn.matrices import Array, distinct
from wsmeta_rdf.learn.method import Task
from wsmeta_rdf.learn.views import Texts
from wsmeta_rdf.model.concepts import Level
from wsmeta_rdf.model.items import Operation, Parameter
from wsmeta_rdf.text.stopwords import STOP_WORDS
from wsmeta_rdf.text.words import stem, words

Words = Iterable[tuple[str, tuple[str, ...]]]  # Each word of a text, with its terms.
Reader = Callable[[str], Words]

_SPELLED_OUT = 30  # After so many words there are enough whole ones, and pieces would cost tenfold.
_DIGIT = re.compile(r"\d")


@lru_cache(maxsize=1 << 16)
def _pieces(word: str, lengths: tuple[int, ...]) -> tuple[str, ...]:
    if word.isdigit():
        return word, "#" * len(word)
    padded = f"<{word}>"
    return stem(word), *("#" + padded[i : i + n] for n in lengths for i in range(len(padded) - n + 1))


def spelled(text: str) -> Words:
    """Read stems and runs of three and four letters, which survive gluing, clipping and other languages."""
    return [(word, _pieces(word, (3, 4) if i < _SPELLED_OUT else ())) for i, word in enumerate(words(text))]


def skimmed(text: str) -> Words:
    """Read stems and runs of five letters: a third of the terms, for text that is only near the item."""
    return [(word, _pieces(word, (5,) if i < _SPELLED_OUT else ())) for i, word in enumerate(words(text))]


def prose(text: str) -> Words:
    return ((word, (stem(word),)) for word in words(text) if word not in STOP_WORDS)


def pairs(text: str) -> Words:
    return ((f"{a} {b}", (f"{stem(a)} {stem(b)}",)) for a, b in pairwise(("", *words(text), "")))


def facts(text: str) -> Words:
    return ((fact, (fact,)) for fact in text.split(";") if fact)


@dataclass(frozen=True, slots=True)
class Block:
    """Views that are read as one text: "email" as a caption is then "email" as a name."""

    title: str
    views: str
    weight: float
    reader: Reader = spelled
    own: bool = False  # It says what the item is, not where it is. Few labels can teach only that.


# The weights come from gradient descent on the held-out loss of grouped folds, over all sets of a level at
# once, and were then rounded.
BLOCKS: Mapping[Level, tuple[Block, ...]] = {
    Level.DATATYPE: (
        Block("name", "name", 0.45, own=True),
        Block("text", "name caption placeholder html_id type_name summary autocomplete", 0.8, own=True),
        Block("caption", "caption placeholder", 0.45, own=True),
        Block("caption", "caption", 0.35, pairs, own=True),
        Block("name", "name", 0.25, pairs, own=True),
        Block("markup", "markup", 0.4),
        Block("autocomplete", "autocomplete", 0.7, pairs),
        Block("type", "kind", 0.55, facts),
        Block("options", "options", 0.85, skimmed),
        Block("values", "values", 0.3, facts),
        Block("layout", "layout", 0.8, facts),
        Block("text nearby", "description nearby", 0.3, skimmed),
        Block("context", "context", 0.25, skimmed),
        Block("form", "form", 0.25, skimmed),
        Block("form", "form_markup", 0.55, skimmed),
        Block("field before", "before", 0.4, skimmed),
        Block("field after", "after", 0.45, skimmed),
    ),
    Level.DOMAIN: (
        Block("text", "name markup address description buttons", 1.1, own=True),
        Block("buttons", "buttons", 0.6, own=True),
        Block("inputs or outputs", "inputs outputs", 0.8, own=True),
        Block("text", "inputs outputs options description buttons", 1.2, prose),
        Block("options", "options", 0.35, skimmed),
        Block("links", "links", 0.45, skimmed),
        Block("context", "context", 0.4, skimmed),
        Block("shape", "kind", 0.35, prose),
        Block("layout", "layout", 0.25, facts),
        Block("text nearby", "nearby", 0.35, skimmed),
    ),
    Level.CATEGORY: (
        Block("name", "name", 0.3, own=True),
        Block("description", "name summary", 0.45, prose, own=True),
        Block("description", "summary", 0.2, pairs, own=True),
        Block("description", "name description", 0.7, prose, own=True),
        Block("operations", "operations documentation", 0.7, prose, own=True),
        Block("parameters", "parameters", 0.7, prose, own=True),
    ),
}

# The views that are embedded, and their shares of one mean embedding. Only prose gains enough for the cost.
EMBEDDED: Mapping[Level, Mapping[str, float]] = {
    Level.CATEGORY: {"name description": 1, "operations": 0.6, "documentation": 0.6}
}


class FieldLayout(NamedTuple):
    markup: str = ""
    values: str = ""
    layout: str = ""
    form_markup: str = ""


class FormLayout(NamedTuple):
    layout: str = ""
    nearby: str = ""


def _few(count: int, most: int) -> str:
    return str(count) if count < most else f"{most} or more"


def _values(field: Parameter) -> str:
    """Describe the options and the placeholder by their shape, which is the same in every language."""
    found = []
    if field.options:
        found.append(f"about {2 ** (round(2 * math.log2(len(field.options))) / 2):.0f} options")
    shown = (*field.options[1:3], *field.options[-1:], field.placeholder or field.value)
    found += [_DIGIT.sub("9", text) for text in shown if len(text) < 12 and _DIGIT.search(text)]
    found += ["@"] * ("@" in shown[-1])
    return ";".join(found)


def _field_layouts(form: Operation) -> Iterator[FieldLayout]:
    fields = form.parameters
    counts, seen = Counter(field.control for field in fields), Counter[str]()
    markup = " ".join((form.name, form.html_id, form.css_class, form.address[-60:], *form.buttons))[:300]
    for before, field, after in zip((None, *fields), fields, (*fields[1:], None), strict=False):
        seen[field.control] += 1
        places = [
            "field",
            f"number {_few(seen[field.control], 3)} of {_few(counts[field.control], 3)}",
            f"after {before.control}" if before else "first",
            f"before {after.control}" if after else "last",
            f"among {_few(len(fields), 5)} fields",
            f"sent by {form.method}",
            f"with {_few(counts['password'], 2)} passwords",
            f"with {_few(counts['textarea'], 1)} text areas",
        ]
        layout = [f"{field.control} {place}" for place in places]
        if before and before.control == field.control and _repeats(before, field):
            layout += ["the words of the field before"] * 2
        yield FieldLayout(
            f"{field.name} {field.html_id} {field.css_class}"[:300], _values(field), ";".join(layout), markup
        )


def _repeats(first: Parameter, second: Parameter) -> bool:
    return any(
        a and set(words(a)) < set(words(b))
        for a, b in ((first.name, second.name), (first.caption, second.caption))
    )


def _form_layout(form: Operation) -> FormLayout:
    controls = [field.control for field in form.inputs if field.control]
    if not controls:
        return FormLayout()
    layout = [f"{_few(count, 3)} {control}" for control, count in Counter(controls).items()]
    layout += dict.fromkeys(f"{a} then {b}" for a, b in pairwise(("start", *controls, "end")))
    layout += [f"{_few(len(controls), 5)} fields", f"method {form.method}"]
    return FormLayout(";".join(layout), " ".join(field.segment[:100] for field in form.inputs[:10]))


class Described:
    """The items of one level as texts for each block, with those that read alike merged."""

    def __init__(self, task: Task, level: Level, texts: Texts) -> None:
        self.level = level
        layouts: list[tuple[str, ...]] = []
        if level is Level.DATATYPE:
            for operation in task.operations:
                parameters = operation.parameters
                is_form = parameters and parameters[0].control
                layouts += _field_layouts(operation) if is_form else [FieldLayout()] * len(parameters)
        else:
            layouts += map(_form_layout, task.operations) if level is Level.DOMAIN else [()] * len(texts.rows)
        keys, self.rows = distinct(zip(texts.rows.tolist(), layouts, strict=True))
        self._views = [texts.views[row] for row, _ in keys]
        self._layouts = [layout for _, layout in keys]

    def __len__(self) -> int:
        return len(self._views)

    def column(self, views: str, separator: str = " ") -> tuple[list[str], Array]:
        """Return the distinct texts of the named views together, and which of them each row has."""
        names = views.split()
        records = self._views if self._views and hasattr(self._views[0], names[0]) else self._layouts
        found, rows = distinct(map(attrgetter(*names), records))
        return [text if isinstance(text, str) else separator.join(filter(None, text)) for text in found], rows
