"""The WSDL grounding of an operation (Grounding.owl)."""

from collections.abc import Iterator
from urllib.parse import quote

from wsmeta_rdf.export.owls.nodes import Property, any_uri, escape_uri, node
from wsmeta_rdf.model.items import Operation, Parameter
from wsmeta_rdf.model.namespaces import GROUNDING
from wsmeta_rdf.model.terms import Term, Triple, iri

WSDL_VERSIONS = {
    "wsdl-1.1": "http://www.w3.org/TR/2001/NOTE-wsdl-20010315",
    "wsdl-2.0": "http://www.w3.org/TR/2007/REC-wsdl20-20070626",
}


def grounding_iri(operation: Operation) -> str:
    return operation.iri + "/~grounding"


def ground_operation(operation: Operation, language: str, document: str) -> Iterator[Triple]:
    def component(namespace: str, name: str) -> Term:
        return any_uri(f"{escape_uri(namespace) or document}#{quote(name, '', errors='replace')}")

    grounding, reference = grounding_iri(operation), operation.iri + "/~operation"
    properties: list[Property] = [
        (GROUNDING + "owlsProcess", iri(operation.iri)),
        (GROUNDING + "wsdlOperation", iri(reference)),
        (GROUNDING + "wsdlDocument", any_uri(document)),
        (GROUNDING + "wsdlVersion", any_uri(WSDL_VERSIONS[language])),
    ]
    maps: list[Triple] = []
    for side, message, parameters in (
        ("Input", operation.input_message, operation.inputs),
        ("Output", operation.output_message, operation.outputs),
    ):
        namespace, _, name = message.removeprefix("{").rpartition("}")
        if name:
            properties.append((f"{GROUNDING}wsdl{side}Message", component(namespace, name)))
        for number, (part, held) in enumerate(_parts(parameters).items(), 1):
            # An input map may list a part's parameters, but an output map has exactly one. A map for
            # each leaf of a response would double the export, and say nothing without its XSLT.
            if side == "Input" or len(held) == 1:
                subject = f"{grounding}/{side.lower()}{number}"
                properties.append((f"{GROUNDING}wsdl{side}", iri(subject)))
                mapped = [(GROUNDING + "wsdlMessagePart", component(namespace, part))]
                mapped += [(GROUNDING + "owlsParameter", iri(parameter.iri)) for parameter in held]
                maps += node(subject, f"{GROUNDING}Wsdl{side}MessageMap", mapped)
    yield from node(grounding, GROUNDING + "WsdlAtomicProcessGrounding", properties)
    names = {"portType": operation.interface, "operation": operation.name}
    pair = [(GROUNDING + key, component(operation.namespace, name)) for key, name in names.items()]
    yield from node(reference, GROUNDING + "WsdlOperationRef", pair)
    yield from maps


def _parts(parameters: tuple[Parameter, ...]) -> dict[str, list[Parameter]]:
    parts: dict[str, list[Parameter]] = {}
    for parameter in parameters:
        if parameter.part:
            parts.setdefault(parameter.part, []).append(parameter)
    return parts
