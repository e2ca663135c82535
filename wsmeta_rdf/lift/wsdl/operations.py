"""The operations of port types (WSDL 1.1) and interfaces (WSDL 2.0), with what their bindings add."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from wsmeta_rdf.lift.leaves import Member, Value, cut_warning, expand
from wsmeta_rdf.lift.wsdl.annotations import concepts, prose_on
from wsmeta_rdf.lift.wsdl.bindings import Bindings
from wsmeta_rdf.lift.wsdl.components import Components
from wsmeta_rdf.lift.wsdl.nodes import Node, local
from wsmeta_rdf.lift.wsdl.xsd_members import Schema
from wsmeta_rdf.lift.wsdl.xsd_types import UNTYPED
from wsmeta_rdf.model.items import Operation

_FAULTS = ("fault", "infault", "outfault")
_UNRESOLVED = Value()


class _Body(NamedTuple):
    name: str
    members: Sequence[Member[Node]]


def read_operations(components: Components) -> tuple[dict[Node, list[Operation]], list[str]]:
    """Return the operations that each interface declares, and warnings."""
    schema, bindings = Schema(components), Bindings(components)
    reader = _Messages(components, schema)
    interfaces = components.of_kind["interface"]
    declared = [(interface, node) for interface in interfaces for node in interface.children("operation")]
    bodies = [
        reader.body(node.children(way), bindings.headers(interface, node.name, way))
        for interface, node in declared
        for way in ("input", "output")
    ]
    messages = zip(bodies, expand([body.members for body in bodies], schema.members), strict=True)
    operations: dict[Node, list[Operation]] = {interface: [] for interface in interfaces}
    cut = list(schema.cut)
    for interface, node in declared:
        (request, inputs), (response, outputs) = next(messages), next(messages)
        method, address = bindings.http(interface, node.name)
        faults = [f.name or local(f.get("ref") or f.get("message")) for f in node.children(*_FAULTS)]
        operation = Operation(
            node.name,
            inputs.parameters,
            outputs.parameters,
            prose_on(node.element) or bindings.documentation(interface, node.name),
            method,
            address,
            interface=interface.name,
            namespace=interface.scope.namespace,
            input_message=request.name,
            output_message=response.name,
            faults=tuple(dict.fromkeys(filter(None, faults))),
            concepts=concepts(node),
        )
        operations[interface].append(operation)
        if inputs.cut or outputs.cut:
            cut.append(node.name)
    return operations, [cut_warning(cut)] if cut else []


class _Messages:
    def __init__(self, components: Components, schema: Schema) -> None:
        self._components = components
        self._schema = schema
        self._bodies: dict[tuple[Node, tuple[str, ...]], _Body] = {}

    def body(self, references: list[Node], headers: Mapping[str, tuple[str, ...]]) -> _Body:
        """Return what goes one way. WSDL 2.0 allows several messages."""
        if len(references) == 1:
            return self._message(references[0], headers)
        bodies = [self._message(reference, headers) for reference in references]
        return _Body(bodies[0].name if bodies else "", [member for body in bodies for member in body.members])

    def _message(self, reference: Node, headers: Mapping[str, tuple[str, ...]]) -> _Body:
        if message := self._components.find("message", reference.get("message"), reference):
            key = (message, headers.get(message.name, ()))
            if key not in self._bodies:
                parts = [part for part in message.children("part") if part.name not in key[1]]
                members = [_part(part, self._schema, message if len(parts) == 1 else None) for part in parts]
                self._bodies[key] = _Body(f"{{{message.scope.namespace}}}{message.name}", members)
            return self._bodies[key]
        if (qname := reference.get("element")) and qname[
            0
        ] != "#":  # WSDL 2.0, but not #any, #none or #other.
            return _Body(
                "{{{}}}{}".format(*reference.resolve(qname)), [_part(reference, self._schema, reference)]
            )
        return _Body("", ())


def _part(part: Node, schema: Schema, whole: Node | None) -> Member[Node]:
    """`whole` is the message, if this part is all of its body."""
    qname = part.get("element")
    member = schema.referred("element", qname, part) if qname else schema.member(part)
    name, value, content, _, description, labels, _ = member
    if qname and whole and (value in (None, _UNRESOLVED) or value is UNTYPED.value):
        name, value = "", None  # A document's wrapper, even around content that is unknown.
    labels = labels or (concepts(whole) if whole else ())
    return Member(name, value, content, True, description, labels, part.name)
