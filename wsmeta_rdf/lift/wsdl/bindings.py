"""What bindings say about operations: which parts are headers, the HTTP method and address, and prose."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from wsmeta_rdf.lift.wsdl.annotations import prose_on
from wsmeta_rdf.lift.wsdl.components import Components
from wsmeta_rdf.lift.wsdl.nodes import Node, local


def bound_interface(binding: Node, components: Components) -> Node | None:
    """In WSDL 1.1 `type` names the port type; in 2.0 it is the IRI of a protocol."""
    qname = binding.get("interface") or (binding.get("type") if "/" not in binding.get("type") else "")
    return components.find("interface", qname, binding)


def with_bases(interfaces: Iterable[Node], components: Components) -> list[Node]:
    """Return some interfaces and all that they extend, each once."""
    found = list(dict.fromkeys(interfaces))
    seen = set(found)
    for interface in found:
        for qname in interface.get("extends").split():
            if (base := components.find("interface", qname, interface)) and base not in seen:
                seen.add(base)
                found.append(base)
    return found


class Bindings:
    """Bindings are long and say little, so lxml picks out the few elements that matter."""

    def __init__(self, components: Components) -> None:
        self._headers: defaultdict[tuple[Node, str, str], dict[str, tuple[str, ...]]] = defaultdict(dict)
        self._http: dict[tuple[Node, str], tuple[str, str]] = {}
        self._documentation: dict[tuple[Node, str], str] = {}
        for binding in components.of_kind["binding"]:
            if interface := bound_interface(binding, components):
                self._read_headers(binding, interface)
                for declaring in with_bases([interface], components):
                    self._read_entries(binding, declaring)

    def headers(self, interface: Node, operation: str, direction: str) -> Mapping[str, tuple[str, ...]]:
        """Return the parts that travel as SOAP headers, by the name of their message."""
        return self._headers.get((interface, operation, direction), {})

    def http(self, interface: Node, operation: str) -> tuple[str, str]:
        return self._http.get((interface, operation), ("", ""))

    def documentation(self, interface: Node, operation: str) -> str:
        return self._documentation.get((interface, operation), "")

    def _read_headers(self, binding: Node, interface: Node) -> None:
        for header in binding.element.iter("{*}header"):
            if (side := header.getparent()) is not None and (entry := side.getparent()) is not None:
                parts = self._headers[interface, entry.get("name", "").strip(), local(side.tag)]
                message = local(header.get("message", ""))
                parts[message] = (
                    *parts.get(message, ()),
                    *(header.get("part") or header.get("parts", "")).split(),
                )

    def _read_entries(self, binding: Node, interface: Node) -> None:
        protocol = next(binding.element.iterchildren("{*}binding"), binding.element)
        verb = protocol.get("verb", "").strip() or binding.extension("methodDefault")
        http = bool(verb or binding.get("interface"))
        documented = next(binding.element.iter("{*}documentation"), None) is not None
        for entry in binding.children("operation") if http or documented else ():
            key = (interface, entry.name or local(entry.get("ref")))
            if documented and (prose := prose_on(entry.element)):
                self._documentation.setdefault(key, prose)
            if http:
                method = (entry.extension("method") or verb).upper()
                address = (entry.child("operation") or entry).extension("location")
                if method or address:
                    self._http.setdefault(key, (method, address))
