"""The texts of an item, one for each way to look at it. Nothing else of a record is ever a feature."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import NamedTuple

from wsmeta_rdf.learn.matrices import Array, distinct
from wsmeta_rdf.learn.method import Task
from wsmeta_rdf.model.concepts import Level
from wsmeta_rdf.model.items import Operation, Parameter, Service

# What an item is about is clear from its start; these bound the cost of the largest.
_CHARACTERS = 2000
_OPTIONS = 12

_HOST = re.compile(r"^(\w+:)?//[^/]*")
_STEP = re.compile(r"[][$]")
_ASIDE = re.compile(r"\([^()]*\)")  # "Return date (mm/yy)" is no expiry date.
_SENTENCE_END = re.compile(r"[.;(]\s|\s[(-]")
# Names that only wrap a value: the element or operation around them says what it is.
_WRAPPER = re.compile(r"(?i)(return|result|response|out(put)?|body|value|item|string|int|long|double|_)*\d*")
_RESULT = re.compile(r"(?<=.)_?(Result|Return|Response|_result|_return|_response)$")
_ARGUMENTS = re.compile(r"(?<=[a-z])(By|For|From)[A-Z].*|_(by|for|from)_.*")
_KEY = re.compile(r"(?<=[A-Za-z])By[A-Z].*|_by_.*")
_GETTER = re.compile(r"^([Gg]et|[Ff]ind|[Ll]ookup|[Ff]etch|[Rr]etrieve)(?![a-z])")


class ParameterViews(NamedTuple):
    name: str
    caption: str
    placeholder: str
    html_id: str
    type_name: str
    summary: str  # The description's first clause.
    description: str
    options: str
    context: str  # The enclosing element or legend; without one, the operation.
    kind: str  # The HTML control or XSD type.
    autocomplete: str
    nearby: str = ""  # Fields only, from here on.
    before: str = ""
    after: str = ""
    form: str = ""


class OperationViews(NamedTuple):
    name: str  # Without what it looks things up by: `GetSupplierByCity` finds no city.
    markup: str
    address: str
    description: str
    buttons: str
    links: str
    context: str
    inputs: str
    outputs: str
    options: str
    kind: str


class ServiceViews(NamedTuple):
    name: str
    summary: str  # The start of the description. The rest tends to be about keys, limits and errors.
    description: str
    operations: str
    documentation: str
    parameters: str


Views = ParameterViews | OperationViews | ServiceViews

# For a reader, where a view's own name would not do.
_TITLES = {
    "html_id": "id",
    "type_name": "type's name",
    "summary": "description's start",
    "kind": "control or type",
    "nearby": "class and nearby text",
    "markup": "id and class",
    "context": "page title, interface or tags",
    "documentation": "operations' descriptions",
}


def describe(views: Views, view: str) -> str:
    text = getattr(views, view)
    shown = text if len(text) <= 60 else text[:59] + "…"
    return f'words match in its {_TITLES.get(view, view)}: "{shown}"'


def _join(texts: Iterable[str]) -> str:
    return " ".join(filter(None, dict.fromkeys(texts)))[:_CHARACTERS]


def _kind(parameter: Parameter) -> str:
    return parameter.control or parameter.xsd_type.rpartition("#")[2]


def _subject(parameter: Parameter, operation: Operation, output: bool) -> tuple[str, str]:
    """Return the name that says most about a parameter, and the name around that one."""
    names = [*parameter.path, parameter.name]
    while len(names) > 1 and _WRAPPER.fullmatch(names[-1]):
        names.pop()
    name = names.pop()
    if output and not names:
        # `GetCityByZipResult` is a city, and so is the `return` of `getCityByZip`.
        bare = operation.name if _WRAPPER.fullmatch(name) else _RESULT.sub("", name)
        if bare == operation.name and _GETTER.match(bare) and len(operation.outputs) == 1:
            name = _ARGUMENTS.sub("", _GETTER.sub("", bare))
    around = next((outer for outer in reversed(names) if not _WRAPPER.fullmatch(outer)), operation.name)
    return name, around


def _parameter_views(operation: Operation) -> Iterator[ParameterViews]:
    parameters = operation.parameters
    form = ""
    for place, item in enumerate(parameters):
        if item.control:
            form = form or _join((operation.name, *operation.buttons, _shape(operation)))
            before, after = (
                _join(text for other in others for text in (other.control, other.name, other.caption))
                for others in (parameters[:place][-1:], parameters[place + 1 : place + 2])
            )
            # Frameworks put a path in the name: `user[address][city]`, `ctl00$main$city`.
            *outer, name = [step for step in _STEP.split(item.name) if not step.isdigit() and step] or [""]
            context = _join((*outer[-1:], item.legend))
            surroundings: tuple[str, ...] = (_join((item.css_class, item.segment[:200])), before, after, form)
        else:
            name, context = _subject(item, operation, place >= len(operation.inputs))
            surroundings = ()
        yield ParameterViews(
            name,
            item.caption and (_ASIDE.sub("", item.caption[:300]).strip() or item.caption[:300]),
            item.placeholder or item.value,
            item.html_id,
            item.type_name,
            item.description and _SENTENCE_END.split(item.description[:200], maxsplit=1)[0],
            item.description[:300],
            _join(item.options[:_OPTIONS]) if item.options else "",
            context,
            _kind(item),
            item.autocomplete,
            *surroundings,
        )


def _shape(operation: Operation) -> str:
    """Return a word for the method and for how many inputs of each kind there are, such as "passwordxx"."""
    counts = Counter(map(_kind, operation.inputs))
    return _join((operation.method, *(kind + "x" * min(count, 4) for kind, count in counts.items())))


def _parameter_names(parameters: Iterable[Parameter]) -> str:
    return _join(text for p in parameters for text in (*p.path[-1:], p.name, p.caption, p.placeholder))


def _operation_views(operation: Operation) -> OperationViews:
    return OperationViews(
        _KEY.sub("", operation.name),
        _join((operation.html_id, operation.css_class)),
        _HOST.sub("", operation.address).partition("?")[0][:200],
        operation.description[:_CHARACTERS],
        _join(operation.buttons),
        _join(operation.links),
        _join((operation.page_title, operation.interface, *operation.tags)),
        _parameter_names(operation.inputs),
        _parameter_names(operation.outputs),
        _join(option for parameter in operation.inputs for option in parameter.options[:_OPTIONS]),
        _shape(operation),
    )


def _service_views(service: Service) -> ServiceViews:
    operations, description = service.operations, _join((service.description, service.documentation))
    return ServiceViews(
        # An implicit service may be named after its file.
        _join(op.interface for op in operations) if service.implicit else service.name,
        description[:300],
        description,
        _join(text for op in operations for text in (*op.tags, op.name)),
        _join(op.description[:200] for op in operations),
        _parameter_names(parameter for op in operations for parameter in op.parameters),
    )


class Texts(NamedTuple):
    """The items of one level, with those that read alike merged."""

    views: list[Views]
    rows: Array  # For each item, its place in `views`.

    def column(self, *names: str) -> tuple[list[str], Array]:
        """Return the distinct texts of the named views together, and which of them each of `views` has."""
        found, rows = distinct(map(attrgetter(*names), self.views))
        return [text if isinstance(text, str) else " ".join(filter(None, text)) for text in found], rows


def texts(task: Task, level: Level) -> Texts:
    views: Iterable[Views]
    if level is Level.CATEGORY:
        views = map(_service_views, task.catalogue.services)
    elif level is Level.DOMAIN:
        views = map(_operation_views, task.operations)
    else:
        views = (found for operation in task.operations for found in _parameter_views(operation))
    return Texts(*distinct(views))
