"""Services, and the operations that each one offers."""

from pathlib import Path, PurePosixPath

from wsmeta_rdf.errors import InputError
from wsmeta_rdf.lift.leaves import some_of
from wsmeta_rdf.lift.resolver import Resolver
from wsmeta_rdf.lift.wsdl.annotations import concepts, prose_on, unusable_references
from wsmeta_rdf.lift.wsdl.bindings import bound_interface, with_bases
from wsmeta_rdf.lift.wsdl.components import Components
from wsmeta_rdf.lift.wsdl.nodes import Node
from wsmeta_rdf.lift.wsdl.operations import read_operations
from wsmeta_rdf.memory import without_cycle_collection
from wsmeta_rdf.model.documents import Document, Lifted
from wsmeta_rdf.model.items import Catalogue, Service
from wsmeta_rdf.syntax.encoding import decode


@without_cycle_collection()
def lift_wsdl(document: Document, resolver: Resolver) -> Lifted:
    """Lift a WSDL with all that it imports. Files that are missing are named in `resolver.warnings`."""
    components = Components(document, resolver)
    root = components.root
    operations, warnings = read_operations(components)
    offers = {service: _interfaces(service, components) for service in components.of_kind["service"]}
    bound = {interface for interfaces in offers.values() for interface in interfaces}
    if unbound := [interface for interface in operations if interface not in bound]:
        offers.setdefault(next(iter(offers), root), []).extend(unbound)
    description = _plain_description(document, resolver, warnings) if offers else ""
    overall = prose_on(root.element)
    services = tuple(
        Service(
            node.name or (interfaces[0].name if interfaces else "") or PurePosixPath(document.location).stem,
            tuple(operation for interface in interfaces for operation in operations.get(interface, ())),
            description,
            " ".join(
                dict.fromkeys(filter(None, (overall, *(prose_on(n.element) for n in (node, *interfaces)))))
            ),
            language="wsdl-1.1" if root.tag == "definitions" else "wsdl-2.0",
            namespace=node.scope.namespace,
            addresses=_addresses(node),
            implicit=node is root,
            # An interface that another service might own says nothing of this one.
            concepts=concepts(node, *(i for i in interfaces if i in bound or len(offers) == 1)),
        )
        for node, interfaces in offers.items()
    )
    if components.undefined:
        warnings.append(
            f"no definition of {some_of(list(components.undefined))} was found, so the operations or "
            "parameters that need it are missing or untyped; add it, or the file that holds it"
        )
    if unusable := unusable_references(filter(None, components.files.values())):
        warnings.append(f"modelReference {some_of(unusable)} gives no label; write it as a full IRI")
    return Lifted(Catalogue(services), warnings=(*components.warnings, *warnings))


def _interfaces(service: Node, components: Components) -> list[Node]:
    """Return what the ports bind (1.1), or the service's interface and all that it extends (2.0)."""
    bindings = [components.find("binding", port.get("binding"), port) for port in service.children("port")]
    direct = [bound_interface(binding, components) for binding in bindings if binding]
    direct.append(components.find("interface", service.get("interface"), service))
    return with_bases(filter(None, direct), components)


def _addresses(service: Node) -> tuple[str, ...]:
    found = [
        address.get("location") for port in service.children("port") for address in port.children("address")
    ]
    found += [endpoint.get("address") for endpoint in service.children("endpoint")]
    return tuple(dict.fromkeys(filter(None, found)))


def _plain_description(document: Document, resolver: Resolver, warnings: list[str]) -> str:
    """Return the text of `orders.txt`, or else `orders.wsdl.txt`, beside `orders.wsdl`."""
    path = Path(document.location)
    for name in (path.stem + ".txt", path.name + ".txt"):
        if name != path.name and (found := resolver.read(path.parent / name)):
            try:
                return " ".join(decode(found.data).split())
            except InputError as error:
                warnings.append(f"{name} was not used as the description: {error}")
    return ""
