"""Operations and forms as processes, with their parameters (Process.owl)."""

from collections.abc import Iterator, Sequence

from wsmeta_rdf.export.owls.annotations import Annotator
from wsmeta_rdf.export.owls.nodes import LABEL, Property, any_uri, node
from wsmeta_rdf.model.concepts import Level
from wsmeta_rdf.model.items import Operation, Parameter
from wsmeta_rdf.model.namespaces import DCTERMS, OBJECT_LIST, PROCESS, RDFS, XSD
from wsmeta_rdf.model.terms import Triple, iri, literal


def process_name(operation: Operation) -> str:
    """Name an operation. Many forms have no name, and are known by what they show."""
    names = (operation.name, operation.description, *operation.buttons, operation.page_title)
    return next(filter(None, names), operation.address or "unnamed")


def signature(namespace: str, operation: Operation) -> list[Property]:
    """Return `hasInput` and `hasOutput`, which profiles and processes each have in their own namespace."""
    inputs = [(namespace + "hasInput", iri(parameter.iri)) for parameter in operation.inputs]
    return inputs + [(namespace + "hasOutput", iri(parameter.iri)) for parameter in operation.outputs]


def atomic_process(operation: Operation, annotator: Annotator) -> Iterator[Triple]:
    name = literal(process_name(operation))
    properties = [(LABEL, name), (PROCESS + "name", name)]
    if operation.description:
        properties.append((RDFS + "comment", literal(operation.description)))
    properties += signature(PROCESS, operation)
    yield from annotator.item(operation.iri, PROCESS + "AtomicProcess", Level.DOMAIN, properties)
    for kind, parameters in ((PROCESS + "Input", operation.inputs), (PROCESS + "Output", operation.outputs)):
        for parameter in parameters:
            yield from annotator.item(parameter.iri, kind, Level.DATATYPE, _describe(parameter, annotator))


def _describe(parameter: Parameter, annotator: Annotator) -> list[Property]:
    name = "/".join(filter(None, (*parameter.path, parameter.name)))
    label = parameter.caption or parameter.placeholder or name or parameter.control or "unnamed"
    # A form sends text, whatever its controls.
    unknown = XSD + ("string" if parameter.control else "anyType")
    parameter_type = annotator.concept(parameter.iri) or parameter.xsd_type or unknown
    properties = [(LABEL, literal(label)), (PROCESS + "parameterType", any_uri(parameter_type))]
    if name and name != label:
        properties.append((DCTERMS + "identifier", literal(name)))
    return properties


def choice_process(process: str, name: str, operations: Sequence[Operation]) -> Iterator[Triple]:
    """Yield a composite process that performs one of the operations: a Choice over a bag of Performs."""
    choice = process + "/choice"
    cells = [f"{choice}/{number}" for number in range(1, len(operations) + 1)]
    properties = [(LABEL, literal(name)), (PROCESS + "composedOf", iri(choice))]
    yield from node(process, PROCESS + "CompositeProcess", properties)
    yield from node(choice, PROCESS + "Choice", [(PROCESS + "components", iri(cells[0]))])
    for cell, rest, operation in zip(cells, [*cells[1:], OBJECT_LIST + "nil"], operations, strict=True):
        perform = cell + "/perform"
        links = [(OBJECT_LIST + "first", iri(perform)), (OBJECT_LIST + "rest", iri(rest))]
        yield from node(cell, PROCESS + "ControlConstructBag", links)
        yield from node(perform, PROCESS + "Perform", [(PROCESS + "process", iri(operation.iri))])
