"""The things that get annotated: services, operations and forms, parameters and fields.

Forms share the shape of operations, and fields that of parameters, so each learner is written once.
Text is raw, with runs of white space collapsed. A lifter leaves `iri` empty; records that are read
from the store have it. `concepts` are the IRIs of annotations found in the source: labels, never features.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from wsmeta_rdf.model.concepts import Level


@dataclass(frozen=True, slots=True)
class Parameter:
    """A leaf parameter of an operation, or a field of a form."""

    name: str  # Empty for a control that has none.
    position: int  # A field: among the page's controls. A parameter: among the inputs, or the outputs.
    path: tuple[str, ...] = ()  # The enclosing elements, outermost first, without a document wrapper.
    xsd_type: str = ""  # The IRI of the built-in type that its values have.
    type_name: str = ""  # The name of its declared type, unless that is built in.
    part: str = ""  # The WSDL message part that holds it; in OpenAPI "path", "query" or "body".
    caption: str = ""  # What a person sees beside a field.
    description: str = ""
    options: tuple[str, ...] = ()  # The texts of a list or group; the values of an enumeration.
    control: str = ""  # Fields only, from here on: an input's type, "select" or "textarea".
    html_id: str = ""
    css_class: str = ""
    placeholder: str = ""
    autocomplete: str = ""
    value: str = ""  # The initial value, which old pages use as a placeholder. Never a password's.
    legend: str = ""
    segment: str = ""  # The text nearer to this field than to any other (Heß and Kushmerick, 2.5).
    required: bool = False
    concepts: tuple[str, ...] = ()
    iri: str = ""


@dataclass(frozen=True, slots=True)
class Operation:
    """An operation of a service, or a form of a page."""

    name: str  # A form: its name, else its id, else empty.
    inputs: tuple[Parameter, ...] = ()
    outputs: tuple[Parameter, ...] = ()
    description: str = ""  # A form: its ARIA label or title, and the heading over it.
    method: str = ""  # HTTP method, upper case.
    address: str = ""  # A form's action; an OpenAPI path.
    interface: str = ""  # The name of the WSDL port type or interface.
    namespace: str = ""  # The target namespace of that port type.
    input_message: str = ""  # "{namespace}name" of a WSDL 1.1 message or a WSDL 2.0 element.
    output_message: str = ""
    faults: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    position: int | None = None  # Forms only, from here on. None: the controls outside any form.
    html_id: str = ""
    css_class: str = ""
    buttons: tuple[str, ...] = ()
    links: tuple[str, ...] = ()  # The texts of the links inside it.
    page_title: str = ""
    concepts: tuple[str, ...] = ()
    iri: str = ""

    @property
    def parameters(self) -> tuple[Parameter, ...]:
        return self.inputs + self.outputs


@dataclass(frozen=True, slots=True)
class Service:
    """A service. Two services of one file that offer the same operation hold the same object."""

    name: str
    operations: tuple[Operation, ...] = ()
    description: str = ""  # Plain prose from outside the WSDL: the paper's bag A.
    documentation: str = ""  # Prose inside the WSDL, on the definitions, service and port types.
    language: str = ""  # "wsdl-1.1", "wsdl-2.0", "openapi", "owl-s" or "directory".
    version: str = ""
    namespace: str = ""
    addresses: tuple[str, ...] = ()
    position: int | None = None  # Among the data rows of a directory.
    implicit: bool = False  # Stands in for the missing `wsdl:service` of a file that has only port types.
    categories: tuple[str, ...] = ()  # Categories that the source gives as text, not as IRIs: labels too.
    concepts: tuple[str, ...] = ()
    iri: str = ""


Item = Service | Operation | Parameter


def level_of(item: Item) -> Level:
    return _LEVELS[type(item)]


_LEVELS = {Service: Level.CATEGORY, Operation: Level.DOMAIN, Parameter: Level.DATATYPE}


@dataclass(frozen=True, slots=True)
class Catalogue:
    """Services and forms: of one source, or of a whole knowledge base."""

    services: tuple[Service, ...] = ()
    forms: tuple[Operation, ...] = ()

    def operations(self) -> Iterator[Operation]:
        """Yield each operation of the services once."""
        return iter({id(op): op for service in self.services for op in service.operations}.values())

    def items(self) -> Iterator[Item]:
        yield from self.services
        for operation in (*self.operations(), *self.forms):
            yield operation
            yield from operation.parameters


def merge(catalogues: Iterable[Catalogue]) -> Catalogue:
    parts = list(catalogues)
    return Catalogue(
        tuple(s for part in parts for s in part.services), tuple(f for part in parts for f in part.forms)
    )
