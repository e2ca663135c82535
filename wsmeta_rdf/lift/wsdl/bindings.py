"""What bindings say about operations: which parts are headers, the HTTP method and address, and prose."""

from collections import defaultdict
from collections.abc import Container

from wsmeta_rdf.lift.wsdl.annotations import documentation
from wsmeta_rdf.lift.wsdl.components import Components
from wsmeta_rdf.lift.wsdl.nodes import Node, local


def bound_interface(binding: Node, components: Components) -> Node | None:
    """In WSDL 1.1 `type` names the port type; in 2.0 it is the IRI of a protocol."""
    qname = binding.get("interface") or (binding.get("type") if "/" not in binding.get("type") else "")
    return components.find("interface", qname, binding)


class Bindings:
    """Bindings are long and say little, so lxml picks out the few elements that matter."""

    def __init__(self, components: Components) -> None:
        self._headers: defaultdict[tuple[Node, str, str], set[tuple[str, str]]] = defaultdict(set)
        self._http: dict[tuple[Node, str], tuple[str, str]] = {}
        self._documentation: dict[tuple[Node, str], str] = {}
        for binding in components.of_kind["binding"]:
            if interface := bound_interface(binding, components):
                self._read_headers(binding, interface)
                self._read_entries(binding, interface)

    def headers(self, interface: Node, operation: str, direction: str) -> Container[tuple[str, str]]:
        """Return the messages and parts that travel as SOAP headers."""
        return self._headers.get((interface, operation, direction), ())

    def http(self, interface: Node, operation: str) -> tuple[str, str]:
        return self._http.get((interface, operation), ("", ""))

    def documentation(self, interface: Node, operation: str) -> str:
        return self._documentation.get((interface, operation), "")

    def _read_headers(self, binding: Node, interface: Node) -> None:
        for header in binding.element.iter("{*}header"):
            if (side := header.getparent()) is not None and (entry := side.getparent()) is not None:
                parts = self._headers[interface, entry.get("name", "").strip(), local(side.tag)]
                message = local(header.get("message", ""))
                for part in (header.get("part") or header.get("parts", "")).split():
                    parts.add((message, part))

    def _read_entries(self, binding: Node, interface: Node) -> None:
        protocol = next(binding.element.iterchildren("{*}binding"), binding.element)
        verb = protocol.get("verb", "").strip() or binding.extension("methodDefault")
        http = bool(verb or binding.get("interface"))
        documented = next(binding.element.iter("{*}documentation"), None) is not None
        for entry in binding.children("operation") if http or documented else ():
            key = (interface, entry.name or local(entry.get("ref")))
            if documented and (prose := documentation(entry)):
                self._documentation.setdefault(key, prose)
            if http:
                method = (entry.extension("method") or verb).upper()
                address = (entry.child("operation") or entry).extension("location")
                if method or address:
                    self._http.setdefault(key, (method, address))
