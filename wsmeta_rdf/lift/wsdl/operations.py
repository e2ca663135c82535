"""The operations of port types (WSDL 1.1) and interfaces (WSDL 2.0), with what their bindings add."""

from collections import defaultdict
from dataclasses import replace

from wsmeta_rdf.lift.leaves import Member, Value, cut_warning, expand
from wsmeta_rdf.lift.wsdl.annotations import concepts, documentation
from wsmeta_rdf.lift.wsdl.components import Components, Node, local
from wsmeta_rdf.lift.wsdl.xsd_built_ins import BUILT_IN_TYPES
from wsmeta_rdf.lift.wsdl.xsd_members import Schema
from wsmeta_rdf.model.items import Operation

Bound = list[tuple[Node, Node]]  # Bindings, each with its entry for one operation.
_FAULTS = ("fault", "infault", "outfault")


def read_operations(components: Components) -> tuple[dict[Node, list[Operation]], list[str]]:
    """Return the operations that each interface declares, and warnings."""
    schema = Schema(components)
    bindings = _bindings(components)
    declared: list[tuple[Node, Operation]] = []
    bodies: list[list[Member[Node]]] = []
    for interface in components.of_kind["interface"]:
        for node in interface.children("operation"):
            bound = bindings.get((interface, node.name), [])
            names = []
            for direction in ("input", "output"):
                name, body = _body(node, direction, bound, components, schema)
                names.append(name)
                bodies.append(body)
            declared.append((interface, _operation(node, interface, bound, *names)))
    expansions = expand(bodies, schema.members)
    operations: dict[Node, list[Operation]] = {interface: [] for interface in components.of_kind["interface"]}
    cut = []
    for (interface, operation), inputs, outputs in zip(
        declared, expansions[::2], expansions[1::2], strict=True
    ):
        operations[interface].append(replace(operation, inputs=inputs.parameters, outputs=outputs.parameters))
        if inputs.cut or outputs.cut:
            cut.append(operation.name)
    return operations, [cut_warning(cut)] if cut else []


def bound_interface(binding: Node, components: Components) -> Node | None:
    qname = binding.get("interface") or (binding.get("type") if "/" not in binding.get("type") else "")
    return components.find("interface", qname, binding) if qname else None


def _bindings(components: Components) -> dict[tuple[Node, str], Bound]:
    found: defaultdict[tuple[Node, str], Bound] = defaultdict(list)
    for binding in components.of_kind["binding"]:
        if interface := bound_interface(binding, components):
            for entry in binding.children("operation"):
                found[interface, entry.name or local(entry.get("ref"))].append((binding, entry))
    return found


def _operation(
    node: Node, interface: Node, bound: Bound, input_message: str, output_message: str
) -> Operation:
    method, address = next(filter(any, (_http(binding, entry) for binding, entry in bound)), ("", ""))
    return Operation(
        node.name,
        description=documentation(node) or documentation(*(entry for _, entry in bound[:1])),
        method=method,
        address=address,
        interface=interface.name,
        namespace=interface.namespace,
        input_message=input_message,
        output_message=output_message,
        faults=tuple(
            dict.fromkeys(f.name or local(f.get("ref") or f.get("message")) for f in node.children(*_FAULTS))
        ),
        concepts=concepts(node),
    )


def _http(binding: Node, entry: Node) -> tuple[str, str]:
    """Return the method and the relative address that an HTTP binding states."""
    method = (binding.child("binding") or binding).get("verb")
    method = method or entry.extension("method") or binding.extension("methodDefault")
    return method.upper(), (entry.child("operation") or entry).extension("location")


def _body(
    operation: Node, direction: str, bound: Bound, components: Components, schema: Schema
) -> tuple[str, list[Member[Node]]]:
    """Return the name of what goes one way, and its outermost members."""
    names, members = [], []
    for reference in operation.children(direction):
        if message := components.find("message", reference.get("message"), reference):
            names.append(f"{{{message.namespace}}}{message.name}")
            headers = {
                name
                for _, entry in bound
                for side in entry.children(direction)
                for header in side.children("header")
                if local(header.get("message")) == message.name
                for name in (header.get("part") or header.get("parts")).split()
            }
            parts = [part for part in message.children("part") if part.name not in headers]
            members += [_part(part, schema, message if len(parts) == 1 else None) for part in parts]
        elif (qname := reference.get("element")) and qname[0] != "#":  # WSDL 2.0; not #any, #none or #other.
            names.append("{{{}}}{}".format(*reference.resolve(qname)))
            members.append(_part(reference, schema, reference))
    return names[0] if names else "", members


def _part(part: Node, schema: Schema, whole: Node | None) -> Member[Node]:
    """`whole` is the message, if this part is all of its body."""
    qname = part.get("element")
    member = schema.referred("element", qname, part) if qname else schema.member(part)
    if qname and whole and (member.value in (None, Value()) or member.value == BUILT_IN_TYPES["anytype"]):
        member = replace(member, name="", value=None)  # A document's wrapper, even around unknown content.
    return replace(member, part=part.name, concepts=member.concepts or (concepts(whole) if whole else ()))
